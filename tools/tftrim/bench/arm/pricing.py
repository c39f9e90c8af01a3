"""Prices counted blocks with llvm-mca's model of a core, which has no caches or missed branches."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tftrim.bench.arm.cores import Core
from tftrim.bench.arm.counting import Block
from tftrim.bench.arm.programs import run

_SIMULATED_SHARE = 0.99
_ITERATIONS = 100
_LOOPS_LISTED = 8
_INSTRUCTION_BYTES = 4
_LEAVES_BLOCK = re.compile(r"(b|bl|br|blr|ret|b\.\w+|cbn?z|tbn?z|svc|bti|hint)\b")


@dataclass(frozen=True)
class Loop:
    runs: int
    cycles_each: float
    mix: str
    """Its commonest instructions, counted."""


@dataclass(frozen=True)
class Cost:
    instructions: int
    """Exact."""
    estimated_cycles: float
    dearest_loops: tuple[Loop, ...]


def price(blocks: Sequence[Block], core: Core) -> Cost:
    """Blocks too rare to simulate cost a cycle an instruction."""
    total = rest = sum(block.executed for block in blocks)
    common = []
    for block in sorted(blocks, key=lambda block: -block.executed):
        if rest > (1 - _SIMULATED_SHARE) * total:
            common.append(block)
            rest -= block.executed
    listings = _disassemble(common)
    loops = [
        Loop(block.runs, cycles, _mix(listing))
        for block, listing, cycles in zip(common, listings, _cycles(listings, core), strict=True)
    ]
    loops.sort(key=lambda loop: -loop.runs * loop.cycles_each)
    cycles = rest + sum(loop.runs * loop.cycles_each for loop in loops)
    return Cost(total, cycles, tuple(loops[:_LOOPS_LISTED]))


def _disassemble(blocks: Sequence[Block]) -> list[list[str]]:
    code = b"".join(
        word.to_bytes(_INSTRUCTION_BYTES, "little") for b in blocks for word in b.instructions
    )
    options = ("--disassemble", "-triple=aarch64", "-mattr=+all")
    listing = run("llvm-mc-19", *options, text=" ".join(map(hex, code)))
    lines = (line.partition("//")[0].strip() for line in re.findall(r"^\t[a-z].*", listing, re.M))
    return [[next(lines) for _ in block.instructions] for block in blocks]


def _cycles(listings: Sequence[Sequence[str]], core: Core) -> list[float]:
    source = []
    for listing in listings:
        body = ["nop" if _LEAVES_BLOCK.match(line) else line for line in listing]
        source += ["# LLVM-MCA-BEGIN", *body, "# LLVM-MCA-END"]
    options = ("-mtriple=aarch64", f"-mcpu={core.llvm_model}", f"-iterations={_ITERATIONS}")
    views = ("-all-views=false", "-summary-view")
    report = run("llvm-mca-19", *options, *views, text="\n".join(source) + "\n")
    figures = re.findall(r"Total Cycles: +(\d+).*?Block RThroughput: +([\d.]+)", report, re.S)
    # Repeating a block that is no loop would invent dependencies.
    return [
        int(repeated) / _ITERATIONS if _is_loop(listing) else float(throughput)
        for listing, (repeated, throughput) in zip(listings, figures, strict=True)
    ]


def _is_loop(listing: Sequence[str]) -> bool:
    return listing[-1].endswith(f"#-{_INSTRUCTION_BYTES * (len(listing) - 1)}")


def _mix(listing: Sequence[str]) -> str:
    counts = Counter(line.split()[0] for line in listing)
    return ", ".join(f"{count} {name}" for name, count in counts.most_common(5))
