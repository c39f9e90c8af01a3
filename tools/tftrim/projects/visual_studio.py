"""A .vcxproj for the clang-cl toolset."""

import re
import subprocess
import uuid
from collections.abc import Iterable

from tftrim.generate.rendering import render_from
from tftrim.projects.description import Project, is_c

_PLATFORMS = {"x64": "x86_64", "ARM64": "arm64"}
_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_DNS, "tftrim")


def visual_studio_files(project: Project) -> dict[str, str]:
    text = render_from(
        __file__,
        "vcxproj",
        project=project,
        platforms=_PLATFORMS,
        guid=str(uuid.uuid5(_NAMESPACE, project.name)).upper(),
        is_c=is_c,
        text=_text,
        path=lambda path: _text(path.replace("/", "\\")),
        options=_options,
    )
    return {f"{project.name}.vcxproj": text}


def _options(flags: Iterable[str]) -> str:
    return _text(subprocess.list2cmdline(f"/clang:{flag}" for flag in flags))


def _text(text: str) -> str:
    """MSBuild's own escape also hides a character from XML."""
    return re.sub(r"""[%$@';?*&<>"]""", lambda match: f"%{ord(match[0]):02X}", text)
