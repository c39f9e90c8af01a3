"""A real browser, driven over its DevTools pipe."""

import json
import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --remote-debugging-pipe
"""
# The browser reads commands from descriptor 3 and answers on 4.
START = """
import os, sys
os.dup2(0, 3), os.dup2(1, 4), os.dup2(2, 1)
os.execv(sys.argv[1], sys.argv[1:])
"""
PATIENCE_SECONDS = 180


class Browser:
    def __init__(self, program, folder):
        flags = [
            *FLAGS.split(),
            "--host-resolver-rules=MAP * ~NOTFOUND",
            f"--user-data-dir={folder}",
        ]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self._log, self._received, self._number = folder / "log", b"", 0
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-c", START, program, *flags, "about:blank"],
                # Its socket goes in TMPDIR, and Bazel's is too long a path for one.
                env={**os.environ, "HOME": str(folder), "TMPDIR": "/tmp"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
            )
        self._session = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **tab, flatten=True)
        self.call("Page.enable")

    def _send(self, method, **params):
        self._number += 1
        message = {"id": self._number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")

    def _wait_for(self, key, value):
        while True:
            while b"\0" not in self._received:
                ready = select.select([self._process.stdout], [], [], PATIENCE_SECONDS)[0]
                chunk = self._process.stdout.read(1 << 16) if ready else b""
                assert chunk, f"The browser does not answer:\n{self._log.read_text()}"
                self._received += chunk
            text, _, self._received = self._received.partition(b"\0")
            if (message := json.loads(text)).get(key) == value:
                return message

    def call(self, method, **params):
        self._send(method, **params)
        return self._wait_for("id", self._number)["result"]

    def open(self, page, width=1280):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self._send("Page.navigate", url=page.as_uri())
        self._wait_for("method", "Page.loadEventFired")

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        """What a reader sees of each match, with white space collapsed."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        texts = self.value(f"{found}.filter(e => e.checkVisibility()).map(e => e.innerText)")
        return [" ".join(text.split()) for text in texts]

    def close(self):
        self._process.stdin.close()  # It quits at the end of its commands.
        try:
            self._process.wait(30)
        except subprocess.TimeoutExpired:
            self._process.kill()


def is_snap(program):
    """Ubuntu's is a script that starts a snap, which cannot see the tests' folders."""
    with Path(program).open("rb") as file:
        return Path(program).resolve().name == "snap" or b"/snap/" in file.read(4096)


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    found = [path for path in map(shutil.which, NAMES) if path and not is_snap(path)]
    if os.name != "posix" or not found:
        pytest.skip("not run: put Chrome, or a Chromium that is not a snap, on the PATH")
    started = Browser(found[0], tmp_path_factory.mktemp("browser"))
    yield started
    started.close()
