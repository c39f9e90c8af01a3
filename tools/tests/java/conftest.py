import os
from pathlib import Path

import pytest
import yaml

from tftrim.build import build_runtime
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.errors import TftrimError
from tftrim.java import find_javac
from tftrim.options import BuildOptions
from tftrim.targets import resolve_targets
from tftrim.tflite.model import read_model, write_model


@pytest.fixture(scope="session")
def jdk():
    """The JDK's folder."""
    try:
        return find_javac().resolve().parent.parent
    except TftrimError as error:
        assert os.environ.get("CI") != "true", str(error)
        pytest.skip(f"not run: {error}")


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """A folder with each model of models.yaml."""
    folder = tmp_path_factory.mktemp("models")
    for name, case in yaml.safe_load(Path(__file__).with_name("models.yaml").read_text()).items():
        content, _ = build_op_case(OpCase.model_validate({"name": name, **case}), name, folder)
        if name == "dense":
            model = read_model(content, name)
            model.subgraphs[0].tensors[model.subgraphs[0].inputs[0]].shapeSignature = [-1, 3]
            content = write_model(model)
        (folder / f"{name}.tflite").write_bytes(content)
    return folder


@pytest.fixture(scope="session")
def jar(jdk, models, tmp_path_factory):
    served = {p.stem: p.read_bytes() for p in models.iterdir() if p.stem != "unselected"}
    out = tmp_path_factory.mktemp("java")
    build_runtime(
        served,
        resolve_targets(["host"]),
        out,
        app_sources=[Path(__file__).with_name("delegate.c")],
        options=BuildOptions(java=True, api=("delegates",)),
    )
    return out / "tensorflow-lite.jar"
