import contextlib
import errno
import json
import multiprocessing
import os
import shutil
import signal
import tempfile
import time
from pathlib import Path

import pytest

from tftrim.errors import TftrimError
from tftrim.output.fingerprint import Fingerprint
from tftrim.output.publish import publish

RECORD, LOCK = ".tftrim-files.json", ".tftrim-lock"
FIRST = {"selection.json": "1", "models/a.tflite": "a", "ios-arm64/lib.a": "ios 1"}
SECOND = {"selection.json": "2", "models/b.tflite": "b", "android-arm64/lib.so": "android 2"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    files = (
        path for path in folder.rglob("*") if path.is_file() and path.name not in (RECORD, LOCK)
    )
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def build(out, files, fingerprint):
    staged = Path(tempfile.mkdtemp(dir=out.parent))
    write(staged, files)
    return publish(staged, out, Fingerprint(fingerprint))


@pytest.fixture
def out(tmp_path):
    build(tmp_path / "out", FIRST, "first")
    return tmp_path / "out"


def test_what_an_earlier_build_wrote_goes_and_the_users_files_stay(out):
    theirs = {"notes.txt": "mine", "models/mine.tflite": "mine"}
    write(out, theirs)
    assert build(out, SECOND, "second") == ["ios-arm64/lib.a", "models/a.tflite"]
    assert contents(out) == SECOND | theirs
    assert not (out / "ios-arm64").exists()


def test_other_targets_of_the_same_runtime_stay_until_it_changes(out):
    build(out, SECOND, "first")
    assert contents(out) == SECOND | {"ios-arm64/lib.a": "ios 1"}
    build(out, SECOND, "second")
    assert contents(out) == SECOND


def test_a_file_changed_since_is_not_deleted(out):
    write(out, {"models/a.tflite": "retrained"})
    build(out, SECOND, "second")
    assert contents(out) == SECOND | {"models/a.tflite": "retrained"}


def test_a_file_of_the_users_is_not_overwritten(out):
    write(out, {"models/b.tflite": "mine"})
    with pytest.raises(TftrimError, match=r"did not write: models/b\.tflite"):
        build(out, SECOND, "second")
    assert contents(out) == FIRST | {"models/b.tflite": "mine"}


def test_a_library_changed_since_is_replaced_but_a_model_is_not(out):
    write(out, {"ios-arm64/lib.a": "signed"})
    build(out, FIRST, "first")
    assert contents(out) == FIRST
    write(out, {"models/a.tflite": "retrained"})
    with pytest.raises(TftrimError, match=r"did not write: models/a\.tflite"):
        build(out, FIRST, "first")


def test_a_model_renamed_only_in_case_survives(out):
    with contextlib.suppress(FileExistsError):  # As where the file system ignores case.
        (out / "models/A.tflite").symlink_to("a.tflite")
    build(out, {"models/A.tflite": "a"}, "first")
    assert (out / "models/A.tflite").read_text() == "a"


def test_an_input_model_inside_the_folder_stays_the_users(out):
    write(out, {"models/b.tflite": "b"})
    build(out, SECOND, "second")
    build(out, FIRST, "first")
    assert contents(out) == FIRST | {"models/b.tflite": "b"}


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
@pytest.mark.parametrize("failing_rename", range(9))
def test_a_failure_at_any_step_leaves_the_earlier_build(out, monkeypatch, failure, failing_rename):
    record, replace, calls = (out / RECORD).read_bytes(), Path.replace, iter(range(100))

    def unreliable_replace(source, destination):
        if next(calls) == failing_rename:
            raise failure
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", unreliable_replace)
    with pytest.raises((KeyboardInterrupt, TftrimError)):
        build(out, SECOND, "second")
    assert contents(out) == FIRST
    assert (out / RECORD).read_bytes() == record


def test_a_record_cannot_reach_outside_the_folder(out):
    write(out.parent, {"outside": "a"})
    record = json.loads((out / RECORD).read_text())
    record["files"]["../outside"] = record["files"]["models/a.tflite"]
    (out / RECORD).write_text(json.dumps(record))
    build(out, SECOND, "second")
    assert (out.parent / "outside").exists()


def test_a_record_from_the_future_is_refused(out):
    (out / RECORD).write_text('{"version": 2}')
    with pytest.raises(TftrimError, match="newer tftrim"):
        build(out, SECOND, "second")
    assert contents(out) == FIRST


def test_a_signed_library_goes_with_its_build(out):
    write(out, {"ios-arm64/lib.a": "signed"})
    build(out, SECOND, "first")
    assert contents(out) == SECOND | {"ios-arm64/lib.a": "signed"}
    assert build(out, SECOND, "second") == ["ios-arm64/lib.a"]
    build(out, FIRST, "first")
    assert contents(out) == FIRST


def start_build(out, files, fingerprint, before_rename):
    def run():
        replace, calls = Path.replace, iter(range(100))
        Path.replace = lambda *paths: (before_rename(next(calls)), replace(*paths))
        build(out, files, fingerprint)

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    return process


def stop_build(out, at_rename, how):
    process = start_build(
        out, SECOND, "second", lambda n: n == at_rename and os.kill(os.getpid(), how)
    )
    process.join()
    assert process.exitcode in (-how, 128 + how)


@pytest.mark.parametrize("rename", range(9))
def test_a_terminated_build_leaves_the_earlier_one(out, rename):
    stop_build(out, rename, signal.SIGTERM)
    assert contents(out) == FIRST


@pytest.mark.parametrize("rename", range(9))
def test_the_next_build_undoes_a_killed_one(out, rename):
    stop_build(out, rename, signal.SIGKILL)
    third = {"selection.json": "1", "models/a.tflite": "a", "linux-arm64/lib.so": "linux 1"}
    assert build(out, third, "first") == []
    assert contents(out) == FIRST | third


def test_undoing_spares_what_was_edited_after_the_kill(out):
    stop_build(out, 8, signal.SIGKILL)
    write(out, {"models/b.tflite": "retrained"})
    build(out, FIRST, "first")
    assert contents(out) == FIRST | {"models/b.tflite": "retrained"}


def test_builds_at_once_all_reach_the_record(out):
    libraries = ["android-arm64/lib.so", "linux-arm64/lib.so", "windows-x86_64/lib.dll"]
    builds = [
        start_build(out, {name: "1"}, "first", lambda _: time.sleep(0.02)) for name in libraries
    ]
    for process in builds:
        process.join()
    assert set(json.loads((out / RECORD).read_text())["files"]) == {*libraries, "ios-arm64/lib.a"}


def test_a_full_disk_names_the_output_folder(out, monkeypatch):
    def copy_to_full_disk(source, destination):
        raise OSError(errno.ENOSPC, "No space left on device", source, None, destination)

    monkeypatch.setattr(shutil, "copy", copy_to_full_disk)
    with pytest.raises(TftrimError, match="No space left") as refusal:
        build(out, SECOND, "second")
    assert str(refusal.value).startswith(str(out))
