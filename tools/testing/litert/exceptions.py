"""The forms that LiteRT runs and the runtime refuses on purpose. docs/ops.md gives the reasons."""

import re

# By the form's name in the docs and the op: a pattern for the types, as `gaps.py` spells them.
_OTHER_RESULT = r"(\w+)(, \w+)* -> (?!\1$)\w+"
EXCEPTIONS = {
    "A result of another type than the op computes": {
        **dict.fromkeys(("MEAN", "REDUCE_MAX", "REDUCE_MIN", "REDUCE_PROD"), _OTHER_RESULT),
        **dict.fromkeys(("SQUEEZE", "STABLEHLO_GATHER", "STABLEHLO_SCATTER"), _OTHER_RESULT),
        **dict.fromkeys(("STABLEHLO_ADD", "STABLEHLO_AND", "STABLEHLO_MULTIPLY"), _OTHER_RESULT),
        **dict.fromkeys(("STABLEHLO_MAXIMUM", "STABLEHLO_MINIMUM"), _OTHER_RESULT),
        "BITCAST": r"\w+ -> [iu][24]",
        "FULLY_CONNECTED": r"i16, i8, - -> [iu]8",
        "MUL": r"(bool|u\d+), \1 -> f32",
        "ONE_HOT": r"\w+, \w+, (\w+), \1 -> (?!\1$)\w+",
    },
    "An operand of another type than the op reads": {
        **dict.fromkeys(("BATCH_TO_SPACE_ND", "SPACE_TO_BATCH_ND"), r"\w+, u32, u32 -> \w+"),
        "CUSTOM:aeq.hadamard_rotation": r"i32 -> i32",
        "DEQUANTIZE": r"sparse (u8|i16) -> f32|sparse \w+ -> f16",
        "FULLY_CONNECTED": r"[iu]8, [\w ]+, i64 -> .*",
        "LSH_PROJECTION": r"(?!f32, \w+(, f32)? -> i32$).*",
        "MATRIX_DIAG": r"(u16|u32) -> \1",
        "MATRIX_SET_DIAG": r"(\w+), (?!\1 )\w+ -> \1|u32, u32 -> u32",
        "ONE_HOT": r"\w+, i64, .*",
        "PRELU": r"u8, i8 -> u8",
        "SPLIT": r"(?!i32)\w+, .*",
        "SPLIT_V": r"\w+, \w+, i64 -> .*",
        "TRANSPOSE": r"\w+, (?!i32)\w+ -> \w+",
        "UNIDIRECTIONAL_SEQUENCE_RNN": r"f32, \w+, \w+, f32, (?!f32)\w+ -> f32",
    },
    "Arithmetic on bools": dict.fromkeys(("REDUCE_PROD", "SUM"), r"bool, i32 -> bool"),
    "Floats that claim to be quantized": {
        "FULLY_CONNECTED": r"\w+, tiled f(16|32).*",
        "QUANTIZE": r"f(16|32) -> f(16|32)",
    },
    "Rows of 4-bit elements": dict.fromkeys(
        ("DILATE", "HASHTABLE_LOOKUP", "STABLEHLO_PAD"), r".* -> [iu]4(, u8)?"
    ),
}


def is_excused(gap: str) -> bool:
    op, _, types = gap.partition(" ")
    return any(re.fullmatch(ops[op], types) for ops in EXCEPTIONS.values() if op in ops)
