"""Runs one linter over the sources in the current folder, which are a Bazel test's runfiles."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_MODULE = [sys.executable, "-m"]
_CLANG_FORMAT = [sys.executable, "-c", "from clang_format import clang_format; clang_format()"]


def _files(*patterns: str) -> list[str]:
    files = sorted(str(path) for pattern in patterns for path in Path().rglob(pattern))
    if not files:
        sys.exit(f"No file matches {', '.join(patterns)}, so nothing would be checked.")
    return files


def _mypy_commands() -> list[list[str]]:
    sources = [file for file in _files("*.py") if "tests" not in Path(file).parts]
    cache = Path(os.environ["TEST_TMPDIR"]) / "mypy"
    return [[*_MODULE, "mypy", "--strict", f"--cache-dir={cache}", *sources, "bazelw"]]


def _actionlint_commands() -> list[list[str]]:
    """It follows calls of local workflows and actions only in what looks like a git checkout."""
    checkout = Path(os.environ["TEST_TMPDIR"]) / "checkout"
    shutil.copytree(".github", checkout / ".github")
    (checkout / ".git").mkdir()
    workflows = sorted(map(str, checkout.glob(".github/workflows/*.yml")))
    return [[os.environ["ACTIONLINT"], "-shellcheck=", "-pyflakes=", *workflows]]


def _commands(linter: str) -> list[list[str]]:
    if linter == "ruff":
        files = ["--no-cache", *_files("*.py", "bazelw")]
        return [[*_MODULE, "ruff", "check", *files], [*_MODULE, "ruff", "format", "--diff", *files]]
    if linter == "mypy":
        return _mypy_commands()
    if linter == "buildifier":
        files = _files("BUILD", "WORKSPACE", "*.bazel", "*.bzl")
        return [[os.environ["BUILDIFIER"], "-mode=check", "-lint=warn", *files]]
    if linter == "actionlint":
        return _actionlint_commands()
    if linter == "clang-format":
        return [[*_CLANG_FORMAT, "--dry-run", "--Werror", *_files("*.c", "*.cc", "*.h", "*.hpp")]]
    sys.exit(f"There is no linter named {linter}.")


if __name__ == "__main__":
    statuses = [subprocess.run(command).returncode for command in _commands(sys.argv[1])]
    sys.exit(1 if any(statuses) else 0)
