import pytest

from tftrim.appconfig import read_app_config
from tftrim.errors import TftrimError

CLEAN = """\
# What each app adds.
version = 1

[tfsmart]
extra_ops = TANH, ADD:int8
[insert]
no001 = src/reader.cc
no002 = src/café plate.c
[/insert]
[/tfsmart]

[bare]
[/bare]
"""
AS_PEOPLE_SAVE_IT = {
    "clean": CLEAN.encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "spaces": CLEAN.replace("\n", " \t\n  ").replace(" = ", "\xa0=\t").encode(),
    "comments": CLEAN.replace("]\n", "]# a = b\n").replace(".cc\n", ".cc ; note\n// x\n").encode(),
    "quotes": CLEAN.replace("src/reader.cc", '"src/reader.cc" # note').encode(),
    "curly quotes": CLEAN.replace("src/reader.cc", "\u201csrc/reader.cc\u201d").encode(),
    "backslashes": CLEAN.replace("src/", "src\\").encode(),
    "capitals": CLEAN.replace("insert", " INSERT ").replace("version", "Version").encode(),
    "no version": CLEAN.replace("version = 1", "").encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "app.cfg"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_app_config(path)

    return read


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_every_form_gives_the_same_sources(read, tmp_path, form):
    sources = (tmp_path / "src" / "reader.cc", tmp_path / "src" / "café plate.c")
    (tmp_path / "src").mkdir()
    for source in sources:
        source.touch()
    config = read(AS_PEOPLE_SAVE_IT[form])
    assert config.sources_of("tfsmart") == sources
    assert config.extra_ops_of("tfsmart") == ("TANH", "ADD:int8")
    assert config.sources_of("bare") == config.extra_ops_of("bare") == ()


@pytest.mark.parametrize(
    "lines",
    [
        "extra_ops = TANH, all # both",
        'Extra-Ops = "TANH", "all"',
        "extra_ops = TANH all,",
        "extra_op = TANH\nextra_op = all",
    ],
)
def test_extra_ops_may_be_listed_in_several_ways(read, lines):
    assert read(f"[a]\n{lines}\n[/a]").extra_ops_of() == ("TANH", "all")


def test_a_comment_sign_may_be_part_of_a_path(read):
    config = read('[a]\n[insert]\n1 = c#/x.c\n2 = "take #2.c"\n[/insert]\n[/a]')
    assert [insert.path.name for insert in config.inserts_of()] == ["x.c", "take #2.c"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "cfg: names no app"),
        ("version = 2", "cfg:1: version 2 is not"),
        ("[a]\n[insert]\n[/insert]", r"cfg:1: \[a\] is never closed"),
        ("[a]\n[insert]\n[/a]", r"cfg:3: expected \[/insert\], to close line 2"),
        ("[/a]", r"cfg:1: \[/a\] closes nothing"),
        ("[insert]", r"cfg:1: \[insert\] is outside any app"),
        ("[a]\n[insrt]", r"cfg:2: \[insrt\] cannot be inside \[a\]"),
        ("[a]\n[/a]\n[a]", r"cfg:3: \[a\] appears twice"),
        ("[a]\nno001 = x.cc", "cfg:2: 'no001' is outside an"),
        ("extra_ops = all", "cfg:1: extra_ops is outside any app"),
        ("[a]\nextra_ops =", "cfg:2: extra_ops names no op"),
        ("[a]\n[insert]\nx.cc", "cfg:3: cannot read 'x.cc'"),
        ("[a]\n[insert]\nno001 = # none", "cfg:3: a key and a path"),
        ("[a]\n[insert]\nno001 = x.cc\nno001 = y.cc", "cfg:4: 'no001' is also on line 3"),
        (b"\x89PNG\0\0\0\rIHDR\x81\xff\xfe\x81\x01", "cfg: is not a text file"),
    ],
)
def test_mistakes_are_reported_with_their_line(read, text, message):
    with pytest.raises(TftrimError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("app", "message"),
    [
        (None, r"several apps \(tfsmart, bare\)"),
        ("tfsmrt", "Did you mean 'tfsmart'"),
        ("tfsmart", r"cfg:7: there is no file .*reader\.cc"),
    ],
)
def test_choosing_an_app(read, app, message):
    with pytest.raises(TftrimError, match=message):
        read(CLEAN).sources_of(app)


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(TftrimError, match="it is a folder"):
        read_app_config(tmp_path)
