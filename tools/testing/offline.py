"""Stand-ins for the modules that Bazel downloads for itself, so that tests need no registry.

tftrim's rules use none of them but `platforms`, which is the real one.
"""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

_CC_RULES = ("cc_binary", "cc_library", "cc_toolchain", "cc_toolchain_suite")
_PYTHON_RULES = ("py_binary", "py_library", "py_test")
_UNUSED = (
    "apple_support",
    "buildozer",
    "protobuf",
    "rules_java",
    "rules_license",
    "rules_python",
    "zlib",
)
_PLATFORMS = """
module(name = "platforms")
use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")
"""


def workspace_flags(folder: Path) -> list[str]:
    """For Bazel 7, whose C++ rules are built in: its `rules_cc` only passes calls on to them."""
    macros = "".join(f"def {rule}(**kwargs):\n    native.{rule}(**kwargs)\n" for rule in _CC_RULES)
    repositories = {
        "rules_cc": {"cc/BUILD": "", "cc/defs.bzl": macros},
        # To find the C++ toolchain, Bazel loads those of Java, whose packages load these.
        "bazel_skylib": {"BUILD": "", "bzl_library.bzl": _empty_rules(["bzl_library"])},
        "rules_python": {"python/BUILD": "", "python/defs.bzl": _empty_rules(_PYTHON_RULES)},
    }
    for name, files in repositories.items():
        _write(folder / name, {"WORKSPACE": "", **files})
    return [f"--override_repository={name}={folder / name}" for name in repositories]


def module_flags(folder: Path, install_base: Path) -> list[str]:
    """For Bazel 9. Its C++ rules are in `rules_cc`, so here they load but build nothing."""
    modules: dict[str, dict[str, str]] = {name: {} for name in _UNUSED}
    modules["rules_cc"] = {"cc/BUILD": "", "cc/defs.bzl": _empty_rules(_CC_RULES)}
    modules["rules_shell"] = {"shell/BUILD": "", "shell/sh_binary.bzl": _empty_rules(["sh_binary"])}
    modules["platforms"] = {"MODULE.bazel": _PLATFORMS, "BUILD": ""}
    for part in ("cpu", "host", "os"):
        shutil.copytree(install_base / "platforms" / part, folder / "platforms" / part)
    for name, files in modules.items():
        _write(folder / name, {"MODULE.bazel": f'module(name = "{name}")\n', **files})
    overrides = [f"--override_module={name}={folder / name}" for name in modules]
    return ["--incompatible_autoload_externally=", "--lockfile_mode=off", *overrides]


def _empty_rules(names: Sequence[str]) -> str:
    body = "native.filegroup(name = name, visibility = ['//visibility:public'])"
    return "".join(f"def {name}(name, **kwargs):\n    {body}\n" for name in names)


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
