"""Which groups of targets have a package. A build writes it when it has the whole group."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tftrim.compile import ObjectCache
from tftrim.options import BuildOptions
from tftrim.package.android import write_aar
from tftrim.package.apple import write_xcframework
from tftrim.targets import System, Target, resolve_targets

_Objects = Mapping[Target, Sequence[Path]]


def write_packages(
    objects: _Objects,
    include_dir: Path,
    out_dir: Path,
    options: BuildOptions,
    *,
    cache: ObjectCache | None = None,
) -> None:
    if android := _whole_group("android", objects):
        write_aar(android, include_dir, out_dir, cache=cache)
    if ios := _whole_group("ios", objects):
        write_xcframework(ios, include_dir, out_dir, keep_symbols=options.keep_symbols)


def _whole_group(system: System, objects: _Objects) -> _Objects:
    group = {target: own for target, own in objects.items() if target.system == system}
    return group if len(group) == len(resolve_targets([system])) else {}
