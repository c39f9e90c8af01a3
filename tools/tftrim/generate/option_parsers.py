"""Works out the C++ that fills each options struct from its table in the schema."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tftrim.layout import runtime_dir
from tftrim.tflite.fields import Field, table_fields
from tftrim.tflite.options import OP_OPTIONS, OpOptions
from tftrim.tflite.schema import enum_values

# Where a struct's member is not named as the schema's field is.
_MEMBER_NAMES = {
    "composite_attributes": "attributes",
    "decomposition_subgraph_index": "subgraph_index",
    "dilation_d_factor": "dilation_depth_factor",
    "dilation_h_factor": "dilation_height_factor",
    "dilation_w_factor": "dilation_width_factor",
    "fused_activation_function": "activation",
    "idx_out_type": "index_out_type",
    "new_shape": "shape",
    "stride_d": "stride_depth",
    "stride_h": "stride_height",
    "stride_w": "stride_width",
}
# A struct keeps the layout that apps were compiled with, so it cannot gain the newer fields.
# core/builder.cc reads these.
_NOT_IN_STRUCTS = ("composite_attributes_format", "quant_spec")
# Where a list's length is not named `num_<list>`.
_LIST_LENGTHS = {
    "attributes": "attributes_size",
    "branch_subgraph_indices": "num_branches",
    "shape": "num_dimensions",
}
# Lists whose structs keep no length, with the value of the entries that a model leaves out.
_FILLED_LISTS = {
    **dict.fromkeys(("base_dilations", "window_dilations", "window_strides"), 1),
    **dict.fromkeys(("edge_padding_high", "edge_padding_low", "interior_padding"), 0),
    **dict.fromkeys(("padding", "window_dimensions"), 0),
}
# These C enums begin with an "unknown" that the schema's lack.
_SHIFTED_ENUMS = ("TfLitePadding", "TfLiteMirrorPaddingMode", "TfLiteRngAlgorithm")


@dataclass(frozen=True)
class OptionParser:
    ops: tuple[str, ...]
    struct: str
    union: str
    """The operator's field that holds the table."""
    union_code: int
    statements: tuple[str, ...]


def option_parsers(ops: Iterable[str]) -> list[OptionParser]:
    by_options: dict[OpOptions, list[str]] = {}
    for op in sorted(set(ops) & set(OP_OPTIONS)):
        by_options.setdefault(OP_OPTIONS[op], []).append(op)
    header = (runtime_dir() / "include/tensorflow/lite/c/builtin_op_data.h").read_text("utf-8")
    return [_parser(options, users, header) for options, users in by_options.items()]


def _parser(options: OpOptions, ops: list[str], header: str) -> OptionParser:
    body = header[: header.index(f"}} {options.struct};")].rpartition("typedef struct {")[2]
    members = re.findall(r"^  (?:const |enum )?(\w+)\*? (\w+)(?:\[\w+\])?;", body, re.MULTILINE)
    member_types = {name: kind for kind, name in members}
    statements = []
    for field in table_fields(options.table).values():
        if field.name in _NOT_IN_STRUCTS:
            continue
        member = _MEMBER_NAMES.get(field.name, field.name)
        statements.append(_statement(field, member, member_types[member], header))
    second = options.table in enum_values("BuiltinOptions2")
    return OptionParser(
        ops=tuple(ops),
        struct=options.struct,
        union="builtin_options2" if second else "builtin_options",
        union_code=enum_values("BuiltinOptions2" if second else "BuiltinOptions")[options.table],
        statements=tuple(statements),
    )


def _statement(field: Field, member: str, member_type: str, header: str) -> str:
    target = f"params.{member}"
    if field.kind == "string":
        return f"{target} = table.String({field.slot});"
    if field.kind == "scalars":
        values = f"table.Scalars<{field.type}>({field.slot})"
        if member in _FILLED_LISTS:
            return f"valid &= FillList({target}, {_FILLED_LISTS[member]}, {values});"
        length = _LIST_LENGTHS.get(member, f"num_{member}")
        return f"valid &= AssignList({target}, params.{length}, {values});"
    value = f"table.Scalar<{field.type}>({field.slot}, {field.default})"
    if member_type == "TfLiteType":
        return f"{target} = TypeFromSchema({value});"
    if member_type.startswith("TfLite"):
        shift = " + 1" if member_type in _SHIFTED_ENUMS else ""
        return f"valid &= AssignEnum({target}, {value}{shift}, {_last_value(member_type, header)});"
    return f"{target} = {value};"


def _last_value(enum: str, header: str) -> str:
    found = re.search(rf"(\w+) = \d+,\s*}} {enum};|enum {enum} {{[^}}]*?(\w+) = \d+,\s*}}", header)
    assert found, f"{enum} is not in builtin_op_data.h"
    return found[1] or found[2]
