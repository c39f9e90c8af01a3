"""The kernels that an app's models need, and `selection.json`, which records them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pydantic

from tftrim import __version__
from tftrim.errors import TftrimError
from tftrim.inventory import Inventory, Need
from tftrim.layout import runtime_dir
from tftrim.options import DEFAULT_OPTIONS, EXTERNAL_WEIGHTS, BuildOptions
from tftrim.recipe import Kernel, Recipe
from tftrim.select.dependencies import support_sources
from tftrim.select.extra_ops import extra_kernels
from tftrim.select.index import Index, scan_index
from tftrim.select.parts import part_sources
from tftrim.select.patterns import patterns_for
from tftrim.select.refusal import describe_missing
from tftrim.tflite.model import CUSTOM_PREFIX

FORMAT_VERSION = 1


class SelectedKernel(Kernel):
    model_config = pydantic.ConfigDict(extra="ignore")  # A later release may add keys.

    models: tuple[str, ...]
    """The models that need it."""


class Selection(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True)

    format: Literal["tftrim-selection"] = "tftrim-selection"
    version: int = FORMAT_VERSION
    build_id: str | None = None
    """What `TftrimBuildId` returns in this build. None if the build is older than that function."""
    tftrim: str | None = None
    """The version that built it."""
    kernels: tuple[SelectedKernel, ...]
    patterns: tuple[str, ...] = ()
    """The sources that fuse nodes of those kernels."""
    support: tuple[str, ...]
    """The other sources that were compiled."""
    api: tuple[str, ...] = ()
    """The optional parts of the API that the shared libraries have."""
    custom_ops: tuple[str, ...] = ()
    """Those that the app registers at run time."""
    extra_ops: tuple[str, ...] = ()
    fp16: bool = False

    @property
    def recipe(self) -> Recipe:
        kernels = tuple(Kernel(**kernel.model_dump(exclude={"models"})) for kernel in self.kernels)
        modules = tuple(sorted({*(kernel.source for kernel in kernels), *self.patterns}))
        return Recipe(
            kernels=kernels,
            modules=modules,
            support=self.support,
            custom_ops=self.custom_ops,
            fp16=self.fp16,
        )

    def missing(self, inventory: Inventory) -> Inventory:
        """The needs that a build of this selection would refuse."""
        return unserved(inventory, Index(self.kernels), self.custom_ops)

    def to_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"

    @classmethod
    def from_json(cls, text: str, label: str) -> "Selection":
        try:
            stored = json.loads(text)
            if isinstance(stored, dict) and stored.get("version", 0) > FORMAT_VERSION:
                raise TftrimError(f"{label} was written by a newer tftrim. Upgrade to read it.")
            return cls.model_validate(stored)
        except (TypeError, ValueError) as error:
            raise TftrimError(
                f"{label} is not a selection.json. Give the one that `tftrim build` wrote."
            ) from error


def is_registered(need: Need, custom_ops: Sequence[str]) -> bool:
    return any(need.op == CUSTOM_PREFIX + name for name in custom_ops)


def unserved(inventory: Inventory, index: Index, custom_ops: Sequence[str] = ()) -> Inventory:
    needs = [item for item in inventory.needs.items() if not is_registered(item[0], custom_ops)]
    missing = {need: models for need, models in needs if index.find(need) is None}
    return Inventory(missing, inventory.composites)


def select(
    inventory: Inventory, runtime: Path | None = None, *, options: BuildOptions = DEFAULT_OPTIONS
) -> Selection:
    """Raises one error that lists every need without a kernel."""
    index = scan_index(runtime)
    missing = unserved(inventory, index, options.custom_ops)
    if missing.needs:
        raise TftrimError(describe_missing(missing, index))
    users: dict[Kernel | None, set[str]] = defaultdict(set)
    for need, models in inventory.needs.items():
        if not is_registered(need, options.custom_ops):
            users[index.find(need)].update(models)
    for request in options.extra_ops:
        for kernel in extra_kernels(request, index):
            users.setdefault(kernel, set())
    kernels = tuple(
        SelectedKernel(**kernel.model_dump(), models=tuple(sorted(users[kernel])))
        for kernel in index.kernels
        if kernel in users
    )
    runtime = runtime or runtime_dir()
    patterns = tuple(patterns_for(runtime, kernels))
    modules = {*(kernel.source for kernel in kernels), *patterns}
    parts = {*options.api_parts, *([EXTERNAL_WEIGHTS] if inventory.has_external_weights else [])}
    selection = Selection(
        tftrim=__version__,
        kernels=kernels,
        patterns=patterns,
        support=support_sources(runtime, modules, fp16=options.fp16) + part_sources(runtime, parts),
        api=tuple(sorted(parts)),
        fp16=options.fp16,
        custom_ops=tuple(sorted(set(options.custom_ops))),
        extra_ops=tuple(sorted(set(options.extra_ops))),
    )
    return selection.model_copy(update={"build_id": selection.recipe.build_id})
