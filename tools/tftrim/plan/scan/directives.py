"""Splits C++ into directives and code, without its comments and the branches that are off."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

Settings = Mapping[str, bool]
"""Macros known to be on or off. A branch that depends on any other is kept."""

CPU_BUILD: Settings = dict.fromkeys(
    (
        *("GOOGLE_CUDA", "GOOGLE_TENSORRT", "TENSORFLOW_USE_ROCM", "TENSORFLOW_USE_SYCL"),
        *("__CUDACC__", "__HIPCC__", "MLIR_GENERATED_GPU_KERNELS_ENABLED"),
        *("MLIR_GENERATED_CPU_KERNELS_ENABLED", "PLATFORM_GOOGLE", "USE_GEMM_FOR_CONV"),
    ),
    False,
)
PLANNED_BUILD: Settings = {**CPU_BUILD, "IS_MOBILE_PLATFORM": True, "INTEL_MKL": False}

STRING = r'"(?:[^"\\\n]|\\.)*"'
LITERAL = rf"{STRING}|'(?:[^'\\\n]|\\.[0-9a-fA-F]*)'"
WORD = re.compile(r"[A-Za-z_]\w*")

_COMMENT_OR_LITERAL = re.compile(
    rf'//[^\n]*|/\*[\s\S]*?\*/ *|R"(\w*)\([\s\S]*?\)\1"|{LITERAL}',
)
_CONTINUATION = re.compile(r"\\[ \t]*\n")
_DIRECTIVE = re.compile(r"\n[ \t]*#[ \t]*(\w*)(.*)")
_DEFINED = re.compile(r"\bdefined\s*(?:\(\s*(\w+)\s*\)|(\w+))")


class Piece(NamedTuple):
    directive: str
    """`define`, `include` and so on; empty for code."""
    text: str


def pieces_of(source: str, settings: Settings) -> list[Piece]:
    parts = _DIRECTIVE.split("\n" + _without_comments(source))
    pieces = [Piece("", parts[0])]
    # For each open #if: whether the branch is kept, and whether one was surely taken.
    kept: list[bool] = []
    settled: list[bool] = []
    for directive, rest, code in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if directive in ("if", "ifdef", "ifndef"):
            value = _evaluate(("!" if directive == "ifndef" else "") + rest, settings)
            kept.append(value is not False)
            settled.append(value is True)
        elif directive in ("elif", "else") and kept:
            value = True if directive == "else" else _evaluate(rest, settings)
            kept[-1] = not settled[-1] and value is not False
            settled[-1] |= value is True
        elif directive == "endif" and kept:
            del kept[-1], settled[-1]
        elif all(kept):
            pieces.append(Piece(directive, rest.strip()))
        if not all(kept) or not code.strip():
            continue
        if pieces[-1].directive:
            pieces.append(Piece("", code))
        else:
            pieces[-1] = Piece("", pieces[-1].text + code)
    return pieces


def included_by(piece: Piece) -> str | None:
    return piece.text[1:-1] if piece.directive == "include" else None


def _without_comments(source: str) -> str:
    def kept(match: re.Match[str]) -> str:
        # What follows `/* static */` counts as being in the first column.
        if match[0][0] == "/" and match.string.endswith("\n", 0, match.start()):
            return ""
        # A raw string is documentation, which may quote a registration.
        return {"/": " ", "R": '""'}.get(match[0][0], match[0])

    return _COMMENT_OR_LITERAL.sub(kept, _CONTINUATION.sub("", source))


def _evaluate(condition: str, settings: Settings) -> bool | None:
    """None if it depends on how the tree is built."""
    condition = _DEFINED.sub(r"\1\2", condition).strip()
    for operator, deciding in (("||", True), ("&&", False)):
        if len(terms := list(_split(condition, operator))) > 1:
            values = {_evaluate(term, settings) for term in terms}
            return deciding if deciding in values else None if None in values else not deciding
    if condition.startswith("!"):
        value = _evaluate(condition[1:], settings)
        return None if value is None else not value
    if condition.startswith("(") and condition.endswith(")"):
        return _evaluate(condition[1:-1], settings)
    return int(condition) != 0 if condition.isdecimal() else settings.get(condition)


def _split(condition: str, operator: str) -> Iterator[str]:
    term = ""
    for part in condition.split(operator):
        term += part
        if term.count("(") == term.count(")"):
            yield term
            term = ""
        else:
            term += operator
    if term:
        yield term.removesuffix(operator)
