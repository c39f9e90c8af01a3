"""Android.mk. ndk-build has no flags for one file, so each group of sources is a module."""

import dataclasses
import re
import shlex
from pathlib import PurePosixPath

from tftrim.generate.rendering import render_from
from tftrim.projects.description import Project, is_absolute

_ARCHITECTURES = {"arm64": "arm64", "armv7": "arm", "x86_64": "x86_64"}
_PLAIN = re.compile(r"[\w./+-]+", re.ASCII)


def android_mk_files(project: Project) -> dict[str, str]:
    files: dict[str, str] = {}

    def nameable(source: str) -> str:
        """Make cannot name a file with a space or the like, but the preprocessor can."""
        if _PLAIN.fullmatch(source):
            return source
        stand_in = f"android/source{len(files)}{PurePosixPath(source).suffix.lower()}"
        files[stand_in] = f'#include "{source if is_absolute(source) else "../" + source}"\n'
        return stand_in

    groups = [
        dataclasses.replace(group, sources=tuple(map(nameable, group.sources)))
        for group in project.groups_for(windows=False)
    ]
    files["Android.mk"] = render_from(
        __file__,
        "Android.mk",
        project=project,
        groups=groups,
        architectures=_ARCHITECTURES,
        include_flag=_include_flag,
        q=_quoted,
    )
    return files


def _include_flag(folder: str) -> str:
    return ("-I" if is_absolute(folder) else "-I$(LOCAL_PATH)/") + _quoted(folder)


def _quoted(*words: str) -> str:
    """For the shell, and then for make."""
    return shlex.join(words).replace("$", "$$").replace("#", r"\#")
