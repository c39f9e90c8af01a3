"""The list, in an output folder, of the files that tftrim wrote there."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from tftrim.errors import TftrimError

RECORD_NAME = ".tftrim-files.json"
# Its own record, so that neither a build nor a conversion takes the files of the other for stale.
MODELS_RECORD_NAME = ".tftrim-models.json"


class Record(BaseModel):
    version: Literal[1] = 1
    fingerprint: str = ""
    headers: dict[str, str] = {}
    """A digest of each of the app's headers that went into the libraries, by its name."""
    files: dict[str, str] = {}
    """The SHA-256 of each file, by its path in the folder."""


def read_record(path: Path) -> Record:
    if not path.is_file():
        return Record()
    try:
        record = Record.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise TftrimError(
            f"{path}: is damaged, or from a newer tftrim, so it is unclear which files an earlier "
            "build wrote. Move that build away, or choose another output folder."
        ) from error
    record.files = {name: digest for name, digest in record.files.items() if stays_inside(name)}
    return record


def files_recorded_in(record: Path) -> set[Path]:
    """Those that nobody has changed since."""
    files = ((record.parent / name, sha) for name, sha in read_record(record).files.items())
    return {path for path, sha in files if sha256_of(path) == sha}


def stays_inside(name: str) -> bool:
    path = Path(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def sha256_of(path: Path) -> str:
    """Empty where there is no file."""
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
