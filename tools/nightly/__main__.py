"""`python tools/nightly`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # This checkout's tftrim is the one under test, even if another is installed.
    sys.path[0] = str(Path(__file__).absolute().parent.parent)
    from nightly.command import main

    main(prog_name="python tools/nightly")
