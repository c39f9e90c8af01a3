"""The script that made the plate reader's models."""

import subprocess
import sys

from tftrim.layout import runtime_dir

ROOT = runtime_dir().parent


def model_files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("plate_*")}


def test_a_short_run_writes_files_like_the_committed_ones(tmp_path):
    arguments = [tmp_path, "--scenes", "10", "--steps", "20"]
    subprocess.run(
        [sys.executable, "-Bm", "models.tfsmart.train", *arguments], cwd=ROOT, check=True
    )
    written, committed = model_files(tmp_path), model_files(ROOT / "models" / "tfsmart")

    # The weights differ, but a change to a network would change a size.
    assert len(written) == 4
    assert {name: len(content) for name, content in written.items()} == {
        name: len(content) for name, content in committed.items()
    }
    for content in written.values():
        assert bytes(tmp_path) not in content
        assert bytes(ROOT) not in content
