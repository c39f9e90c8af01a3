"""Moves a finished build into the user's folder: all of it or none, and no other file is lost.

A record in the folder lists the files that tftrim wrote there. Only those are replaced, and they
are deleted only if nobody has changed them since.
"""

import contextlib
import hashlib
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import BaseModel, ValidationError

from tftrim.errors import TftrimError
from tftrim.targets import TARGETS

RECORD_NAME = ".tftrim-files.json"
# Its own record, so that neither a build nor a conversion takes the files of the other for stale.
_MODELS_RECORD_NAME = ".tftrim-models.json"
_PACKAGE_ENDINGS = (
    ".aar",
    ".jar",
    ".pom",
    ".xcframework",
    ".podspec",
    "Package.swift",
    "TensorFlowLiteCKeep",
)


class _Record(BaseModel):
    version: Literal[1] = 1
    fingerprint: str = ""
    files: dict[str, str] = {}
    """The SHA-256 of each file, by its path in the folder."""


def publish(staged: Path, out: Path, fingerprint: str) -> list[str]:
    """Copies `staged` into `out`, and returns the earlier files that it deleted as out of date.

    Libraries and packages of other targets stay if they were built with the same `fingerprint`.
    """
    with _explained(out):
        return _publish(staged, out, fingerprint)


def publish_models(staged: Path, out: Path) -> None:
    """Copies a folder of converted models into `out`. Those of earlier conversions stay."""
    with _explained(out):
        record = _read_record(out / _MODELS_RECORD_NAME)
        built = _digests(staged)
        record.files = {_respelled(out, name, built): sha for name, sha in record.files.items()}
        found = {name: _sha256(out / name) for name in built}
        changed = [name for name in built if found[name] != built[name]]
        _refuse_to_overwrite(out, (n for n in changed if found[n] != record.files.get(n)))
        record.files |= {name: built[name] for name in changed}
        _put_in_place(staged, out, _MODELS_RECORD_NAME, record, changed)


@contextlib.contextmanager
def _explained(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TftrimError(
            f"{error.filename or out}: cannot be written: {error.strerror}. "
            f"What was in {out} is as it was. Fix that, or choose another output folder."
        ) from error


def _publish(staged: Path, out: Path, fingerprint: str) -> list[str]:
    earlier = _read_record(out / RECORD_NAME)
    built = _digests(staged)
    earlier.files = {_respelled(out, name, built): sha for name, sha in earlier.files.items()}
    found = {name: _sha256(out / name) for name in {*built, *earlier.files}}

    changed = [name for name in built if found[name] != built[name]]
    intact = {name: digest for name, digest in earlier.files.items() if found[name] == digest}
    # A library that was signed or stripped in place can be made again; someone's edits cannot.
    replaceable = {name for name in earlier.files if name in intact or not _is_editable(name)}
    _refuse_to_overwrite(out, (name for name in changed if name not in replaceable))
    stale = [
        name
        for name in intact
        if name not in built and not (_is_library(name) and earlier.fingerprint == fingerprint)
    ]
    # A file of the user's that happens to equal ours, such as an input model, stays theirs.
    ours = {name: intact[name] for name in intact if name not in stale}
    ours |= {name: built[name] for name in changed}

    record = _Record(fingerprint=fingerprint, files=dict(sorted(ours.items())))
    _put_in_place(staged, out, RECORD_NAME, record, changed, stale)
    return stale


def _digests(folder: Path) -> dict[str, str]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _sha256(path) for path in paths}


def _put_in_place(
    staged: Path,
    out: Path,
    record_name: str,
    record: _Record,
    changed: Iterable[str],
    stale: Iterable[str] = (),
) -> None:
    (staged / record_name).write_text(
        record.model_dump_json(indent=2) + "\n", "utf-8", newline="\n"
    )
    # The record goes first, so that even after a power cut the next build knows what is its own.
    _swap({name: staged / name for name in [record_name, *changed]}, stale, out)


def _read_record(path: Path) -> _Record:
    if not path.is_file():
        return _Record()
    try:
        record = _Record.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise TftrimError(
            f"{path}: is damaged, or from a newer tftrim, so it is unclear which files an earlier "
            "build wrote. Move that build away, or choose another output folder."
        ) from error
    record.files = {name: digest for name, digest in record.files.items() if _stays_inside(name)}
    return record


def _stays_inside(name: str) -> bool:
    path = Path(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def _respelled(out: Path, name: str, built: Iterable[str]) -> str:
    """Where the file system ignores case, a model renamed from `A` to `a` is still one file."""
    for new_name in built:
        with contextlib.suppress(OSError):
            if new_name.lower() == name.lower() and (out / new_name).samefile(out / name):
                return new_name
    return name


def _is_editable(name: str) -> bool:
    return PurePosixPath(name).parts[0] in ("models", "project")


def _is_library(name: str) -> bool:
    top = PurePosixPath(name).parts[0]
    return top in TARGETS or top.endswith(_PACKAGE_ENDINGS)


def _refuse_to_overwrite(out: Path, names: Iterable[str]) -> None:
    in_the_way = [name for name in names if (out / name).exists()]
    if in_the_way:
        raise TftrimError(
            f"{out}: this would overwrite what tftrim did not write: {', '.join(in_the_way)}. "
            "Move those away, or choose another output folder."
        )


def _swap(new: Mapping[str, Path], stale: Iterable[str], out: Path) -> None:
    """Copies beside the destination first, so that the change itself is a few renames."""
    # Not a temporary folder: on Windows, its files would keep its owner-only permissions.
    work = out / f".tftrim-{uuid.uuid4().hex[:8]}"
    work.mkdir(parents=True)
    try:
        renames: list[tuple[Path, Path]] = []
        for index, name in enumerate([*new, *stale]):
            if (out / name).is_file():
                renames.append((out / name, work / f"old-{index}"))
            if name in new:
                shutil.copy(new[name], work / f"new-{index}")
                renames.append((work / f"new-{index}", out / name))
        _rename_all_or_none(renames)
    finally:
        shutil.rmtree(work, ignore_errors=True)  # Windows cannot delete a DLL that is loaded.
    for name in stale:
        for parent in PurePosixPath(name).parents[:-1]:
            with contextlib.suppress(OSError):  # It still holds something.
                (out / parent).rmdir()


def _rename_all_or_none(renames: Iterable[tuple[Path, Path]]) -> None:
    begun = []
    try:
        for source, destination in renames:
            destination.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, destination))
            source.replace(destination)
    except BaseException:
        for source, destination in reversed(begun):
            if not source.exists():
                destination.replace(source)
        raise


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
