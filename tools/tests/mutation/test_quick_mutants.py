import os
from pathlib import Path

import pytest

from mutation.hunt import find_model, hunt
from mutation.mutants import read_mutants
from tftrim.check.execute import cpus_of
from tftrim.targets import host_target

MUTANTS = read_mutants()
CORPUS = os.environ.get("TFTRIM_CORPUS")


def test_every_mutant_still_applies():
    assert len({mutant.mutated_source() for mutant in MUTANTS}) == len(MUTANTS) >= 40
    assert {mutant.kind for mutant in MUTANTS if mutant.quick} == {m.kind for m in MUTANTS}


@pytest.mark.skipif(not CORPUS, reason="not run: TFTRIM_CORPUS is not set")
@pytest.mark.parametrize("mutant", [m for m in MUTANTS if m.quick], ids=lambda m: m.name)
def test_the_checker_catches(mutant, tmp_path):
    if "avx2" not in [cpu.name for cpu in cpus_of(host_target())]:
        pytest.skip("not run: the mutants are in code for x86-64 with AVX2")
    models = [find_model(name, [Path(CORPUS)], tmp_path) for name in mutant.models]
    findings = list(hunt(mutant, models))
    assert {finding.fate for finding in findings} - {"harmless"} == {"caught"}
    assert False not in [finding.reproduces for finding in findings]
