"""The three things that can be run on a target: jobs, a library's function, and a program."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from tftrim import link
from tftrim.check.execute import apple, programs, wire
from tftrim.check.execute.batch import run_batch
from tftrim.check.execute.devices import Device
from tftrim.check.execute.launch import Site, open_site
from tftrim.check.execute.library import AppOps, Library, main_library
from tftrim.check.execute.machines import Cpu, cpus_of, is_native
from tftrim.check.execute.process import Outcome, run_once
from tftrim.check.jobs import Job, JobResult
from tftrim.compile import ObjectCache, compile_units, program_units
from tftrim.errors import TftrimError
from tftrim.targets import Target

# The runner looks the app's function up by name.
_VISIBLE = "-fvisibility=default"


class RunError(TftrimError):
    """The code did not load, or crashed or hung."""


def run_jobs(
    target: Target,
    built: Path | Library,
    jobs: Sequence[Job],
    cpu: Cpu | None = None,
    *,
    app_ops: AppOps | None = None,
    patience: float | None = None,
    device: Device | None = None,
) -> list[JobResult]:
    """Runs the jobs on a library, or on a build folder's main one, and gives a result for each.

    A step that takes more than `patience` seconds has hung. The default is generous.
    """
    if not jobs:
        return []
    library = built if isinstance(built, Library) else main_library(target, built)
    cpu = cpu or (device.cpus if device else cpus_of)(target)[0]
    with open_site(target, cpu, patience, device) as site:
        _require(target, [library.path])
        try:
            runner, staged = _write_runner(site, target, library, app_ops)
        except TftrimError as error:
            raise RunError(str(error)) from error
        return run_batch(site, runner, staged, jobs, cpu.features)


def _write_runner(
    site: Site, target: Target, library: Library, app_ops: AppOps | None
) -> tuple[Path, str]:
    """With the path by which it opens the library, unless it is linked with it."""
    if target.binary_format == "macho" or (library.is_shared and not (app_ops and app_ops.sources)):
        staged = stage_for_loading(site, target, library, app_ops)
        flags = programs.runner_flags(library, app_ops)
        return programs.write_runner(target, site.folder, site.device, flags), staged
    _stage_beside_program(
        site, library.path if library.is_shared else library.path.with_suffix(".dll")
    )
    return programs.write_linked_runner(target, site.folder, site.device, library, app_ops), ""


def stage_for_loading(
    site: Site, target: Target, library: Library, app_ops: AppOps | None = None
) -> str:
    """Apple's static library is linked into a dylib for that, with the app's ops."""
    names, objects = programs.api_names(library.path, library.symbol_prefix), []
    if app_ops:
        flags = programs.renaming_flags(library)
        units = program_units(target, app_ops.sources, app_ops.include_dirs, [*flags, _VISIBLE])
        objects = [item.path for item in compile_units(units, site.folder, cache=ObjectCache())]
        names.append(app_ops.function)
    return _stage_library(site, target, [*objects, library.path], names)


def call_function(target: Target, library: Path, name: str, cpu: Cpu | None = None) -> int:
    """Calls `int name(void)` in a shared library, a DLL or, for Apple, a static library."""
    with open_site(target, cpu or cpus_of(target)[0]) as site:
        return _call(site, target, [library], name)


def run_program(
    target: Target,
    sources: Sequence[Path],
    *,
    libraries: Sequence[Path] = (),
    include_dirs: Sequence[Path] = (),
    flags: Sequence[str] = (),
    cpu: Cpu | None = None,
) -> int:
    """Builds freestanding sources, runs their `main` with no arguments, and gives its status."""
    with open_site(target, cpu or cpus_of(target)[0]) as site:
        if target.binary_format == "macho":
            units = program_units(target, sources, include_dirs, flags)
            objects = [item.path for item in compile_units(units, site.folder)]
            return _call(site, target, [*objects, *libraries], "main")
        program = programs.write_test_program(
            target, site.folder, sources, libraries, include_dirs, flags
        )
        for library in libraries:
            # An import library stands for the DLL beside it.
            for shared in {library.with_suffix(".so"), library.with_suffix(".dll")}:
                _stage_beside_program(site, shared)
        return _returned(run_once(site, program), sources[0], target)


def _call(site: Site, target: Target, inputs: Sequence[Path], name: str) -> int:
    request = wire.encode_call_request(_stage_library(site, target, inputs, [name]), name)
    outcome = run_once(site, programs.write_runner(target, site.folder), request)
    return _returned(outcome, inputs[0], target)


def _returned(outcome: Outcome, subject: Path, target: Target) -> int:
    value = wire.decode_returned(outcome.reply or b"")
    if value is None or outcome.status != 0:
        raise RunError(f"{subject}: did not run to its end on {target}: {outcome.ending}")
    return value


def _require(target: Target, libraries: Sequence[Path]) -> None:
    for path in libraries:
        if not path.is_file():
            raise TftrimError(f"{path}: there is no such library. Build it for {target} first.")


def _stage_beside_program(site: Site, shared: Path) -> None:
    if shared.exists():
        shutil.copyfile(shared, site.folder / shared.name)


def _stage_library(site: Site, target: Target, inputs: Sequence[Path], names: Sequence[str]) -> str:
    """Puts what the runner will load in its folder, and gives the path to open it by."""
    _require(target, inputs)
    if site.device:
        staged = site.device.write_library(target, inputs, names, site.folder)
    elif target.binary_format != "macho":
        [library] = inputs
        staged = site.folder / f"tested{library.suffix}"
        shutil.copyfile(library, staged)
    elif is_native(target):
        staged = site.folder / "tested.dylib"
        link.link_macos_dylib(target, inputs, names, staged)
    else:
        dylib, staged = site.folder / "tested.dylib", site.folder / "tested.so"
        apple.link_dylib(target, inputs, names, dylib)
        apple.wrap_as_elf(dylib, names, programs.loading_target(target), staged)
    return f".\\{staged.name}" if target.system == "windows" else f"./{staged.name}"
