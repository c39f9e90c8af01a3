from pathlib import Path

import pytest

from hardening import build, suites
from hardening.seeds import write_seeds
from tftrim.check.execute import cpus_of
from tftrim.check.jobs import Job
from tftrim.layout import runtime_dir
from tftrim.targets import host_target


@pytest.fixture(scope="session")
def runner(tmp_path_factory):
    return suites.build_runner(build.QUICK_ADDRESS, tmp_path_factory.mktemp("runner"))


@pytest.fixture(scope="session")
def run_models(runner, tmp_path_factory):
    """Takes pairs of a model's bytes and its steps. The sanitizers must stay silent."""

    def run(models, cpu=0):
        folder, jobs = tmp_path_factory.mktemp("models"), []
        for number, (content, steps) in enumerate(models):
            (folder / str(number)).write_bytes(content)
            jobs.append(Job(folder / str(number), tuple(steps)))
        results, reports = suites.run_jobs(runner, jobs, cpus_of(host_target())[cpu])
        assert not reports, "\n".join(reports)
        return results

    return run


@pytest.fixture(scope="session")
def seeds(tmp_path_factory):
    """A folder with one row of each op case."""
    folder = tmp_path_factory.mktemp("seeds")
    ops = runtime_dir().parent / "conformance" / "ops"
    assert write_seeds([ops, Path(__file__).with_name("findings.yaml")], folder, per_case=1) > 500
    return folder
