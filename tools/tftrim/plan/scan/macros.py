"""Expands C macros, keeping every definition that a build might choose."""

import re
from dataclasses import dataclass
from functools import cached_property

from tftrim.plan.scan.directives import LITERAL, WORD

_DEFINITION = re.compile(r"(\w+)(?:\(([^)]*)\))?\s*(.*)")
_TOKEN = re.compile(rf"{LITERAL}|\w+")
_BODY_TOKEN = re.compile(rf"({LITERAL}|\s*##\s*|#\s*\w+|\w+)")
_PUNCTUATION = re.compile(rf"{LITERAL}|[(),]")
_OPENING = re.compile(r"\s*\(")


@dataclass(frozen=True)
class Macro:
    parameters: tuple[str, ...] | None
    """None for a macro that takes no parentheses."""
    body: str

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(WORD.findall(self.body))

    @cached_property
    def tokens(self) -> list[str]:
        tokens = filter(None, _BODY_TOKEN.split(self.body))
        return ["##" if token.strip() == "##" else token for token in tokens]


def arguments_at(text: str, position: int) -> tuple[list[str], int] | None:
    """The arguments in the parentheses that open at `position`, and where those end."""
    opening = _OPENING.match(text, position)
    if not opening:
        return None
    arguments, start, depth = [], opening.end(), 1
    for mark in _PUNCTUATION.finditer(text, start):
        sign = mark[0]
        depth += (sign == "(") - (sign == ")")
        if depth == 0 or (depth == 1 and sign == ","):
            arguments.append(text[start : mark.start()].strip())
            start = mark.end()
        if depth == 0:
            return arguments, start
    return None


class Macros:
    def __init__(self) -> None:
        self.definitions: dict[str, tuple[Macro, ...]] = {}
        """Several for a name that the branches of an #if define differently."""

    def define(self, text: str) -> None:
        if match := _DEFINITION.match(text):
            name, listed, body = match.groups()
            parameters = None if listed is None else tuple(map(str.strip, listed.split(",")))
            macro, earlier = Macro(parameters, body), self.definitions.get(name, ())
            if macro not in earlier:
                self.definitions[name] = (*earlier, macro)

    def leads_to(self, words: set[str], wanted: frozenset[str]) -> bool:
        """Whether expanding text with these words might give one of the `wanted` ones."""
        seen: set[str] = set()
        while words:
            if not wanted.isdisjoint(words):
                return True
            seen |= words
            macros = [macro for word in words for macro in self.definitions.get(word, ())]
            if any("##" in macro.body and "REGISTER" in macro.body for macro in macros):
                return True
            words = {word for macro in macros for word in macro.words} - seen
        return False

    def expand(self, text: str, within: frozenset[str] = frozenset()) -> str:
        if self.definitions.keys().isdisjoint(WORD.findall(text)):
            return text
        output, done = [], 0
        for token in _TOKEN.finditer(text):
            name = token[0]
            if name not in self.definitions or token.start() < done or name in within:
                continue
            macros = self.definitions[name]
            call = arguments_at(text, token.end())
            if macros[0].parameters is None:
                bodies, end = [macro.body for macro in macros], token.end()
                # It may be another name for a macro that does take the arguments.
                if call and all(body in self.definitions for body in bodies):
                    bodies, end = [body + text[end : call[1]] for body in bodies], call[1]
            elif call:
                bodies, end = [self._substitute(m, call[0], within) for m in macros], call[1]
            else:
                continue
            # Statements can all stand side by side; of several values, the first must do.
            expansions = [self.expand(body, within | {name}) for body in bodies]
            statements = [expansion for expansion in expansions if "REGISTER" in expansion]
            output += [text[done : token.start()], " ".join(statements) or expansions[0]]
            done = end
        return "".join(output) + text[done:]

    def _substitute(self, macro: Macro, arguments: list[str], within: frozenset[str]) -> str:
        parameters = macro.parameters or ()
        values = dict(zip(parameters, arguments, strict=False))
        if "..." in values or "..." in parameters:
            values["__VA_ARGS__"] = ", ".join(arguments[len(parameters) - 1 :])
        tokens, output = macro.tokens, []
        for index, token in enumerate(tokens):
            if token in values:
                is_pasted = "##" in tokens[max(index - 1, 0) : index + 2]
                output.append(values[token] if is_pasted else self.expand(values[token], within))
            elif token[0] != "#":
                output.append(token)
            elif token != "##":
                quoted = values.get(token[1:].strip(), "").replace('"', '\\"')
                output.append(f'"{quoted}"')
        return "".join(output)
