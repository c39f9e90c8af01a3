"""Answers as adb does for Android 5 and 6, whose shell gives no exit status and writes CR LF.

The settings hold `devices`, a state for each serial; `properties` and `cpuinfo`; `emulators`, a
command for each ELF machine number; and `fault`, which may be `unplug`, `freeze` or `full`.
"""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

_SCRATCH = "/data/local/tmp"
_ELF = b"\x7fELF"


def _push(source: Path, destination: Path, settings: Any) -> None:
    if settings.get("fault") == "full":
        sys.exit("adb: error: failed to copy: remote write failed: No space left on device")
    folder = destination / source.name
    folder.mkdir(exist_ok=True)
    for path in source.iterdir():
        if path.is_dir():
            _push(path, folder, settings)
            continue
        content, copy = path.read_bytes(), folder / path.name
        # No file arrives executable, as from Windows.
        if content.startswith(_ELF) and b"/system/bin/linker" in content[:1024]:
            binary = copy.with_suffix(".elf")
            binary.write_bytes(content)
            binary.chmod(0o755)
            command = shlex.join([*settings["emulators"][str(content[18])], str(binary)])
            content = f'#!/bin/sh\nexec {command} "$@"\n'.encode()
        copy.write_bytes(content)


def _shell(script: str, home: Path, scratch: Path, settings: Any) -> None:
    if "./program" in script and settings.get("fault") == "unplug":
        sys.exit("error: closed")
    if "./program" in script and settings.get("fault") == "freeze":
        time.sleep(600)
    listing = "".join(f"[{key}]: [{value}]\n" for key, value in settings["properties"].items())
    (home / "cpuinfo").write_text(settings.get("cpuinfo", ""), "utf-8")
    script = script.replace(_SCRATCH, shlex.quote(str(scratch)))
    script = script.replace("/proc/cpuinfo", shlex.quote(str(home / "cpuinfo")))
    command = [
        "sh",
        "-c",
        f"ulimit -c 0; getprop() {{ printf %s {shlex.quote(listing)}; }}; {script}",
    ]
    with subprocess.Popen(
        command, cwd=home, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as shell:
        for line in shell.stdout or ():
            os.write(1, line.replace(b"\n", b"\r\n"))


def main(home: Path, arguments: list[str]) -> None:
    settings = json.loads((home / "adb.json").read_text("utf-8"))
    scratch = home / "scratch"
    scratch.mkdir(exist_ok=True)
    with (home / "calls").open("a", encoding="utf-8") as calls:
        print(json.dumps(arguments), file=calls)
    match arguments:
        case ["devices"]:
            print("* daemon started successfully", file=sys.stderr)
            rows = (f"{serial}\t{state}" for serial, state in settings["devices"].items())
            print("List of devices attached", *rows, "", sep="\n")
        case ["-s", serial, *_] if settings["devices"].get(serial) != "device":
            sys.exit(f"adb: device '{serial}' not found")
        case ["-s", _, "shell", script]:
            _shell(script, home, scratch, settings)
        case ["-s", _, "push", source, destination]:
            _push(Path(source), scratch / Path(destination).relative_to(_SCRATCH), settings)
        case ["-s", _, "pull", source, destination]:
            Path(destination).write_bytes(
                (scratch / Path(source).relative_to(_SCRATCH)).read_bytes()
            )
        case _:
            sys.exit(f"adb: unknown command {arguments}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
