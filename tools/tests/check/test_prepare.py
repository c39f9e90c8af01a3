import os
import textwrap
from pathlib import Path

import numpy as np
import pytest

from tftrim.check.arrays import to_array
from tftrim.check.expected import model_path, read_expectations
from tftrim.check.prepare import prepare
from tftrim.check.worker import NoAnswerError, Worker
from tftrim.errors import TftrimError

FEATURES = Path(__file__).parent / "features.yaml"
SPARSE = [[1, 0, 0, 0], [2, 3, 0, 0], [0, 0, 0, 0], [0, 0, 0, 4]]


@pytest.fixture(scope="module")
def features(tmp_path_factory):
    out = tmp_path_factory.mktemp("features")
    prepare([FEATURES], out)
    return out, {case.name: case for case in read_expectations(out)}


@pytest.fixture
def prepare_text(tmp_path):
    def prepared(text, **options):
        (tmp_path / "suite.yaml").write_text("version: 1\n" + textwrap.dedent(text))
        cases = prepare([tmp_path / "suite.yaml"], tmp_path / "out", **options)
        return {case.name: case for case in cases}

    return prepared


def outputs(case, step=0):
    return [to_array(output.tensor).tolist() for output in case.answers.steps[step].outputs]


@pytest.mark.parametrize(
    ("name", "step", "expected"),
    [
        ("int4_input", 0, [[-4, -0.5, 0, 3.5, 1.5]]),
        ("narrow_floats/from=float32,to=bfloat16", 0, [[1.5, -2, 0.25]]),
        ("narrow_floats/from=bfloat16,to=float32", 0, [[1.5, -2, 0.25]]),
        ("complex", 0, [[5, 5]]),
        ("strings", 0, [["żółw".encode(), b"no", b""]]),
        ("scalar_string/word", 0, [[True, False]]),
        ("scalar_string/text=", 0, [[False, True]]),
        ("empty", 0, [[]]),
        ("sparse/rows", 0, [SPARSE]),
        ("sparse/blocks", 0, [SPARSE]),
        ("sparse/columns", 0, [SPARSE]),
        ("state", 2, [[[3]]]),
        ("split", 0, [[1], [2], [3]]),
        ("loop", 0, [5, [32, 64, 96]]),
        ("table", 0, [[20, -1]]),
        ("signatures", 0, [[4, 5]]),
    ],
)
def test_built_models_mean_what_their_cases_say(features, name, step, expected):
    assert outputs(features[1][name], step) == expected


def test_each_case_names_the_first_reference_that_can_run_it(features):
    references = {name: case.answers.reference for name, case in features[1].items()}
    assert references["hybrid"] == references["flexbuffer"] == "reference_kernels"
    assert references["no_reference_kernel"] == "builtin_kernels"
    assert references["raw_struct"] == "default"
    assert references["builtin_equivalent"] == "reference_kernels"


def test_default_scales_use_the_output_range_without_filling_its_ends(features):
    values = np.abs(outputs(features[1]["int4_filter"]))
    assert values.max() > 30
    assert np.median(values) < 100


def test_preparing_is_repeatable_and_a_seed_ignores_the_other_cases(features, tmp_path):
    out, cases = features
    names = ["hybrid", "random"]
    assert prepare([FEATURES], tmp_path, only="|".join(names)) == [cases[name] for name in names]
    model = cases["hybrid"].model
    assert model_path(tmp_path, model).read_bytes() == model_path(out, model).read_bytes()


def test_a_bad_case_fails_alone(prepare_text):
    cases = prepare_text("""
        op: ADD
        cases:
          - {name: invalid, inputs: [{shape: [2]}, {shape: [3]}]}
          - {name: other_op, graphs: {main: {nodes: [{op: ABS, inputs: [{}]}]}}}
          - {name: good, inputs: [{values: 1}, {values: 2}]}
          - {name: flat, op: RELU, inputs: [{shape: [4], range: [-2, -1]}]}
    """)
    assert "not broadcastable" in cases["invalid"].failure
    assert "does not hold ADD" in cases["other_op"].failure
    assert outputs(cases["good"]) == [3]
    assert cases["good"].answers.flags == ()
    assert cases["flat"].answers.flags == ("output 0 (out0) is the same for all inputs",)


def test_the_worker_outlives_an_abort():
    with Worker() as worker:
        with pytest.raises(NoAnswerError, match="crashed"):
            worker.call(os._exit, 134)
        assert worker.call(abs, -1) == 1


def test_a_wrong_option_is_named_with_the_line_of_its_case(prepare_text):
    with pytest.raises(TftrimError, match=r"suite.yaml:4: .*Did you mean 'RELU6'"):
        prepare_text("""
            cases:
              - {name: a, op: ADD, inputs: [{}, {}], options: {fused_activation_function: relu66}}
        """)


def test_models_that_cannot_be_had_are_not_run(prepare_text):
    cases = prepare_text("models: [{corpus: net.tflite}, {app: reader}]")
    assert "TFTRIM_CORPUS" in cases["net"].not_run
    assert "conformance_test" in cases["reader"].not_run


