"""Reads `app.cfg`, which names the sources and the ops that each app adds to its runtime.

version = 1
[tfsmart]
extra_ops = RESIZE_BILINEAR:float32, TANH
[insert]
no001 = plate_reader.cc
[/insert]
[/tfsmart]
"""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.textfile import read_text

_VERSION = "1"
_INSERT = "insert"
_EXTRA_OPS = re.compile(r"extra[_-]ops?\s*=(.*)", re.IGNORECASE)
_TAG = re.compile(r"\[\s*(/?)\s*([^\[\]/]*[^\[\]/\s])\s*\]")
# Word processors and chat programs turn straight quotes into curly ones.
_QUOTES = "\"'\u201c\u201d\u2018\u2019"
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}]\s*(?:(?:#|;|//).*)?")
_COMMENT = re.compile(r"(?:^|(?<=[\s\]]))(?:#|;|//).*")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff"))


@dataclass(frozen=True)
class Insert:
    path: Path
    """As written, from the folder that holds the file."""
    line: int


@dataclass(frozen=True)
class AppConfig:
    path: Path
    apps: Mapping[str, tuple[Insert, ...]]
    extra_ops: Mapping[str, Sequence[str]]

    def sources_of(self, app: str | None = None) -> tuple[Path, ...]:
        """The app's sources, which must exist. `app` may be left out if there is only one."""
        inserts = self.inserts_of(app)
        for insert in inserts:
            if not insert.path.is_file():
                raise TftrimError(
                    f"{self.path}:{insert.line}: there is no file {insert.path}. "
                    f"Paths start from the folder that holds {self.path.name}."
                )
        return tuple(dict.fromkeys(insert.path for insert in inserts))

    def inserts_of(self, app: str | None = None) -> tuple[Insert, ...]:
        """The app's lines, with no look at the files that they name."""
        return self.apps[self._chosen(app)]

    def extra_ops_of(self, app: str | None = None) -> tuple[str, ...]:
        """Each as `--extra-op` takes it."""
        return tuple(self.extra_ops.get(self._chosen(app), ()))

    def _chosen(self, app: str | None) -> str:
        names = ", ".join(self.apps)
        if app is None:
            if len(self.apps) > 1:
                raise TftrimError(
                    f"{self.path}: has several apps ({names}). Name the one to build."
                )
            return next(iter(self.apps))
        if app not in self.apps:
            nearest = difflib.get_close_matches(app, self.apps, n=1)
            remedy = f"Did you mean '{nearest[0]}'?" if nearest else "Add one."
            raise TftrimError(f"{self.path}: has no [{app}] block, only {names}. {remedy}")
        return app


def read_app_config(path: Path) -> AppConfig:
    reader = _Reader(path)
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        reader.read(number, line.translate(_INVISIBLE).strip())
    return reader.finish()


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._apps: dict[str, dict[str, Insert]] = {}
        self._extra_ops: dict[str, list[str]] = {}
        self._open: list[tuple[str, int]] = []
        """The blocks around the current line, and where each began."""
        self._line = 0

    def read(self, number: int, line: str) -> None:
        self._line = number
        bare = _COMMENT.sub("", line).strip()
        if tag := _TAG.fullmatch(bare):
            name = _INSERT if tag[2].lower() == _INSERT else tag[2]
            (self._close if tag[1] else self._begin)(name)
        elif len(self._open) < 2 and (listed := _EXTRA_OPS.fullmatch(bare)):
            self._add_extra_ops(listed[1])
        elif "=" in bare:
            key, _, value = line.partition("=")
            quoted = _QUOTED.fullmatch(value.strip())
            self._set(key.strip(), quoted[1] if quoted else bare.partition("=")[2].strip())
        elif bare:
            raise self._error(f"cannot read '{bare}'. Write [name], [/name] or 'no001 = path.cc'.")

    def finish(self) -> AppConfig:
        if self._open:
            name, self._line = self._open[-1]
            raise self._error(f"[{name}] is never closed. End it with [/{name}].")
        if not self._apps:
            raise TftrimError(f"{self._path}: names no app. Add a block: [name] ... [/name].")
        apps = {name: tuple(inserts.values()) for name, inserts in self._apps.items()}
        return AppConfig(self._path, apps, self._extra_ops)

    def _begin(self, name: str) -> None:
        if not self._open:
            if name == _INSERT:
                raise self._error("[insert] is outside any app. Put it in [name] ... [/name].")
            if name in self._apps:
                raise self._error(f"[{name}] appears twice. Merge the two blocks.")
            self._apps[name] = {}
        elif name != _INSERT or len(self._open) > 1:
            outer = self._open[-1][0]
            raise self._error(
                f"[{name}] cannot be inside [{outer}]. An app's block holds only [insert] "
                f"and extra_ops; is [/{outer}] missing?"
            )
        self._open.append((name, self._line))

    def _close(self, name: str) -> None:
        if not self._open:
            raise self._error(f"[/{name}] closes nothing. Remove it, or add [{name}] above.")
        innermost, line = self._open.pop()
        if name.lower() != innermost.lower():
            raise self._error(f"expected [/{innermost}], to close line {line}, not [/{name}].")

    def _set(self, key: str, value: str) -> None:
        if not self._open and key.lower() == "version":
            if value != _VERSION:
                raise self._error(
                    f"version {value} is not one that this tftrim reads ({_VERSION}). "
                    "Correct it, or upgrade tftrim."
                )
            return
        if len(self._open) < 2:
            raise self._error(f"'{key}' is outside an [insert] block. Move it into one.")
        if not key or not value:
            raise self._error("a key and a path are both needed, as in 'no001 = path.cc'.")
        inserts = self._apps[self._open[0][0]]
        if key in inserts:
            raise self._error(
                f"'{key}' is also on line {inserts[key].line}. Give each its own key."
            )
        inserts[key] = Insert(self._path.parent / value.replace("\\", "/"), self._line)

    def _add_extra_ops(self, value: str) -> None:
        if not self._open:
            raise self._error("extra_ops is outside any app. Put it in [name] ... [/name].")
        ops = re.findall(rf"[^\s,{_QUOTES}]+", value)
        if not ops:
            raise self._error("extra_ops names no op. Write 'extra_ops = TANH, ADD', or all.")
        self._extra_ops.setdefault(self._open[0][0], []).extend(ops)

    def _error(self, message: str) -> TftrimError:
        return TftrimError(f"{self._path}:{self._line}: {message}")
