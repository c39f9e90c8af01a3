"""The parts of a build's folder that are the same for every target."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from tftrim.layout import runtime_dir

_LINK_HEADER = "tensorflow_link.hpp"


def write_headers(generated_dir: Path, include_dir: Path) -> None:
    """The public headers, and the app's own `tensorflow_link.hpp`."""
    public_dir = runtime_dir() / "include"
    headers = {path.relative_to(public_dir): path for path in public_dir.rglob("*.h")}
    headers[Path(_LINK_HEADER)] = generated_dir / _LINK_HEADER
    for name, source in headers.items():
        (include_dir / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, include_dir / name)


def write_models(models: Mapping[str, bytes], models_dir: Path) -> None:
    for name, content in models.items():
        path = models_dir / f"{name}.tflite"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
