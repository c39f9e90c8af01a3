"""Finds a Bazel of the pinned version, or installs one."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

from bootstrap import SetupError, conda_forge

_DOWNLOAD_SECONDS = 300


def bazel_command(workspace: Path) -> list[str]:
    """The program and its leading arguments."""
    pinned = (workspace / ".bazelversion").read_text(encoding="utf-8-sig").strip()
    version = os.environ.get("USE_BAZEL_VERSION") or pinned
    specs = [f"bazel={version}"]
    # Bazelisk takes long to give up when it cannot download, so each program gets one try.
    unusable = conda_forge.prefix_of(specs) / "unusable-programs.txt"
    tried = unusable.read_text().splitlines() if unusable.exists() else []

    for found in filter(None, map(shutil.which, ("bazelisk", "bazel"))):
        identity = f"{found} {Path(found).stat().st_mtime_ns}"
        if identity in tried:
            continue
        if _is_version(found, version, workspace):
            prefix = Path(found).resolve().parent.parent
            is_conda = (prefix / "conda-meta").is_dir() and (prefix / "bin/bazel-real").exists()
            return _conda_command(prefix) if is_conda and Path(found).name == "bazel" else [found]
        tried.append(identity)

    try:
        prefix = conda_forge.install(specs)
    except SetupError as error:
        raise SetupError(
            f"{error}\nInstall one of these, then run the command again: bazelisk, "
            f"Bazel {version}, micromamba, mamba or conda."
        ) from None
    unusable.write_text("".join(f"{identity}\n" for identity in tried))
    return _conda_command(prefix)


def _is_version(program: str, version: str, workspace: Path) -> bool:
    try:
        answer = subprocess.run(
            [program, "--version"],
            cwd=workspace,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_DOWNLOAD_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    # Distributions append a mark of their own, as in "7.7.1- (@non-git)".
    return answer.returncode == 0 and version in answer.stdout.replace("- ", " ").split()


def _conda_command(prefix: Path) -> list[str]:
    # conda-forge's `bazel` is a script that splits arguments at spaces. The helper programs that
    # the real one unpacks find their libraries only from this output root.
    java_home = f"--server_javabase={prefix / 'lib/jvm'}"
    output_root = f"--output_user_root={prefix / 'share/bazel'}"
    return [str(prefix / "bin/bazel-real"), output_root, java_home]
