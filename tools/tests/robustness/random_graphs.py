"""Seeded random graphs, as a suite for the checker.

python tools/tests/robustness/random_graphs.py FIRST_SEED COUNT > random.yaml
"""

import json
import math
import random
import sys
from dataclasses import dataclass

import numpy as np

MOST_ELEMENTS = 60_000
ACTIVATIONS = ("none", "none", "none", "relu", "relu6", "relu_n1_to_1")
CHANNELS = (1, 2, 3, 4, 5, 8, 12, 16, 17, 24, 33)


@dataclass(frozen=True)
class Value:
    name: str
    shapes: tuple
    """Before and after the input is resized."""
    scaled_like: str
    """Values that agree in this have the same quantization."""

    @property
    def rank(self):
        return len(self.shapes[0])

    @property
    def channels(self):
        return self.fixed(-1) if self.rank else None

    def fixed(self, axis):
        """The size of an axis, unless resizing changes it."""
        sizes = {shape[axis] for shape in self.shapes}
        return sizes.pop() if len(sizes) == 1 else None

    def least(self, axis):
        return min(shape[axis] for shape in self.shapes)

    def with_shapes(self, change):
        return tuple(tuple(change(list(shape))) for shape in self.shapes)


class UnsuitableError(Exception):
    """The op that was drawn does not fit its input."""


def require(holds):
    if not holds:
        raise UnsuitableError


def replaced(shape, axis, size):
    return [*shape[:axis], size, *shape[axis + 1 :]]


def integers(values):
    return {"type": "int32", "shape": list(np.shape(values)), "values": values, "const": True}


