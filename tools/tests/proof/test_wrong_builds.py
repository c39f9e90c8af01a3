"""Faults that the largest element of an output, or the output itself, would hide."""

import re
import shlex

import pytest

from mutation.mutants import FaultyTftrim, Mutant, read_mutants


def dense(source, units, depth, result, weights="", bias=""):
    filters = f"{{shape: [{units}, {depth}], const: true, {weights}}}"
    offsets = f"{{shape: [{units}], const: true, {bias}}}"
    output = f"{{name: {result}, shape: [1, {units}]}}"
    return f"{{op: FULLY_CONNECTED, inputs: [{source}, {filters}, {offsets}], outputs: [{output}]}}"


TRUNK = [
    dense("{name: x, shape: [1, 16]}", 32, 16, "wide"),
    "{op: TANH, inputs: [wide], outputs: [{name: hidden, shape: [1, 32]}]}",
    dense("hidden", 10, 32, "logits"),
]
HEADS = {
    "masked": ["{op: ADD, inputs: [logits, {values: [-1.0e9, 0.0], shape: [10], const: true}]}"],
    "masked_by_an_input": [
        "{op: SELECT_V2, inputs: [{type: bool, shape: [1, 10]}, logits,"
        " {values: -1.0e9, const: true}]}"
    ],
    "masked_by_a_bias": [
        dense("logits", 10, 10, "y", bias="values: [-1.0e9, -1.0e9, -1.0e9, 0.0]")
    ],
    "beside_boxes": [
        "{op: LOGISTIC, inputs: [logits], outputs: [scores]}",
        dense("x", 4, 16, "boxes", bias="values: 60000.0"),
        "{op: CONCATENATION, inputs: [boxes, scores], options: {axis: 1}}",
    ],
    "on_an_offset": ["{op: ADD, inputs: [logits, {values: 1.0e7, const: true}]}"],
    "saturated": [
        dense("logits", 2, 10, "far", bias="values: [900.0, 0.0]"),
        "{op: SOFTMAX, inputs: [far]}",
    ],
    "class_alone": [
        dense("logits", 2, 10, "far", bias="values: [900.0, 0.0]"),
        "{op: ARG_MAX, inputs: [far, {values: 1, const: true}]}",
    ],
}
MUTANTS = {mutant.name: mutant for mutant in read_mutants()}


def listed(nodes):
    return f"[{', '.join(nodes)}]"


@pytest.fixture(scope="module")
def models(tmp_path_factory, write_graph):
    folder = tmp_path_factory.mktemp("models")
    for name, head in HEADS.items():
        write_graph(folder / f"{name}.tflite", listed(TRUNK + head))
    return folder


@pytest.mark.parametrize("seed", range(3))
def test_the_right_runtime_passes(tftrim, models, seed):
    assert f"{len(HEADS)} passed, 0 failed" in tftrim("check", models, "--seed", seed).output


@pytest.mark.parametrize(
    "wrong", ["Logistic", "UnaryInLanes<T, [](f32 x) { return FloatTanh(x) * 1.01f; }>"]
)
def test_a_wrong_tanh_fails_in_each(models, tmp_path, wrong):
    mutant = MUTANTS["tanh_is_logistic"].model_copy(update={"wrong": f"(f32), {wrong}"})
    output = (
        FaultyTftrim(mutant, tmp_path).run(["check", models, "--failures", tmp_path / "f"]).stdout
    )
    assert f"0 passed, {len(HEADS)} failed" in output
    assert output.count("First node that diverges: node 1, TANH") == len(HEADS)


def test_a_fused_kernel_is_not_let_off_by_a_comparison_in_segments(write_graph, tmp_path):
    hybrid = "type: int8"
    nodes = [
        dense("{name: x, shape: [1, 64]}", 64, 64, "wide", hybrid),
        "{op: LOGISTIC, inputs: [wide], outputs: [gate]}",
        "{op: MUL, inputs: [wide, gate], outputs: [hidden]}",
        dense("hidden", 8, 64, "narrow", hybrid),
        "{op: GELU, inputs: [narrow], outputs: [last]}",
        dense("last", 8, 8, "y", hybrid),
    ]
    model = write_graph(tmp_path / "net.tflite", listed(nodes))
    outcome = FaultyTftrim(MUTANTS["fused_silu_is_gelu"], tmp_path / "copy").run(["check", model])
    assert "0 passed, 1 failed" in outcome.stdout
    assert "the fault lies in fusion" in outcome.stdout


REPRODUCED = """
version: 1
op: FULLY_CONNECTED
cases:
  - name: blocks_with_activation
    op_version: 12
    inputs: [{shape: [2, 128]}, {type: int4, shape: [8, 128], const: true, quant: {block: 32}}, ~]
    options: {fused_activation_function: relu, asymmetric_quantize_inputs: true}
  - name: by_channel
    inputs: [{shape: [2, 64]}, {type: int8, shape: [8, 64], const: true, quant: {axis: 0}}, null]
  - name: among_half_weights
    graphs:
      main:
        nodes:
          - {op: DEQUANTIZE, inputs: [{type: float16, shape: [64], const: true}], outputs: [gains]}
          - {op: MUL, inputs: [{shape: [2, 64]}, gains], outputs: [scaled]}
          - {op: GELU, inputs: [scaled], outputs: [curved]}
          - {op: FULLY_CONNECTED, inputs: [curved, {type: int8, shape: [8, 64], const: true}, null]}
"""


def test_each_reproduction_fails_as_its_case_did_and_passes_without_the_fault(tftrim, tmp_path):
    suite = tmp_path / "layers.yaml"
    suite.write_text(REPRODUCED)
    mutant = Mutant(
        name="scale",
        kind="scale",
        file="kernels/support/products/dynamic_product.cc",
        right="scales_[unit] = scale /",
        wrong="scales_[unit] = 1.01f * scale /",
    )
    faulty = FaultyTftrim(mutant, tmp_path / "copy")
    output = faulty.run(["check", suite, "--failures", tmp_path / "failures"]).stdout
    printed = re.findall(r"In step 0, (.*)\n *Reproduce it: tftrim (.*)", output)
    assert len(printed) == 3
    for mismatch, command in printed:
        again = faulty.run([*shlex.split(command), "--failures", tmp_path / "again"]).stdout
        assert mismatch in again.splitlines()[1]
    assert "6 passed, 0 failed" in tftrim("check", suite, tmp_path / "failures").output


def test_a_fault_in_the_last_fused_step_is_not_let_off_either(write_graph, tmp_path):
    """Comparing the input of the ADD keeps it from being fused."""
    nodes = [
        "{op: GELU, inputs: [{shape: [1, 64]}], outputs: [curved]}",
        dense("curved", 64, 64, "wide", "type: int8"),
        dense("wide", 8, 64, "narrow"),
        "{op: ADD, inputs: [narrow, {shape: [1, 8], const: true}]}",
    ]
    model = write_graph(tmp_path / "net.tflite", listed(nodes))
    outcome = FaultyTftrim(MUTANTS["residual_scale"], tmp_path / "copy").run(["check", model])
    assert "0 passed, 1 failed" in outcome.stdout
