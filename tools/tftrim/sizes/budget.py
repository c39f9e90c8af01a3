"""Size budgets: reading them, and what to say when one is exceeded."""

import re
from collections.abc import Iterable

from tftrim.errors import TftrimError
from tftrim.sizes.report import SizeReport
from tftrim.targets import GROUPS, TARGETS, resolve_targets

_BYTES = re.compile(r"[1-9][0-9]*|[1-9][0-9]{0,2}([,_][0-9]{3})+")
_LARGEST_SHOWN = 5


def parse_budgets(texts: Iterable[str]) -> dict[str, int]:
    """Bytes by target, from `[TARGET=]BYTES`. A target's own beats its group's, and that all's."""
    for_all: dict[str, int] = {}
    for_groups: dict[str, int] = {}
    for_targets: dict[str, int] = {}
    for text in texts:
        names, has_names, number = (word.strip() for word in text.rpartition("="))
        if "=" in names or not _BYTES.fullmatch(number):
            raise TftrimError(
                f"The size budget '{text}' is not a whole number of bytes above 0. Give one such "
                "as 80000, or one for each target or group, such as android=80000."
            )
        size = int(number.replace(",", ""))
        if not has_names:
            for_all = dict.fromkeys(TARGETS, size)
            continue
        for name in names.split(","):
            budgets = for_groups if name.strip().lower() in GROUPS else for_targets
            budgets.update({target.name: size for target in resolve_targets([name])})
    return for_all | for_groups | for_targets


def describe_excess(report: SizeReport, budget: int) -> str:
    message = f"{report.headline}, which is {report.size - budget:,} over the budget of {budget:,}."
    of_ops = sorted((part for part in report.parts if part.ops), key=lambda part: -part.size)
    if not of_ops:
        return message
    total, largest = sum(part.size for part in of_ops), tuple(of_ops[:_LARGEST_SHOWN])
    return f"{message}\nOps take {total:,} of them. The largest:\n{report.table(largest)}"
