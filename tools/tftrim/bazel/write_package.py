"""Writes the packages of one group of targets."""

from pathlib import Path

from tftrim.bazel.step import Message, run_step
from tftrim.options import BuildOptions
from tftrim.package.groups import write_packages
from tftrim.targets import TARGETS


class Request(Message):
    objects: dict[str, tuple[Path, ...]]
    """Folders, by target."""
    include: Path
    out: Path
    options: BuildOptions
    jdk: Path | None = None
    """A file that holds the path of javac, or nothing if the machine has none."""


def write_package(request: Request) -> None:
    objects = {
        request.options.apply(TARGETS[name]): [p for folder in folders for p in folder.iterdir()]
        for name, folders in request.objects.items()
    }
    found = request.jdk.read_text("utf-8") if request.jdk else ""
    javac = Path(found) if found else None
    write_packages(objects, request.include, request.out, request.options, javac=javac)


if __name__ == "__main__":
    run_step(Request, write_package)
