"""Reads lists of files out of a tree's BUILD files, as far as that needs no Bazel."""

import ast
import functools
import posixpath
import re
from collections.abc import Iterator

from tftrim.plan.scan.tree import VENDORED, Tree

_LABEL = re.compile(r"(?:@+(?:local_)?(\w+))?//([^:]*)(?::(.*))?")
_REPOSITORIES = {"org_tensorflow": "", **VENDORED}
_DEFAULT = "//conditions:default"
# The macros that give their first argument in a portable build. Others give nothing.
_TAKEN = re.compile(r"if_mobile|if_not_(?!mobile)\w+|if_oss")


class BuildFiles:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._rules_in = functools.cache(self._read_rules)

    def files_of(self, package: str, name: str) -> set[str]:
        """The files of a filegroup and of those in it; none if there is no such group."""
        pending, seen, files = [(package, name)], set(), set()
        while pending:
            package, name = target = pending.pop()
            if target in seen:
                continue
            seen.add(target)
            if rule := self._rules_in(package).get(name):
                values = [rule[key] for key in ("srcs", "actual") if key in rule]
                labels = [label for value in values for label in self._strings(value, package)]
                pending += filter(None, (_target(label, package) for label in labels))
            elif self._tree.has(f"{package}/{name}"):
                files.add(f"{package}/{name}")
        return files

    def _read_rules(self, package: str) -> dict[str, dict[str | None, ast.expr]]:
        if not self._tree.has(f"{package}/BUILD"):
            return {}
        try:
            statements = ast.parse(self._tree.read(f"{package}/BUILD")).body
        except SyntaxError:
            return {}
        calls = [s.value for s in statements if isinstance(s, ast.Expr)]
        rules = [{k.arg: k.value for k in c.keywords} for c in calls if isinstance(c, ast.Call)]
        return {
            str(name.value): rule
            for rule in rules
            if isinstance(name := rule.get("name"), ast.Constant)
        }

    def _strings(self, value: ast.expr, package: str) -> Iterator[str]:
        match value:
            case ast.Constant(value=str(text)):
                yield text
            case ast.List(elts=parts):
                for part in parts:
                    yield from self._strings(part, package)
            case ast.BinOp(left=left, right=right):
                yield from self._strings(ast.List([left, right]), package)
            case ast.Call(func=ast.Name(id="select"), args=[ast.Dict() as branches]):
                for key, branch in zip(branches.keys, branches.values, strict=True):
                    if isinstance(key, ast.Constant) and key.value == _DEFAULT:
                        yield from self._strings(branch, package)
            case ast.Call(func=ast.Name(id="glob")):
                yield from self._glob(value, package)
            case ast.Call(func=ast.Name(id=macro), args=[first, *_]) if _TAKEN.fullmatch(macro):
                yield from self._strings(first, package)

    def _glob(self, call: ast.Call, package: str) -> list[str]:
        given = dict(zip(("include", "exclude"), call.args, strict=False))
        given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
        include, exclude = (
            re.compile(
                "|".join(map(_pattern, self._strings(given.get(key, ast.List([])), package)))
            )
            for key in ("include", "exclude")
        )
        names = [name.removeprefix(f"{package}/") for name in self._tree.walk(package)]
        # A glob does not look into other packages.
        others = tuple(name.removesuffix("BUILD") for name in names if name.endswith("/BUILD"))
        return [
            name
            for name in names
            if include.fullmatch(name) and not exclude.fullmatch(name)
            if not name.startswith(others)
        ]


def _pattern(glob: str) -> str:
    wildcards = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}
    parts = re.split(r"(\*\*/|\*\*|\*)", glob)
    return "".join(wildcards.get(part) or re.escape(part) for part in parts)


def _target(label: str, package: str) -> tuple[str, str] | None:
    """None for one in a repository that the tree does not hold."""
    match = _LABEL.fullmatch(label)
    if not match:
        return None if label.startswith("@") else (package, label.removeprefix(":"))
    repository, path, name = match.groups()
    if repository and repository not in _REPOSITORIES:
        return None
    around = [folder for folder in VENDORED.values() if package.startswith(f"{folder}/")]
    root = _REPOSITORIES[repository] if repository else max(around, key=len, default="")
    return posixpath.join(root, path), name or posixpath.basename(path)
