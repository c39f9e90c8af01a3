"""A Bazel workspace for a test, with a server of its own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from testing import offline
from tftrim.layout import runtime_dir

REPOSITORY = runtime_dir().parent
_PINNED = (REPOSITORY / ".bazelversion").read_text().strip()
_VERSION = os.environ.get("USE_BAZEL_VERSION") or _PINNED


def installed_packages() -> Path | None:
    """The repository `tftrim_python` that this test runs from, if Bazel runs it."""
    packages = Path(sys.prefix, "pyvenv.cfg").resolve().parent
    return packages if (packages / "BUILD").exists() else None


@dataclass(frozen=True, order=True)
class Action:
    mnemonic: str
    label: str
    from_cache: bool = False


class Workspace:
    """What only a test needs lies in `scratch`, so `root` holds just what a user would write."""

    def __init__(
        self,
        root: Path,
        scratch: Path,
        *,
        version: str = _VERSION,
        packages: Path | None = None,
    ) -> None:
        """`packages` is an installed `tftrim_python`. Installing another takes a minute or more."""
        self.root, self.version = root, version
        self.output_base = scratch / "output"
        self._scratch, self._settings = scratch, scratch / "bazelrc"
        root.mkdir(parents=True, exist_ok=True)
        scratch.mkdir(parents=True, exist_ok=True)
        self._settings.write_text("")
        self._has_modules = int(version.partition(".")[0]) >= 9
        self.packages = self.output_base / "external" / self._packages_name
        if sys.platform == "linux":
            self.add_flags("build", "--sandbox_add_mount_pair=/tmp")
        if packages:
            self.packages = packages
            self.add_flags("common", f"--override_repository={self._packages_name}={packages}")

    @property
    def _packages_name(self) -> str:
        return "tftrim++repositories+tftrim_python" if self._has_modules else "tftrim_python"

    @property
    def command(self) -> list[str]:
        startup = [f"--output_base={self.output_base}", f"--bazelrc={self._settings}"]
        return [sys.executable, str(REPOSITORY / "bazelw"), *startup, "--max_idle_secs=120"]

    @property
    def environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if name != "TFTRIM_CORPUS"}
        return {**inherited, "USE_BAZEL_VERSION": self.version}

    def add_flags(self, command: str, *flags: str) -> None:
        with self._settings.open("a") as settings:
            settings.writelines(f"{command} {json.dumps(flag)}\n" for flag in flags)

    def go_offline(self) -> None:
        """Stands in for what Bazel would download for itself."""
        folder = self._scratch / "modules"
        if self._has_modules:
            self.bazel("version")  # Unpacks Bazel, which holds a copy of `platforms`.
            self.add_flags("common", *offline.module_flags(folder, self.output_base / "install"))
        else:
            self.add_flags("common", *offline.workspace_flags(folder))

    def write(self, name: str, content: str | bytes) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def bazel(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [*self.command, *arguments],
            cwd=self.root,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr + done.stdout
        return done

    def actions_of(self, *arguments: str) -> list[Action]:
        """Those that a command runs, or takes from a disk or remote cache."""
        log = self._scratch / "execution.json"
        self.bazel(*arguments, f"--execution_log_json_file={log}")
        # The log is one object after another.
        spawns = json.loads("[" + log.read_text().replace("\n}{", "\n},{") + "]")
        log.unlink()
        return sorted(Action(s["mnemonic"], s["targetLabel"], s["cacheHit"]) for s in spawns)
