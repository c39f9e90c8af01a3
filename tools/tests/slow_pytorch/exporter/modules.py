"""Small modules, each with a family of PyTorch's less usual ops."""

import torch
from torch import nn
from torch.nn import functional
from wrapping import Call


def _signature(function, *parts, **inputs):
    """An input that is given as a shape is float."""
    made = {k: torch.randn(v) if isinstance(v, tuple) else v for k, v in inputs.items()}
    return {"run": (Call(function, *parts), made)}


def _indices(*shape):
    return torch.randint(0, 3, shape)


def indexing():
    def run(x, i, j):
        i, j = i % 4, j % 5
        taken = torch.gather(x, 1, j[None, :, None].expand(4, 3, 6))
        return x[i], x[i, j], x[:, j, 1::2], x[i, :, j], x.index_select(2, i), taken

    return _signature(run, x=(4, 5, 6), i=_indices(3), j=_indices(3))


def assignment():
    def run(x, y, i):
        i = (i[:1] + torch.arange(3)) % 4  # With a repeated index, the result is not defined.
        strided = x.clone()
        strided[1:3, ::2] = y[:2, :3]
        return x.index_put((i,), y), x.index_copy(0, i, y), strided, x.index_fill(1, i, 2.0)

    return _signature(run, x=(4, 6), y=(3, 6), i=_indices(3))


def scatter():
    def run(x, y, i):
        i = i % 4
        added = x.index_put((i[:, 0],), y, accumulate=True), x.index_add(0, i[:, 0], y)
        return *added, x.scatter_add(0, i, y), x.scatter(0, i[:1], y[:1])

    return _signature(run, x=(4, 6), y=(3, 6), i=_indices(3, 6))


def scatter_reduce():
    def run(x, y, i):
        return [x.scatter_reduce(0, i % 4, y, how) for how in ("amax", "amin", "prod", "mean")]

    return _signature(run, x=(4, 6), y=(3, 6), i=_indices(3, 6))


def cumulative():
    def run(x, i):
        return x.cumsum(1), i.cumsum(0), (x > 0).cumsum(-1), x.diff(dim=1)

    return _signature(run, x=(3, 7), i=_indices(5, 2))


def grid_sample():
    def run(x, grid):
        ways = (("bilinear", "zeros"), ("bilinear", "border"))
        return [functional.grid_sample(x, grid, *way, align_corners=False) for way in ways]

    return _signature(run, x=(1, 3, 6, 7), grid=(1, 4, 5, 2))


def interpolate():
    def run(x):
        resize = functional.interpolate
        return (
            *(resize(x, (9, 10), mode=mode) for mode in ("nearest", "bilinear", "bicubic")),
            resize(x, (4, 11), mode="bilinear", align_corners=True),
            resize(x[0], 12, mode="linear"),
            resize(x[None], scale_factor=2, mode="trilinear"),
        )

    return _signature(run, x=(1, 3, 6, 7))


def pooling_3d():
    def run(x):
        largest = functional.max_pool3d(x, 3, 2, 1)
        return largest, functional.avg_pool3d(x, 2), functional.adaptive_avg_pool3d(x, 1)

    return _signature(run, x=(1, 2, 4, 6, 6))


def pooling():
    def run(x):
        return (
            functional.max_pool2d(x, 3, 2, 1, ceil_mode=True),
            functional.max_pool2d(x, 2, 1, dilation=2),
            functional.avg_pool2d(x, 3, 2, 1, count_include_pad=False),
            functional.adaptive_avg_pool2d(x, (3, 5)),
            functional.max_pool1d(x[0], 2),
            functional.avg_pool1d(x[0], 3, 2, 1),
        )

    return _signature(run, x=(1, 3, 8, 9))


def pooling_indices():
    return _signature(lambda x: functional.max_pool2d(x, 2, return_indices=True), x=(1, 2, 6, 6))


def _each(*layers, x):
    return [layer(x) for layer in layers]


def norms():
    layers = nn.GroupNorm(2, 8), nn.InstanceNorm2d(8), nn.LayerNorm([5, 6]), nn.RMSNorm(6)
    return _signature(_each, *layers, nn.LocalResponseNorm(3), nn.BatchNorm2d(8), x=(2, 8, 5, 6))


def rearranging():
    def run(x):
        return (
            functional.pixel_shuffle(x, 2),
            functional.pixel_unshuffle(x, 2),
            functional.unfold(x, 3, stride=2),
            x.roll((1, -2), (2, 3)).flip(1),
            x.tril() + x.triu(2),
            x.diagonal(0, 2, 3),
            x.repeat_interleave(2, 1).repeat(1, 1, 2, 1),
            x.reshape(2, 2, 2, 2, 2, 3, 2).permute(6, 0, 5, 1, 4, 2, 3),
            *(functional.pad(x, (1, 2, 2, 0), way) for way in ("reflect", "replicate", "circular")),
        )

    return _signature(run, x=(1, 8, 4, 6))


