"""Links built libraries, and builds the project files, with each platform's own tool chain."""

import os
from collections.abc import Sequence
from pathlib import Path

from nightly.run import (
    TFTRIM,
    CannotRunError,
    Outcome,
    Run,
    output_of,
    require_program,
    require_system,
    target_flag,
)
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.targets import Target, host_target, resolve_targets

_CLIENT = Path(__file__).with_name("client")
_WEIGHTS, _INPUT, _OUTPUT = [[1, 2, 3], [4, 5, 6]], ["1", "10", "100"], ["321", "654"]
_ANDROID_ABIS = {"arm64": "arm64-v8a", "armv7": "armeabi-v7a", "x86_64": "x86_64"}
_VISUAL_STUDIO_PLATFORMS = {"arm64": "ARM64", "x86_64": "x64"}


def _build(run: Run, targets: Sequence[Target]) -> Path | None:
    require_program("cmake", "Install CMake.")
    weights = {"type": "float32", "values": _WEIGHTS, "const": True}
    inputs = [{"shape": [1, 3]}, weights, None]
    case = OpCase.model_validate({"name": "dense", "op": "FULLY_CONNECTED", "inputs": inputs})
    model, dist = run.work / "dense.tflite", run.work / "dist"
    model.write_bytes(build_op_case(case, case.name, run.work)[0])
    command = [*TFTRIM, "build", str(model), target_flag(targets), "--projects", f"--out={dist}"]
    return dist if run.step("build", command) else None


def _link(run: Run, dist: Path, target: Target, *settings: str) -> None:
    work, package = run.work / target.name, f"-Dtensorflowlite_c_DIR={(dist / 'cmake').as_posix()}"
    linked = run.step(
        f"link {target}",
        ["cmake", "-S", _CLIENT, "-B", work, package, *settings],
        ["cmake", "--build", work, "--config", "Release"],
    )
    if linked and target == host_target():
        suffix = ".exe" if target.system == "windows" else ""
        for program in sorted(p for p in (work / "bin").iterdir() if p.suffix == suffix):
            command: list[str | Path] = [program, dist / "models" / "dense.tflite", *_INPUT]
            run.step(f"run {program.stem}", command, judge=_by_answer)


def _by_answer(code: int, output: str) -> Outcome | None:
    printed = output.partition("\n")[2].split()  # The log begins with the command.
    if code == 0 and printed != _OUTPUT:
        return "failed", f"It printed {printed}, and not {_OUTPUT}."
    return None


def linux(run: Run) -> None:
    require_system("linux", "Linking with the system's compiler")
    require_program("cc", "Install GCC.")
    if host_target() not in run.options.targets:
        raise CannotRunError(f"--target leaves out {host_target()}.")
    if dist := _build(run, [host_target()]):
        _link(run, dist, host_target())


def ndk(run: Run) -> None:
    targets = run.options.targets_of("android")
    home = Path(os.environ.get("ANDROID_NDK_HOME") or os.environ.get("ANDROID_NDK_ROOT") or "")
    toolchain = home.absolute() / "build" / "cmake" / "android.toolchain.cmake"
    if not toolchain.is_file():
        raise CannotRunError("Install the Android NDK, and set ANDROID_NDK_HOME to its folder.")
    on_windows = host_target().system == "windows"
    settings = [f"-DCMAKE_TOOLCHAIN_FILE={toolchain.as_posix()}", "-DANDROID_PLATFORM=21"]
    if on_windows:
        require_program("ninja", "Install Ninja.")
        settings.append("-GNinja")
    if not (dist := _build(run, targets)):
        return
    abis = [_ANDROID_ABIS[target.architecture] for target in targets]
    for target, abi in zip(targets, abis, strict=True):
        _link(run, dist, target, *settings, f"-DANDROID_ABI={abi}")
    command: list[str | Path] = [
        home.absolute() / ("ndk-build.cmd" if on_windows else "ndk-build"),
        *("NDK_PROJECT_PATH=.", "APP_BUILD_SCRIPT=Android.mk", "APP_MODULES=tensorflowlite_c"),
        *("APP_PLATFORM=android-21", f"APP_ABI={','.join(abis)}"),
    ]
    run.step("Android.mk", command, cwd=dist / "project")


def xcode(run: Run) -> None:
    targets = run.options.targets_of("ios", "macos")
    require_system("macos", "Xcode")
    output_of("xcodebuild", "-version")
    if not (dist := _build(run, targets)):
        return
    for target in targets:
        settings = [f"-DCMAKE_OSX_ARCHITECTURES={target.architecture}"]
        if target.system == "ios":
            sdk = "iphonesimulator" if target.is_simulator else "iphoneos"
            settings += ["-DCMAKE_SYSTEM_NAME=iOS", f"-DCMAKE_OSX_SYSROOT={sdk}"]
        _link(run, dist, target, *settings)
    unsigned = ["xcodebuild", "CODE_SIGNING_ALLOWED=NO"]
    project = ["-project", "tensorflowlite_c.xcodeproj", "-alltargets", "-sdk", "iphoneos"]
    run.step("xcodeproj", [*unsigned, *project], cwd=dist / "project")
    if set(resolve_targets(["ios"])) <= set(targets):
        package = ["-scheme", "TensorFlowLiteC", "-destination", "generic/platform=iOS"]
        scratch = ["-derivedDataPath", str(run.work / "derived")]
        run.step("Swift package", [*unsigned, *package, *scratch], cwd=dist)


def msvc(run: Run) -> None:
    targets = run.options.targets_of("windows")
    require_system("windows", "MSVC")
    installer = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio/Installer")
    query = ["-latest", "-products", "*", "-find", r"MSBuild\**\Bin\MSBuild.exe"]
    found = output_of(installer / "vswhere.exe", *query).splitlines()
    if not found:
        raise CannotRunError("Install Visual Studio with its C++ and Clang tools.")
    if not (dist := _build(run, targets)):
        return
    for target in targets:
        platform = _VISUAL_STUDIO_PLATFORMS[target.architecture]
        _link(run, dist, target, "-A", platform)
        settings = [f"-p:Platform={platform}", "-p:Configuration=Release"]
        command = [found[0], "tensorflowlite_c.vcxproj", *settings]
        run.step(f"vcxproj {platform}", command, cwd=dist / "project")
