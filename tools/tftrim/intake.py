"""Takes models in for a build: all that keeps them from running is said in one message."""

from collections.abc import Mapping, Sequence

from tftrim.convert import ConvertedModel, Failure
from tftrim.convert.batch import convert_each
from tftrim.convert.causes import tensorflow_op
from tftrim.errors import TftrimError
from tftrim.inventory import Inventory, take_inventory
from tftrim.load import ModelSource
from tftrim.select import describe_missing, scan_index, unserved


def convert_servable(
    sources: Sequence[ModelSource], custom_ops: Sequence[str] = ()
) -> list[ConvertedModel]:
    """Like `convert_models`, but its one error also lists the ops that have no kernel."""
    results = convert_each(sources)
    problems = [result.describe() for result in results if isinstance(result, Failure)]
    index = scan_index()
    missing = unserved(inventory_of(results), index, custom_ops)
    if missing.needs:
        problems.append(describe_missing(missing, index))
    if problems:
        raise TftrimError("\n".join(problems))
    return [result for result in results if isinstance(result, ConvertedModel)]


def inventory_of(results: Sequence[ConvertedModel | Failure]) -> Inventory:
    """The needs of the models that converted, and of the parts of the others that did."""
    contents = {
        result.source.name: result.partial if isinstance(result, Failure) else result.content
        for result in results
    }
    unconverted = {op for each in results if isinstance(each, Failure) for op in each.missing_ops}
    whole = take_inventory(_present(contents))
    needs = whole.needs.items()
    kept = {need: users for need, users in needs if tensorflow_op(need.op) not in unconverted}
    return Inventory(kept, whole.composites)


def _present(contents: Mapping[str, bytes | None]) -> dict[str, bytes]:
    return {name: content for name, content in contents.items() if content is not None}
