import json
import zipfile
from pathlib import Path

import pytest

from hardening.containers import zipped
from tftrim.errors import TftrimError
from tftrim.load import Format, GraphCut, Quantization, find_models, parse_cut
from tftrim.load.keras_file import read_keras_file

TFLITE = b"\x1c\0\0\0TFL3 and the rest"
GRAPH = b"\n\x10\n\x01x\x12\x0bPlaceholder"
LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
HTML = b"\xef\xbb\xbf\r\n\r\n<!DOCTYPE html>\n<html>"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def checkpoint(prefix):
    return {f"{prefix}.{suffix}": GRAPH for suffix in ("meta", "index", "data-00000-of-00001")}


def refusal(paths, *arguments, **options):
    with pytest.raises(TftrimError) as error:
        find_models(paths, *arguments, **options)
    return str(error.value)


def test_folder_gives_every_format_and_no_bystander(tmp_path):
    models = {
        "a modèle.TFLITE": TFLITE,
        "b.pb": GRAPH,
        "c.pbtxt": '# A comment\r\nnode {\r\n name: "x" }'.encode("utf-16"),
        **checkpoint("d/net.ckpt-900"),
        **checkpoint("d/net.ckpt-1000"),
        "e/saved_model.pb": GRAPH,
        "f.keras": b"PK\x03\x04...",
        "g.hdf5": b"\x89HDF\r\n\x1a\n...",
    }
    bystanders = {
        "README.md": b"Models",
        "._b.pb": b"macOS",
        "b.pbtxt": b"node {}",
        "b.pb.meta": b"fileFormatVersion: 2",
        "d/graph.pbtxt": b"node {}",
        "e/fingerprint.pb": GRAPH,
        "labels.pbtxt": b"item { id: 1 }",
        "g.weights.h5": b"\x89HDF\r\n\x1a\n...",
    }
    found = find_models([write(tmp_path, models | bystanders)])
    assert [(source.name, source.format) for source in found] == [
        ("a modèle", Format.TFLITE),
        ("b", Format.GRAPH_DEF),
        ("c", Format.TEXT_GRAPH_DEF),
        ("net", Format.CHECKPOINT),
        ("e", Format.SAVED_MODEL),
        ("f", Format.KERAS),
        ("g", Format.KERAS_H5),
    ]
    assert found[3].path.name == "net.ckpt-1000.meta"


@pytest.mark.parametrize("suffix", ["", ".meta", ".index", ".data-00000-of-00001"])
def test_checkpoint_goes_by_any_of_its_names(tmp_path, suffix):
    write(tmp_path, checkpoint("net [1].ckpt"))
    (source,) = find_models([tmp_path / f"net [1].ckpt{suffix}"])
    assert (source.name, source.path.name) == ("net [1]", "net [1].ckpt.meta")


def test_saved_model_pb_stands_for_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "reader", {"saved_model.pb": GRAPH}))
    (source,) = find_models([Path("saved_model.pb")])
    assert (source.name, source.format) == ("reader", Format.SAVED_MODEL)


def test_content_counts_for_more_than_the_suffix(tmp_path):
    write(tmp_path, {"a.bin": TFLITE, "b.pb": b"node {}", "c.keras": b"\x89HDF\r\n\x1a\n"})
    found = find_models(sorted(tmp_path.iterdir()))
    assert [s.format for s in found] == [Format.TFLITE, Format.TEXT_GRAPH_DEF, Format.KERAS_H5]


@pytest.mark.parametrize(
    "name",
    ["m.tflite", "m.pb", "m.keras", "m.h5", "m/saved_model.pb", *checkpoint("m.ckpt")],
)
@pytest.mark.parametrize(
    ("content", "cause"), [(LFS, "Git LFS pointer"), (HTML, "HTML page"), (b"", "is empty")]
)
def test_failed_download_is_named(tmp_path, name, content, cause):
    write(tmp_path, (checkpoint("m.ckpt") if "ckpt" in name else {}) | {name: content})
    message = refusal([tmp_path])
    assert message.startswith(str(tmp_path / name))
    assert cause in message


@pytest.mark.parametrize(
    ("files", "given", "words"),
    [
        ({"m.ckpt.meta": GRAPH, "m.ckpt.index": GRAPH}, "", "no m.ckpt.data-00000-of-00001"),
        (
            {"m.meta": GRAPH, "m.index": GRAPH, "m.data-00000-of-00002": GRAPH},
            "",
            "no m.data-00001-of-00002",
        ),
        ({"m.index": GRAPH}, "m.index", "no .meta file"),
        (
            {"s/saved_model.pb": GRAPH, "s/variables/variables.index": GRAPH},
            "",
            "lacks its weights",
        ),
        ({"m.tflite": TFLITE, "more/M.pb": GRAPH}, "", "Two models are named"),
        ({"m.tflite": b"not a model at all"}, "", "TFL3"),
        ({"m.zip": b"PK\x03\x04"}, "m.zip", "cut short"),
        ({"m.tgz": b"\x1f\x8b\x08"}, "m.tgz", "Unpack"),
        ({"m.onnx": b"\x08\x07"}, "m.onnx", "not a model that tftrim reads"),
        ({"notes.txt": b"x"}, "", "holds no model"),
        ({}, "absent.pb", "does not exist"),
    ],
)
def test_bad_path_is_explained(tmp_path, files, given, words):
    assert words in refusal([write(tmp_path, files) / given])


