"""Takes the sources of an app's own ops into a prepared folder."""

import hashlib
import os
from pathlib import Path

from tftrim.check.expected import PreparedOps
from tftrim.check.suite.spec import AppOps


def prepare_ops(ops: AppOps, suite_folder: Path, prepared: Path) -> PreparedOps:
    """The files keep their places relative to each other. A mistake raises ValueError."""
    files = [Path(os.path.normpath((suite_folder / name).absolute())) for name in ops.sources]
    for file in files:
        if not file.is_file():
            raise ValueError(f"there is no file {file}. Paths are relative to the suite.")
    root = Path(os.path.commonpath([file.parent for file in files] or [Path()]))
    contents = {file.relative_to(root).as_posix(): file.read_bytes() for file in files}
    folder = f"app_ops/{hashlib.sha256(repr(contents).encode()).hexdigest()[:10]}"
    for name, content in contents.items():
        (prepared / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (prepared / folder / name).write_bytes(content)
    return PreparedOps(
        function=ops.function, sources=tuple(f"{folder}/{name}" for name in contents)
    )
