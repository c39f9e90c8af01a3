"""The jobs that run this repository's own tests, sanitizers and fuzzer."""

import functools
import importlib.util
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

from nightly.checks import op_suites
from nightly.run import ROOT, CannotRunError, Outcome, Run, require_program, require_system

_HARDENING = (sys.executable, "-m", "hardening")


def tests(run: Run) -> None:
    require_system("linux", "./bazelw")
    run.step("bazel", [sys.executable, ROOT / "bazelw", "test", "//...", "--keep_going"])


def slow(run: Run) -> None:
    if importlib.util.find_spec("pytest") is None:
        raise CannotRunError("Run: pip install -r tools/requirements.txt")
    for folder in run.options.wanted((ROOT / "tools" / "tests").glob("slow_*")):
        junit = run.file_for(folder.name, ".xml")
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-rfEs",
            f"--junitxml={junit}",
            str(folder),
        ]
        run.step(folder.name, command, judge=functools.partial(_by_skips, junit))


def _by_skips(junit: Path, code: int, _output: str) -> Outcome | None:
    """pytest is content when it skips every test."""
    if code != 0:
        return None
    cases = ElementTree.parse(junit).findall(".//testcase")
    skips = [skip.get("message", "") for case in cases for skip in case.iterfind("skipped")]
    passed = len(cases) - len(skips)
    message = f"{passed} passed, {len(skips)} skipped. {' '.join(dict.fromkeys(skips))}"
    return "passed" if passed else "not run", message.strip()


def sanitizers(run: Run) -> None:
    _require_sanitizers()
    only = [f"--only={run.options.case}"] if run.options.case else []
    suites: list[str | Path] = [*op_suites(run.options), *only]
    run.step("address and undefined behaviour", [*_HARDENING, "sanitize", *suites])
    run.step("threads", [*_HARDENING, "threads", *suites])


def fuzz(run: Run) -> None:
    _require_sanitizers()
    flags = [f"--minutes={run.options.fuzz_minutes}", f"--out={run.folder / 'fuzzer'}"]
    run.step("models", [*_HARDENING, "fuzz", *op_suites(run.options), *flags])


def _require_sanitizers() -> None:
    require_system("linux", "A sanitized build")
    if not shutil.which("clang++-19"):
        require_program("clang++", "Add --install-emulators, which installs it.")
