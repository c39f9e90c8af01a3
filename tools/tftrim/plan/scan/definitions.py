"""The names that a source defines for other sources to link to."""

import re

_SKIPPED = r"(?!static\b|inline\b|namespace\b|class\b|struct\b|enum\b|using\b|typedef\b)"
# TensorFlow's style starts every definition in the first column.
_HEAD = r"[A-Za-z_:](?:[^;{}()]|\(\)(?=\())*"
_FUNCTION = re.compile(rf"\n{_SKIPPED}({_HEAD})\([^;{{}}]*(?:\{{|= default;)")
_VARIABLE = re.compile(rf"\n{_SKIPPED}([A-Za-z_][^;{{}}()=]*?\s[\w:]+)(?:\[\])?\s*[=;]")
_INSTANTIATION = re.compile(
    r"(?<!extern )\btemplate\s+(?:(?:struct|class)\s+([\w:]+)|[^;(<]+?\s([\w:]+)\s*[<(])"
)
_SPECIALIZATION = re.compile(r"\ntemplate\s*<[^;{}]*>\s*(?:struct|class)\s+([\w:]+)\s*[<{][^;]*\{")
_UNNAMED_NAMESPACE = re.compile(r"\bnamespace\s*\{")
_BRACE = re.compile(r"[{}]")
_TEMPLATE_ARGUMENTS = re.compile(r"<[^<>]*>")
_OPERATOR = re.compile(r"\boperator\b.*", re.DOTALL)
_LAST_NAME = re.compile(r"(?:\w+::\s*)*~?\w+$")


def defined_in(code: str) -> set[str]:
    """`Function`, `Class::member`, or `Class` for a template that is instantiated."""
    code = "\n" + _without_unnamed_namespaces(code)
    heads = [*_FUNCTION.findall(code), *_VARIABLE.findall(code), *_SPECIALIZATION.findall(code)]
    names = {"::".join(name_parts(head)[-2:]) for head in heads}
    names |= {"".join(pair).rpartition(":")[2] for pair in _INSTANTIATION.findall(code)}
    return names - {""}


def name_parts(declaration: str) -> list[str]:
    """`a`, `B`, `c` for `int a::B<float>::c(int)`."""
    text = _OPERATOR.sub("operator", re.sub(r"\[abi:\w+\]", "", declaration))
    count = 1
    while count:
        text, count = _TEMPLATE_ARGUMENTS.subn("", text)
    name = _LAST_NAME.search(text.partition("(")[0].strip())
    return [part.strip() for part in name[0].split("::")] if name else []


def _without_unnamed_namespaces(code: str) -> str:
    while opening := _UNNAMED_NAMESPACE.search(code):
        depth, end = 1, len(code)
        for brace in _BRACE.finditer(code, opening.end()):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                end = brace.end()
                break
        code = code[: opening.start()] + code[end:]
    return code