def test_all_bad_files_are_in_one_message(tmp_path):
    assert len(refusal([write(tmp_path, {"a.pb": b"", "b.tflite": LFS})]).splitlines()) == 2


def test_model_reached_twice_counts_once(tmp_path):
    write(tmp_path, {"m.tflite": TFLITE})
    (tmp_path / "loop").symlink_to(tmp_path)
    assert len(find_models([tmp_path, tmp_path / "m.tflite"])) == 1


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("a/x:1", None),
        ("a/x:1=", ()),
        ("a/x:1=Scalar", ()),
        ("a/x:1=7", (7,)),
        ("a/x:1 = 1X?x3 ", (1, -1, 3)),
        ("a/x:1=[None, 3]", (-1, 3)),
    ],
)
def test_shapes(text, shape):
    assert parse_cut([text]).inputs == {"a/x:1": shape}


@pytest.mark.parametrize("texts", [["=1"], ["x=1x"], ["x=0"], ["x=1.5"], ["x=-2"], ["x", "x=1"]])
def test_bad_input_is_refused(texts):
    with pytest.raises(TftrimError):
        parse_cut(texts)


def test_cut_is_dealt_among_models(tmp_path):
    write(tmp_path, {"a.pb": GRAPH, "b.pb": GRAPH, "c.tflite": TFLITE})
    a, b, c = find_models([tmp_path], parse_cut(["a::x=2", "x=1"], ["b::y"]))
    assert a.cut == GraphCut({"x": (2,)})
    assert b.cut == GraphCut({"x": (1,)}, ("y",), shared=frozenset("x"))
    assert c.cut == GraphCut()
    assert "the model 'd'" in refusal([tmp_path], parse_cut(["d::x"]))
    assert "cannot be cut" in refusal([c.path], parse_cut(["x"]))
    assert "cannot be quantized" in refusal([c.path], quantization=Quantization("float16"))


@pytest.mark.parametrize(
    ("layer", "is_code"),
    [
        ({"class_name": "Dense", "module": "keras.layers"}, False),
        ({"class_name": "Lambda", "module": "keras.layers"}, True),
        ({"class_name": "Thing", "module": "their_package"}, True),
        ({"class_name": "TFOpLambda", "config": {"name": "n", "function": "math.add"}}, False),
        ({"class_name": "TFOpLambda", "config": {"name": "n", "function": "io.read_file"}}, True),
    ],
)
def test_code_is_found_in_nested_keras_layers(tmp_path, layer, is_code):
    wrapper = {"class_name": "TimeDistributed", "config": {"layer": {"config": {}} | layer}}
    with zipfile.ZipFile(tmp_path / "m.keras", "w") as archive:
        archive.writestr("metadata.json", json.dumps({"keras_version": "2.15.0"}))
        archive.writestr("config.json", json.dumps({"config": {"layers": [wrapper]}}))
    assert bool(read_keras_file(tmp_path / "m.keras", Format.KERAS).code) == is_code


def test_a_folder_search_says_what_it_passed_over(tmp_path, capsys):
    files = {f"photos/{number:04}.jpg": b"\xff\xd8" for number in range(2000)}
    files |= checkpoint("run/m.ckpt-1") | checkpoint("run/m.ckpt-2")
    files |= {"net.tflite": TFLITE, "net.tflite.bak": TFLITE, "net.onnx": b"\x08", ".git/x": b"x"}
    files |= {"net.zip": zipped({"net.tflite": TFLITE}), "data.zip": b"PK\x03\x04"}
    files |= {"labels.pbtxt": b"item { id: 1 }"}
    assert [source.name for source in find_models([write(tmp_path, files)])] == ["net", "m"]
    heading, *lines = capsys.readouterr().err.splitlines()
    assert heading == f"Passed over in {tmp_path}:"
    assert [line.split(";")[0].split(",")[0].strip() for line in lines] == [
        ".git: hidden",
        "data.zip: it is damaged",
        "labels.pbtxt: text that is not a graph",
        "net.onnx: another framework's model",
        "net.tflite.bak: a TensorFlow Lite model under another suffix",
        "net.zip/net.tflite: another model has its name",
        "photos/0000.jpg",
        "run/m.ckpt-1.meta: an earlier step of a checkpoint",
    ]
    assert lines[6].endswith("and 1,999 more: not a model")


def test_a_search_that_takes_everything_says_nothing(tmp_path, capsys):
    find_models([write(tmp_path, {"a.tflite": TFLITE, **checkpoint("m.ckpt")})])
    assert capsys.readouterr().err == ""


def test_a_checkpoint_named_tfl_is_no_tflite_model(tmp_path):
    write(tmp_path, checkpoint("m.tfl") | {"m.tfl": GRAPH})
    for given in (tmp_path, tmp_path / "m.tfl"):
        assert [source.format for source in find_models([given])] == [Format.CHECKPOINT]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_text_graph_is_found_after_a_long_comment(tmp_path, encoding, line_end):
    comment = f"# Not a node {{ yet{line_end}{line_end}" * 5000
    files = {"m.pbtxt": comment + "node {}", "labels.pbtxt": comment + "item {}"}
    write(tmp_path, {name: text.encode(encoding) for name, text in files.items()})
    [source] = find_models([tmp_path])
    assert (source.name, source.format) == ("m", Format.TEXT_GRAPH_DEF)
