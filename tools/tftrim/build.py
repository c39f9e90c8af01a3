"""From converted models to a finished folder of libraries: every stage up to checking."""

import hashlib
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tftrim import package
from tftrim.compile import (
    ObjectCache,
    app_anchors,
    app_units,
    compile_units,
    core_units,
    selected_units,
)
from tftrim.errors import TftrimError
from tftrim.generate import generate
from tftrim.inventory import take_inventory
from tftrim.link import link_libraries
from tftrim.recipe import Recipe
from tftrim.select import Selection, select
from tftrim.targets import Target


def build_runtime(
    models: Mapping[str, bytes],
    targets: Iterable[Target],
    out: Path,
    *,
    app_sources: Sequence[Path] = (),
    app_include_dirs: Sequence[Path] = (),
    progress: bool = False,
) -> Selection:
    """Builds the runtime for `models` (name -> .tflite). `out` changes only if all goes well."""
    if out.exists() and not out.is_dir():
        raise TftrimError(f"{out}: is a file. Name a folder for the output.")
    selection = select(take_inventory(models))
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        staged = Path(folder)
        build_recipe(
            selection.recipe,
            targets,
            staged,
            app_sources=app_sources,
            app_include_dirs=app_include_dirs,
            progress=progress,
        )
        package.write_models(models, staged / "models")
        (staged / "selection.json").write_text(selection.to_json(), "utf-8", newline="\n")
        deleted = package.publish(staged, out, _fingerprint(selection.recipe, app_sources))
    if deleted:
        names = ", ".join(deleted)
        print(f"Deleted from {out}, as they belong to an earlier build: {names}", file=sys.stderr)
    return selection


def build_recipe(
    recipe: Recipe,
    targets: Iterable[Target],
    staged: Path,
    *,
    app_sources: Sequence[Path] = (),
    app_include_dirs: Sequence[Path] = (),
    progress: bool = False,
) -> None:
    """Writes `include/` and each `<target>/` straight into `staged`, a folder of tftrim's own."""
    targets = list(dict.fromkeys(targets))
    cache = ObjectCache()
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        generated = Path(folder) / "generated"
        generated.mkdir()
        generate(recipe, generated, app_anchors(app_sources, recipe))
        units = []
        for target in targets:
            units += core_units(target)
            units += selected_units(target, recipe, generated)
            units += app_units(target, app_sources, generated, app_include_dirs)
        objects = compile_units(units, Path(folder), cache=cache, progress=progress)

        def link(target: Target) -> None:
            own = [item.path for item in objects if item.unit.target == target]
            link_libraries(target, own, staged / target.name, cache=cache)

        with ThreadPoolExecutor() as pool:
            list(pool.map(link, targets))
        package.write_headers(generated, staged / "include")


def _fingerprint(recipe: Recipe, app_sources: Sequence[Path]) -> str:
    """Equal for two builds whose libraries serve the same ops and the same app sources."""
    sources = sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in app_sources)
    return hashlib.sha256(" ".join([recipe.model_dump_json(), *sources]).encode()).hexdigest()
