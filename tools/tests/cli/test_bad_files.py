"""Every command meets the files that failed downloads and careless copies leave behind."""

import pytest
from click.testing import CliRunner

from tftrim.cli import main
from tftrim.tflite.model import write_model
from tftrim.tflite.schema import schema

COMMANDS = {
    "inspect": [],
    "convert": ["--out", "out"],
    "build": ["--target", "host", "--out", "out"],
    "check": [],
    "bench": [],
    "plan": ["--tf-source", ".", "--out", "out"],
}
LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
PAGE = b"\xef\xbb\xbf\r\n<!DOCTYPE html><html><body>Sign in</body></html>"
FOLDER = "mes modèles"
# The files of a folder, and the cause. The message must name the first file.
BAD_MODELS = {
    "LFS pointer": ({"net.tflite": LFS}, "Git LFS pointer"),
    "LFS pointer for a SavedModel": ({"net/saved_model.pb": LFS}, "Git LFS pointer"),
    "web page": ({"net.pb": PAGE}, "HTML page"),
    "empty": ({"net.h5": b""}, "is empty"),
    "one name": ({"a/net.pb": b"\n", "b/Net.pb": b"\n"}, "Two models are named"),
}
SUITE = "version: 1\nmodels:\n  - path: net.tflite\n"


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tensorflow/core/kernels").mkdir(parents=True)

    def refuse(command, files, *arguments):
        for name, content in files.items():
            path = tmp_path / FOLDER / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        words = [command, *(arguments or [FOLDER]), *COMMANDS[command]]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert (result.exit_code, (tmp_path / "out").exists()) == (2, False), result.output
        return result.output.replace("\\", "/")

    return refuse


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("case", BAD_MODELS)
def test_a_bad_model_is_named_with_its_cause(refusal, command, case):
    files, cause = BAD_MODELS[case]
    message = refusal(command, files)
    assert f"{FOLDER}/{next(iter(files))}" in message and cause in message


# `plan` needs no weights, and looks only at a .tflite's Flex ops.
@pytest.mark.parametrize("command", ["inspect", "build", "check", "bench"])
def test_a_checkpoint_without_its_data(refusal, command):
    message = refusal(command, {"net.ckpt.meta": b"\n", "net.ckpt.index": b"\n"})
    assert "net.ckpt.meta lacks its weights: there is no net.ckpt.data-00000-of-00001" in message


@pytest.mark.parametrize("command", ["inspect", "build", "check", "bench"])
def test_a_model_with_a_wrong_index_is_named_by_its_path(refusal, command):
    graph = schema().SubGraphT(operators=[schema().OperatorT(opcodeIndex=3)])
    content = write_model(schema().ModelT(version=3, subgraphs=[graph]))
    assert f"{FOLDER}/net.tflite: it is damaged" in refusal(command, {"net.tflite": content})


@pytest.mark.parametrize("command", ["inspect", "build", "bench"])
@pytest.mark.parametrize(("subgraph", "tensor"), [(1, 0), (0, 1)])
def test_a_signature_with_a_wrong_index(refusal, command, subgraph, tensor):
    fb = schema()
    ports = [fb.TensorMapT(name="x", tensorIndex=tensor)]
    signature = fb.SignatureDefT(signatureKey="run", subgraphIndex=subgraph, inputs=ports)
    graph = fb.SubGraphT(tensors=[fb.TensorT()])
    content = write_model(fb.ModelT(version=3, subgraphs=[graph], signatureDefs=[signature]))
    assert "it is damaged: a signature" in refusal(command, {"net.tflite": content})


@pytest.mark.parametrize("command", ["build", "check", "bench"])
def test_a_mistyped_target(refusal, command):
    message = refusal(command, {"net.pb": b"\n"}, FOLDER, "--target", "andriod")
    assert "Did you mean 'android'?" in message


@pytest.mark.parametrize("command", ["check", "bench"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("target: host", "Did you mean 'targets'?"),
        ("targets: [andriod]", "Did you mean 'android'?"),
        ("version: 1", "already on line 1"),
        ("shared: !!python/name:os.getcwd", "not allowed"),
    ],
)
def test_a_mistake_in_a_suite(refusal, command, line, words):
    message = refusal(command, {"suite.yaml": (SUITE + line).encode("utf-16")})
    assert f"{FOLDER}/suite.yaml:4: " in message and words in message


@pytest.mark.parametrize("command", ["check", "bench"])
def test_a_bad_model_in_a_suite(refusal, command):
    message = refusal(command, {"suite.yaml": SUITE.encode(), "net.tflite": LFS})
    assert "suite.yaml:3: " in message and "net.tflite is a Git LFS pointer" in message


@pytest.mark.parametrize("command", ["build", "plan"])
def test_a_duplicate_key_in_an_app_config(refusal, command):
    config = "[a]\r\n[insert]\r\nx = a.cc\r\nx = b.cc\r\n[/insert]\r\n[/a]\r\n".encode("utf-16")
    files = {"net.pb": b"\n", "app.cfg": config}
    message = refusal(command, files, FOLDER, "--app-config", f"{FOLDER}/app.cfg")
    assert "app.cfg:4: 'x' is also on line 3" in message
