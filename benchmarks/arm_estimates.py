"""Estimates the Arm microkernels' inner loops with llvm-mca. Nothing is run."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

import click

from tftrim.columns import in_columns
from tftrim.compile import find_toolchain, selected_units
from tftrim.layout import runtime_dir
from tftrim.recipe import Recipe
from tftrim.targets import TARGETS

# LLVM models the Cortex-A76 as the much older A57; the Neoverse N1 is the A76's server twin.
_CORES = {"Cortex-A55": "cortex-a55", "Cortex-A76": "neoverse-n1"}
_ITERATIONS = 100


@dataclass(frozen=True)
class Loop:
    label: str
    source: str
    instruction: str
    """A pattern for its multiply-add."""
    instructions: int
    """How many of those its main loop has, which tells it from the loops for edges."""
    products: int
    """The useful multiply-adds in each."""


_LOOPS = (
    Loop("float matrix product", "neon/f32_gemm", "fmla", 64, 4),
    Loop("int8 matrix product", "neon/i8_gemm", "smlal2?", 128, 4),
    Loop("int8 matrix product, dot", "neondot/i8_gemm", "sdot", 64, 16),
    Loop("float 3x3 depthwise", "neon/f32_depthwise", "fmla", 24, 4),
    Loop("int8 3x3 depthwise", "neon/i8_depthwise", "smlal2?", 48, 4),
    Loop("int8 3x3 depthwise, dot, with requantizing", "neondot/i8_depthwise_3x3", "sdot", 12, 12),
)


def assembly_of(source: str) -> list[str]:
    recipe = Recipe(kernels=(), modules=(), support=(f"ukernels/{source}.cc",))
    unit = selected_units(TARGETS["android-arm64"], recipe, runtime_dir())[0]
    toolchain = find_toolchain()
    includes = [f"-I{folder}" for folder in (*unit.include_dirs, toolchain.include_dir)]
    arguments = [*unit.flags, *includes, "-S", unit.source, "-o", "-"]
    return toolchain.run("clang", arguments, cwd=unit.root).splitlines()


def loop_bodies(lines: list[str]) -> Iterator[list[str]]:
    """The instructions between each label and a later branch back to it."""
    labels: dict[str, int] = {}
    for number, line in enumerate(lines):
        if label := re.match(r"(\.LBB\w+):", line):
            labels[label[1]] = number
        branch = re.match(r"\s+(?:b|b\.\w+|[ct]bn?z)\s.*?(\.LBB\w+)", line)
        if branch and branch[1] in labels:
            yield [
                text for text in lines[labels[branch[1]] : number + 1] if re.match(r"\t\w", text)
            ]


def main_body(loop: Loop) -> list[str]:
    def multiply_adds(body: list[str]) -> int:
        return sum(bool(re.match(rf"\t{loop.instruction}\s", text)) for text in body)

    bodies = [
        b for b in loop_bodies(assembly_of(loop.source)) if multiply_adds(b) == loop.instructions
    ]
    if not bodies:
        raise click.ClickException(
            f"{loop.source} has no loop of {loop.instructions} multiply-adds."
        )
    return min(bodies, key=len)


def cycles_of(body: list[str], core: str, analyser: str) -> float:
    command = [analyser, "-mtriple=aarch64", f"-mcpu={core}", f"-iterations={_ITERATIONS}"]
    report = subprocess.run(
        command, input="\n".join(body), capture_output=True, text=True, check=True
    )
    return int(re.findall(r"Total Cycles:\s+(\d+)", report.stdout)[0]) / _ITERATIONS


@click.command()
def main() -> None:
    """Prints each loop's instructions, and its multiply-adds a cycle on each core."""
    analyser = shutil.which("llvm-mca-19")
    if not analyser:
        raise click.ClickException("llvm-mca-19 is missing. Run: sudo apt-get install llvm-19")
    rows = [("loop", "instructions", "multiplying", *_CORES)]
    for loop in _LOOPS:
        body, work = main_body(loop), loop.instructions * loop.products
        rates = [f"{work / cycles_of(body, core, analyser):.1f}" for core in _CORES.values()]
        rows.append((loop.label, str(len(body)), str(loop.instructions), *rates))
    click.echo(in_columns(rows, "<>>>>"))


if __name__ == "__main__":
    main()
