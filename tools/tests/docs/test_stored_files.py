"""What users stored opens whole: the second promise of docs/compatibility.md."""

import json
import re
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from testing.workspace import REPOSITORY
from tftrim.appconfig import read_app_config
from tftrim.bench.arm.report import as_json
from tftrim.bench.arm.run import Estimates
from tftrim.check.suite.reader import read_suite
from tftrim.report.reading import read_earlier, read_report
from tftrim.select import Selection

STORED = Path(__file__).parent / "stored"


def values(stored, path=""):
    """Each with its place in the file."""
    if not isinstance(stored, (dict, list)):
        return {(path, stored)}
    items = stored.items() if isinstance(stored, dict) else enumerate(stored)
    return {value for key, item in items for value in values(item, f"{path}/{key}")}


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("selection-1.json", lambda path: Selection.from_json(path.read_text(), path.name)),
        ("report-1.json", read_earlier),
    ],
)
def test_a_json_file_keeps_every_value(name, read):
    stored = json.loads((STORED / name).read_text())
    del stored["version"]
    assert values(stored) - values(read(STORED / name).model_dump(mode="json")) == set()


def test_results_keep_every_value():
    stored = json.loads((STORED / "results-1.json").read_text())["results"]
    cases = read_report([STORED / "results-1.json"]).model_dump(mode="json")["cases"]
    assert values(stored) - values(cases) == set()


def test_estimates_are_still_written_with_every_key():
    stored = json.loads((STORED / "estimates-1.json").read_text())
    written = json.loads(as_json(TypeAdapter(Estimates).validate_python(stored)))
    assert values(stored) - values(written) == set()


def test_an_app_config_names_the_same_sources():
    inserts = read_app_config(STORED / "app-1.cfg").inserts_of("reader")
    paths = [insert.path.relative_to(STORED).as_posix() for insert in inserts]
    assert paths == ["reader.cc", "third party/window.c"]


def test_a_suite_has_the_same_cases():
    suite = read_suite(STORED / "suite-1.yaml")
    assert suite.targets == ("host", "android-arm64")
    names = [case.spec.name + case.suffix for case in suite.op_cases]
    assert names == ["broadcast/float32", "broadcast/int8"]
    assert {tuple(case.spec.threads) for case in suite.op_cases} == {(1, 2)}
    cold, net = (entry.spec for entry in suite.models)
    assert (cold.app, net.path, list(net.graph_outputs)) == ("fahrenheit", "net.pb", ["logits"])


def test_the_page_lists_every_format():
    named = re.compile(r'"format": "(tftrim-[\w-]+)"|format: Literal\["(tftrim-[\w-]+)"')
    sources = (path.read_text("utf-8") for path in (REPOSITORY / "tools/tftrim").rglob("*.py"))
    formats = {"".join(found) for source in sources for found in named.findall(source)}
    page = (REPOSITORY / "docs/compatibility.md").read_text("utf-8")
    assert formats == set(re.findall(r"\| `(tftrim-[\w-]+)` \|", page))
