"""Small models that tests of several areas need, written without TensorFlow."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tftrim.tflite.model import write_model
from tftrim.tflite.schema import schema


def scalar_model(op: str, weight: float = 3) -> bytes:
    """`y = op(x, weight)`, in float32."""
    fb = schema()
    graph = fb.SubGraphT(
        tensors=[fb.TensorT(shape=[1], buffer=buffer) for buffer in (0, 1, 0)],
        inputs=[0],
        outputs=[2],
        operators=[fb.OperatorT(inputs=[0, 1], outputs=[2])],
    )
    code = getattr(fb.BuiltinOperator, op)
    codes = [fb.OperatorCodeT(builtinCode=code, deprecatedBuiltinCode=code)]
    buffers = [fb.BufferT(), fb.BufferT(data=np.array([weight], np.float32).view(np.uint8))]
    model = fb.ModelT(version=3, operatorCodes=codes, subgraphs=[graph], buffers=buffers)
    return write_model(model)


def two_signatures() -> bytes:
    """`prefill` gives relu(prompt). `decode` adds `cache` to a row of a table that has three."""
    fb = schema()

    def tensor(name: str, *shape: int, **fields: Any) -> Any:
        return fb.TensorT(name=name, shape=list(shape), **fields)

    def signature(key: str, subgraph: int, *sides: Mapping[str, int]) -> Any:
        inputs, outputs = (
            [fb.TensorMapT(name=name, tensorIndex=index) for name, index in side.items()]
            for side in sides
        )
        return fb.SignatureDefT(
            signatureKey=key, subgraphIndex=subgraph, inputs=inputs, outputs=outputs
        )

    prefill = fb.SubGraphT(
        tensors=[tensor(name, 1, 2, shapeSignature=[-1, 2]) for name in ("in:0", "out:0")],
        inputs=[0],
        outputs=[1],
        operators=[fb.OperatorT(opcodeIndex=0, inputs=[0], outputs=[1])],
    )
    decode = fb.SubGraphT(
        tensors=[
            tensor("decode_tokens:0", 1, type=fb.TensorType.INT32),
            tensor("decode_cache:0", 1, 2),
            tensor("table", 3, 2, buffer=1),
            tensor("row", 1, 2),
            tensor("sum:0", 1, 2),
        ],
        inputs=[0, 1],
        outputs=[4],
        operators=[
            fb.OperatorT(
                opcodeIndex=1,
                inputs=[2, 0],
                outputs=[3],
                builtinOptionsType=fb.BuiltinOptions.GatherOptions,
                builtinOptions=fb.GatherOptionsT(),
            ),
            fb.OperatorT(opcodeIndex=2, inputs=[3, 1], outputs=[4]),
        ],
    )
    ops = (fb.BuiltinOperator.RELU, fb.BuiltinOperator.GATHER, fb.BuiltinOperator.ADD)
    model = fb.ModelT(
        version=3,
        operatorCodes=[fb.OperatorCodeT(builtinCode=op, deprecatedBuiltinCode=op) for op in ops],
        subgraphs=[prefill, decode],
        buffers=[fb.BufferT(), fb.BufferT(data=np.arange(6, dtype=np.float32).view(np.uint8))],
        signatureDefs=[
            signature("prefill", 0, {"prompt": 0}, {"cache": 1}),
            signature("decode", 1, {"cache": 1, "tokens": 0}, {"logits": 4}),
        ],
    )
    return write_model(model)
