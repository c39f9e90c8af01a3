"""`tftrim bench`."""

from collections.abc import Sequence
from pathlib import Path

import click

from tftrim.bench import report
from tftrim.bench.arm import report as arm_report
from tftrim.bench.arm.cores import CORES
from tftrim.bench.arm.run import estimate
from tftrim.bench.device import run_on_device
from tftrim.bench.halves import allowing_fp16
from tftrim.bench.measure import Method
from tftrim.bench.run import choose_cpu, host_cpu, run_benchmark
from tftrim.bench.workloads import find_workloads
from tftrim.check.execute import Device
from tftrim.check.suite.spec import MOST_THREADS
from tftrim.cli.device_option import device_option
from tftrim.cli.model_options import ModelOptions, model_options
from tftrim.cli.suite_options import corpus_option, name_pattern, sort_out
from tftrim.errors import TftrimError
from tftrim.targets import Target, host_target, resolve_targets


def _counts(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> list[int]:
    words = [word.strip() for text in texts for word in text.split(",")]
    for word in words:
        if not word.isdecimal() or not 1 <= int(word) <= MOST_THREADS:
            raise click.BadParameter(f"'{word}' is not a number from 1 to {MOST_THREADS}.")
    return list(dict.fromkeys(map(int, words)))


@click.command(context_settings={"show_default": True})
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option(
    "--threads",
    multiple=True,
    default=["1"],
    callback=_counts,
    metavar="N[,N]",
    help="Thread counts.",
)
@click.option(
    "--signature",
    "signatures",
    multiple=True,
    metavar="KEY",
    help="Time only this signature. Repeatable.  [default: every signature]",
)
@device_option
@click.option(
    "--target",
    "target_name",
    metavar="T",
    help="Which of the device's targets. Without a device, an arm64 target's cycles are estimated.",
)
@click.option(
    "--core",
    "core_names",
    multiple=True,
    type=click.Choice(list(CORES), case_sensitive=False),
    help="Estimate only for this Arm core. Repeatable.  [default: all]",
)
@click.option("--fp16", is_flag=True, help="Allow half precision, which arm64 targets have.")
@click.option("--cpu", metavar="NAME", help="Limit tftrim, but not LiteRT, to avx2 or the like.")
@click.option("--profile", is_flag=True, help="Show time by node and op, or an estimate's loops.")
@click.option("--latency-only", is_flag=True, help="Leave out the first result's time and memory.")
@click.option(
    "--min-ms",
    type=click.FloatRange(0),
    default=0,
    metavar="MS",
    help="Leave out models that take LiteRT less.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 100),
    default=Method.seconds,
    help="How long each runtime is timed on each model.",
)
@click.option(
    "--processes",
    type=click.IntRange(1),
    help=f"Fresh processes for each.  [default: {Method.processes}, or 1 with --latency-only]",
)
@click.option(
    "--case", "only", callback=name_pattern, metavar="REGEX", help="Only matching models."
)
@corpus_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@model_options
def bench(
    *,
    paths: Sequence[Path],
    threads: Sequence[int],
    signatures: Sequence[str],
    device: Device | None,
    target_name: str | None,
    core_names: Sequence[str],
    fp16: bool,
    cpu: str | None,
    profile: bool,
    latency_only: bool,
    min_ms: float,
    seconds: float,
    processes: int | None,
    only: str | None,
    corpus: Path | None,
    as_json: bool,
    options: ModelOptions,
) -> None:
    """Times a host build beside LiteRT with XNNPACK, or a build on a device, or estimates Arm's.

    PATH is a model, a YAML suite, or a folder of either. Each signature is timed by itself.

    \b
    Examples:
      tftrim bench models/ --threads 1,2
      tftrim bench net.tflite --profile --latency-only
      tftrim bench chat.tflite --signature decode
      tftrim bench net.tflite --device android --threads 1,4
      tftrim bench net.tflite --target android-arm64 --core a76
    """
    target = _target(device, target_name)
    if device and (profile or min_ms):
        raise click.UsageError(
            "--profile and --min-ms are for the host. Leave them or --device out."
        )
    is_estimated = not device and target != host_target()
    if is_estimated and (list(threads) != [1] or cpu or min_ms):
        raise click.UsageError(
            "An estimate is of one thread on a --core. Leave --threads, --cpu and --min-ms out."
        )
    if core_names and not is_estimated:
        raise click.UsageError("--core is for estimates. Add --target android-arm64, or drop it.")
    if fp16 and target.architecture != "arm64":
        raise click.UsageError(f"{target} has no half precision. Give an arm64 --target.")
    chosen_cpu = choose_cpu(device.cpus(target), cpu, device.name) if device else host_cpu(cpu)
    workloads, skipped = find_workloads(
        *sort_out(paths, options), corpus=corpus, only=only, signatures=signatures
    )
    if fp16:
        workloads = [allowing_fp16(workload) for workload in workloads]
    if is_estimated:
        result = estimate(workloads, [CORES[name] for name in core_names or CORES], _announce)
        result.skipped += skipped
        text = arm_report.as_text(result, with_loops=profile)
        click.echo(arm_report.as_json(result) if as_json else text)
        if not result.estimates:
            raise TftrimError("No model was estimated. The report says why each was skipped.")
        return
    processes = processes or (1 if latency_only else Method.processes)
    method = Method(seconds, processes, latency_only, min_ms / 1000)
    work = (workloads, threads, method, chosen_cpu)
    if device:
        benchmark = run_on_device(device, target, *work, announce=_announce)
    else:
        benchmark = run_benchmark(*work, profile=profile, announce=_announce)
    benchmark.skipped += skipped
    click.echo(report.as_json(benchmark) if as_json else report.as_text(benchmark))
    if not benchmark.comparisons:
        raise TftrimError("No model was timed. The report says why each was skipped.")


def _target(device: Device | None, name: str | None) -> Target:
    if device:
        targets = device.choose([name or ""])
        if len(targets) > 1:
            raise TftrimError(f"Time one target at a time: {' or '.join(map(str, targets))}.")
        return targets[0]
    target, *others = resolve_targets([name or "host"])
    can_be_estimated = target.architecture == "arm64" and host_target().system == "linux"
    if others or not (target == host_target() or can_be_estimated):
        raise TftrimError(
            f"An emulator's times mean nothing. To time {name}, give a --device. "
            "On Linux, one arm64 target's cycles can be estimated: --target android-arm64."
        )
    return target


def _announce(text: str) -> None:
    click.echo(text, err=True)
