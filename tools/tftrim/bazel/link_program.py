"""Builds a program with an app's static library."""

from pathlib import Path

from tftrim.bazel.sources import compilable
from tftrim.bazel.step import Message, run_step
from tftrim.link import build_program
from tftrim.options import BuildOptions
from tftrim.targets import TARGETS


class Request(Message):
    target: str
    srcs: tuple[Path, ...]
    include_dirs: tuple[Path, ...]
    imports: dict[str, list[str]]
    libraries: Path
    program: Path
    options: BuildOptions


def link_program(request: Request) -> None:
    target = request.options.apply(TARGETS[request.target])
    build_program(
        target,
        compilable(request.srcs),
        request.program,
        libraries=[request.libraries / target.static_library],
        include_dirs=request.include_dirs,
        imports=request.imports,
    )


if __name__ == "__main__":
    run_step(Request, link_program)
