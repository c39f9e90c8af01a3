"""Compiles `org.tensorflow.lite`. Nothing else in tftrim needs a JDK."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tftrim.errors import TftrimError
from tftrim.layout import runtime_dir

_REMEDY = (
    "Install a JDK, version 11 or later (apt-get install default-jdk-headless), and put its javac "
    "on PATH or set JAVA_HOME. A build without Java needs none."
)
_FLAGS = ("--release", "8", "-encoding", "UTF-8", "-proc:none", "-Xlint:-options")
# For so short a run, the JVM's optimizer and parallel collector only cost time.
_JVM_FLAGS = ("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC")


def find_javac() -> Path:
    """JAVA_HOME's, or else the one on PATH."""
    home = os.environ.get("JAVA_HOME")
    found = (home and shutil.which("javac", path=Path(home) / "bin")) or shutil.which("javac")
    if not found:
        raise TftrimError(f"The Java classes need a JDK, and none was found. {_REMEDY}")
    return Path(found).absolute()


def compile_classes(javac: Path) -> dict[str, bytes]:
    """The class files, by their names in a jar."""
    root = runtime_dir() / "java"
    sources = sorted(path.relative_to(root) for path in root.rglob("*.java"))
    with tempfile.TemporaryDirectory(prefix="tftrim-") as folder:
        # An empty class path keeps the user's CLASSPATH out.
        command = [javac, *_JVM_FLAGS, *_FLAGS, "-classpath", folder, "-d", folder, *sources]
        try:
            done = subprocess.run(
                list(map(str, command)), cwd=root, capture_output=True, text=True, errors="replace"
            )
        except OSError as error:
            raise TftrimError(f"{javac}: cannot be run: {error.strerror}. {_REMEDY}") from error
        if done.returncode:
            printed = (done.stdout + done.stderr).strip()
            raise TftrimError(f"{javac}: did not compile the Java classes:\n{printed}\n{_REMEDY}")
        files = sorted(Path(folder).rglob("*.class"))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
