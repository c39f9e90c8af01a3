"""Writes one target's size report, and fails if its library is over budget."""

from pathlib import Path

from tftrim.bazel.step import Message, run_step
from tftrim.options import BuildOptions
from tftrim.select import Selection
from tftrim.sizes import SizeOptions, parse_budgets, review_sizes
from tftrim.targets import TARGETS


class Request(Message):
    target: str
    objects: tuple[Path, ...]
    """Folders."""
    selection: Path
    budgets: tuple[str, ...]
    options: BuildOptions


def review(request: Request) -> None:
    selection = Selection.from_json(request.selection.read_text("utf-8"), str(request.selection))
    target = request.options.apply(TARGETS[request.target])
    objects = [path for folder in request.objects for path in folder.iterdir()]
    sizes = SizeOptions(report=True, budgets=parse_budgets(request.budgets))
    review_sizes(sizes, selection, request.selection.parent, {target: objects})


if __name__ == "__main__":
    run_step(Request, review)
