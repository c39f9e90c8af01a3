"""Runs a function as a Bazel action or test, on a request that Starlark wrote as JSON."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

from pydantic import BaseModel, ConfigDict

from tftrim.errors import TftrimError


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


_Request = TypeVar("_Request", bound=Message)


def run_step(request_type: type[_Request], step: Callable[[_Request], int | None]) -> NoReturn:
    request = request_type.model_validate_json(Path(sys.argv[1]).read_bytes())
    try:
        sys.exit(step(request))
    except TftrimError as error:
        # The sandbox is gone when the user reads this; the same paths hold in the workspace.
        message = str(error).replace(f"{Path.cwd()}{os.sep}", "")
        print(f"Error: {message}", file=sys.stderr)
        sys.exit(2)
