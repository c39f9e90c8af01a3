"""The jobs that compare with TensorFlow, or time, the suites in this repository."""

import lzma
import sys
from collections import Counter
from pathlib import Path

from nightly.run import ROOT, TFTRIM, CannotRunError, Options, Outcome, Run, Words, target_flag
from tftrim.check.results import ResultsFile

CONFORMANCE = ROOT / "conformance"
_TRANSFORMERS = "transformers"
_SEEDS = range(1, 21)


def check(run: Run, name: str, arguments: Words) -> None:
    results = run.file_for(name, ".json")

    def by_results(code: int, _output: str) -> Outcome | None:
        if code not in (0, 1) or not results.exists():
            return None
        stored = ResultsFile.model_validate_json(results.read_bytes())
        counts = Counter(result.status for result in stored.results)
        message = ", ".join(f"{count:,} {status}" for status, count in sorted(counts.items()))
        return "failed" if counts["failed"] else "not run" if code else "passed", message

    kept = [f"--results={results}", f"--failures={run.file_for(name, '-failures')}"]
    run.step(name, [*TFTRIM, "check", *arguments, *run.options.case_flags, *kept], judge=by_results)


def op_suites(options: Options, *others: Path) -> list[Path]:
    folder = CONFORMANCE / "ops"
    return (
        options.wanted([*folder.rglob("*.yaml"), *others]) if options.suites else [folder, *others]
    )


def ops(run: Run) -> None:
    check(run, "check", [*op_suites(run.options), "--all-cpus", target_flag(run.options.targets)])


def models(run: Run) -> None:
    for suite in _model_suites(run):
        check(run, suite.stem, [suite, target_flag(run.options.targets)])


def seeds(run: Run) -> None:
    """A right build must pass whatever inputs are made up."""
    suites = _model_suites(run)
    for seed in _SEEDS:
        check(run, f"seed {seed}", [*suites, "--target=host", "--threads=1", f"--seed={seed}"])


def mutants(run: Run) -> None:
    if run.options.corpus is None:
        raise CannotRunError("The mutants run on real models. Name them with --corpus.")
    folders = filter(Path.is_dir, [run.options.corpus, run.options.corpus.parent / _TRANSFORMERS])
    only = [f"--only={run.options.case}"] if run.options.case else []
    run.step("mutants", [sys.executable, "-m", "mutation", *folders, *only])


def _model_suites(run: Run) -> list[Path]:
    """With the folder of transformers beside the corpus, if there is one, unpacked."""
    suites, unpacked = list((CONFORMANCE / "models").rglob("*.yaml")), run.work / _TRANSFORMERS
    corpus = run.options.corpus
    packed = sorted((corpus.parent / _TRANSFORMERS).glob("*.tflite.xz")) if corpus else []
    wanted = run.options.wanted([*suites, *[unpacked] * bool(packed)])
    for file in packed if unpacked in wanted else ():
        unpacked.mkdir(exist_ok=True)
        (unpacked / file.stem).write_bytes(lzma.decompress(file.read_bytes()))
    return wanted


def latency(run: Run) -> None:
    suites = [ROOT / "benchmarks" / "models.yaml", CONFORMANCE / "models" / "tfsmart.yaml"]
    flags = ["--threads=1,2", "--latency-only", "--json", *run.options.case_flags]
    timings = run.work / "bench.json"
    if run.step("bench", [*TFTRIM, "bench", *run.options.wanted(suites), *flags], stdout=timings):
        (run.folder / timings.name).write_bytes(timings.read_bytes())
