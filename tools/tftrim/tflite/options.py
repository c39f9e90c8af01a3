"""Which options table and which C struct belong to each builtin op.

The schema records neither link. Ops whose tables have no fields are left out.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class OpOptions:
    table: str
    """The table in the schema."""
    struct: str
    """The struct in `builtin_op_data.h`."""


def _named(stem: str, *ops: str, struct: str | None = None) -> dict[str, OpOptions]:
    return dict.fromkeys(ops, OpOptions(f"{stem}Options", f"TfLite{struct or stem}Params"))


_REDUCERS = ("MEAN", "SUM", "REDUCE_ALL", "REDUCE_ANY", "REDUCE_MAX", "REDUCE_MIN", "REDUCE_PROD")

OP_OPTIONS: dict[str, OpOptions] = {
    **_named("Add", "ADD"),
    **_named("ArgMax", "ARG_MAX"),
    **_named("ArgMin", "ARG_MIN"),
    **_named("BatchMatMul", "BATCH_MATMUL"),
    **_named("BidirectionalSequenceLSTM", "BIDIRECTIONAL_SEQUENCE_LSTM"),
    **_named("BidirectionalSequenceRNN", "BIDIRECTIONAL_SEQUENCE_RNN"),
    **_named("Bucketize", "BUCKETIZE"),
    **_named("CallOnce", "CALL_ONCE"),
    **_named("Cast", "CAST"),
    **_named("Concatenation", "CONCATENATION"),
    **_named("Conv2D", "CONV_2D", struct="Conv"),
    **_named("Conv3D", "CONV_3D", "CONV_3D_TRANSPOSE"),
    **_named("Cumsum", "CUMSUM"),
    **_named("DepthToSpace", "DEPTH_TO_SPACE"),
    **_named("DepthwiseConv2D", "DEPTHWISE_CONV_2D", struct="DepthwiseConv"),
    **_named("Div", "DIV"),
    **_named("EmbeddingLookupSparse", "EMBEDDING_LOOKUP_SPARSE"),
    **_named("FakeQuant", "FAKE_QUANT"),
    **_named("FullyConnected", "FULLY_CONNECTED"),
    **_named("Gather", "GATHER"),
    **_named("Gelu", "GELU"),
    **_named("Hashtable", "HASHTABLE"),
    **_named("If", "IF"),
    **_named("L2Norm", "L2_NORMALIZATION"),
    **_named("LeakyRelu", "LEAKY_RELU"),
    **_named(
        "LocalResponseNormalization", "LOCAL_RESPONSE_NORMALIZATION", struct="LocalResponseNorm"
    ),
    **_named("LSHProjection", "LSH_PROJECTION"),
    **_named("LSTM", "LSTM"),
    **_named("MirrorPad", "MIRROR_PAD", struct="MirrorPadding"),
    **_named("Mul", "MUL"),
    **_named("OneHot", "ONE_HOT"),
    **_named("Pack", "PACK"),
    **_named("Pool2D", "AVERAGE_POOL_2D", "L2_POOL_2D", "MAX_POOL_2D", struct="Pool"),
    **_named("Random", "MULTINOMIAL", "RANDOM_STANDARD_NORMAL", "RANDOM_UNIFORM"),
    **_named("Reducer", *_REDUCERS),
    **_named("ReduceWindow", "REDUCE_WINDOW"),
    **_named("Reshape", "RESHAPE"),
    **_named("ResizeBilinear", "RESIZE_BILINEAR"),
    **_named("ResizeNearestNeighbor", "RESIZE_NEAREST_NEIGHBOR"),
    **_named("ReverseSequence", "REVERSE_SEQUENCE"),
    **_named("RNN", "RNN"),
    **_named("SequenceRNN", "UNIDIRECTIONAL_SEQUENCE_RNN"),
    **_named("Shape", "SHAPE"),
    **_named("SkipGram", "SKIP_GRAM"),
    **_named("Softmax", "SOFTMAX"),
    **_named("SpaceToDepth", "SPACE_TO_DEPTH"),
    **_named("SparseToDense", "SPARSE_TO_DENSE"),
    **_named("Split", "SPLIT"),
    **_named("SplitV", "SPLIT_V"),
    **_named("Squeeze", "SQUEEZE"),
    **_named("StablehloCase", "STABLEHLO_CASE"),
    **_named("StableHLOComposite", "STABLEHLO_COMPOSITE", struct="StablehloComposite"),
    **_named("StablehloGather", "STABLEHLO_GATHER"),
    **_named("StablehloPad", "STABLEHLO_PAD"),
    **_named("StablehloReduceWindow", "STABLEHLO_REDUCE_WINDOW"),
    **_named("StablehloRngBitGenerator", "STABLEHLO_RNG_BIT_GENERATOR"),
    **_named("StablehloScatter", "STABLEHLO_SCATTER"),
    **_named("StridedSlice", "STRIDED_SLICE"),
    **_named("Sub", "SUB"),
    **_named("SVDF", "SVDF"),
    **_named("TransposeConv", "TRANSPOSE_CONV"),
    **_named("UnidirectionalSequenceLSTM", "UNIDIRECTIONAL_SEQUENCE_LSTM"),
    **_named("Unique", "UNIQUE"),
    **_named("Unpack", "UNPACK"),
    **_named("VarHandle", "VAR_HANDLE"),
    **_named("While", "WHILE"),
}
