"""Writes every kind of project file."""

import re
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.projects.android_mk import android_mk_files
from tftrim.projects.cmake import cmake_files
from tftrim.projects.description import Project
from tftrim.projects.visual_studio import visual_studio_files
from tftrim.projects.xcode import xcode_files

# Windows forbids most of these in a file's name, and CMake cannot escape the rest.
_UNPORTABLE = re.compile(r'[\x00-\x1f"\\<>|*?;]|\$\(')


def write_projects(project: Project, folder: Path) -> None:
    """Writes CMakeLists.txt, Android.mk, `<name>.vcxproj` and `<name>.xcodeproj`."""
    for path in (*project.sources, *project.headers, *project.all_include_dirs):
        if found := _UNPORTABLE.search(path):
            raise TftrimError(f"{path}: a project cannot hold a path with {found[0]!r}. Rename it.")
    for files in (cmake_files, android_mk_files, visual_studio_files, xcode_files):
        for name, text in files(project).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8", newline="\n")
