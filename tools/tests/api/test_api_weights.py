"""Weights in files of their own, and after the flatbuffer, from the user's file to the result."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from ai_edge_litert.compiled_model import CompiledModel
from click.testing import CliRunner

from hardening.containers import MODEL, WEIGHTS, litertlm, split_weights, zipped
from tftrim.bazel.convert_app import Request, convert_app
from tftrim.bazel.models import Sources
from tftrim.bench.workloads import find_workloads
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.reference.peers import create_interpreter
from tftrim.check.suite.spec import OpCase
from tftrim.cli import main
from tftrim.inventory import take_inventory
from tftrim.load import find_models
from tftrim.targets import host_target
from tftrim.tflite.folder import read_models
from tftrim.tflite.model import read_model, write_model

X, PRODUCT, DOUBLED = [[1.0, 2.0]], [21.5, 2100.25], [42.5, 4200.25]


def dense(scale=1):
    matrix = {"values": (scale * np.array([[1.0, 10], [100, 1000]])).tolist(), "const": True}
    inputs = [{"values": X}, matrix, {"values": [0.5, 0.25], "const": True}]
    return build_op_case(OpCase(name="dense", op="FULLY_CONNECTED", inputs=inputs), "", Path())[0]


PROGRAM = Path("runs_with_weights.c")
PLAIN = dense()
AFTER = write_model(read_model(PLAIN, "net"), most_data_inside=0)
NET, FILES = split_weights(PLAIN, "w.bin", "more/b.bin")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def tftrim(*words, status=0):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def edited(edit):
    model = read_model(NET, "net")
    edit(model)
    return write_model(model)


def changed_buffer(field, value):
    return edited(lambda model: setattr(model.externalBuffers[0], field, value))


def renamed(*names):
    return split_weights(PLAIN, *names)[0]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    sections = []
    for role, scale in (("tf_lite_embedder", 1), ("tf_lite_aux", 2)):
        model, files = split_weights(dense(scale), "tflite_weights")
        sections += [(MODEL, role, model), (WEIGHTS, role, files["tflite_weights"])]
    packed = zipped({f"in/{name}": data for name, data in {"net.tflite": NET, **FILES}.items()})
    files = {"net.tflite": NET, **FILES, "lm.litertlm": litertlm(sections), "pack.zip": packed}
    files["after.tflite"] = AFTER
    return write(tmp_path_factory.mktemp("models"), files)


@pytest.fixture(scope="module")
def built(models, tmp_path_factory):
    out = tmp_path_factory.mktemp("built")
    assert "Passed over" not in tftrim("build", models, "--target", "host", "--out", out)
    return out


@pytest.fixture(scope="module")
def built_without(models, tmp_path_factory):
    out = tmp_path_factory.mktemp("without")
    tftrim("build", models / "after.tflite", "--target", "host", "--out", out)
    return out


@pytest.fixture(scope="module")
def app(compile_with_system, built):
    return compile_with_system(built, PROGRAM)


def run(app, model, *weights):
    """What the model gives for X, or else the runtime's message."""
    result = subprocess.run([app, model, *weights], capture_output=True, text=True, timeout=60)
    assert result.returncode in (0, 1), result.stderr
    return result.stderr if result.returncode else list(map(float, result.stdout.split()))


def test_litert_reads_these_files_alike(models):
    model = CompiledModel.from_file(str(models / "net.tflite"))
    inputs, outputs = model.create_input_buffers(0), model.create_output_buffers(0)
    inputs[0].write(np.array(X, np.float32))
    model.run_by_index(0, inputs, outputs)
    assert outputs[0].read(2, np.float32).tolist() == PRODUCT


def test_an_app_runs_the_models_as_they_came_and_as_they_were_written(app, models, built):
    expected = {"net": PRODUCT, "pack.in.net": PRODUCT, "lm.embedder": PRODUCT, "lm.aux": DOUBLED}
    for name, values in expected.items():
        assert run(app, built / "models" / name / f"{name}.tflite") == values
    assert (built / "models/net/net.tflite").read_bytes() == NET
    assert run(app, models / "net.tflite") == run(app, built / "models/after.tflite") == PRODUCT


def test_an_app_gives_weights_from_memory(app, models, tmp_path):
    model = write(tmp_path, {"net.tflite": NET}) / "net.tflite"
    given = [word for name in FILES for word in (name, models / name)]
    assert run(app, model, *given) == PRODUCT
    assert "'more/b.bin' is missing" in run(app, model, *given[:2])
    assert "no weight file 'x.bin'" in run(app, model, "x.bin", models / "w.bin")


def test_check_passes_them_and_fails_a_build_that_cannot_read_them(models, built, built_without):
    assert "5 passed" in tftrim("check", models, "--build", built)
    said = tftrim("check", models / "net.tflite", "--build", built_without, status=1)
    assert "tftrim/weights.h" in said


