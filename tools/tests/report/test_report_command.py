import json
import shutil
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from tftrim.check.results import DIVERGING_NODE, Result, write_results
from tftrim.cli import main
from tftrim.targets import TARGETS

# In the first release's formats. Never write them again: every later one must read them.
VERSION_1 = Path(__file__).with_name("version_1")
HOSTILE = (
    "<img src=x onerror=alert(1)>\"'></style><script>document.title=1</script>"
    " a|b\\|c ``` [link](x.html) **bold** {{ 7*7 }} &amp;"
)


def result(case, status="passed", target="android-arm64", suite="add", **fields):
    how = fields.pop("how", "not run" if status == "not run" else "emulated")
    return Result(suite, case, target, fields.pop("cpu", "max"), how, status, **fields)


@pytest.fixture
def report(tmp_path):
    """Runs the command on lists of results and other arguments."""

    def run(*inputs, out="out", status=0):
        arguments = []
        for number, item in enumerate(inputs):
            if isinstance(item, list):
                results, item = item, tmp_path / f"{out}-{number}.json"
                write_results(results, item)
            arguments.append(str(item))
        outcome = CliRunner().invoke(main, ["report", *arguments, "--out", str(tmp_path / out)])
        assert outcome.exit_code == status, (outcome.output, outcome.exception)
        if status == 2:
            return outcome.output
        return json.loads((tmp_path / out / "report.json").read_bytes())

    return run


def edited_sample(folder, name, edit):
    content = json.loads((VERSION_1 / name).read_bytes())
    edit(content)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(content))
    return folder / name


def test_version_1_files_still_open_and_agree_with_their_report(report):
    fresh = report(VERSION_1, "--earlier", VERSION_1 / "report.json", status=1)
    assert fresh["changes"] == []
    stored = report(VERSION_1 / "report.json", out="again", status=1)
    for part in ("cases", "sizes", "latencies", "steps"):
        assert fresh[part] and fresh[part] == stored[part]


def test_a_failure_survives_merging_in_either_order(report):
    passed, failed = [result("a")], [result("a", "failed", error=float("inf"))]
    for inputs in ((passed, failed), (failed, passed)):
        [case] = report(*inputs, status=1)["cases"]
        assert (case["status"], case["error"]) == ("failed", "Infinity")


def test_not_run_gives_way_only_to_a_run_on_the_same_target(report):
    absent = [result("a", "not run", target) for target in ("windows-arm64", "ios-arm64")]
    ran = [result("a", target="windows-arm64", how=how) for how in ("native", "emulated")]
    cases = report(absent, absent, ran)["cases"]
    assert [(case["target"], case["how"]) for case in cases] == [
        ("ios-arm64", "not run"),
        ("windows-arm64", "emulated"),
        ("windows-arm64", "native"),
    ]


def test_nothing_run_is_not_called_a_pass(report, tmp_path):
    report([result("a", "not run")])
    assert "**Not checked.**" in (tmp_path / "out/report.md").read_text("utf-8")


def test_folders_are_searched_with_bazels_archives_but_not_for_old_reports(report, tmp_path):
    logs = tmp_path / "logs"
    write_results([result("zipped")], tmp_path / "results.json")
    write_results([result("loose")], logs / "a" / "results.json")
    with zipfile.ZipFile(logs / "outputs.zip", "w") as archive:
        archive.write(tmp_path / "results.json", "results.json")
    shutil.copy(VERSION_1 / "report.json", logs)
    (logs / "selection.json").write_text('{"format": "tftrim-selection"}')
    (logs / "binary.json").write_bytes(bytes(range(256)))
    # As Windows PowerShell's `>` writes it.
    (logs / "bench.json").write_text((VERSION_1 / "bench.json").read_text(), "utf-16")
    merged = report(logs)
    assert [case["case"] for case in merged["cases"]] == ["loose", "zipped"]
    assert merged["latencies"]


def test_different_builds_from_folders_of_one_name_are_both_kept(report, tmp_path):
    name = "app/size-report/android-arm64.json"
    other = edited_sample(tmp_path / "other", name, lambda sizes: sizes.update(size=5))
    sizes = report(VERSION_1 / name, VERSION_1 / name, other)["sizes"]
    assert [(item["app"], item["size"] == 5) for item in sizes] == [
        ("app", False),
        ("app (2)", True),
    ]


def test_changes_in_outcomes(report, tmp_path):
    before = [result(name) for name in ("breaks", "same", "vanishes", "skipped")]
    report([*before, result("mended", "failed"), result("stays", "failed")], out="old", status=1)
    now = [result(name, cpu="cortex-a53") for name in ("same", "mended", "new")]
    now += [result("breaks", "failed"), result("stays", "failed"), result("skipped", "not run")]
    changes = report(now, "--earlier", tmp_path / "old", out="old", status=1)["changes"]
    assert [(change["kind"], change["subject"]) for change in changes] == [
        ("newly failing", "add/breaks"),
        ("no longer run", "add/skipped"),
        ("no longer run", "add/vanishes"),
        ("fixed", "add/mended"),
        ("newly run", "add/new"),
    ]


