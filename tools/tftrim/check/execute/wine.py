"""A throwaway Wine prefix."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def wine_environment(folder: Path) -> Iterator[Mapping[str, str]]:
    """Variables under which `wine` keeps all its state in `folder`. Stops its server on leaving."""
    prefix = folder / "wine-prefix"
    prefix.mkdir()
    environment = {
        "WINEPREFIX": str(prefix),
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "WINEARCH": "win64",
        "WINEDEBUG": "-all",
        # Filling a prefix takes 9 s and 600 MB, starts services, and offers to download Mono and
        # Gecko. A console program needs none of it: in this mode Wine loads its DLLs from where
        # they are installed, and the prefix stays empty.
        "WINEBOOTSTRAPMODE": "1",
        "WINEDLLOVERRIDES": "wineboot.exe,winedbg.exe,mscoree,mshtml=",
    }
    try:
        yield environment
    finally:
        _stop_server(environment)


def _stop_server(environment: Mapping[str, str]) -> None:
    # Without the command, the server still leaves by itself a few seconds after its last program.
    if server := shutil.which("wineserver"):
        for request in ("--kill", "--wait"):
            subprocess.run(
                [server, request], env={**os.environ, **environment}, capture_output=True
            )
