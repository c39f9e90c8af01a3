"""The whole runtime under AddressSanitizer and UndefinedBehaviorSanitizer, built once."""

import subprocess
from pathlib import Path

import pytest

from hardening import build, fuzz
from hardening.seeds import write_seeds
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.reader import read_suite
from tftrim.check.suite.spec import OpCase

HERE = Path(__file__).parent
FLAVOR = build.QUICK_ADDRESS
FINDINGS = {
    entry.spec.name + entry.suffix: entry.spec
    for entry in read_suite(HERE / "findings.yaml").op_cases
}


@pytest.fixture(scope="module")
def fuzzer(tmp_path_factory):
    return fuzz.build_fuzzer(FLAVOR, tmp_path_factory.mktemp("fuzzer"))


@pytest.fixture(scope="module", params=[0, -1], ids=["widest", "baseline"])
def results(request, run_models):
    models = [build_op_case(case, case.name, HERE) for case in FINDINGS.values()]
    return dict(zip(FINDINGS, run_models(models, request.param), strict=True))


@pytest.mark.parametrize("name", FINDINGS)
def test_a_finding_runs_or_is_refused(name, results):
    wanted, error = FINDINGS[name].error, results[name].error
    assert error is None if wanted is None else wanted in (error or "")


@pytest.mark.parametrize(("row", "twin"), [("odd", "plain"), ("one_group", "fresh")])
def test_twins_give_the_same(row, twin, results):
    names = [name for name in FINDINGS if row in name]
    assert names
    for name in names:
        assert results[name].steps[-1] == results[name.replace(row, twin)].steps[-1], name


@pytest.fixture(scope="module")
def misuse(tmp_path_factory):
    return build.build_misuse(FLAVOR, tmp_path_factory.mktemp("misuse"))


@pytest.mark.parametrize("tensor", ["0", "1", "2"], ids=["input", "constant", "output"])
@pytest.mark.parametrize("count", [3, 16])
def test_one_byte_past_a_tensor_is_seen(misuse, tensor, count, tmp_path):
    inputs = [{"shape": [count]}, {"shape": [count], "const": True}]
    content, _ = build_op_case(OpCase(name="sum", op="ADD", inputs=inputs), "", tmp_path)
    (tmp_path / "model").write_bytes(content)
    run = subprocess.run([misuse, tmp_path / "model", tensor], capture_output=True, text=True)
    assert "AddressSanitizer" in run.stderr and "READ of size 1" in run.stderr


def test_the_fuzzer_cuts_unbounded_work_short(fuzzer, tmp_path):
    assert write_seeds([HERE / "unbounded.yaml"], tmp_path / "seeds") == 2
    run = fuzz.run_fuzzer(fuzzer, tmp_path / "seeds", tmp_path, ["-runs=0", "-rss_limit_mb=500"])
    assert run.is_clean and run.executions >= 2, run.log


def test_a_short_seeded_pass_finds_nothing(fuzzer, seeds, tmp_path):
    run = fuzz.run_fuzzer(fuzzer, seeds, tmp_path, ["-runs=15000", "-seed=1"])
    assert run.is_clean, run.log[-8000:]
    assert run.executions == 15000
    assert run.edges_covered > run.edges_from_seeds > 10_000
