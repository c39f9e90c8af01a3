"""A temporary folder whose disk, when full, gets the blame."""

import contextlib
import errno
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tftrim.errors import TftrimError

_FULL = (errno.ENOSPC, errno.EDQUOT)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Code that writes elsewhere meanwhile must explain its own failures as a `TftrimError`."""
    try:
        with tempfile.TemporaryDirectory(prefix="tftrim-") as name:
            yield Path(name)
    except OSError as error:
        if error.errno not in _FULL:
            raise
        raise TftrimError(
            f"{tempfile.gettempdir()}: the folder for temporary files is full: "
            f"{os.strerror(error.errno)}. Make room there, or set TMPDIR to another folder."
        ) from error
