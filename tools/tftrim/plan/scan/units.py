"""Finds what one source registers, through its headers, its macros and its named constants."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tftrim.plan.scan.directives import CPU_BUILD, STRING, WORD, Piece, included_by, pieces_of
from tftrim.plan.scan.macros import Macros, arguments_at
from tftrim.plan.scan.tree import Tree

_OP_MACROS = ("REGISTER_OP", "REGISTER_SYSTEM_OP")
_KERNEL_MACROS = ("REGISTER_KERNEL_BUILDER", "REGISTER_SYSTEM_KERNEL_BUILDER")
_PRIMITIVES = frozenset(_OP_MACROS + _KERNEL_MACROS)
_PRIMITIVE = re.compile(rf"{STRING}|\b({'|'.join(sorted(_PRIMITIVES))})\b")
# In a header, such a line may call a macro that the includer defines.
_MAY_REGISTER = re.compile(r"\n(?:TF_CALL_\w+\()?REGISTER_(?:OP\b|\w*(?:KERNEL|CPU))")
_STATEMENT = re.compile(r"\n[ \t]*([A-Z_]\w*)")
_CONSTANT = re.compile(rf"char\b[\s*]*(?:const\s+)?(\w+)(?:\[\])?\s*=\s*((?:{STRING}\s*)+|[\w:]+);")
_NAME = re.compile(r"\bName\s*\(([^()]*)\)")
_DEVICE = re.compile(r"\.\s*Device\s*\(\s*[\w:]*?(?:DEVICE_|\")(\w+)")
_CONSTRAINT = re.compile(r'TypeConstraint\s*<([^()]*)>\s*\(\s*"(\w+)"\s*\)')
_C_OP = re.compile(r"TF_NewOpDefinitionBuilder\(([^()]*)\)")
_C_KERNEL = re.compile(r'TF_NewKernelBuilder\(([^(),]*),\s*[\w:]*?(?:DEVICE_|")CPU')
_C_CLASS = re.compile(r'SHOULD_REGISTER_OP_KERNEL\(\s*"([^"]*)"')


@dataclass(frozen=True)
class Kernel:
    op: str
    source: str
    class_name: str
    """As `SHOULD_REGISTER_OP_KERNEL` gets it."""
    constraints: tuple[tuple[str, str], ...] = ()
    """Attributes, each with the C++ type that it must have."""
    is_fallback: bool = False
    """It has a label, or is for any device: it runs only if it is asked for, or alone."""


@dataclass
class Unit:
    """What is known at the end of a file."""

    macros: Macros = field(default_factory=Macros)
    constants: dict[str, str] = field(default_factory=dict)
    ops: list[str] = field(default_factory=list)
    kernels: list[Kernel] = field(default_factory=list)
    may_register: bool = False

    def text_of(self, expression: str) -> str | None:
        """The value of string literals, or of a constant."""
        for _ in range(len(self.constants) + 1):
            expression = expression.strip()
            if expression.startswith('"'):
                return "".join(literal[1:-1] for literal in re.findall(STRING, expression))
            expression = self.constants.get(expression.rpartition(":")[2], "")
            if not expression:
                break
        return None


class UnitReader:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._headers: dict[str, Unit] = {}
        self._pieces = functools.cache(lambda name: pieces_of(tree.read(name), CPU_BUILD))

    def read(self, source: str) -> Unit:
        unit = Unit()
        self._read_into(unit, source, source, {source})
        return unit

    def _read_into(self, unit: Unit, name: str, source: str, entered: set[str]) -> None:
        for piece in self._pieces(name):
            if include := included_by(piece):
                self._include(unit, self._tree.resolve(include, name), source, entered)
            else:
                _apply(unit, piece, source)

    def _include(self, unit: Unit, name: str | None, source: str, entered: set[str]) -> None:
        if name is None or name in entered:
            return
        if name not in self._headers:
            self._headers[name] = Unit()  # What a header sees if it includes itself.
            self._headers[name] = self.read(name)
        header = self._headers[name]
        if header.may_register:
            # What it registers belongs to the includer, and may depend on the includer's macros.
            entered.add(name)
            self._read_into(unit, name, source, entered)
        else:
            unit.macros.definitions.update(header.macros.definitions)
            unit.constants.update(header.constants)


def _apply(unit: Unit, piece: Piece, source: str) -> None:
    if piece.directive == "define":
        if piece.text.partition("(")[0] not in _PRIMITIVES:
            unit.macros.define(piece.text)
    elif piece.directive == "undef":
        unit.macros.definitions.pop(piece.text, None)
    elif not piece.directive:
        for name, value in _CONSTANT.findall(piece.text):
            if value.rpartition(":")[2] != name:
                unit.constants[name] = value
        unit.may_register |= bool(_MAY_REGISTER.search(piece.text))
        for statement in _registering_statements(unit.macros, piece.text):
            unit.may_register = True
            _record(unit, unit.macros.expand(statement), source)
        if "TF_New" in piece.text:
            _record_c_api(unit, piece.text, source)


def _registering_statements(macros: Macros, code: str) -> Iterator[str]:
    position = 0
    while match := _STATEMENT.search(code, position):
        position = match.end()
        if match[1] in _PRIMITIVES or match[1] in macros.definitions:
            call = arguments_at(code, position)
            position = call[1] if call else position
            statement = code[match.start(1) : position]
            if macros.leads_to(set(WORD.findall(statement)), _PRIMITIVES):
                yield statement


def _record(unit: Unit, expanded: str, source: str) -> None:
    for match in _PRIMITIVE.finditer(expanded):
        call = arguments_at(expanded, match.end()) if match[1] else None
        if not call:
            continue
        builder, *class_parts = call[0]
        if match[1] in _OP_MACROS:
            unit.ops += filter(None, [unit.text_of(builder)])
            continue
        name, device = _NAME.search(builder), _DEVICE.search(builder)
        op = unit.text_of(name[1]) if name else None
        if op and device and device[1] in ("CPU", "DEFAULT"):
            constraints = tuple((key, kind.strip()) for kind, key in _CONSTRAINT.findall(builder))
            is_fallback = device[1] != "CPU" or "Label(" in builder
            class_name = " ".join(", ".join(class_parts).split())
            unit.kernels.append(Kernel(op, source, class_name, constraints, is_fallback))


def _record_c_api(unit: Unit, code: str, source: str) -> None:
    unit.ops += filter(None, map(unit.text_of, _C_OP.findall(code)))
    for op in filter(None, map(unit.text_of, _C_KERNEL.findall(code))):
        unit.kernels += [Kernel(op, source, name) for name in _C_CLASS.findall(code) or [op]]