def test_a_suite_names_one_model_of_a_container(models, built, tmp_path):
    path = json.dumps(str(models / "lm.litertlm" / "tf_lite_aux"))
    (tmp_path / "suite.yaml").write_text(f"version: 1\nmodels:\n  - path: {path}\n")
    assert "1 passed" in tftrim("check", tmp_path / "suite.yaml", "--build", built)


def test_only_a_build_that_needs_the_part_has_it(compile_with_system, models, built, built_without):
    for build, has_it in ((built, True), (built_without, False)):
        program = compile_with_system(build, PROGRAM, static=True, flags=["-DFILES_ONLY"])
        assert (run(program, models / "net.tflite") == PRODUCT) == has_it
        library = build / host_target().name / host_target().shared_library
        for file in (program, library):
            assert (b"beside the model's file" in file.read_bytes()) == has_it
        tftrim("inspect", models, "--against", build, status=0 if has_it else 1)


def test_bench_gets_a_model_that_holds_its_weights(app, models, tmp_path):
    [workload], _ = find_workloads([], find_models([models / "lm.litertlm/tf_lite_aux"]))
    assert run(app, write(tmp_path, {"m": workload.content}) / "m") == DOUBLED


def test_the_rules_steps_keep_the_weights(app, models, tmp_path):
    files = tuple(path for path in models.rglob("*") if path.is_file())
    sources = Sources(files=files, graph_inputs=(), graph_outputs=(), allow_code=False)
    out, record = tmp_path / "models", tmp_path / "record"
    convert_app(Request(sources=sources, converted=(), models=out, record=record))
    assert len(read_models(out)) == 5 and take_inventory(read_models(out)).has_external_weights
    assert run(app, out / "lm.aux/lm.aux.tflite") == DOUBLED


@pytest.mark.parametrize("folder", ["/home/them/", "C:\\export\\", "../"])
def test_the_exporters_folder_stands_for_the_models(app, tmp_path, folder):
    write(tmp_path, {"net.tflite": renamed(*(folder + name for name in FILES)), **FILES})
    assert run(app, tmp_path / "net.tflite") == PRODUCT
    assert "more/b.bin, w.bin" in tftrim("inspect", tmp_path)


# The files that differ, what the tools say, and what the runtime says.
FAULTS = {
    "missing": ({"net.tflite": renamed("x.bin")}, "x.bin, which is missing", "'x.bin' is missing"),
    "empty": ({"w.bin": b""}, "w.bin is empty", "'w.bin' is missing, unreadable or empty"),
    "short": ({"w.bin": bytes(15)}, "16 bytes in the weight file w.bin", "'w.bin' is cut short"),
    "far": ({"net.tflite": changed_buffer("offset", 2**64 - 1)}, "cut short", "cut short"),
    "small part": ({"net.tflite": changed_buffer("length", 15)}, "less data", "less data"),
    "no such id": ({"net.tflite": changed_buffer("id", 5)}, "which file", "which file"),
    "no such group": ({"net.tflite": changed_buffer("group", 2)}, "which file", "which file"),
    "above": ({"net.tflite": renamed("../up.bin")}, "up.bin, which is missing", "is missing"),
    "two folders": ({"net.tflite": renamed("/a/w.bin", "/b/w.bin")}, "no path inside", "missing"),
    "too many": ({"net.tflite": renamed(*map(str, range(4097)))}, "over 4,096", "over 4096"),
    "cut after": ({"net.tflite": AFTER[:-1]}, "cut short", "cut short"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_at_build_time_and_at_run_time(app, tmp_path, fault):
    files, by_tools, by_runtime = FAULTS[fault]
    write(tmp_path, {"up.bin": split_weights(PLAIN, "up.bin")[1]["up.bin"]})
    model = write(tmp_path / "in", {"net.tflite": NET, **FILES, **files}) / "net.tflite"
    assert by_tools in tftrim("build", model, "--target", "host", "--out", tmp_path, status=2)
    assert by_runtime in run(app, model)


def test_a_litertlm_without_its_weights(tmp_path):
    write(tmp_path, {"lm.litertlm": litertlm([(MODEL, "tf_lite_aux", renamed("tflite_weights"))])})
    said = tftrim("inspect", tmp_path, status=2)
    assert "tf_lite_aux: it keeps weights in tflite_weights, which is missing" in said


@pytest.mark.parametrize("reference", ["reference_kernels", "litert_default"])
def test_the_references_take_a_model_that_is_written_as_the_largest_are(reference):
    interpreter = create_interpreter(AFTER, reference)
    interpreter.AllocateTensors(0)
    interpreter.SetTensor(0, np.array(X, np.float32), 0)
    interpreter.Invoke(0)
    assert interpreter.GetTensor(3, 0).tolist() == [PRODUCT]


def test_custom_options_after_the_flatbuffer_reach_the_tools():
    model = read_model(PLAIN, "net")
    node = model.subgraphs[0].operators[0]
    node.largeCustomOptionsOffset, node.largeCustomOptionsSize = 4096, 4
    content = write_model(model).ljust(4096) + b"wide"
    again = read_model(write_model(read_model(content, "net")), "net")
    assert bytes(again.subgraphs[0].operators[0].customOptions) == b"wide"
