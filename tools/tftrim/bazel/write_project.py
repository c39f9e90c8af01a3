"""Writes the selected sources and their project files."""

from pathlib import Path

from tftrim.bazel.plan import Plan
from tftrim.bazel.step import Message, run_step
from tftrim.options import BuildOptions
from tftrim.projects.runtime import write_runtime_project


class Request(Message):
    plan: Path
    generated: Path
    include_dirs: tuple[Path, ...]
    project: Path
    options: BuildOptions


def write_project(request: Request) -> None:
    plan = Plan.model_validate_json(request.plan.read_bytes())
    write_runtime_project(
        plan.recipe,
        request.generated,
        request.project,
        app_sources=plan.app_sources,
        app_include_dirs=request.include_dirs,
        symbol_prefix=request.options.symbol_prefix,
    )


if __name__ == "__main__":
    run_step(Request, write_project)
