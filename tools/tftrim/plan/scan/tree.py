"""The files of a TensorFlow source tree, in the 1.x or the 2.x layout."""

import functools
import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.textfile import read_text

CORE = "tensorflow/core"
KERNELS = f"{CORE}/kernels"
SOURCE_SUFFIXES = (".cc", ".c")
VENDORED = {"xla": "third_party/xla", "tsl": "third_party/xla/third_party/tsl"}
"""The repositories that a 2.x tree holds inside itself."""

_TEST = re.compile(
    r"(?:^|[/_])(?:tests?|testing|testdata|test_?utils?|testlib|benchmarks?|fuzz(?:ing)?|main)[/_.]"
)
_GPU = re.compile(r"\.cu\.|(?:^|[/_])(?:gpu|cuda|rocm|sycl|mlir_generated)[/_.]")


def is_test(name: str) -> bool:
    return bool(_TEST.search(name))


def is_for_gpu(name: str) -> bool:
    return bool(_GPU.search(name))


class Tree:
    """Files are named by their POSIX path from the root. One outside it starts with `..`."""

    def __init__(self, root: Path) -> None:
        # Links stay unresolved: under Bazel they lead out of the sandbox.
        self.root = Path(os.path.normpath(root.absolute()))
        if not (self.root / KERNELS).is_dir():
            remedy = "Give the folder that holds tensorflow/core."
            if (self.root / "core/kernels").is_dir():
                remedy = f"Give the folder above it, {self.root.parent}."
            raise TftrimError(
                f"{root}: is not a TensorFlow source tree: it has no {KERNELS}. {remedy}"
            )
        self.include_roots = ("", *(f for f in VENDORED.values() if (self.root / f).is_dir()))
        self.files_in = functools.cache(self._files_in)

    def name_of(self, path: Path) -> str:
        plain = Path(os.path.normpath(path.absolute()))
        if plain.is_relative_to(self.root):
            return plain.relative_to(self.root).as_posix()
        # A link above the root would otherwise send `..` somewhere else.
        real = path.parent.resolve() / path.name
        try:
            return Path(os.path.relpath(real, self.root.resolve())).as_posix()
        except ValueError as error:
            raise TftrimError(
                f"{path}: is on another drive than {self.root}, and a plan names each source from "
                "the tree. Move it to that drive."
            ) from error

    def has(self, name: str) -> bool:
        folder, file = posixpath.split(name)
        return file in self.files_in(folder)

    def read(self, name: str) -> str:
        return read_text(self.root / name)

    def walk(self, folder: str) -> Iterator[str]:
        """Every file under a folder, in order."""
        for parent, folders, files in os.walk(self.root / folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            prefix = Path(parent).relative_to(self.root).as_posix()
            yield from (f"{prefix}/{file}" for file in sorted(files) if not file.startswith("."))

    def sources(self, *folders: str) -> list[str]:
        """The sources under these folders that a CPU build could hold."""
        return [
            name
            for folder in folders
            for name in self.walk(folder)
            if name.endswith(SOURCE_SUFFIXES) and not is_test(name) and ".cu." not in name
        ]

    def resolve(self, include: str, includer: str) -> str | None:
        """None for a header that is generated, or another project's."""
        for folder in (*self.include_roots, posixpath.dirname(includer)):
            name = posixpath.normpath(posixpath.join(folder, include))
            if self.has(name):
                return name
        return None

    def _files_in(self, folder: str) -> frozenset[str]:
        try:
            return frozenset(e.name for e in os.scandir(self.root / folder) if e.is_file())
        except OSError:
            return frozenset()