class RandomGraph:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.type = ("float32", "int8")[seed % 2]
        self.nodes, self.read = [], set()
        # Only large tensors are shared among threads.
        most = self.random.choice((3, 8, 8, 12, 40))
        channels = self.random.choice(CHANNELS)
        first, second = (
            (self.between(1, 2), self.between(most // 3, most), self.between(1, most), channels)
            for _ in range(2)
        )
        self.values = [Value("x", (first, self.random.choice((first, second, second))), "x")]
        makers = [self.conv, self.binary, self.activation] * 3 + [self.depthwise, self.pad] * 2
        makers += [self.dense, self.prelu, self.pool, self.reshape] * 2
        makers += [self.concatenate, self.split, self.slice, self.strided_slice, self.reduce]
        count = self.between(2, 14)
        while len(self.nodes) < count:
            source = self.values[-1] if self.chance(0.7) else self.random.choice(self.values)
            try:
                self.random.choice(self.likely_readers(source) or makers)(source)
            except UnsuitableError:
                continue

    def likely_readers(self, source):
        """What fusion looks for would be rare by chance."""
        last = self.nodes[-1]["op"] if self.nodes and source is self.values[-1] else None
        if last == "PAD" and self.chance(0.7):
            return [self.conv, self.depthwise]
        is_layer = last in ("CONV_2D", "DEPTHWISE_CONV_2D", "FULLY_CONNECTED", "ADD", "PRELU")
        if is_layer and self.chance(0.6):
            return [self.binary, self.binary, self.prelu, self.activation]
        return None

    def between(self, low, high):
        return self.random.randint(low, high)

    def chance(self, share):
        return self.random.random() < share

    def emit(self, op, inputs, shapes, options=None, *, rescales=False, count=1):
        require(all(0 < math.prod(shape) <= MOST_ELEMENTS for shape in shapes))
        sources = [each for each in inputs if isinstance(each, Value)]
        self.read.update(source.name for source in sources)
        outputs = []
        for _ in range(count):
            name = f"t{len(self.values)}"
            outputs.append({"name": name, "type": self.type})
            if rescales:
                reach = [-self.between(10, 50) / 10, self.between(20, 70) / 10]
                outputs[-1]["quant"] = {"range": reach}
            elif self.type == "int8":
                outputs[-1]["quant"] = {"like": sources[0].name}
            self.values.append(Value(name, shapes, name if rescales else sources[0].scaled_like))
        inputs = [each.name if isinstance(each, Value) else each for each in inputs]
        self.nodes.append(
            {"op": op, "inputs": inputs, "outputs": outputs, "options": options or {}}
        )

    def constant(self, shape):
        """Now and then it is an input of the model after all, so that nothing is packed ahead."""
        return {"type": self.type, "shape": list(shape), "const": self.chance(0.9)}

    def layer(self, op, source, filter_shape, axis, shapes, options):
        # Weights of this size keep the values' magnitude from layer to layer.
        reach = 2 / math.sqrt(math.prod(filter_shape) / filter_shape[axis])
        weights = self.constant(filter_shape)
        bias = {"shape": [filter_shape[axis]], "const": True}
        if self.type == "int8":
            weights["quant"] = {"scale": reach / 127} | ({"axis": axis} if self.chance(0.7) else {})
            bias["type"] = "int32"
        else:
            weights["range"] = [-reach, reach]
        if op == "FULLY_CONNECTED" and self.chance(0.3):
            bias = None
        options["fused_activation_function"] = self.random.choice(ACTIVATIONS)
        self.emit(op, [source, weights, bias], shapes, options, rescales=True)

    def window(self, source, channels, *, dilates):
        require(source.rank == 4 and source.channels)
        size = self.random.choice(
            ((1, 1), (3, 3), (3, 3), (self.between(1, 5), self.between(1, 5)))
        )
        strides = self.random.choice(((1, 1), (1, 1), (2, 2), (self.between(1, 3), 1)))
        dilation = (self.between(1, 2), 2) if dilates and self.chance(0.15) else (1, 1)
        padding = self.random.choice(("same", "valid"))
        lost = [(n - 1) * d * (padding == "valid") for n, d in zip(size, dilation, strict=True)]
        shapes = source.with_shapes(
            lambda shape: [
                shape[0],
                *(max(0, math.ceil((shape[1 + i] - lost[i]) / strides[i])) for i in range(2)),
                channels,
            ]
        )
        options = {"padding": padding, "stride_h": strides[0], "stride_w": strides[1]}
        if dilates:
            options |= {"dilation_h_factor": dilation[0], "dilation_w_factor": dilation[1]}
        return size, shapes, options

    def width_after(self, source):
        """Often the same, so that a residual can be added."""
        return source.channels if self.chance(0.5) else self.random.choice(CHANNELS)

    def conv(self, source):
        require(source.channels and source.channels <= 100)
        channels = self.width_after(source)
        size, shapes, options = self.window(source, channels, dilates=True)
        self.layer("CONV_2D", source, [channels, *size, source.channels], 0, shapes, options)

    def depthwise(self, source):
        require(source.channels)
        multiplier = self.random.choice((1, 1, 1, 2, 3))
        channels = source.channels * multiplier
        size, shapes, options = self.window(source, channels, dilates=True)
        options["depth_multiplier"] = multiplier
        self.layer("DEPTHWISE_CONV_2D", source, [1, *size, channels], 3, shapes, options)

    def dense(self, source):
        require(source.channels and source.channels <= 300)
        units, keeps = self.width_after(source), self.chance(0.6)
        shapes = source.with_shapes(
            lambda shape: [*shape[:-1], units] if keeps else [math.prod(shape[:-1]), units]
        )
        options = {"keep_num_dims": keeps}
        self.layer("FULLY_CONNECTED", source, [units, source.channels], 0, shapes, options)

    def pool(self, source):
        size, shapes, options = self.window(source, source.channels, dilates=False)
        options |= {"filter_height": size[0], "filter_width": size[1]}
        options["fused_activation_function"] = self.random.choice(ACTIVATIONS)
        self.emit(self.random.choice(("MAX_POOL_2D", "AVERAGE_POOL_2D")), [source], shapes, options)

    def pad(self, source):
        require(source.rank)
        is_spatial = source.rank == 4 and self.chance(0.8)
        amounts = [
            [self.between(0, 3) * (axis in (1, 2) or not is_spatial) for _ in range(2)]
            for axis in range(source.rank)
        ]
        shapes = source.with_shapes(lambda shape: map(int, np.sum(amounts, 1) + shape))
        self.emit("PAD", [source, integers(amounts)], shapes)

    def broadcast_constant(self, source):
        share = self.random.choice((0, 0, 0.5, 1))
        shape = [(self.chance(share) and source.fixed(i)) or 1 for i in range(source.rank)]
        if source.channels and self.chance(0.8):
            shape[-1] = source.channels
        return self.constant(shape[self.between(0, max(0, source.rank - 1)) :])

    def binary(self, source):
        partners = [(other, s) for other in self.values if (s := broadcast(source, other))]
        if self.chance(0.7):
            other, shapes = self.random.choice(partners)
        else:
            other, shapes = self.broadcast_constant(source), source.shapes
        op = self.random.choice(("ADD", "ADD", "ADD", "MUL"))
        options = {"fused_activation_function": self.random.choice(ACTIVATIONS)}
        self.emit(op, self.random.sample([source, other], 2), shapes, options, rescales=True)

    def prelu(self, source):
        require(source.rank)
        slopes = self.broadcast_constant(source)
        slopes |= {"quant": {"range": [-1, 1]}} if self.type == "int8" else {"range": [-1, 1]}
        self.emit("PRELU", [source, slopes], source.shapes, rescales=True)

    def activation(self, source):
        op = self.random.choice(("RELU", "RELU", "RELU6", "RELU6", "LEAKY_RELU", "HARD_SWISH"))
        options = {"alpha": 0.2} if op == "LEAKY_RELU" else {}
        self.emit(op, [source], source.shapes, options, rescales=self.chance(0.5))

    def reshape(self, source):
        shared = math.gcd(*map(math.prod, source.shapes))
        dims = []
        for _ in range(self.random.choice((0, 1, 2, 3, 3, 3))):
            divisors = [n for n in range(1, 41) if shared % n == 0]
            dims.append(self.random.choice(divisors))
            shared //= dims[-1]
        axis = self.between(0, max(0, len(dims) - 1))
        asked = [*dims[:axis], -1, *dims[axis:]]
        shapes = source.with_shapes(
            lambda shape: replaced(asked, axis, math.prod(shape) // math.prod(dims))
        )
        # A shape that is an input has everything after it prepared during invoke.
        self.emit("RESHAPE", [source, integers(asked) | {"const": self.chance(0.75)}], shapes)

    def axis_of(self, source):
        require(source.rank)
        return self.between(0, source.rank - 1)

    def concatenate(self, source):
        axis = self.axis_of(source)

        def others(value):
            return value.with_shapes(lambda shape: replaced(shape, axis, 0))

        partners = [
            other
            for other in self.values
            if other.rank == source.rank and others(other) == others(source)
            if self.type != "int8" or other.scaled_like == source.scaled_like
        ]
        parts = [source, *self.random.choices(partners, k=self.between(0, 3))]
        self.random.shuffle(parts)
        shapes = tuple(
            tuple(replaced(shape, axis, sum(part.shapes[step][axis] for part in parts)))
            for step, shape in enumerate(source.shapes)
        )
        self.emit("CONCATENATION", parts, shapes, {"axis": axis})

    def split(self, source):
        axis, count = self.axis_of(source), self.between(1, 3)
        require(all(shape[axis] % count == 0 for shape in source.shapes))
        shapes = source.with_shapes(lambda shape: replaced(shape, axis, shape[axis] // count))
        self.emit("SPLIT", [integers(axis), source], shapes, {"num_splits": count}, count=count)

    def starts(self, source):
        require(source.rank)
        return [self.between(0, source.least(axis) // 3) for axis in range(source.rank)]

    def slice(self, source):
        starts = self.starts(source)
        sizes = [
            -1 if self.chance(0.6) else self.between(1, source.least(axis) - start)
            for axis, start in enumerate(starts)
        ]
        shapes = source.with_shapes(
            lambda shape: [n - starts[i] if sizes[i] < 0 else sizes[i] for i, n in enumerate(shape)]
        )
        self.emit("SLICE", [source, integers(starts), integers(sizes)], shapes)

    def strided_slice(self, source):
        starts = self.starts(source)
        steps = [self.random.choice((1, 1, 1, 2, -1)) for _ in starts]
        starts = [-1 - n if step < 0 else n for n, step in zip(starts, steps, strict=True)]
        shapes = source.with_shapes(
            lambda shape: [len(range(n)[starts[i] :: steps[i]]) for i, n in enumerate(shape)]
        )
        inputs = [source, integers(starts), integers([0] * source.rank), integers(steps)]
        self.emit("STRIDED_SLICE", inputs, shapes, {"end_mask": 2**source.rank - 1})

    def reduce(self, source):
        axes = sorted({self.axis_of(source), self.axis_of(source)})
        op, keeps = self.random.choice(("MEAN", "MEAN", "REDUCE_MAX")), self.chance(0.7)
        shapes = source.with_shapes(
            lambda shape: [
                1 if i in axes else n for i, n in enumerate(shape) if keeps or i not in axes
            ]
        )
        rescales = op == "MEAN" and self.chance(0.5)
        self.emit(op, [source, integers(axes)], shapes, {"keep_dims": keeps}, rescales=rescales)

    def case(self, name):
        # Most values that nothing reads are outputs, and so are some that are read.
        outputs = [
            value.name
            for value in self.values
            if value is self.values[-1] or self.chance(0.12 if value.name in self.read else 0.9)
        ]
        first, second = map(list, self.values[0].shapes)
        tensors = {"x": {"type": self.type, "shape": first}}
        case = {
            "name": name,
            "op": self.nodes[0]["op"],
            "graphs": {"main": {"tensors": tensors, "nodes": self.nodes, "outputs": outputs}},
            "steps": [{}, {"inputs": {"x": {"shape": second}}, "repeat": 2}, {}],
        }
        if self.type == "float32":
            case["tolerance"] = {"of_largest": 1e-4, "absolute": 1e-6}
            case["reason"] = "errors add up from op to op, so it is judged as a whole model"
        return case


def broadcast(a, b):
    try:
        return tuple(map(np.broadcast_shapes, a.shapes, b.shapes))
    except ValueError:
        return None


def random_cases(seeds):
    return [RandomGraph(seed).case(f"seed_{seed}") for seed in seeds]


def suite_text(cases):
    lines = "".join(f"  - {json.dumps(case)}\n" for case in cases)
    return f"version: 1\nthreads: [1, 3]\ncases:\n{lines}"


if __name__ == "__main__":
    first_seed, seed_count = map(int, sys.argv[1:])
    print(suite_text(random_cases(range(first_seed, first_seed + seed_count))), end="")
