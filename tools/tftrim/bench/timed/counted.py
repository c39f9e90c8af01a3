"""The emulated process: one warm invoke, then one between the marks that the counter looks for."""

import os
import pickle
import sys
from pathlib import Path

from tftrim.bench.runtime import CannotRunError


def main(request: Path) -> None:
    engine, content, call = pickle.loads(request.read_bytes())
    try:
        engine.get_ready(call)
        engine.load(content, 1)
        engine.invoke()
        os.getppid()
        engine.invoke()
        os.getppid()
    except (CannotRunError, MemoryError, OSError, RuntimeError, ValueError) as error:
        sys.exit(" ".join(str(error).split()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
