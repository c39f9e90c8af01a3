"""Runs many jobs in as few processes as their crashes allow."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tftrim.check.execute import wire
from tftrim.check.execute.launch import Site
from tftrim.check.execute.process import run_once
from tftrim.check.jobs import Job, JobResult
from tftrim.errors import TftrimError
from tftrim.tflite.folder import model_file, weights_beside, write_models
from tftrim.tflite.weights import named_files

_PASSES_ALONE = (
    "It runs cleanly in a new process, so suspect a race, or memory spoilt by an earlier job."
)


def run_batch(
    site: Site, runner: Path, library: str, jobs: Sequence[Job], feature_limit: int
) -> list[JobResult]:
    """A result for each job. One that crashes or hangs fails alone."""
    job_files = _stage(site.folder, jobs)
    results: list[JobResult] = []
    crashes_in_company: dict[int, str] = {}
    while len(results) < len(jobs):
        left = job_files[len(results) :]
        outcome = run_once(site, runner, wire.encode_jobs_request(library, feature_limit, left))
        if outcome.reply is None:
            results += [JobResult((), f"the runner could not start: {outcome.ending}")] * len(left)
            break
        ended, unfinished = wire.decode_results(outcome.reply)
        results += ended
        if len(results) == len(jobs):
            if outcome.status != 0:
                results[-1] = _with_error(results[-1], f"on leaving, {outcome.ending}")
        elif ended and outcome.status is not None:
            # The fault may lie with an earlier job: this one gets a new process before the blame.
            crashes_in_company[len(results)] = outcome.ending
        else:
            results.append(_with_error(unfinished, outcome.ending))
    for number, failure in crashes_in_company.items():
        if results[number].error is None:
            results[number] = _with_error(results[number], f"{failure}\n{_PASSES_ALONE}")
    return results


def _stage(folder: Path, jobs: Sequence[Job]) -> list[str]:
    """Writes the jobs and their models under plain names, which any system can open."""
    paths = dict.fromkeys(job.model for job in jobs)
    models = {path: _stage_model(path, folder, str(i)) for i, path in enumerate(paths)}
    job_files = [f"{number}.job" for number in range(len(jobs))]
    for job_file, job in zip(job_files, jobs, strict=True):
        (folder / job_file).write_bytes(wire.encode_job(job, *models[job.model]))
    return job_files


def _stage_model(path: Path, folder: Path, name: str) -> tuple[str, wire.Loading]:
    try:
        model = path.read_bytes()
    except OSError as error:
        raise TftrimError(f"{path}: {error.strerror}. Build the model again.") from error
    write_models({name: model}, folder, {name: weights_beside(path, model)})
    # Only a model that comes from a file finds its weight files.
    loading = wire.Loading.FILE if named_files(model) else wire.loading_of(model)
    return model_file(folder, name).relative_to(folder).as_posix(), loading


def _with_error(result: JobResult, error: str) -> JobResult:
    whole = f"{error}\n{result.error}" if result.error else error
    return replace(result, error=whole, is_refusal=False)
