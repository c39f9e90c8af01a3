"""Finds tftrim's JSON files in files, folders and zip archives, and reads them."""

import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tftrim.bench.results import Comparison
from tftrim.check.results import ResultsFile
from tftrim.errors import TftrimError
from tftrim.report.data import Case, JobFile, Latency, Library, Report
from tftrim.report.merging import merge
from tftrim.sizes.report import SizeReport
from tftrim.textfile import read_text

REPORT_JSON = "report.json"
_REPORT = "tftrim-report"
_VERSION = 1
_BAZELS_ARCHIVE = "outputs.zip"
# By pattern, so that a file that was cut short is still known as ours.
_FORMAT = re.compile(r'"format"\s*:\s*"(tftrim-[a-z-]+)"')
_STUMP = re.compile(r'[\s\0]*(\{\s*("[a-z]*"?\s*:?\s*"?[a-z-]*)?)?')
_WANTED = (
    "Give what `check --results`, `build --size-report`, `bench --json` or `report` wrote, "
    "or folders of those."
)


@dataclass(frozen=True)
class _File:
    path: Path
    text: str

    @property
    def format(self) -> str | None:
        found = _FORMAT.search(self.text)
        return found[1] if found else None

    @property
    def is_ours(self) -> bool:
        """A run that was killed may leave its results empty, or cut short before their format."""
        return self.format in _READERS or _STUMP.fullmatch(self.text) is not None


class _Benchmark(BaseModel):
    processor: str
    cpu: str
    target: str | None = None
    device: str | None = None
    comparisons: list[Comparison]


def read_report(paths: Sequence[Path]) -> Report:
    parts = []
    for path in paths:
        if path.is_dir() or path.suffix == ".zip":
            # A report in a folder may be last night's, so it counts only when it is named.
            files = (f for f in _search(path) if f.is_ours and f.format != _REPORT)
            found = [_read(file) for file in files]
            if not found:
                raise TftrimError(f"{path}: holds no results. {_WANTED}")
            parts += found
        else:
            parts.append(_read(_File(path, read_text(path))))
    return merge(parts)


def read_earlier(path: Path) -> Report:
    """`path` is a report's folder, or any of its files."""
    if path.is_dir() or path.suffix in (".html", ".md"):
        path = (path if path.is_dir() else path.parent) / REPORT_JSON
    file = _File(path, read_text(path))
    if file.format != _REPORT:
        raise TftrimError(f"{path}: is not a report. Give an earlier {REPORT_JSON}, or its folder.")
    return _read(file)


def _search(path: Path) -> Iterator[_File]:
    if not path.is_dir():
        yield from _unzip(path)
        return
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.endswith(".runfiles"))
        for file in (Path(folder, name) for name in sorted(names)):
            if file.name == _BAZELS_ARCHIVE:
                yield from _unzip(file)
            elif file.suffix == ".json":
                try:
                    yield _File(file, read_text(file))
                except TftrimError:
                    if file.is_file():
                        file.read_bytes()  # What is not text is not ours; what is locked may be.


def _unzip(path: Path) -> Iterator[_File]:
    try:
        with zipfile.ZipFile(path) as archive:
            for name in sorted(archive.namelist()):
                if name.endswith(".json"):
                    text = archive.read(name).decode("utf-8-sig", "replace")
                    yield _File(path / name.lstrip("/"), text)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise TftrimError(f"{path}: cannot be unzipped: {error}. Fetch it again.") from error


def _read(file: _File) -> Report:
    if file.format is None and file.is_ours:
        raise TftrimError(
            f"{file.path}: is empty or cut short, so the run that wrote it may have failed. "
            "Run that again, or leave the file out."
        )
    if file.format not in _READERS:
        raise TftrimError(f"{file.path}: holds no results. {_WANTED}")
    try:
        stored = json.loads(file.text)
        version = stored.get("version") if isinstance(stored, dict) else None
        if isinstance(version, int) and version > _VERSION:
            raise TftrimError(
                f"{file.path}: is version {version} of {file.format}, and this tftrim reads "
                f"version {_VERSION}. Upgrade tftrim."
            )
        return _READERS[file.format](file)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise TftrimError(f"{file.path}: is damaged ({cause}). Write it again, or leave it out.")


def _results(file: _File) -> Report:
    stored = ResultsFile.model_validate_json(file.text)
    if not stored.results:
        raise TftrimError(f"{file.path}: lists no case. Run its check again, or leave it out.")
    return Report(cases=[Case(**vars(result), host=stored.host) for result in stored.results])


def _size(file: _File) -> Report:
    folder = file.path.absolute().parent
    app = folder.parent.name if folder.name == "size-report" else folder.name
    return Report(sizes=[Library(**dict(SizeReport.model_validate_json(file.text)), app=app)])


def _benchmark(file: _File) -> Report:
    stored = _Benchmark.model_validate_json(file.text)
    words = (stored.target, stored.device, stored.processor, stored.cpu)
    machine = ", ".join(dict.fromkeys(filter(None, words)))
    latencies = []
    for item in stored.comparisons:
        theirs = item.litert.latency_seconds if item.litert else None
        ours = item.tftrim.latency_seconds
        latencies.append(Latency(item.model, item.threads, machine, ours, theirs))
    return Report(latencies=latencies)


_READERS: dict[str | None, Callable[[_File], Report]] = {
    "tftrim-results": _results,
    "tftrim-size-report": _size,
    "tftrim-benchmark": _benchmark,
    "tftrim-job": lambda file: Report(steps=list(JobFile.model_validate_json(file.text).steps)),
    _REPORT: lambda file: Report.model_validate_json(file.text),
}
