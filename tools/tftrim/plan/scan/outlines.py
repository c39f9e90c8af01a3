"""What each file includes, mentions and defines in a planned build."""

import re
from dataclasses import dataclass
from functools import cached_property

from tftrim.plan.scan.definitions import defined_in
from tftrim.plan.scan.directives import PLANNED_BUILD, WORD, included_by, pieces_of
from tftrim.plan.scan.tree import Tree


@dataclass(frozen=True)
class Outline:
    includes: tuple[str, ...]
    """Those in the tree."""
    code: str
    """With the bodies of its macros."""

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(WORD.findall(self.code))

    @cached_property
    def classes(self) -> frozenset[str]:
        return frozenset(re.findall(r"\b(?:struct|class) (\w+) \{", self.code))

    @cached_property
    def definitions(self) -> set[str]:
        return defined_in(self.code)


class Outlines(dict[str, Outline]):
    """By file, read on first use."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def __missing__(self, name: str) -> Outline:
        pieces = pieces_of(self.tree.read(name), PLANNED_BUILD)
        includes = (self.tree.resolve(text, name) for text in map(included_by, pieces) if text)
        code = "".join(
            f" {piece.text};" if piece.directive else piece.text
            for piece in pieces
            if piece.directive in ("", "define")
        )
        self[name] = Outline(tuple(filter(None, includes)), code)
        return self[name]
