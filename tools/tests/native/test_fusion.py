"""Which nodes become one step. That the results are right is the conformance suite's part."""

import ctypes
from ctypes import c_char_p, c_int32, c_size_t, c_void_p

import pytest

from tftrim.build import build_runtime
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.reader import read_suite
from tftrim.inventory import take_inventory
from tftrim.layout import runtime_dir
from tftrim.select import select
from tftrim.targets import host_target
from tftrim.tflite.model import read_model

SUITE = read_suite(runtime_dir().parent / "conformance/ops/fusion_patterns.yaml")
MODELS = {
    name: build_op_case(entry.spec, name, SUITE.folder)[0]
    for entry in SUITE.op_cases
    for name in [entry.spec.name + entry.suffix]
}
Listener = ctypes.CFUNCTYPE(None, c_void_p, c_int32)


@pytest.fixture(scope="module")
def count_steps(tmp_path_factory):
    out, host = tmp_path_factory.mktemp("fusion"), host_target()
    build_runtime({f"m{n}": model for n, model in enumerate(MODELS.values())}, [host], out)
    library = ctypes.CDLL(str(out / host.name / host.shared_library))

    def create(name, *arguments):
        function = getattr(library, name)
        function.restype = c_void_p
        return c_void_p(function(*arguments))

    def count(content):
        steps = []
        listener = Listener(lambda _, node: steps.append(node))
        model = create("TfLiteModelCreate", c_char_p(content), c_size_t(len(content)))
        options = create("TfLiteInterpreterOptionsCreate")
        library.TftrimInterpreterOptionsSetNodeListener(options, listener, None)
        interpreter = create("TfLiteInterpreterCreate", model, options)
        assert library.TfLiteInterpreterAllocateTensors(interpreter) == 0
        assert library.TfLiteInterpreterInvoke(interpreter) == 0
        library.TfLiteInterpreterDelete(interpreter)
        return len(steps)

    return count


@pytest.mark.parametrize("name", [name for name in MODELS if not name.startswith("not_")])
def test_a_pattern_becomes_one_step(count_steps, name):
    assert count_steps(MODELS[name]) == 1


@pytest.mark.parametrize("name", [name for name in MODELS if name.startswith("not_")])
def test_a_look_alike_keeps_all_its_nodes(count_steps, name):
    assert count_steps(MODELS[name]) == len(read_model(MODELS[name], name).subgraphs[0].operators)


@pytest.mark.parametrize(
    ("case", "pattern"), [("attention", "attention"), ("rms_norm", "norm"), ("silu", "silu")]
)
def test_an_app_gets_only_the_patterns_that_its_ops_can_form(case, pattern):
    model = next(model for name, model in MODELS.items() if name.startswith(case))
    recipe = select(take_inventory({"net": model})).recipe
    assert [source for source in recipe.modules if "/fused/" in source] == [
        f"kernels/fused/{pattern}.cc"
    ]
