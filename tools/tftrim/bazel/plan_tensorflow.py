"""Plans a build of a TensorFlow source tree."""

import os
from pathlib import Path

from tftrim.bazel.models import Sources
from tftrim.bazel.step import Message, run_step
from tftrim.plan.output import write_plan
from tftrim.plan.planner import make_plan


class Request(Message):
    sources: Sources
    tf_source: Path
    app: str
    config: Path | None
    link_logs: tuple[Path, ...]
    grappler: bool
    out: Path


def plan_tensorflow(request: Request) -> None:
    plan = make_plan(
        request.sources.find(needs_weights=False),
        request.tf_source,
        app_config=request.config,
        app=request.app,
        link_logs=request.link_logs,
        grappler=request.grappler,
    )
    write_plan(plan, request.out, os.path.relpath(request.tf_source, request.out))


if __name__ == "__main__":
    run_step(Request, plan_tensorflow)
