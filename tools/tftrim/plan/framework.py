"""The sources that every build needs."""

import posixpath

from tftrim.errors import TftrimError
from tftrim.plan.scan.build_files import BuildFiles
from tftrim.plan.scan.tree import CORE, VENDORED, Tree, is_for_gpu, is_test

SESSION_SOURCES = {
    f"{CORE}/common_runtime/direct_session.cc": "registers the session",
    f"{CORE}/common_runtime/threadpool_device_factory.cc": "registers the CPU device",
}
_GROUPS = ("mobile_srcs", "android_srcs")
_FOLDERS = (
    *(f"{CORE}/{name}" for name in ("common_runtime", "framework", "graph", "lib", "platform")),
    f"{CORE}/util",
    *(f"{VENDORED['xla']}/xla/tsl/{name}" for name in ("framework", "lib", "platform", "util")),
    f"{VENDORED['tsl']}/tsl/platform",
)
_NOT_PORTABLE = {"cloud", "db", "gif", "hadoop", "jpeg", "png", "rpc", "s3", "windows"}


def framework_files(tree: Tree) -> tuple[set[str], str]:
    """Sources and headers, and where that list is from."""
    if missing := [name for name in SESSION_SOURCES if not tree.has(name)]:
        raise TftrimError(
            f"{tree.root}: has no {' or '.join(missing)}, so no session could run. "
            "Give a complete TensorFlow source tree."
        )
    build_files = BuildFiles(tree)
    for group in _GROUPS:
        if files := build_files.files_of(CORE, group):
            return {name for name in files if not is_test(name)}, f"in //{CORE}:{group}"
    files = {name for folder in _FOLDERS for name in tree.walk(folder) if _is_portable(name)}
    return files, "by its folder"


def _is_portable(name: str) -> bool:
    folders = posixpath.dirname(name).split("/")
    return not (is_test(name) or is_for_gpu(name)) and _NOT_PORTABLE.isdisjoint(folders)
