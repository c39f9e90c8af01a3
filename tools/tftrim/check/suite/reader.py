"""Turns a suite's file into its cases, or into a message with the line of the mistake."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from tftrim.check.suite.document import SuiteError, Table, line_of, parse
from tftrim.check.suite.matrix import MATRIX_KEYS, MOST_CASES, Allowance, expand
from tftrim.check.suite.spec import Header, ModelCase, OpCase, Spec, UnknownKeyError
from tftrim.check.suite.words import unknown
from tftrim.errors import TftrimError
from tftrim.targets import resolve_targets
from tftrim.textfile import read_text

VERSION = 1
_SUFFIXES = (".yaml", ".yml")
SpecT = TypeVar("SpecT", bound=Spec)


@dataclass(frozen=True)
class Entry(Generic[SpecT]):
    spec: SpecT
    suffix: str
    """What the matrix adds to the name."""
    where: str
    """The file and line, for messages."""


@dataclass(frozen=True)
class Suite:
    name: str
    folder: Path
    """What its paths are relative to."""
    targets: tuple[str, ...] = ()
    op_cases: tuple[Entry[OpCase], ...] = ()
    models: tuple[Entry[ModelCase], ...] = ()


def find_suites(path: Path) -> list[Path]:
    """The suite that `path` is, or all the YAML files of a folder of suites."""
    if not path.is_dir():
        return [path] if path.suffix.lower() in _SUFFIXES else []
    files = sorted(path.rglob("[!.]*"))
    files = [file for file in files if file.suffix.lower() in _SUFFIXES and file.is_file()]
    # Models often come with YAML files of another kind, such as a training configuration.
    return files if any(map(_looks_like_suite, files)) else []


def _looks_like_suite(path: Path) -> bool:
    try:
        keys = set(re.findall(r"^(\w+)\s*:", read_text(path), re.MULTILINE))
    except TftrimError:
        return False
    # A suite with a mistyped key is still one: passing over it would hide the mistake.
    nearest = [difflib.get_close_matches(key.lower(), Header.model_fields, 1, 0.75) for key in keys]
    # Other tools' files often have just `version` and `model`.
    return all(nearest) and ("models" in keys or ["cases"] in nearest)


def read_suite(path: Path) -> Suite:
    try:
        return _suite(parse(read_text(path)), path)
    except SuiteError as error:
        raise TftrimError(f"{path}:{error.line}: {error}") from error


def _suite(root: Any, path: Path) -> Suite:
    if not isinstance(root, Table):
        raise SuiteError(1, f"a suite has the keys 'version: {VERSION}' and 'cases' or 'models'.")
    if root.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise SuiteError(
            root.lines["version"],
            f"this tftrim reads suites of version {VERSION}, not {root['version']}. Update it.",
        )
    header = _validate(Header, root)
    if not header.cases and not header.models:
        raise SuiteError(root.line, "the suite checks nothing. Add 'cases' or 'models'.")
    try:
        resolve_targets(header.targets or ["host"])
    except TftrimError as error:
        raise SuiteError(root.lines["targets"], str(error)) from error
    inherited = {"threads": header.threads, "app_ops": header.app_ops}
    op_cases = tuple(_entries(OpCase, root, "cases", {**inherited, "op": header.op}, path))
    models = tuple(_entries(ModelCase, root, "models", inherited, path))
    return Suite(path.stem, path.parent, tuple(header.targets), op_cases, models)


def _entries(
    kind: type[SpecT], root: Table, key: str, inherited: dict[str, Any], path: Path
) -> Iterator[Entry[SpecT]]:
    first_lines: dict[str, int] = {}
    count, allowance = 0, Allowance()
    for index, template in enumerate(root.get(key) or ()):
        if not isinstance(template, Table):
            raise SuiteError(root[key].lines[index], f"each of '{key}' must be a mapping.")
        valid_keys = [*kind.model_fields, *MATRIX_KEYS]
        for given in template:
            if given not in valid_keys:
                raise SuiteError(template.lines[given], unknown("key", given, valid_keys))
        for suffix, table in expand(template, allowance):
            count += 1
            if count > MOST_CASES:
                raise SuiteError(table.line, f"the suite has over {MOST_CASES} cases. Split it.")
            name = f"{table.get('name')}{suffix}"
            if "name" in table and name in first_lines:
                message = f"line {first_lines[name]} already has a case '{name}'. Rename one."
                raise SuiteError(table.line, message)
            first_lines[name] = table.line
            table.update({**inherited, **table})
            yield Entry(_validate(kind, table), suffix, f"{path}:{table.line}")


def _validate(kind: type[SpecT], table: Table) -> SpecT:
    try:
        return kind.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        location, cause = first["loc"], first.get("ctx", {}).get("error")
        keys = [key for key in location if isinstance(key, str) and key not in ("int", "float")]
        if isinstance(cause, UnknownKeyError):
            location = (*location, cause.key)
        if cause is not None:
            message = str(cause)
        elif first["type"] == "missing" and isinstance(location[-1], str):
            message = f"add the key '{location[-1]}'."
        elif first["type"] == "model_type":
            message = f"'{keys[-1]}' needs a mapping here, not {first['input']!r:.60}."
        else:
            problem = first["msg"].replace("tuple", "list").replace("Tuple", "List")
            message = f"'{keys[-1]}' cannot be {first['input']!r:.60}. {problem}."
        raise SuiteError(line_of(table, location), message) from error
