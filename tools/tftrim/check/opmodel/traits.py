"""What is usual for each op, so that cases need not say it."""

from dataclasses import dataclass

COMPARISONS = ("EQUAL", "NOT_EQUAL", "LESS", "LESS_EQUAL", "GREATER", "GREATER_EQUAL")

OUTPUT_TYPES: dict[str, tuple[str | int, ...]] = {
    **dict.fromkeys(COMPARISONS, ("bool",)),
    **dict.fromkeys(("ARG_MAX", "ARG_MIN", "BUCKETIZE", "LSH_PROJECTION"), ("int32",)),
    **dict.fromkeys(("RANK", "SHAPE"), ("int32",)),
    **dict.fromkeys(("HASHTABLE_SIZE", "MULTINOMIAL", "WHERE"), ("int64",)),
    **dict.fromkeys(("COMPLEX_ABS", "DEQUANTIZE", "IMAG", "REAL", "READ_VARIABLE"), ("float32",)),
    **dict.fromkeys(("RANDOM_STANDARD_NORMAL", "RANDOM_UNIFORM"), ("float32",)),
    **dict.fromkeys(("HASHTABLE", "VAR_HANDLE"), ("resource",)),
    **dict.fromkeys(("ASSIGN_VARIABLE", "CALL_ONCE", "HASHTABLE_IMPORT"), ()),
    **dict.fromkeys(("EMBEDDING_LOOKUP", "FILL", "SCATTER_ND", "SELECT", "SELECT_V2"), (1,)),
    **dict.fromkeys(("IF", "SPLIT"), (1,)),
    **dict.fromkeys(("CONV_3D_TRANSPOSE", "HASHTABLE_FIND", "ONE_HOT", "TRANSPOSE_CONV"), (2,)),
    **dict.fromkeys(("TOPK_V2", "UNIQUE"), (0, "int32")),
    "EMBEDDING_LOOKUP_SPARSE": ("float32",),
    "HASHTABLE_LOOKUP": (2, "uint8"),
    "NON_MAX_SUPPRESSION_V4": ("int32", "int32"),
    "NON_MAX_SUPPRESSION_V5": ("int32", "float32", "int32"),
    "QUANTIZE": ("int8",),
    "RFFT2D": ("complex64",),
    "SPARSE_TO_DENSE": (2,),
}
"""For each output a type, or the input whose type it has. Other ops follow their first input."""

OUTPUT_TYPE_OPTIONS = {
    "ARG_MAX": "output_type",
    "ARG_MIN": "output_type",
    "CAST": "out_data_type",
    "SHAPE": "out_type",
    "UNIQUE": "idx_out_type",
}
"""The option that repeats the type of an op's last output."""


@dataclass(frozen=True)
class Layer:
    """Where an op that multiplies and accumulates has its operands."""

    input: int = 0
    filter: int = 1
    bias: int = 2
    channel_axis: int = 0


LAYERS = {
    "CONV_2D": Layer(),
    "CONV_3D": Layer(channel_axis=4),
    "CONV_3D_TRANSPOSE": Layer(input=2, bias=3, channel_axis=3),
    "DEPTHWISE_CONV_2D": Layer(channel_axis=3),
    "FULLY_CONNECTED": Layer(),
    "TRANSPOSE_CONV": Layer(input=2, bias=3),
}

RECURRENT = (
    "BIDIRECTIONAL_SEQUENCE_LSTM",
    "BIDIRECTIONAL_SEQUENCE_RNN",
    "LSTM",
    "RNN",
    "SVDF",
    "UNIDIRECTIONAL_SEQUENCE_LSTM",
    "UNIDIRECTIONAL_SEQUENCE_RNN",
)

RESULT_RANGES = {
    "ADD": (-7.0, 6.5),
    "DIV": (-9.0, 8.0),
    "EXP": (0.0, 40.0),
    "GELU": (-0.5, 4.0),
    "HARD_SWISH": (-0.5, 4.0),
    "LEAKY_RELU": (-2.5, 3.8),
    "LOG": (-3.5, 1.5),
    "MEAN": (-2.5, 2.2),
    "MUL": (-11.0, 10.0),
    "PRELU": (-7.0, 8.0),
    "REDUCE_PROD": (-40.0, 37.0),
    "RSQRT": (0.0, 5.0),
    "SQRT": (0.0, 2.1),
    "SQUARED_DIFFERENCE": (0.0, 45.0),
    "SUB": (-6.5, 7.0),
    "SUM": (-19.0, 21.0),
}
"""Most of what an op makes of the default inputs; the rest saturates."""

UNLIKE_OPERANDS = (*COMPARISONS, "ADD", "DIV", "MUL", "PRELU", "SQUARED_DIFFERENCE", "SUB")
"""Ops whose second input may be quantized otherwise than the first."""

_UNIT = {"int8": (1 / 256, -128), "uint8": (1 / 256, 0), "int16": (1 / 32768, 0)}
_SIGNED_UNIT = {"int8": (1 / 128, 0), "uint8": (1 / 128, 128), "int16": (1 / 32768, 0)}
FIXED_OUTPUTS = {
    "L2_NORMALIZATION": _SIGNED_UNIT,
    "LOG_SOFTMAX": {"int8": (1 / 16, 127), "uint8": (1 / 16, 255)},
    "LOGISTIC": _UNIT,
    "SOFTMAX": _UNIT,
    "TANH": _SIGNED_UNIT,
}
"""The scale and zero point that an op demands of its output, by type."""
