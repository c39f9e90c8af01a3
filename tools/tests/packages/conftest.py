import shutil
from pathlib import Path

import pytest

import testing.models
from tftrim.build import build_runtime
from tftrim.options import BuildOptions
from tftrim.targets import resolve_targets


@pytest.fixture(scope="session")
def scalar_model():
    """Makes the model `y = op(x, 3)`."""
    return testing.models.scalar_model


@pytest.fixture(scope="session")
def build_add(scalar_model):
    def build(out, targets, **options):
        models = {"add": scalar_model("ADD")}
        build_runtime(models, resolve_targets([targets]), out, options=BuildOptions(**options))
        return out

    return build


@pytest.fixture(scope="session")
def packaged(tmp_path_factory, build_add):
    return build_add(tmp_path_factory.mktemp("packaged"), "android,ios,host")


@pytest.fixture(scope="session")
def client(tmp_path_factory, scalar_model):
    """Writes an app's source whose `int name(void)` gives `op(10, 3)` by the usual C API."""
    folder = tmp_path_factory.mktemp("clients")
    template = Path(__file__).with_name("client.c.in").read_text()

    def write(name, op, header='"tensorflow/lite/c/c_api.h"'):
        model = ", ".join(map(str, scalar_model(op)))
        text = template.replace("@NAME@", name).replace("@MODEL@", model)
        (folder / f"{name}.c").write_text(text.replace("@HEADER@", header))
        return folder / f"{name}.c"

    return write


@pytest.fixture(scope="session")
def tool():
    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        return found or pytest.skip(f"not run: {names[0]} is not installed")

    return find
