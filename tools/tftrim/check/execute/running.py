"""The three things that can be run on a target: jobs, a library's function, and a program."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from tftrim import link
from tftrim.check.execute import apple, programs, wire
from tftrim.check.execute.batch import run_batch
from tftrim.check.execute.devices import Device
from tftrim.check.execute.launch import Site, open_site
from tftrim.check.execute.machines import Cpu, cpus_of, is_native
from tftrim.check.execute.process import Outcome, run_once
from tftrim.check.jobs import Job, JobResult
from tftrim.compile import compile_units, program_units
from tftrim.errors import TftrimError
from tftrim.targets import Target


class RunError(TftrimError):
    """The code did not load, or crashed or hung."""


def run_jobs(
    target: Target,
    build_dir: Path,
    jobs: Sequence[Job],
    cpu: Cpu | None = None,
    *,
    patience: float | None = None,
    device: Device | None = None,
) -> list[JobResult]:
    """Runs the jobs on the library in `build_dir/<target>`, and gives a result for each.

    A step that takes more than `patience` seconds has hung. The default is generous.
    """
    if not jobs:
        return []
    cpu = cpu or (device.cpus if device else cpus_of)(target)[0]
    with open_site(target, cpu, patience, device) as site:
        staged = stage_built_library(site, target, build_dir)
        runner = programs.write_runner(target, site.folder, device)
        return run_batch(site, runner, staged, jobs, cpu.features)


def stage_built_library(site: Site, target: Target, build_dir: Path) -> str:
    library = build_dir / target.name / (target.shared_library or target.static_library)
    return _stage_library(site, target, [library], programs.api_names(library))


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
                if shared.exists():
                    shutil.copyfile(shared, site.folder / shared.name)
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


def _stage_library(site: Site, target: Target, inputs: Sequence[Path], names: Sequence[str]) -> str:
    """Puts what the runner will load in its folder, and gives the path to open it by."""
    for path in inputs:
        if not path.is_file():
            raise TftrimError(f"{path}: there is no such library. Build it for {target} first.")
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
