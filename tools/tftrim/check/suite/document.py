"""Parses YAML into plain values that remember their lines.

Scalars follow YAML 1.2, so `1e-4` is a number and `no` is a word. Tags make no objects.
"""

import re
from collections.abc import Iterable
from typing import Any

import yaml

MOST_VALUES = 1_000_000
_MOST_LEVELS = 50
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?\d{1,30}")
_HEXADECIMAL = re.compile(r"[-+]?0x[0-9a-f]{1,30}")
_FLOAT = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|nan)")
# Text copied from a web page has no-break spaces where YAML needs plain ones.
_PASTED_SPACES = re.compile(r"^[ \xa0-]+|[:,][ \xa0]+", re.MULTILINE)
_HINTS = {
    "\t": " Indent with spaces, not tabs.",
    "`": " Remove Markdown's backticks.",
}


class SuiteError(Exception):
    """A mistake on a line of a suite."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Table(dict[str, Any]):
    def __init__(self, line: int) -> None:
        super().__init__()
        self.line = line
        self.lines: dict[Any, int] = {}


class Items(list[Any]):
    def __init__(self, line: int) -> None:
        super().__init__()
        self.line = line
        self.lines: dict[Any, int] = {}


def line_of(root: Table, location: Iterable[Any]) -> int:
    """The line of the deepest value that the keys and indices lead to."""
    value: Any = root
    line = root.line
    for key in location:
        if isinstance(value, Table | Items) and key in value.lines:
            line, value = value.lines[key], value[key]
    return line


def parse(text: str) -> Any:
    text = _PASTED_SPACES.sub(lambda found: found[0].replace("\xa0", " "), text)
    try:
        root = yaml.compose(text, Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        hint = "".join(hint for sign, hint in _HINTS.items() if repr(sign) in str(error.problem))
        problem = ", ".join(filter(None, (error.context, error.problem)))
        raise SuiteError(mark.line + 1 if mark else 1, f"not YAML: {problem}.{hint}") from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise SuiteError(line, "not YAML: it holds a control character.") from error
    except RecursionError as error:
        raise SuiteError(1, "its values are nested too deeply.") from error
    return None if root is None else _Converter().convert(root, 0)


class _Converter:
    def __init__(self) -> None:
        self._values = 0

    def convert(self, node: yaml.Node, level: int) -> Any:
        line = _line(node)
        self._values += 1
        if self._values > MOST_VALUES:
            raise SuiteError(line, f"aliases expand to over {MOST_VALUES} values. Use .npy files.")
        if level > _MOST_LEVELS:
            raise SuiteError(line, "values are nested too deeply, or an alias holds itself.")
        if node.tag.removeprefix("tag:yaml.org,2002:") not in ("str", "seq", "map"):
            raise SuiteError(line, f"tags such as {node.tag} are not allowed. Remove it.")
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _scalar(node.value)
        if isinstance(node, yaml.MappingNode):
            return self._table(node, level)
        items = Items(line)
        for index, item in enumerate(node.value):
            items.append(self.convert(item, level + 1))
            items.lines[index] = _line(item)
        return items

    def _table(self, node: yaml.MappingNode, level: int) -> Table:
        table = Table(_line(node))
        for key_node, value_node in node.value:
            key, line = key_node.value, _line(key_node)
            if not isinstance(key, str):
                raise SuiteError(line, "a key must be a word or a number.")
            if key in table:
                raise SuiteError(line, f"'{key}' is already on line {table.lines[key]}. Keep one.")
            table[key], table.lines[key] = self.convert(value_node, level + 1), line
        if "<<" in table:
            _merge(table, table.pop("<<"), table.lines.pop("<<"))
        return table


def _merge(table: Table, merged: Any, line: int) -> None:
    for source in merged if isinstance(merged, Items) else [merged]:
        if not isinstance(source, Table):
            raise SuiteError(line, "'<<' takes a mapping, or a list of mappings.")
        for key, value in source.items():
            table.setdefault(key, value)
            table.lines.setdefault(key, source.lines[key])


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def _scalar(text: str) -> Any:
    word = text.lower()
    if word in _WORDS:
        return _WORDS[word]
    if _INTEGER.fullmatch(word):
        return int(word)
    if _HEXADECIMAL.fullmatch(word):
        return int(word, 16)
    if _FLOAT.fullmatch(word):
        return float(word)
    return float(word.replace(".", "")) if _NOT_FINITE.fullmatch(word) else text
