"""The runtime serves what LiteRT runs, as LiteRT itself tells."""

from testing.litert.exceptions import EXCEPTIONS
from testing.litert.gaps import find_gaps
from tftrim.generate.op_table import op_table_path
from tftrim.select import Index, scan_index


def test_no_form_of_a_transformers_ops_is_refused():
    """All ops take minutes, so slow_litert asks about the others."""
    ops = "ADD BATCH_MATMUL DEQUANTIZE GELU MEAN MUL QUANTIZE SOFTMAX TILE TRANSPOSE UNPACK"
    assert find_gaps(scan_index(), ops.split()) == []


def test_a_missing_op_version_and_type_are_found():
    def kept(kernel):
        return kernel.op != "NEG" and (kernel.op, kernel.type) != ("TILE", "i16")

    kernels = [
        kernel.model_copy(update={"max_version": 1}) if kernel.op == "SIN" else kernel
        for kernel in filter(kept, scan_index().kernels)
    ]
    gaps = find_gaps(Index(kernels), ["NEG", "SIN", "TILE"])
    assert {"NEG", "SIN version 2", "TILE i16, i32 -> i16"} <= set(gaps)


def test_docs_name_each_exception():
    section = op_table_path().read_text("utf-8").split("## Beside LiteRT")[1].split("## ")[0]
    rows = [line.split(" | ") for line in section.splitlines() if line.startswith("| ")][1:]
    named = {form.removeprefix("| "): set(ops.split(", ")) for form, ops, _ in rows}
    assert named == {form: set(ops) for form, ops in EXCEPTIONS.items()}
