"""Finds the sources that the selected ones link to, by following their includes."""

import posixpath
from collections.abc import Collection, Iterable, Iterator

from tftrim.plan.scan.outlines import Outlines
from tftrim.plan.scan.tree import KERNELS, is_for_gpu, is_test


class HelperFinder:
    def __init__(
        self, outlines: Outlines, registering: Collection[str], framework: Collection[str]
    ) -> None:
        self._outlines = outlines
        self._registering = registering
        self._framework = framework
        self._reached: dict[str, str] = {}
        """Each file, and the one that first led to it."""

    def helpers_of(self, sources: Iterable[str]) -> dict[str, str]:
        """Each helper, and why it is needed."""
        helpers: dict[str, str] = {}
        fresh = list(sources)
        while fresh:
            self._follow(fresh)
            found = {
                source: reason
                for name in self._reached
                for source, reason in self._implementations(name)
            }
            helpers |= found
            fresh = list(found)
        return helpers

    def _follow(self, sources: list[str]) -> None:
        self._reached |= {source: source for source in sources}
        pending = list(sources)
        for name in pending:
            for header in self._outlines[name].includes:
                # What the framework's headers need is known already, but for those of kernels.
                is_settled = header in self._framework and not header.startswith(f"{KERNELS}/")
                if header not in self._reached and not is_settled:
                    self._reached[header] = name
                    pending.append(header)

    def _implementations(self, name: str) -> Iterator[tuple[str, str]]:
        stem = posixpath.splitext(name)[0]
        source, is_header = f"{stem}.cc", self._reached[name] != name
        if is_header and self._is_new(source) and self._is_linked_to(source, name):
            yield source, f"implements {name}, which {self._reached[name]} includes"
        if name.startswith(f"{KERNELS}/"):
            yield from self._parts(name)

    def _parts(self, name: str) -> Iterator[tuple[str, str]]:
        """Big templates are compiled in parts, as slice_op.h is in slice_op_cpu_impl_1.cc."""
        folder, stem = posixpath.split(posixpath.splitext(name)[0])
        family = stem.partition("_")[0] + "_"
        for file in sorted(f for f in self._outlines.tree.files_in(folder) if f.startswith(family)):
            part = f"{folder}/{file}"
            if part in self._registering or not self._is_new(part):
                continue
            if file.startswith(f"{stem}_"):
                yield part, f"holds a part of {name}"
            # A source may declare a template itself: tile_ops.cc does, for tile_functor_cpu_*.cc.
            elif declared := self._outlines[part].definitions & self._outlines[name].classes:
                yield part, f"instantiates {min(declared)}, which {name} declares"

    def _is_new(self, source: str) -> bool:
        if source in self._reached or source in self._framework or not source.endswith(".cc"):
            return False
        return self._outlines.tree.has(source) and not (is_test(source) or is_for_gpu(source))

    def _is_linked_to(self, source: str, header: str) -> bool:
        """Another op's kernel file is needed only if something that it defines is used."""
        if source not in self._registering:
            return True
        defined = {name.partition("::")[0] for name in self._outlines[source].definitions}
        offered = defined & self._outlines[header].words
        users = (name for name in self._reached if name != header)
        return any(not offered.isdisjoint(self._outlines[name].words) for name in users)
