"""Links one target's libraries."""

from pathlib import Path

from tftrim.bazel.step import Message, run_step
from tftrim.link import link_libraries
from tftrim.options import BuildOptions
from tftrim.targets import TARGETS


class Request(Message):
    target: str
    objects: tuple[Path, ...]
    """Folders."""
    libraries: Path
    options: BuildOptions


def link_objects(request: Request) -> None:
    objects = [path for folder in request.objects for path in folder.iterdir()]
    link_libraries(request.options.apply(TARGETS[request.target]), objects, request.libraries)


if __name__ == "__main__":
    run_step(Request, link_objects)
