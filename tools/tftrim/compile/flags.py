"""Compiler flags, by target, language and kind of source."""

from pathlib import PurePath

from tftrim.targets import Architecture, BinaryFormat, Target

_EVERYWHERE = (
    "-ffreestanding",
    "-nostdinc",
    "-fno-math-errno",
    "-fwrapv",
    "-fno-strict-aliasing",
    # Each of these would import something from a C library or the compiler's own.
    "-fno-stack-protector",
    "-fno-exceptions",
    # What nothing calls can then be dropped, and identical functions merged.
    "-ffunction-sections",
    "-fdata-sections",
    "-fno-ident",
    "-DNDEBUG",
)
_POSITION_INDEPENDENT = (
    "-fPIC",
    "-fvisibility=hidden",
    "-fno-unwind-tables",
    "-fno-asynchronous-unwind-tables",
)
_BY_FORMAT: dict[BinaryFormat, tuple[str, ...]] = {
    "elf": (*_POSITION_INDEPENDENT, "-fno-semantic-interposition", "-faddrsig"),
    "macho": (*_POSITION_INDEPENDENT, "-fno-stack-check"),
    # Windows keeps its unwind tables: the ABI requires them. The other flag zeroes a time stamp.
    "coff": ("-mno-incremental-linker-compatible", "-faddrsig"),
}
_BY_ARCHITECTURE: dict[Architecture, tuple[str, ...]] = {
    "arm64": ("-mno-outline-atomics",),
    # `-meabi gnu` calls memcpy, not __aeabi_memcpy, which Android makes public only from API 24.
    "armv7": ("-mthumb", "-mfpu=neon", "-mfloat-abi=softfp", "-meabi", "gnu"),
    "x86_64": (),
}

_AVX2 = ("-mavx2", "-mfma", "-mf16c")
_AVX512 = (*_AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl")
INSTRUCTION_SET_FLAGS: dict[str, tuple[str, ...]] = {
    "sse2": (),
    "avx2": _AVX2,
    "avx512": _AVX512,
    "avx512vnni": (*_AVX512, "-mavx512vnni"),
    "neon": (),
    "neondot": ("-march=armv8.2-a+dotprod",),
}

_C = ("-x", "c", "-std=gnu17")
_CXX = (
    *("-x", "c++", "-std=c++20"),
    "-fno-rtti",
    "-fno-threadsafe-statics",
    "-fno-c++-static-destructors",
    "-fvisibility-inlines-hidden",
)
LANGUAGE_FLAGS: dict[str, tuple[str, ...]] = {".c": _C, ".cc": _CXX, ".cpp": _CXX, ".cxx": _CXX}

# Fused multiply-adds round differently, which would break bit-exact quantizing.
_EXACT = "-ffp-contract=off"
_OUR_WARNINGS = ("-Wall", "-Wextra")
CORE_FLAGS = ("-Oz", _EXACT, *_OUR_WARNINGS)
# A kernel file keeps the functions and constants of what was not selected; nothing refers to them.
KERNEL_FLAGS = ("-Os", _EXACT, *_OUR_WARNINGS, "-Wno-unused-function", "-Wno-unused-const-variable")
MICROKERNEL_FLAGS = ("-O2", "-ffp-contract=fast", *_OUR_WARNINGS, "-Wno-unused-function")
APP_FLAGS = ("-Os", _EXACT)


def base_flags(target: Target, source: PurePath) -> tuple[str, ...]:
    """What every source of that language gets on that target."""
    return (
        f"--target={target.triple}",
        *LANGUAGE_FLAGS[source.suffix.lower()],
        *_EVERYWHERE,
        *_BY_FORMAT[target.binary_format],
        *_BY_ARCHITECTURE[target.architecture],
    )
