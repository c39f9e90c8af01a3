"""Where tftrim's own files are, in a checkout, a Bazel sandbox or an installed wheel."""

from pathlib import Path


def runtime_dir() -> Path:
    """The runtime's C++ sources."""
    # Links are not resolved: that would lead out of Bazel's sandbox.
    package = Path(__file__).absolute().parent
    bundled = package / "runtime"
    return bundled if bundled.is_dir() else package.parent.parent / "runtime"
