"""`python -m mutation FOLDER...`, from `tools/`."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from mutation.hunt import Finding, find_model, hunt
from mutation.mutants import read_mutants
from tftrim.errors import TftrimError
from tftrim.scratch import scratch_folder

_REPRODUCTION = {True: ", and reproduced", False: ", but NOT REPRODUCED", None: ""}


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--only", default="", metavar="REGEX", help="Only the mutants whose names match.")
def main(folders: Sequence[Path], only: str) -> None:
    """Checks each mutant on its models, which FOLDERS hold as .tflite or .tflite.xz files."""
    findings: list[Finding] = []
    idle, absent = [], set()
    with scratch_folder() as unpacked:
        for mutant in (each for each in read_mutants() if re.search(only, each.name)):
            paths = {name: find_model(name, folders, unpacked) for name in mutant.models}
            absent |= {name for name, path in paths.items() if path is None}
            models = [path for path in paths.values() if path]
            own = list(hunt(mutant, models)) if models else []
            for finding in own:
                outcome = finding.fate + _REPRODUCTION[finding.reproduces]
                click.echo(f"{mutant.name} in {finding.model}: {outcome}")
            findings += own
            if len(models) == len(paths) and all(finding.fate == "harmless" for finding in own):
                idle.append(mutant.name)

    fates = Counter(finding.fate for finding in findings)
    caught = {finding.mutant.name for finding in findings if finding.fate == "caught"}
    if absent:
        click.echo(f"Not run, as no folder holds them: {', '.join(sorted(absent))}")
    if idle:
        click.echo(f"These change none of their models, so they measure nothing: {', '.join(idle)}")
    click.echo(
        f"{len(caught)} mutants caught. In {len(findings)} checks: {fates['caught']} caught, "
        f"{fates['missed']} missed, {fates['dormant']} with outputs changed only by other seeds, "
        f"{fates['harmless']} with no output changed."
    )
    is_reproduced = all(finding.reproduces is not False for finding in findings)
    sys.exit(0 if caught and is_reproduced and not (fates["missed"] or idle) else 1)


if __name__ == "__main__":
    try:
        main()
    except TftrimError as error:
        sys.exit(str(error))
