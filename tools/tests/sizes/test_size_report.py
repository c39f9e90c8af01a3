import json
import re

import numpy as np
import pytest
from click.testing import CliRunner

from tftrim.cli import main
from tftrim.errors import TftrimError
from tftrim.sizes import parse_budgets
from tftrim.sizes.measure import read_link_map
from tftrim.targets import TARGETS
from tftrim.tflite.model import write_model
from tftrim.tflite.schema import enum_values, schema

ONE_OF_EACH_FORMAT = ("android-arm64", "windows-x86_64", "ios-arm64")
TABLE_BYTES = 5000
APP_SOURCE = f"""
static const volatile char table[{TABLE_BYTES}] = {{1}};
static volatile char zeros[100000];
#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
int LookUp(int at) {{ return table[at] + zeros[at]++; }}
"""


def model_of(*ops):
    """Each op takes the model's input and one constant."""
    fb, codes = schema(), [enum_values("BuiltinOperator")[op] for op in ops]
    outputs = [2 + at for at in range(len(ops))]
    graph = fb.SubGraphT(
        tensors=[fb.TensorT(shape=[1, 1], buffer=at == 1) for at in range(2 + len(ops))],
        inputs=[0],
        outputs=outputs,
        operators=[
            fb.OperatorT(opcodeIndex=at, inputs=[0, 1], outputs=[output])
            for at, output in enumerate(outputs)
        ],
    )
    return write_model(
        fb.ModelT(
            version=3,
            operatorCodes=[fb.OperatorCodeT(builtinCode=c, deprecatedBuiltinCode=c) for c in codes],
            subgraphs=[graph],
            buffers=[fb.BufferT(), fb.BufferT(data=np.float32([3]).view(np.uint8))],
        )
    )


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("an app")
    (folder / "first.tflite").write_bytes(model_of("ADD"))
    (folder / "second.tflite").write_bytes(model_of("ADD", "MUL"))
    source = folder / "table (1).c"
    source.write_text(APP_SOURCE)

    def run(out, targets, *flags):
        given = [folder, "--app-source", source, "--target", ",".join(targets), "--out", out]
        return CliRunner().invoke(main, ["build", *map(str, given), *flags])

    return run


@pytest.fixture(scope="module")
def reported(build, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    result = build(out, ONE_OF_EACH_FORMAT, "--size-report")
    assert result.exit_code == 0, result.output
    return out, result.output


def read_report(out, target):
    return json.loads((out / "size-report" / f"{target}.json").read_text())


@pytest.mark.parametrize("target", ONE_OF_EACH_FORMAT)
def test_parts_add_up_and_name_their_models(reported, target):
    out, printed = reported
    report = read_report(out, target)
    assert (report["format"], report["version"]) == ("tftrim-size-report", 1)
    assert sum(part["size"] for part in report["parts"]) == report["size"]
    assert all(part["size"] > 0 for part in report["parts"])
    parts = {(part["kind"], *part["ops"]): part for part in report["parts"]}
    assert parts["op", "ADD"]["models"] == ["first", "second"]
    assert parts["op", "MUL"]["models"] == ["second"]
    assert "kernels/mul.cc" in parts["op", "MUL"]["sources"]
    assert all(
        name.startswith("kernels/support/") for name in parts["shared", "ADD", "MUL"]["sources"]
    )
    assert not any("kernels/" in name for name in parts["core",]["sources"])
    assert TABLE_BYTES < parts["app",]["size"] < TABLE_BYTES + 200
    assert re.search(rf"{parts['op', 'MUL']['size']:,} +[\d.]+% +MUL +second\n", printed)

    file_size = (out / target / report["library"]).stat().st_size
    if TARGETS[target].shared_library:
        assert report["linked"] and report["size"] == file_size
    else:
        assert not report["linked"] and report["size"] < file_size
        assert "before the app's link" in printed


def test_a_budget_is_exceeded_by_one_byte_and_leaves_no_output(build, reported, tmp_path):
    target, out = "android-arm64", tmp_path / "out"
    size = read_report(reported[0], target)["size"]
    result = build(out, [target], "--size-budget", str(size - 1))
    assert result.exit_code == 2
    assert f"{size:,} bytes, which is 1 over the budget of {size - 1:,}" in result.output
    assert re.search(r"% +MUL +second\n", result.output)
    assert not out.exists()

    result = build(out, [target], f"--size-budget={target}={size}", "--size-budget=1")
    assert result.exit_code == 0, result.output


def test_the_most_specific_budget_holds():
    budgets = parse_budgets(["android-arm64=1", "android, ios = 2,000", "3_000"])
    chosen = [budgets[name] for name in ("android-arm64", "android-armv7", "linux-arm64")]
    assert chosen == [1, 2000, 3000]
    assert parse_budgets(["ios-arm64=5"]) == {"ios-arm64": 5}


@pytest.mark.parametrize(
    "text",
    ["", "0", "-1", "80k", "80.000", "80,00", "ios", "ios=", "=5", "ios=1,android=2", "io=1"],
)
def test_a_bad_budget_is_refused(text):
    with pytest.raises(TftrimError, match=r"size budget|target"):
        parse_budgets([text])


def test_a_map_counts_the_support_library_and_windows_paths():
    lines = [
        "     200      200       48     8 .text",
        "     200      200       10     4         C:\\a b\\support.a(cxx.cc.o):(.text.new)",
        "     200      200       10     1                 operator new(unsigned long)",
        "     210      210       38     4         <internal>:(.text.thunk)",
    ]
    assert read_link_map("\n".join(lines)) == {"cxx.cc.o": 16}
