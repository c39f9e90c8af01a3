from testing.count_results import count

REPORT = """<testsuites><testsuite>
<testcase name="a"/><testcase name="b"><system-out/></testcase>
<testcase name="c"><skipped/></testcase>{}
</testsuite></testsuites>"""


def configured(label):
    return {"id": {"targetConfigured": {"label": label}}, "configured": {"testSize": "SMALL"}}


def result(label, status, report):
    outputs = [{"name": "test.xml", "uri": report.as_uri()}]
    return {
        "id": {"testResult": {"label": label}},
        "testResult": {"status": status, "testActionOutput": outputs},
    }


def test_counts_cases_and_every_kind_of_failure(tmp_path):
    good, bad = tmp_path / "a good.xml", tmp_path / "bad.xml"
    good.write_text(REPORT.format(""))
    bad.write_text(REPORT.format("<testcase><failure/></testcase><testcase><error/></testcase>"))
    events = [
        *map(configured, ["//:good", "//:bad", "//:crashed", "//:never_built"]),
        result("//:good", "PASSED", good),
        result("//:bad", "FAILED", bad),
        result("//:crashed", "FAILED", good),
    ]
    assert count(events) == {"passed": 6, "skipped": 3, "failed": 4}


def test_a_run_that_stopped_early_has_failed():
    assert count([])["failed"] == 1
    assert count([{"finished": {"exitCode": {"name": "SUCCESS"}}}])["failed"] == 0
