"""Models inside .litertlm, .task and zip files."""

import io
import struct
import zipfile

import pytest

from hardening.container_fuzz import fuzz_containers
from hardening.containers import MODEL, TOKENIZER, litertlm, zipped
from tftrim.bazel.models import Sources
from tftrim.errors import TftrimError
from tftrim.load import find_models
from tftrim.load.containers import search
from tftrim.load.reading import read_content

A, B, C = (b"\x1c\0\0\0TFL3 model " + letter for letter in (b"a", b"b", b"c"))
ONE = zipped({"net.tflite": A})
LM = litertlm([(MODEL, "tf_lite_aux", A)])


@pytest.fixture
def models_in(tmp_path):
    def find(name, content, inside=""):
        (tmp_path / name).write_bytes(content)
        return {each.name: read_content(each) for each in find_models([tmp_path / name / inside])}

    return find


def patched(content, at, value):
    return content[:at] + value + content[at + len(value) :]


def in_directory(at, value):
    """`ONE`, with a field of its member's entry changed."""
    return patched(ONE, ONE.index(b"PK\x01\x02") + at, value)


def nested(depth):
    return ONE if depth == 1 else zipped({"inner.task": nested(depth - 1)})


def with_metadata(model):
    file = io.BytesIO(model)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(zipfile.ZipInfo("other.tflite"), B)
    return file.getvalue()


@pytest.mark.parametrize("padding", [0, 2, 4])
@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_task_with_a_task_inside(models_in, padding, method):
    hands = zipped({"detector.tflite": B, "landmarks.tflite": with_metadata(C)}, bytes(padding))
    files = {"TF_LITE_PREFILL_DECODE": A, "TOKENIZER_MODEL": b"words", "hands.task": hands}
    assert models_in("app.task", zipped(files, bytes(padding), method)) == {
        "app.prefill_decode": A,
        "app.hands.detector": B,
        "app.hands.landmarks": with_metadata(C),
    }


def test_the_models_of_a_litertlm_are_named_by_their_roles(models_in):
    role = "tf_lite_embedder"
    sections = [(TOKENIZER, None, B), (MODEL, role, A), (MODEL, role, B), (MODEL, None, C)]
    expected = {"lm.embedder": A, "lm.embedder-2": B, "lm.model": C}
    assert models_in("lm.litertlm", litertlm(sections)) == expected


def test_names_from_a_zip_are_plain_and_distinct(models_in):
    files = {"net/net.tflite": A, "../../up.tfl": B, "C:\\x y\\Up.lite": C, "/UP.tflite.bytes": A}
    files |= {"__MACOSX/net/._net.tflite": b"Finder", "lm.litertlm": LM}
    expected = {"net": A, "net.up": B, "net.C_.x_y.Up": C, "net.UP-2": A, "net.lm.aux": A}
    assert models_in("net.zip", zipped(files)) == expected


@pytest.mark.parametrize("name", ["m.tfl", "m.lite", "m.bytes", "m.tflite.bytes", "m.task"])
def test_other_suffixes_in_a_folder(tmp_path, name):
    (tmp_path / name).write_bytes(with_metadata(A))
    (tmp_path / f"{name}.meta").write_bytes(b"fileFormatVersion: 2")
    in_bazel = Sources(
        files=tuple(tmp_path.iterdir()), graph_inputs=(), graph_outputs=(), allow_code=False
    )
    for [source] in (find_models([tmp_path]), find_models([tmp_path / name]), in_bazel.find()):
        assert (source.name, read_content(source)) == ("m", with_metadata(A))


def test_a_container_as_a_unity_asset(models_in):
    assert models_in("m.task.bytes", b"\0\0" + ONE) == {"m.net": A}


def test_a_path_goes_on_into_a_container(models_in):
    task = zipped({"a.tflite": A, "more.task": zipped({"b.tflite": B, "c.tflite": C})})
    assert models_in("m.task", task, "more.task/c.tflite") == {"m.more.c": C}
    assert list(models_in("m.task", task, "more.task")) == ["m.more.b", "m.more.c"]
    with pytest.raises(TftrimError, match=r"Choose from: .*m\.task.a\.tflite"):
        models_in("m.task", task, "d.tflite")


BAD = {
    "zip cut short": (ONE[:-30], "cut short"),
    "encrypted whole": (bytes(range(256)), "encrypted"),
    "encrypted member": (in_directory(8, b"\x01"), "net.tflite is encrypted"),
    "scrambled member": (zipped({"TF_LITE_AUX": bytes(99)}), "TF_LITE_AUX is damaged or encrypted"),
    "wrong checksum": (ONE.replace(A, B), "net.tflite is damaged"),
    "bzip2": (zipped({"net.tflite": A}, method=zipfile.ZIP_BZIP2), "not with Deflate"),
    "bomb": (in_directory(24, struct.pack("<I", 2**31)), "would unpack to over 1 GiB"),
    "too deep": (nested(5), "nested over 4"),
    "too many models": (zipped({f"{n}.tflite": A for n in range(257)}), "over 256 models"),
    "long name": (zipped({"x" * 200 + ".tflite": A}), "over 200 bytes"),
    "no model": (zipped({"a.jpg": b"photo"}), "holds no TensorFlow Lite model"),
    "a SavedModel": (zipped({"m/saved_model.pb": b"\n"}), "Unpack it to use m/saved_model.pb"),
    "header cut short": (LM[:40], "cut short"),
    "section cut short": (LM[:16_390], "cut short"),
    "later version": (patched(LM, 8, b"\x02"), "version 2 of the LiteRT-LM format"),
    "scrambled section": (LM.replace(b"TFL3", b"????"), "tf_lite_aux is damaged or encrypted"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_container_is_explained(models_in, case):
    content, words = BAD[case]
    with pytest.raises(TftrimError, match=rf"m\.task.*{words}"):
        models_in("m.task", content)


def test_the_deepest_nesting_is_read(models_in):
    assert models_in("m.task", nested(search.DEEPEST)) == {"m.inner.net": A}


def test_a_member_gives_no_more_than_it_states(models_in):
    honest = zipped({"net.tflite": A + bytes(10**7)}, method=zipfile.ZIP_DEFLATED)
    lying = patched(honest, honest.index(b"PK\x01\x02") + 24, struct.pack("<I", 10**5))
    with pytest.raises(TftrimError, match="damaged"):
        models_in("m.zip", lying)


def test_a_short_seeded_fuzzing_finds_nothing(tmp_path):
    outcomes = fuzz_containers(tmp_path, runs=1000, seed=1)
    assert min(outcomes["read"], outcomes["refused"]) > 200
