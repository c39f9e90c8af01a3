"""Loops and random numbers that no suite can judge by TensorFlow Lite's answer."""

import pytest

from tftrim.build import build_runtime
from tftrim.check.arrays import to_array
from tftrim.check.execute import run_jobs
from tftrim.check.jobs import Job
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.targets import host_target

VARIABLES = {"i": {"values": 0}, "x": {"values": [1.0]}, "y": {"values": [2.0]}}
DRAW = {"op": "RANDOM_UNIFORM", "inputs": [{"values": [8], "const": True}]}


def node(op, *inputs, **more):
    return {"op": op, "inputs": list(inputs), **more}


def three_turns(*results):
    """TensorFlow Lite overwrites x before it reads it for y."""
    loop = {"cond_subgraph_index": "test", "body_subgraph_index": "body"}
    count = node("ADD", "i", {"values": 1, "const": True}, outputs=["next"])
    total = node("ADD", "x", "y", outputs=["sum"])
    graphs = {
        "main": {"nodes": [node("WHILE", *VARIABLES, options=loop)]},
        "test": {"nodes": [node("LESS", "i", {"values": 3, "const": True})]},
        "body": {"nodes": [count, total], "outputs": ["next", *results]},
    }
    return {"op": "WHILE", "graphs": {k: {"tensors": VARIABLES, **g} for k, g in graphs.items()}}


def nested(depth):
    """Each graph hands a flag down to the next."""
    flag = {"flag": {"values": True}}
    graphs = {}
    for level in range(depth):
        branches = dict.fromkeys(("then_subgraph_index", "else_subgraph_index"), level + 1)
        choice = node("IF", "flag", "flag", options=branches)
        graphs[f"level{level}"] = {"tensors": flag, "nodes": [choice]}
    graphs["last"] = {"tensors": flag, "nodes": [node("LOGICAL_NOT", "flag")]}
    return {"op": "IF", "graphs": graphs}


CASES = {
    "swap": three_turns("y", "x"),
    "fibonacci": three_turns("sum", "x"),
    "deepest": nested(32),
    "too_deep": nested(33),
    "unseeded": DRAW,
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("state")
    models, jobs = {}, {}
    for name, case in CASES.items():
        models[name], steps = build_op_case(OpCase(name=name, **case), name, folder)
        jobs[name] = Job(folder / f"{name}.tflite", tuple(steps))
        jobs[name].model.write_bytes(models[name])
    build_runtime(models, [host_target()], folder / "out")
    return lambda name: run_jobs(host_target(), folder / "out", [jobs[name]])[0]


@pytest.mark.parametrize(("name", "expected"), [("swap", [3, 2, 1]), ("fibonacci", [3, 7, 4])])
def test_a_body_may_return_its_inputs_in_any_order(name, expected, run):
    assert [to_array(output).item() for output in run(name).steps[0].outputs] == expected


def test_nesting_is_limited(run):
    assert to_array(run("deepest").steps[0].outputs[0]).item() is False
    assert "may nest only 32 deep" in run("too_deep").error


def test_unseeded_numbers_differ_between_invokes_and_processes(run):
    drawn = [step.outputs[0].data for _ in range(2) for step in run("unseeded").steps]
    assert len(set(drawn)) == len(drawn) == 4
