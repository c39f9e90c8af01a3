"""What a build for Java holds, and what it refuses."""

import io
import re
import zipfile

import lief
import pytest

from tftrim.build import build_recipe
from tftrim.errors import TftrimError
from tftrim.inventory import take_inventory
from tftrim.layout import runtime_dir
from tftrim.options import BuildOptions
from tftrim.select import select
from tftrim.targets import resolve_targets

JAVA = runtime_dir() / "java"


def build(out, *targets):
    no_ops = select(take_inventory({})).recipe
    build_recipe(no_ops, resolve_targets(targets), out, options=BuildOptions(java=True))


def entries(content, ending):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(ending)}


@pytest.fixture(scope="module")
def out(jdk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    build(folder, "android", "windows-x86_64")
    return folder


def test_each_library_exports_every_native_method_and_the_c_api(out):
    declared = (JAVA / "org/tensorflow/lite/Native.java").read_text()
    methods = re.findall(r"static native \w+ (\w+)\(", declared)
    libraries = entries((out / "tensorflow-lite.aar").read_bytes(), "_jni.so")
    libraries = {name: code for name, code in libraries.items() if name.startswith("jni/")}
    libraries |= entries((out / "tensorflow-lite.jar").read_bytes(), "_jni.dll")
    assert len(libraries) == 4
    for content in libraries.values():
        binary = lief.parse(content)
        exports = {function.name for function in binary.exported_functions}
        assert "TfLiteInterpreterInvoke" in exports
        native = {name for name in exports if name.startswith("Java_")}
        assert native == {f"Java_org_tensorflow_lite_Native_{name}" for name in methods}


def test_the_classes_are_java_8_and_the_same_in_every_build(out, jar):
    (packed,) = entries((out / "tensorflow-lite.aar").read_bytes(), "classes.jar").values()
    classes = entries(packed, ".class")
    assert "org/tensorflow/lite/Interpreter.class" in classes
    assert classes == entries(jar.read_bytes(), ".class")
    assert {int.from_bytes(content[6:8], "big") for content in classes.values()} == {52}
    # Android 5 lacks these packages.
    too_new = rb"java/(lang/invoke|nio/file|time|util/function|util/stream)/"
    assert not [name for name, content in classes.items() if re.search(too_new, content)]


def test_the_jni_table_is_the_jdks(jdk):
    theirs = (jdk / "include/jni.h").read_text().partition("struct JNINativeInterface_ {")[2]
    slots = re.findall(r"\*\s*(reserved\d|(?<=JNICALL \*)\s*\w+)", theirs.partition("\n};")[0])
    ours = (JAVA / "jni/jni_env.h").read_text()
    first, names = int(re.search(r"unused\[(\d+)\]", ours)[1]), re.findall(r"\(\*(\w+)\)", ours)
    assert names
    assert slots[first : first + len(names)] == names


def test_without_a_jdk_the_build_says_so_at_once(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(TftrimError, match=r"need a JDK.*JAVA_HOME"):
        build(tmp_path, "android")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("target", ["ios", "android-arm64"])
def test_java_needs_a_target_that_has_a_package(tmp_path, target):
    with pytest.raises(TftrimError, match="None of these targets"):
        build(tmp_path, target)


def test_java_takes_no_prefix():
    with pytest.raises(TftrimError, match="either Java or the prefix"):
        BuildOptions(java=True, symbol_prefix="my_")