def top_k():
    def run(x):
        return *x.topk(3), *x.topk(2, 0, largest=False), *x.max(1), x.argmin(0)

    return _signature(run, x=(4, 9))


def recurrent():
    def run(*layers, x):
        return [layer(x)[0] for layer in layers]

    layers = nn.LSTM(32, 32, bidirectional=True), nn.GRU(32, 32, 2), nn.RNN(32, 32)
    return _signature(run, *layers, x=(3, 2, 32))


def einsum():
    def run(x, y):
        equations = ("bhid,bhjd->bhij", "bhid,bgjd->bhgij", "bhid,bhid->b", "bhid,chje->bcde")
        return [torch.einsum(equation, x, y) for equation in equations]

    return _signature(run, x=(2, 3, 4, 5), y=(2, 3, 4, 5))


def booleans():
    def run(a, b, x):
        logic = a & b, a | ~b, a == b, a.any(1), b.all(0), a[:, 1:].T
        return *logic, torch.where(a, x, 0.5), x.masked_fill(b, -torch.inf), torch.cat([a, b])

    return _signature(run, a=_indices(3, 4) > 0, b=_indices(3, 4) > 1, x=(3, 4))


def integers():
    def run(i, j):
        # litert-torch converts no division, argmax or sign of 64-bit integers.
        narrow, divisor = i.int(), (j % 7 + 1).int()
        narrowed = narrow % divisor, narrow.fmod(divisor), narrow.argmax(1), narrow.sign()
        reduced = i.sum(1), i.amax(0), i.clamp(-1, 2), i.minimum(j)
        return i * j - 3, -i, *narrowed, *reduced

    return _signature(run, i=_indices(3, 4), j=_indices(3, 4))


def activations():
    layers = nn.Mish(), nn.Softplus(), nn.Hardswish(), nn.Hardsigmoid(), nn.ELU(), nn.SELU()
    more = nn.GELU("tanh"), nn.GLU(), nn.PReLU(4), nn.LogSigmoid(), nn.LogSoftmax(1), nn.Softsign()
    return _signature(_each, *layers, *more, x=(2, 4, 6))


def mathematics():
    def run(x, y):
        size = x.abs() + 0.1
        rounded = (x * 5).round(), (x * 5).trunc(), (x * 5).ceil(), x.remainder(0.3)
        curves = x.erf(), x.expm1(), size.log1p(), size.log2(), size**y, x.atan2(y), x.sinh()
        reduced = x.var(1), x.std(), x.logsumexp(0), x.norm(dim=1), x.prod(1), torch.cdist(x, y)
        return *rounded, *curves, *reduced, x.isnan(), (x / y).nan_to_num().clamp(-3, 3)

    return _signature(run, x=(3, 8), y=(3, 8))


def convolutions():
    layers = (
        nn.Conv2d(8, 8, 3, groups=2, dilation=2, padding=2),
        nn.Conv2d(8, 16, 3, 2, 1, groups=8),
        nn.Conv2d(8, 4, (1, 3), padding="same", bias=False),
        nn.ConvTranspose2d(8, 4, 2, 2),
        nn.ConvTranspose2d(8, 4, 4, 2, 1),
    )
    return _signature(_each, *layers, x=(1, 8, 7, 6))


def convolutions_1d():
    layers = nn.Conv1d(8, 4, 5, dilation=3), nn.ConvTranspose1d(8, 4, 8, 4, 2)
    return _signature(_each, *layers, nn.Conv1d(8, 8, 4, groups=8, padding=3), x=(2, 8, 20))


def convolutions_3d():
    return _signature(_each, nn.Conv3d(2, 4, 3, (1, 2, 2), 1), x=(1, 2, 4, 6, 6))


def attention():
    def run(layer, table, ids, x):
        shared = x[:, :2]
        causal = functional.scaled_dot_product_attention(
            x, shared, shared, is_causal=True, enable_gqa=True
        )
        return layer(table(ids)), causal

    parts = nn.TransformerEncoderLayer(32, 4, 64), nn.Embedding(50, 32)
    return _signature(run, *parts, ids=_indices(6, 2), x=(1, 4, 5, 8))


def spectrum():
    return _signature(lambda x: torch.fft.rfft(x).abs(), x=(3, 16))


def casts():
    def run(x):
        whole = (x * 50).to(torch.int8), (x.abs() * 50).to(torch.uint8), (x * 900).to(torch.int16)
        return *whole, x.bool(), (x * 9).long().float(), x.half().float(), x.bfloat16().float()

    return _signature(run, x=(3, 8))
