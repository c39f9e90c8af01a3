"""Takes the commands and code samples out of a Markdown page, and follows them as a reader would.

| Fenced block | Is |
|---|---|
| `sh` | commands, which must succeed |
| `text` | lines that the commands before it must print; `...` stands for any text |
| any other | a file, whose first line is a comment that starts with its name |
"""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from markdown_it import MarkdownIt

from tftrim.layout import runtime_dir

_FILE_NAME = re.compile(r"(?:#|//) ([\w./-]*\w)(?:[,:].*)?\n")
TFTRIM = (sys.executable, "-m", "tftrim")


@dataclass(frozen=True)
class Block:
    where: str
    section: str
    """The heading above it."""
    language: str
    text: str

    @property
    def commands(self) -> list[list[str]]:
        lines = self.text.replace("\\\n", " ").splitlines() if self.language == "sh" else []
        return [words for line in lines if (words := shlex.split(line, comments=True))]

    def replacing(self, old: str, new: str) -> "Block":
        return replace(self, text=self.text.replace(old, new))

    @property
    def file_name(self) -> str:
        named = _FILE_NAME.match(self.text)
        assert named, f"{self.where}: start the sample with a comment that names its file."
        return named[1]


def read_blocks(page: Path) -> list[Block]:
    """Indented blocks come with no language, so that `follow` refuses them and none is missed."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    blocks, section = [], ""
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            section = tokens[index + 1].content
        elif token.type in ("fence", "code_block") and token.map:
            where = f"{page.name}:{token.map[0] + 1}"
            blocks.append(Block(where, section, token.info.strip(), token.content))
    return blocks


def in_sections(blocks: Sequence[Block], *sections: str) -> list[Block]:
    absent = set(sections) - {block.section for block in blocks}
    assert not absent, f"The page has no block under {', '.join(sorted(absent))}."
    return [block for block in blocks if block.section in sections]


def commands_of(blocks: Iterable[Block], program: str) -> list[list[str]]:
    """The arguments of each call of `program`."""
    return [words[1:] for block in blocks for words in block.commands if words[0] == program]


def follow(
    blocks: Iterable[Block],
    folder: Path,
    programs: Mapping[str, Sequence[str]],
    environment: Mapping[str, str] = os.environ,
) -> None:
    """`programs` gives the command behind each name that a reader has installed already."""
    functions = [f'{name}() {{ {shlex.join(words)} "$@"; }}\n' for name, words in programs.items()]
    variables = dict(environment)
    if "tftrim" in programs:
        variables["PYTHONPATH"] = str(runtime_dir().parent / "tools")
    printed = ""
    for block in blocks:
        if block.language == "sh":
            printed = _run(block, "".join(functions), folder, variables)
        elif block.language == "text":
            _require_printed(block, printed)
        else:
            (folder / block.file_name).write_text(block.text, "utf-8")


def _run(block: Block, prelude: str, folder: Path, environment: Mapping[str, str]) -> str:
    done = subprocess.run(
        ["bash", "-e", "-u", "-o", "pipefail", "-c", prelude + block.text],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, f"{block.where} ended with {done.returncode}:\n{done.stdout}"
    return done.stdout


def _require_printed(block: Block, printed: str) -> None:
    lines = [line.strip() for line in printed.splitlines()]
    for shown in block.text.splitlines():
        pattern = re.compile(".*".join(map(re.escape, shown.strip().split("..."))))
        assert any(map(pattern.fullmatch, lines)), f"{block.where}: no '{shown}' in:\n{printed}"
