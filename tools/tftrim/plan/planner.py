"""Makes a plan from models and a tree."""

from collections.abc import Sequence
from pathlib import Path

from tftrim.convert.quiet import quiet
from tftrim.load import ModelSource
from tftrim.plan.inserts import inserted_sources
from tftrim.plan.link_log import undefined_symbols
from tftrim.plan.needs import with_implied
from tftrim.plan.scan.tree import Tree
from tftrim.plan.selection import Plan, select_sources


def make_plan(
    models: Sequence[ModelSource],
    tf_source: Path,
    *,
    app_config: Path | None = None,
    app: str | None = None,
    link_logs: Sequence[Path] = (),
    grappler: bool = True,
) -> Plan:
    tree = Tree(tf_source)
    inserts = inserted_sources(app_config, app, tree) if app_config else {}
    undefined = [symbol for log in link_logs for symbol in undefined_symbols(log)]
    with quiet():
        from tftrim.plan.graphs import uses_of

        uses = uses_of(models)
    return select_sources(tree, with_implied(uses, grappler=grappler), inserts, undefined)
