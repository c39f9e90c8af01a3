"""An arm64 Python with LiteRT, unpacked into the cache and not among the machine's packages."""

import importlib.metadata
import tempfile
from collections.abc import Callable
from pathlib import Path

from tftrim.bench.arm.programs import run
from tftrim.compile.cache import cache_dir

_PYTHON = "3.11"
PYTHON = f"usr/bin/python{_PYTHON}"
PACKAGES = "site"
_WHEELS = ("ai-edge-litert", "ml-dtypes", "numpy")


def find_system(announce: Callable[[str], None]) -> Path:
    wheels = [f"{name}=={importlib.metadata.version(name)}" for name in _WHEELS]
    root = cache_dir() / "arm64-python" / "-".join(wheels)
    if not root.exists():
        announce("Downloading Python and LiteRT for arm64, once")
        root.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root.parent) as folder:
            staged = Path(folder) / "root"
            _unpack_python(Path(folder) / "apt", staged)
            _unpack_wheels(wheels, staged / PACKAGES)
            staged.rename(root)
    return root


def _unpack_python(state: Path, root: Path) -> None:
    for folder in (state / "lists/partial", state / "archives/partial", root):
        folder.mkdir(parents=True)
    (state / "status").touch()
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Dir::State::Lists": state / "lists",
        "Dir::State::status": state / "status",
        "Dir::Cache": state,
        "Debug::NoLocking": 1,
    }
    options = [f"-o{name}={value}" for name, value in settings.items()]
    run("apt-get", *options, "update")
    options += ["--yes", "--download-only", "--no-install-recommends"]
    run("apt-get", *options, "install", f"python{_PYTHON}", "libstdc++6")
    for package in (state / "archives").glob("*.deb"):
        run("dpkg-deb", "--extract", package, root)


def _unpack_wheels(wheels: list[str], folder: Path) -> None:
    platforms = [f"--platform=manylinux_2_{minor}_aarch64" for minor in (17, 27, 28)]
    options = ["--no-deps", "--only-binary=:all:", f"--python-version={_PYTHON}", *platforms]
    run("pip3", "install", "--target", folder, *options, *wheels)
