"""Building into a folder that holds an earlier build."""

import errno
import json
import shutil
import tempfile
import zipfile

import pytest
from click.testing import CliRunner

from tftrim.cli import main
from tftrim.layout import runtime_dir
from tftrim.select import Selection

AAR = "tensorflow-lite.aar"


@pytest.fixture
def app(tmp_path, tiny_model, monkeypatch):
    (tmp_path / "net.tflite").write_bytes(tiny_model())
    (tmp_path / "headers").mkdir()
    (tmp_path / "headers/text.h").write_text('#define TEXT "first text"\n')
    (tmp_path / "text.c").write_text(
        '#include "text.h"\n'
        '__attribute__((visibility("default"))) const char* Text(void) { return TEXT; }\n'
    )
    monkeypatch.chdir(tmp_path)
    return tmp_path


def build(target, path="net.tflite", status=0):
    sources = ["--app-source", "text.c", "--app-include", "headers"]
    outcome = CliRunner().invoke(
        main, ["build", path, "--target", target, "--out", "dist", *sources]
    )
    assert outcome.exit_code == status, outcome.output
    return outcome.output


def test_a_package_stays_only_while_the_apps_headers_do(app):
    build("android")
    build("android-arm64")
    with zipfile.ZipFile(app / "dist" / AAR) as package:
        assert b"first text" in package.read("jni/arm64-v8a/libtensorflowlite_jni.so")

    (app / "headers/text.h").write_text('#define TEXT "second text"\n')
    assert AAR in build("android-arm64")
    assert not (app / "dist" / AAR).exists()
    assert not (app / "dist/android-armv7").exists()


def test_other_targets_go_when_the_runtimes_own_sources_change(app, monkeypatch):
    build("host,ios-arm64")
    runtime = shutil.copytree(runtime_dir(), app / "runtime", copy_function=shutil.copyfile)
    monkeypatch.setattr("tftrim.output.fingerprint.runtime_dir", lambda: runtime)
    build("host")
    assert (app / "dist/ios-arm64").exists()
    with (runtime / "kernels/add.cc").open("a") as source:
        source.write("// Changed.\n")
    assert "ios-arm64" in build("host")
    assert not (app / "dist/ios-arm64").exists()


def test_the_search_for_models_passes_over_the_output(app):
    build("host", ".")
    build("host", ".")
    assert [path.name for path in (app / "dist/models").iterdir()] == ["net.tflite"]


def test_a_full_temporary_folder_gets_the_blame(app, monkeypatch):
    def write_to_full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tftrim.build.write_models", write_to_full_disk)
    message = build("host", status=2)
    assert f"{tempfile.gettempdir()}: the folder for temporary files is full" in message


def test_keys_that_a_later_release_adds_to_a_selection_are_passed_over(app):
    build("host")
    text = (app / "dist/selection.json").read_text()
    later = json.loads(text) | {"added": 1}
    later["kernels"][0]["added"] = 1
    assert Selection.from_json(json.dumps(later), "") == Selection.from_json(text, "")