def test_changes_in_size_name_the_op_and_those_in_latency_leave_out_noise(report, tmp_path):
    def grow(sizes):
        sizes["size"] += 1200
        sizes["parts"][0]["size"] += 1200

    def slow_down(benchmark):
        for item, factor in zip(benchmark["comparisons"], (1.5, 1.05), strict=True):
            item["tftrim"]["latency_seconds"] *= factor

    edited_sample(tmp_path / "now", "app/size-report/android-arm64.json", grow)
    edited_sample(tmp_path / "now", "bench.json", slow_down)
    changes = report(tmp_path / "now", "--earlier", VERSION_1)["changes"]
    size, latency = (change for change in changes if change["kind"] != "no longer run")
    assert size["detail"].endswith("bytes (+1,200); DEPTHWISE_CONV_2D +1,200")
    assert "(+50%)" in latency["detail"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-40], "is damaged"),
        (lambda text: text.replace('"passed"', '"fine"'), "is damaged (results.0.status"),
        (lambda text: text.replace('"version":1', '"version":2'), "Upgrade tftrim"),
        (lambda text: f"[{text}]", "is damaged"),
        (lambda text: "", "is empty or cut short"),
        (lambda text: text[:15], "is empty or cut short"),
        (lambda text: text.partition('"results":')[0] + '"results":[]}', "lists no case"),
    ],
)
def test_a_bad_file_is_named_and_the_last_report_stays(report, tmp_path, change, message):
    report([result("a")])
    page = (tmp_path / "out/report.html").read_bytes()
    bad = tmp_path / "jobs" / "bad.json"
    bad.parent.mkdir()
    bad.write_text(change((tmp_path / "out-0.json").read_text()))
    output = report(bad, status=2)
    assert "bad.json: " in output and message in output
    (bad.parent / "good.json").write_text((tmp_path / "out-0.json").read_text())
    assert message in report(bad.parent, status=2)
    assert (tmp_path / "out/report.html").read_bytes() == page


def test_other_bad_input(report, tmp_path):
    assert "is not a report" in report(VERSION_1, "--earlier", VERSION_1 / "bench.json", status=2)
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4")
    assert "cannot be unzipped" in report(tmp_path / "cut.zip", status=2)
    (tmp_path / "out").mkdir()
    (tmp_path / "out/report.md").write_text("My notes")
    assert "report.md: is not tftrim's" in report(VERSION_1, status=2)
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["My notes"]


@pytest.fixture
def hostile(report, tmp_path):
    """A report with the same odd text in every field that is free text."""
    fixed = {"format", "status", "how", "kind", "tolerance_used"}

    def odd(value, key=None):
        if isinstance(value, dict):
            return {name: odd(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [odd(item, key) for item in value]
        is_free = isinstance(value, str) and key not in fixed
        return f"{HOSTILE}\n\n# \x1b\u202e{value}" if is_free else value

    source = edited_sample(tmp_path, "report.json", lambda content: content.update(odd(content)))
    report(source, "--earlier", VERSION_1, "--title", HOSTILE, status=1)
    return tmp_path / "out"


def test_names_stay_text_in_markdown(hostile):
    text = (hostile / "report.md").read_text("utf-8")
    blocks = MarkdownIt().enable("table").parse(text)
    spans = [span for block in blocks for span in block.children or ()]
    kinds = {token.type.removesuffix("_open").removesuffix("_close") for token in blocks + spans}
    ours = "heading paragraph bullet_list list_item table thead tbody tr th td inline text strong"
    assert kinds <= {*ours.split(), "code_inline"}
    assert not [span for span in spans if span.type == "text" and "bold" in span.content]
    named = [span.content for span in spans if "bold" in span.content]
    assert len(named) > 15 and all(HOSTILE in content for content in named)
    assert "\x1b" not in text and "\u202e" not in text


def test_names_stay_text_in_the_page(hostile, browser):
    browser.open(hostile / "report.html")
    assert browser.value("document.title") == HOSTILE
    assert browser.value("document.querySelectorAll('img, script, [onerror]').length") == 0
    for section in ("failures", "changes", "models", "ops", "sizes", "errors", "latency", "jobs"):
        assert HOSTILE in browser.texts(f"#{section}")[0]
    assert HOSTILE in browser.value("document.querySelector('#models td[title]').title")


def test_thousands_of_cases_stay_readable_wide_and_narrow(report, tmp_path, browser):
    def case(op, number, target):
        is_wrong = op == 0 or (op, number, target) == (149, 7, "ios-arm64")
        message = f"Step 0: wrong\n{DIVERGING_NODE}node 0, OP{op}" if is_wrong else ""
        status = "failed" if is_wrong else "passed"
        return result(f"{number}", status, target, f"op{op}", message=message, tolerance_used=0.1)

    counts = {op: 150 if op == 0 else 10 for op in range(150)}
    cases = [case(op, n, t) for op, count in counts.items() for n in range(count) for t in TARGETS]
    report(cases, VERSION_1, status=1)
    page = tmp_path / "out/report.html"
    assert page.stat().st_size < 400_000 and page.with_suffix(".md").stat().st_size < 8_000
    for width in (1280, 360):
        browser.open(page, width)
        assert browser.value("document.documentElement.scrollHeight") < 6000
        # The one failure of op149 is not lost among those of op0.
        assert any("op149/7 on ios-arm64" in text for text in browser.texts(".failure summary"))
        assert any(text.startswith("op149") for text in browser.texts("#ops tr"))
        browser.value("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert browser.value("document.documentElement.scrollWidth") <= width
    links = "[...document.querySelectorAll('[href], [src]')].map(e => e.getAttribute('href'))"
    assert browser.value(f"{links}.every(link => document.querySelector(link))")
