"""Counts the blocks of code that one invoke executes, under qemu."""

import pickle
import tempfile
from dataclasses import dataclass
from pathlib import Path

import tftrim
from tftrim.bench.arm import system
from tftrim.bench.arm.cores import Core
from tftrim.bench.arm.programs import run
from tftrim.bench.runtime import Workload
from tftrim.bench.timed.engine import Engine
from tftrim.compile import find_toolchain
from tftrim.layout import runtime_dir


@dataclass(frozen=True)
class Block:
    runs: int
    instructions: tuple[int, ...]

    @property
    def executed(self) -> int:
        return self.runs * len(self.instructions)


def build_counter(folder: Path) -> Path:
    toolchain, source = find_toolchain(), runtime_dir() / "profiler" / "block_counter.cc"
    compiled, plugin = folder / "block_counter.o", folder / "block_counter.so"
    flags = ["-O2", "-fPIC", "-ffreestanding", "-fno-exceptions", f"-I{toolchain.include_dir}"]
    toolchain.run("clang", [*flags, "-c", source, "-o", compiled])
    toolchain.run("ld.lld", ["-shared", compiled, "-o", plugin])
    return plugin


def count_blocks(
    engine: Engine, workload: Workload, core: Core, *, root: Path, counter: Path
) -> list[Block]:
    with tempfile.TemporaryDirectory(prefix="tftrim-") as name:
        folder = Path(name)
        # qemu looks here first for each file that the guest opens, and then at this machine's.
        overlay = folder / "root"
        for path, text in core.system_files().items():
            (overlay / path).parent.mkdir(parents=True, exist_ok=True)
            (overlay / path).write_text(text, "utf-8")
        for entry in root.iterdir():
            if not (overlay / entry.name).exists():
                (overlay / entry.name).symlink_to(entry)
        # The package alone: its neighbours are compiled for this machine.
        (folder / "tftrim").symlink_to(Path(tftrim.__file__).parent)
        (folder / "request").write_bytes(pickle.dumps((engine, workload.content, workload.call)))
        environment = {
            "PYTHONHOME": str(root / "usr"),
            "PYTHONPATH": f"{root / system.PACKAGES}:{folder}",
            "PYTHONPYCACHEPREFIX": str(root / "compiled"),
            "OPENBLAS_NUM_THREADS": "1",
        }
        run(
            "qemu-aarch64",
            *("-cpu", core.qemu_model, "-L", overlay),
            *("-plugin", f"{counter},out={folder / 'counts'}"),
            *(root / system.PYTHON, "-P", "-m", "tftrim.bench.timed.counted", folder / "request"),
            environment=environment,
        )
        rows = map(str.split, (folder / "counts").read_text("utf-8").splitlines())
        return [Block(int(runs), tuple(int(word, 16) for word in code)) for runs, *code in rows]