def test_a_bare_model_gets_valid_inputs_for_each_signature(prepare_text, features, tmp_path):
    built = prepare_text("""
        cases:
          - name: lookup
            op: GATHER
            steps: [{inputs: {ids: {shape: [1, 5], values: 0}}}]
            graphs:
              main:
                nodes:
                  - {op: SQUEEZE, inputs: [{name: ids, type: int32, shape: [1, 1]}], outputs: [at]}
                  - {op: GATHER, inputs: [{shape: [700, 2], const: true}, at]}
          - {name: root, op: LOG, inputs: [{shape: [50]}]}
          - name: flat
            op: RELU
            graphs:
              main:
                nodes:
                  - {op: SUB, inputs: [{shape: [9]}, {values: 5.0, const: true}], outputs: [low]}
                  - {op: RELU, inputs: [low]}
    """)
    paths = {name: model_path(tmp_path / "out", case.model) for name, case in built.items()}
    paths["two"] = model_path(features[0], features[1]["signatures"].model)
    cases = prepare_text(f"models: {[{'name': n, 'path': str(p)} for n, p in paths.items()]}")

    ids = [to_array(step.inputs[0]) for step in cases["lookup"].answers.steps]
    assert [array.shape for array in ids] == [(1, 32)] * 4 + [(1, 37)]
    assert max(array.max() for array in ids) == 699
    assert np.isfinite(outputs(cases["root"])).all()
    assert {step.signature for step in cases["two"].answers.steps} == {None, "minus"}
    flat = cases["flat"].answers
    assert flat.flags and flat.probed
    assert [probe.name for probe in flat.steps[0].probes.values()] == ["the input of node 1 (RELU)"]


def test_converted_cases_keep_their_order_and_must_hold_their_op(prepare_text):
    cases = prepare_text("""
        cases:
          - name: ordered
            op: CONCATENATION
            convert: {raw_op: ConcatV2}
            inputs:
              - {name: values, values: [3.0, 4]}
              - {name: values, values: [1.0], const: true}
              - {name: values, values: [2.0]}
              - {name: axis, values: 0, const: true}
          - name: quantized
            op: TANH
            convert: {raw_op: tanh, quantize: int8}
            inputs: [{name: x, shape: [9]}]
          - name: folded
            op: RESHAPE
            convert: {raw_op: Reshape}
            inputs: [{name: tensor, shape: [2]}, {name: shape, values: [2], const: true}]
    """)
    ordered, quantized = cases["ordered"].answers, cases["quantized"].answers
    assert (ordered.reference, ordered.flags) == ("original", ())
    assert outputs(cases["ordered"]) == [[3, 4, 1, 2]]
    assert quantized.reference == "reference_kernels"
    assert to_array(quantized.steps[0].inputs[0]).dtype == np.int8
    assert "does not hold RESHAPE" in cases["folded"].failure


def test_a_wrong_reference_kernel_is_replaced_node_by_node(prepare_text):
    case = prepare_text("""
        cases:
          - name: sums
            op: SUM
            graphs:
              main:
                tensors:
                  x: {type: int8, values: [[-9, 3], [5, -7]], quant: {scale: 1}}
                  axis: {values: [0], const: true}
                nodes:
                  - {op: SUM, inputs: [x, axis], outputs: [{name: a, quant: {scale: 2}}]}
                  - {op: ADD, inputs: [a, a], outputs: [{name: b, quant: {scale: 1}}]}
                  - {op: SUM, inputs: [b, axis], outputs: [{quant: {scale: 4}}]}
    """)["sums"]
    assert outputs(case) == [-4]
    assert case.answers.reference == "reference_kernels"
    assert case.answers.notes == ("builtin kernels stood in for SUM",)


def test_detections_past_the_count_are_zero(prepare_text):
    case = prepare_text("""
        cases:
          - name: fewer
            op: "CUSTOM:TFLite_Detection_PostProcess"
            steps: [{}, {inputs: {in1: {values: [0.9, 0]}}}]
            inputs:
              - {shape: [1, 2, 4], values: 0.0}
              - {shape: [1, 2, 1], values: [0.9, 0.75]}
              - {values: [[1.0, 1, 1, 1], [5, 5, 1, 1]], const: true}
            outputs: [{count: 4}]
            options: {max_detections: 2, max_classes_per_detection: 1, num_classes: 1,
                      nms_score_threshold: 0.5, nms_iou_threshold: 0.5,
                      x_scale: 1.0, y_scale: 1.0, h_scale: 1.0, w_scale: 1.0}
    """)["fewer"]
    assert (outputs(case, 0)[2][0][1], outputs(case, 0)[3]) == (0.75, [2])
    assert (outputs(case, 1)[2][0][1], outputs(case, 1)[3]) == (0, [1])


def test_floats_are_cut_where_they_become_discrete(prepare_text):
    cases = prepare_text("""
        cases:
          - name: best
            op: ARG_MAX
            graphs:
              main:
                nodes:
                  - {op: TANH, inputs: [{shape: [9]}], outputs: [smooth]}
                  - {op: EXP, inputs: [smooth], outputs: [scores]}
                  - {op: ARG_MAX, inputs: [scores, {values: 0, const: true}]}
    """)
    cuts = cases["best"].answers.steps[0].cuts
    assert [cut.name for cut in cuts.values()] == ["the input of node 2 (ARG_MAX)"]
