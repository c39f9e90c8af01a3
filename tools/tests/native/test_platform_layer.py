"""The code under runtime/platform, run on each target."""

import dataclasses
import re
from pathlib import Path

import pytest

from tftrim import link
from tftrim.check import execute
from tftrim.compile import find_toolchain
from tftrim.layout import runtime_dir
from tftrim.targets import TARGETS

PROGRAMS = Path(__file__).with_name("programs")
AVX2, NEON_DOT, NEON_I8MM, NEON_FP16 = 1, 8, 16, 32
TBD_EXPORT = r"\b_(\w+)"
DEF_EXPORT = r"(?m)^(?:F_NON_I386\()?(\w+)\b(?! ?=)"


def run_with_platform(target, *flags, cpu=None):
    sources = [PROGRAMS / "use_platform.cc", *(runtime_dir() / "platform").glob("*.cc")]
    return execute.run_program(target, sources, flags=flags, cpu=cpu)


def test_files_memory_and_large_frames(runnable_target, tmp_path):
    (tmp_path / "modèle 模型.bin").write_bytes(b"tail".rjust(70000))
    (tmp_path / "empty.bin").touch()
    assert run_with_platform(runnable_target, f'-DFOLDER="{tmp_path.as_posix()}"') == 0


@pytest.mark.parametrize(
    ("target", "model", "features"),
    [
        (TARGETS["android-arm64"], "cortex-a53", 0),
        (TARGETS["android-arm64"], "cortex-a76", NEON_DOT | NEON_FP16),
        (TARGETS["android-arm64"], "max", NEON_DOT | NEON_I8MM | NEON_FP16),
        (TARGETS["ios-arm64"], "cortex-a76", NEON_DOT | NEON_FP16),
        (TARGETS["android-x86_64"], "Nehalem", 0),
        (TARGETS["android-x86_64"], "Haswell", AVX2),
        (TARGETS["android-x86_64"], "Haswell,-fma", 0),
    ],
    ids=str,
)
def test_cpu_features_are_those_of_the_emulated_processor(runnable_target, model, features):
    if execute.availability(runnable_target).how == "native":
        pytest.skip("not run: the processor can be chosen only under emulation")
    flags = ('-DFOLDER=""', "-DREPORT_FEATURES")
    cpu = dataclasses.replace(execute.cpus_of(runnable_target)[0], name=model, qemu_model=model)
    assert run_with_platform(runnable_target, *flags, cpu=cpu) == features


@pytest.mark.parametrize("target", [TARGETS["android-armv7"]], ids=str)
def test_armv7_helpers_agree_with_the_compiler(runnable_target):
    source = PROGRAMS / "divide_and_convert.cc"
    assert execute.run_program(runnable_target, [source], flags=["-Oz"]) == 0


def test_every_function_in_libc_h_is_allowed(target):
    header = (runtime_dir() / "platform" / "libc.h").read_text("utf-8")
    declared = set(re.findall(r"^\w[^(\n]*?(\w+)\(.*;", header, re.MULTILINE))
    assert "memcpy" in declared
    assert declared <= set().union(*link.allowed_imports(target).values())


@pytest.mark.parametrize(
    ("name", "library", "listing", "pattern"),
    [
        ("ios-arm64", "c", "darwin/libSystem.tbd", TBD_EXPORT),
        ("ios-arm64", "m", "darwin/libSystem.tbd", TBD_EXPORT),
        ("windows-x86_64", "c", "mingw/lib-common/ucrtbase-common.def.in", DEF_EXPORT),
        ("windows-x86_64", "m", "mingw/lib-common/ucrtbase-common.def.in", DEF_EXPORT),
        ("windows-x86_64", "kernel32", "mingw/lib-common/kernel32.def.in", DEF_EXPORT),
    ],
)
def test_the_system_exports_what_is_allowed(name, library, listing, pattern):
    """By the lists of each system's exports that come with the compiler."""
    text = (find_toolchain().zig.parent / "lib" / "libc" / listing).read_text("utf-8")
    assert link.allowed_imports(TARGETS[name])[library] <= set(re.findall(pattern, text))


def test_apple_imports_need_no_privacy_manifest():
    needs_a_reason = {"stat", "fstat", "lstat", "fstatat", "statfs", "mach_absolute_time"}
    assert not link.allowed_imports(TARGETS["ios-arm64"])["c"] & needs_a_reason
