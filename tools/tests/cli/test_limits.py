"""A model past one of the runtime's limits is refused by every command, with no work done."""

import pytest
from click.testing import CliRunner

from tftrim.cli import main
from tftrim.tflite.limits import most
from tftrim.tflite.model import write_model
from tftrim.tflite.schema import schema

fb = schema()


def model_of(op, graphs):
    codes = [fb.OperatorCodeT(builtinCode=getattr(fb.BuiltinOperator, op))]
    return fb.ModelT(version=3, operatorCodes=codes, subgraphs=graphs, buffers=[fb.BufferT()])


def one_node(shape, op="TANH"):
    tensors = [fb.TensorT(shape=shape, name=name) for name in "xy"]
    nodes = [fb.OperatorT(inputs=[0], outputs=[1])]
    return model_of(op, [fb.SubGraphT(tensors=tensors, inputs=[0], outputs=[1], operators=nodes)])


def nested(depth):
    def graph(*callee):
        calls = [
            fb.OperatorT(
                inputs=[0, 0],
                outputs=[1],
                builtinOptionsType=fb.BuiltinOptions.IfOptions,
                builtinOptions=fb.IfOptionsT(thenSubgraphIndex=index, elseSubgraphIndex=index),
            )
            for index in callee
        ]
        flags = [fb.TensorT(shape=[], type=fb.TensorType.BOOL) for _ in range(2)]
        return fb.SubGraphT(tensors=flags, inputs=[0], outputs=[len(calls)], operators=calls)

    return model_of("IF", [*(graph(level + 1) for level in range(depth)), graph()])


def run(tmp_path, model, command):
    (tmp_path / "net.tflite").write_bytes(write_model(model))
    options = ["--target", "host", "--out", str(tmp_path / "out")] * (command == "build")
    return CliRunner().invoke(main, [command, str(tmp_path / "net.tflite"), *options])


@pytest.mark.parametrize("command", ["inspect", "build", "check"])
@pytest.mark.parametrize(
    ("model", "message"),
    [
        (one_node([1] * 9), "'x' has 9 dimensions, and the runtime's limit is 8"),
        (
            one_node([2**16, 2**15]),
            "2,147,483,648 elements, and the runtime's limit is 2,147,483,647",
        ),
        (one_node([30000, 25000]), "at least 5.6 GiB"),
        (nested(33), "33 levels of subgraphs within subgraphs, and the runtime's limit is 32"),
    ],
    ids=["rank", "elements", "memory", "nesting"],
)
def test_the_refusal_names_the_limit(tmp_path, model, message, command):
    outcome = run(tmp_path, model, command)
    assert outcome.exit_code == 2
    assert message in outcome.output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "model",
    [one_node([1] * most("Rank")), one_node([20000, 25000]), nested(most("Nesting"))],
    ids=["rank", "memory", "nesting"],
)
def test_a_model_within_the_limits_is_supported(tmp_path, model):
    assert run(tmp_path, model, "inspect").exit_code == 0


def test_check_makes_up_no_input_of_gigabytes(tmp_path):
    outcome = run(tmp_path, one_node([20000, 25000]), "check")
    assert "0 passed, 0 failed, 1 not run" in outcome.output
    assert "500,000,000 elements" in outcome.output
