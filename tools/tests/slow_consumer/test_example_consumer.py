"""Builds and tests examples/consumer, and then a second checkout from the first one's cache."""

import subprocess
import sys

import pytest
from junitparser import JUnitXml

from testing import pages
from testing.workspace import REPOSITORY

EXAMPLE = "examples/consumer"


def command_for(version):
    """The one in the example's README."""
    blocks = pages.read_blocks(REPOSITORY / EXAMPLE / "README.md")
    [words] = pages.commands_of(blocks, "../../bazelw")
    return [word for word in words if version == "7.7.1" or word != "--config=workspace"]


def passed_cases(workspace, test):
    """A set for each shard."""
    reports = sorted((workspace.root / "bazel-testlogs" / test).rglob("test.xml"))
    documents = [JUnitXml.fromfile(str(report)) for report in reports]
    return [{c.name for suite in document for c in suite if c.is_passed} for document in documents]


@pytest.fixture(scope="module", params=["7.7.1", "9.0.0"])
def first(request, machine):
    workspace = machine.workspace(machine.checkout("first") / EXAMPLE, request.param)
    return workspace, workspace.actions_of(*command_for(request.param), "//:host")


def test_the_example_builds_and_passes_its_tests(first):
    workspace, actions = first
    assert workspace.version in workspace.bazel("version").stdout
    assert {"TfConvert", "TfCompile", "TfExpect"} <= {a.mnemonic for a in actions}
    assert passed_cases(workspace, "thermometer_conformance_host") == [{"fahrenheit"}]
    shards = passed_cases(workspace, "extremes_host")
    assert shards == [{"extremes/cold", "extremes/hot"}, {"extremes/mild"}]


def require_all_from_cache(first, machine, **choices):
    workspace, actions = first
    root = machine.checkout("a second place") / EXAMPLE
    second = machine.workspace(root, workspace.version, **choices)
    again = second.actions_of(*command_for(second.version), "//:host")
    built = [action for action in again if action.mnemonic.startswith("Tf")]
    assert [action for action in built if not action.from_cache] == []
    assert len(built) == sum(action.mnemonic.startswith("Tf") for action in actions)
    assert "TfCompile" in {action.mnemonic for action in built}
    return second


def test_a_second_checkout_runs_no_build_action(first, machine):
    require_all_from_cache(first, machine).bazel("shutdown")


def test_nor_does_one_that_installs_the_packages_again(first, machine):
    second = require_all_from_cache(first, machine, shares_packages=False)
    assert not (second.packages / "BUILD").samefile(first[0].packages / "BUILD")
    second.bazel("shutdown")


def test_an_app_with_a_symbol_prefix_has_a_test_too(first):
    workspace, _ = first
    rule = 'tf_app(name = "x", models = ["net.tflite"], symbol_prefix = "my_")'
    workspace.write("prefixed/BUILD", f'load("@tftrim//rules:defs.bzl", "tf_app")\n{rule}')
    model = workspace.root / "bazel-bin/fahrenheit.tflite"
    workspace.write("prefixed/net.tflite", model.read_bytes())
    workspace.bazel("test", "//prefixed:x_conformance")
    assert passed_cases(workspace, "prefixed/x_conformance_host") == [{"net"}]


def test_the_script_makes_the_model(machine):
    example = machine.checkout("remade") / EXAMPLE
    model = "models/fahrenheit.pb"
    (example / model).unlink()
    subprocess.run([sys.executable, example / "make_model.py"], check=True)
    assert (example / model).read_bytes() == (REPOSITORY / EXAMPLE / model).read_bytes()
