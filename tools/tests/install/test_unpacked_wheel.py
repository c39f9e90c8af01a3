"""The wheel, run from its own files in a folder outside the checkout."""

import contextlib
import importlib.metadata
import os
import re
import subprocess
import sys
import uuid
import zipfile
from pathlib import Path

import pytest

from testing.distribution import ROOT, build_wheel
from tftrim import __version__
from tftrim.targets import host_target
from tftrim.tflite.model import write_model
from tftrim.tflite.schema import schema

ESCAPE = b"\x1b["


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    with zipfile.ZipFile(build_wheel(folder)) as wheel:
        wheel.extractall(folder / "unpacked é")
    return folder / "unpacked é"


@pytest.fixture
def tftrim(unpacked, tmp_path):
    """Starts the wheel's command beside a model, and a source that no cache can have seen."""
    fb = schema()
    graph = fb.SubGraphT(
        tensors=[fb.TensorT(shape=[4]), fb.TensorT(shape=[4])],
        inputs=[0],
        outputs=[1],
        operators=[fb.OperatorT(inputs=[0], outputs=[1])],
    )
    codes = [fb.OperatorCodeT(builtinCode=fb.BuiltinOperator.NEG)]
    model = fb.ModelT(version=3, operatorCodes=codes, subgraphs=[graph], buffers=[fb.BufferT()])
    (tmp_path / "模型.tflite").write_bytes(write_model(model))
    (tmp_path / "fresh.c").write_text(f"int fresh_{uuid.uuid4().hex};")

    libraries = [entry for entry in sys.path if not (Path(entry) / "tftrim").exists()]
    [script] = metadata_of(unpacked).entry_points.select(group="console_scripts", name="tftrim")
    code = f"import {script.module} as m; m.{script.attr}()"

    def start(*arguments, stderr=subprocess.PIPE, **settings):
        path = os.pathsep.join([str(unpacked), *libraries])
        return subprocess.Popen(
            [sys.executable, "-S", "-c", code, *arguments],  # No .pth file leads to the checkout.
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": path, **settings},
            stdout=subprocess.PIPE,
            stderr=stderr,
        )

    return start


BUILD = ("build", "模型.tflite", "--target=host", "--out=out", "--app-source=fresh.c")


def metadata_of(unpacked):
    return importlib.metadata.PathDistribution(unpacked / f"tftrim-{__version__}.dist-info")


def files_in(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in paths if path.is_file()}


def test_it_holds_the_tools_the_runtime_and_the_licence(unpacked):
    runtime = {"runtime" / name for name in files_in(ROOT / "runtime")}
    assert files_in(unpacked / "tftrim") == files_in(ROOT / "tools" / "tftrim") | runtime
    wheel = metadata_of(unpacked)
    assert "Apache License" in wheel.read_text("licenses/LICENSE")
    assert [need for need in wheel.requires if not re.match(r"[\w-]+[>=]=", need)] == []


def test_a_log_gets_plain_lines_even_in_a_narrow_code_page(tftrim, tmp_path):
    process = tftrim(*BUILD, PYTHONIOENCODING="cp1252")
    printed, log = process.communicate()
    assert process.returncode == 0, log
    assert rb"Models: \u6a21\u578b" in printed
    assert (tmp_path / "out" / host_target().name / host_target().static_library).is_file()
    assert b"fresh.c" in log
    assert all(re.fullmatch(rb"\[\d+/\d+\] compiled [ -~]+", line) for line in log.splitlines())


def test_a_terminal_gets_a_bar(tftrim):
    screen, terminal = pytest.importorskip("pty").openpty()
    process = tftrim(*BUILD, stderr=terminal, TERM="xterm")
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as file:  # noqa: PTH123
        while chunk := file.read(4096):
            shown += chunk
    printed, _ = process.communicate()
    assert process.returncode == 0, shown
    assert b"Compiling" in shown and ESCAPE in shown
    assert b"] compiled" not in shown
    assert ESCAPE not in printed
