"""Replaces files in a folder, all or none, and one process at a time.

New files are copied beside their places first, so that the change itself is a few renames. A
journal names those, and lets the next build undo them if the process was killed among them.
"""

import contextlib
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from filelock import FileLock
from pydantic import TypeAdapter

from tftrim.output.record import sha256_of, stays_inside

LOCK_NAME = ".tftrim-lock"
# Not a temporary folder: on Windows, its files would keep its owner-only permissions.
_WORK = ".tftrim-work"
_JOURNAL = "journal.json"
# Each file's name, and the digest of what takes its place: empty if it is only deleted.
_Changes = TypeAdapter(dict[str, str])


@contextlib.contextmanager
def locked(out: Path) -> Iterator[None]:
    """Waits for other builds, and undoes what a killed one left half done."""
    out.mkdir(parents=True, exist_ok=True)
    with FileLock(out / LOCK_NAME), _termination_as_exit():
        _undo_unfinished(out)
        yield


def is_half_written(out: Path) -> bool:
    return (out / _WORK / _JOURNAL).exists()


def swap(new: Mapping[str, Path], stale: Iterable[str], out: Path) -> None:
    """The caller holds the lock."""
    work = out / _WORK
    changes = {name: sha256_of(path) for name, path in new.items()} | dict.fromkeys(stale, "")
    work.mkdir(exist_ok=True)
    try:
        for index, name in enumerate(new):
            shutil.copy(new[name], work / f"new-{index}")
        (work / "draft").write_bytes(_Changes.dump_json(changes))
        (work / "draft").replace(work / _JOURNAL)
        for index, name in enumerate(changes):
            if (out / name).is_file():
                (out / name).replace(work / f"old-{index}")
            if name in new:
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (work / f"new-{index}").replace(out / name)
        (work / _JOURNAL).unlink()
    finally:
        _undo_unfinished(out)
    _remove_empty_folders(out, changes)


def _undo_unfinished(out: Path) -> None:
    work = out / _WORK
    if is_half_written(out):
        changes = _Changes.validate_json((work / _JOURNAL).read_bytes())
        for index, (name, digest) in enumerate(changes.items()):
            place, old, new = out / name, work / f"old-{index}", work / f"new-{index}"
            if not stays_inside(name):
                continue
            # What someone has edited since the kill stays.
            if digest and not new.exists() and sha256_of(place) == digest:
                place.replace(new)
            if old.exists() and not place.exists():
                old.replace(place)
        (work / _JOURNAL).unlink()
        _remove_empty_folders(out, filter(stays_inside, changes))
    shutil.rmtree(work, ignore_errors=True)  # Windows cannot delete a DLL that is loaded.


def _remove_empty_folders(out: Path, names: Iterable[str]) -> None:
    for name in names:
        for parent in PurePosixPath(name).parents[:-1]:
            with contextlib.suppress(OSError):  # It still holds something.
                (out / parent).rmdir()


@contextlib.contextmanager
def _termination_as_exit() -> Iterator[None]:
    """SIGTERM would otherwise end Python at once, with no chance to undo."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
