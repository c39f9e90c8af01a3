import dataclasses
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tftrim.compile import ObjectCache, cache_dir, compile_units, program_units
from tftrim.targets import TARGETS


class Project:
    def __init__(self, folder, cache_folder):
        self.folder, self.cache_folder = folder, cache_folder

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def compile(self, target="android-arm64", flags=(), out="objects", **changes):
        source, include_dir = self.folder / "src" / "main.c", self.folder / "my $ include #1"
        [unit] = program_units(TARGETS[target], [source], [include_dir], flags)
        units = [dataclasses.replace(unit, **changes)]
        [built] = compile_units(units, self.folder / out, cache=ObjectCache(self.cache_folder))
        return built


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "project", tmp_path / "cache")
    project.write("src/main.c", '#include "outer.h"\nconst char text[] = TEXT;\n')
    project.write("my $ include #1/outer.h", '#include "../shared/inner.h"\n')
    project.write("shared/inner.h", '#define TEXT "first"\n')
    assert not project.compile().from_cache
    return project


def test_an_unchanged_source_is_reused_even_in_another_checkout(project, tmp_path):
    project.write("src/unrelated.h", "")
    assert project.compile().from_cache
    shutil.move(project.folder, tmp_path / "moved")
    built = Project(tmp_path / "moved", project.cache_folder).compile(out="fresh")
    assert built.from_cache and b"first" in built.path.read_bytes()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("src/main.c", 'const char text[] = "second";\n'),
        ("shared/inner.h", '#define TEXT "second"\n'),
        ("my $ include #1/outer.h", '#define TEXT "second"\n'),
        ("src/outer.h", '#define TEXT "second"\n'),
    ],
    ids=["source", "nested header", "header", "new header that hides one"],
)
def test_an_edit_is_noticed(project, name, text):
    project.write(name, text)
    assert b"second" in project.compile().path.read_bytes()


def test_flags_and_target_are_part_of_the_key(project):
    assert not project.compile(flags=["-O0"]).from_cache
    assert not project.compile("ios-arm64").from_cache


def test_only_a_sources_own_part_of_the_selection_counts(project):
    project.write("src/main.c", '#include "ops_to_register.h"\n')
    project.write("src/ops_to_register.h", "// one app\n")
    project.compile(selection="ADD f32")
    project.write("src/ops_to_register.h", "// another\n")
    assert project.compile(selection="ADD f32").from_cache
    assert not project.compile(selection="ADD i8").from_cache


def test_damaged_entries_are_compiled_again(project):
    for entry in project.cache_folder.rglob("*"):
        if entry.is_file() and b"first" in entry.read_bytes():
            entry.write_bytes(entry.read_bytes().replace(b"first", b"wrong"))
    assert b"first" in project.compile().path.read_bytes()
    assert project.compile().from_cache


def test_a_cache_that_cannot_be_written_costs_only_time(project, tmp_path):
    project.cache_folder = tmp_path / "a file"
    project.cache_folder.touch()
    assert b"first" in project.compile().path.read_bytes()


def test_builds_can_share_a_cache_at_the_same_time(project):
    project.write("shared/inner.h", '#define TEXT "second"\n')
    with ThreadPoolExecutor(4) as pool:
        built = list(pool.map(lambda out: project.compile(out=out), "abcd"))
    assert all(b"second" in item.path.read_bytes() for item in built)
    assert project.compile().from_cache


def test_the_environment_moves_the_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("TFTRIM_CACHE_DIR", str(tmp_path))
    assert cache_dir() == tmp_path


def test_a_warning_is_shown_at_every_build(project, capsys):
    project.write("src/main.c", "#warning look here\n")
    for _ in range(2):
        project.compile()
        assert "look here" in capsys.readouterr().err
