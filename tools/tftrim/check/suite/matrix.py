"""Expands a case's parameter matrix into named cases."""

import ast
import itertools
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tftrim.check.suite.document import Items, SuiteError, Table
from tftrim.check.suite.words import unknown

MOST_CASES = 10_000
MOST_EXPANDED_VALUES = 3_000_000
MATRIX_KEYS = ("matrix", "exclude", "defaults")
_MOST_HOPS = 20
_PARAMETER = re.compile(r"\$(?:(?P<name>[A-Za-z_]\w*)|\((?P<formula>.{1,200})\))")
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


@dataclass(frozen=True)
class _Choice:
    """One value of one axis."""

    axis: str
    label: str
    parameters: Mapping[str, Any]


class Allowance:
    """Counts the values of all cases together: many small cases cost as much as one large one."""

    def __init__(self) -> None:
        self._left = MOST_EXPANDED_VALUES

    def take_one(self, line: int) -> None:
        self._left -= 1
        if self._left < 0:
            message = f"the cases expand to over {MOST_EXPANDED_VALUES} values. Use .npy files."
            raise SuiteError(line, message)


def expand(case: Table, allowance: Allowance) -> Iterator[tuple[str, Table]]:
    """Yields what each combination adds to the name, and the case with its values filled in."""
    matrix, defaults = _part(case, "matrix", Table), _part(case, "defaults", Table)
    axes = [_choices(axis, values, matrix.lines[axis]) for axis, values in matrix.items()]
    if math.prod(map(len, axes)) > MOST_CASES:
        raise SuiteError(matrix.line, f"the matrix has over {MOST_CASES} cases. Split it.")
    exclusions = _exclusions(case, {*defaults, *_parameters(itertools.chain(*axes))})
    body = Table(case.line)
    body.update((key, value) for key, value in case.items() if key not in MATRIX_KEYS)
    body.lines = case.lines
    kept = False
    for combination in itertools.product(*axes):
        parameters = {**defaults, **_parameters(combination)}
        labels = {choice.axis: choice.label for choice in combination}
        if not any(_matches(exclusion, parameters, labels) for exclusion in exclusions):
            kept = True
            suffix = "".join(f"/{label}" for label in labels.values())
            yield suffix, _Filler(parameters, allowance).fill(body, case.line, 0)
    if not kept:
        raise SuiteError(case.lines["exclude"], "this excludes every case of the matrix.")


def _part(case: Table, key: str, kind: type[Table] | type[Items]) -> Any:
    value = case.get(key)
    if value is not None and not isinstance(value, kind):
        wanted = "a mapping" if kind is Table else "a list"
        raise SuiteError(case.lines[key], f"'{key}' must be {wanted}.")
    return kind(case.line) if value is None else value


def _parameters(choices: Any) -> dict[str, Any]:
    return {name: value for choice in choices for name, value in choice.parameters.items()}


def _choices(axis: str, values: Any, line: int) -> list[_Choice]:
    if not isinstance(values, Table | Items) or not values:
        raise SuiteError(line, f"the axis '{axis}' needs a list of values, such as [1, 2].")
    if isinstance(values, Table):
        labelled = list(values.items())
    else:
        labelled = [(_label(axis, value), value) for value in values]
    return [
        _Choice(axis, label, {axis: value, **(value if isinstance(value, Table) else {})})
        for label, value in labelled
    ]


def _label(axis: str, value: Any) -> str:
    return _text(value) if value and isinstance(value, str | Table) else f"{axis}={_text(value)}"


def _text(value: Any) -> str:
    if isinstance(value, Table):
        return ",".join(f"{key}={_text(item)}" for key, item in value.items())
    if isinstance(value, Items):
        return f"[{','.join(map(_text, value))}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _exclusions(case: Table, names: set[str]) -> list[Table]:
    exclusions: Items = _part(case, "exclude", Items)
    for index, exclusion in enumerate(exclusions):
        if not isinstance(exclusion, Table):
            raise SuiteError(exclusions.lines[index], "write an exclusion as {axis: value}.")
        for name in exclusion:
            if name not in names:
                raise SuiteError(exclusion.lines[name], unknown("parameter", name, sorted(names)))
    return exclusions


def _matches(exclusion: Table, parameters: Mapping[str, Any], labels: Mapping[str, str]) -> bool:
    def holds(name: str, wanted: Any) -> bool:
        actual = [_text(source[name]).lower() for source in (parameters, labels) if name in source]
        candidates = [wanted, *(wanted if isinstance(wanted, Items) else ())]
        return any(_text(candidate).lower() in actual for candidate in candidates)

    return all(holds(name, wanted) for name, wanted in exclusion.items())


class _Filler:
    """Replaces `$name` and `$(formula)`. A parameter's value may use other parameters."""

    def __init__(self, parameters: Mapping[str, Any], allowance: Allowance) -> None:
        self._parameters = parameters
        self._allowance = allowance

    def fill(self, value: Any, line: int, hops: int) -> Any:
        self._allowance.take_one(line)
        if isinstance(value, Table):
            table = Table(value.line)
            table.lines = value.lines
            table.update((key, self.fill(value[key], value.lines[key], hops)) for key in value)
            return table
        if isinstance(value, Items):
            items = Items(value.line)
            items.lines = value.lines
            items.extend(self.fill(item, value.lines[at], hops) for at, item in enumerate(value))
            return items
        found = _PARAMETER.fullmatch(value) if isinstance(value, str) else None
        if found is None:
            return value
        if found["name"]:
            return self._parameter(found["name"], line, hops)
        try:
            formula = ast.parse(found["formula"].replace("$", "").strip(), mode="eval")
            return self._compute(formula.body, line, hops)
        except (SyntaxError, ValueError, ArithmeticError) as error:
            raise SuiteError(
                line, f"cannot compute {value}. Use numbers, parameters and + - * / // %."
            ) from error

    def _parameter(self, name: str, line: int, hops: int) -> Any:
        if name not in self._parameters:
            raise SuiteError(line, unknown("parameter", name, self._parameters))
        if hops > _MOST_HOPS:
            raise SuiteError(line, f"the parameter '{name}' depends on itself.")
        return self.fill(self._parameters[name], line, hops + 1)

    def _compute(self, node: ast.expr, line: int, hops: int) -> float:
        value: Any = None
        if isinstance(node, ast.Constant):
            value = node.value
        elif isinstance(node, ast.Name):
            value = self._parameter(node.id, line, hops)
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            value = -self._compute(node.operand, line, hops)
        elif isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
            operands = (self._compute(side, line, hops) for side in (node.left, node.right))
            value = _OPERATORS[type(node.op)](*operands)
        if not isinstance(value, int | float) or abs(value) > 1e300:
            raise ValueError
        return value
