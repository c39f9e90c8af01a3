"""Thins a dense constant, and stores it in the schema's compressed form."""

from typing import Any

import numpy as np

from tftrim.check.arrays import Array
from tftrim.check.suite.spec import Sparse
from tftrim.tflite.schema import enum_values, schema


def compress(
    dense: Array, sparse: Sparse, thin: bool, random: np.random.Generator
) -> tuple[Array, Any]:
    """Returns the stored values and the `SparsityParametersT`."""
    rank = dense.ndim
    block = sparse.block or (1,) * rank
    order = sparse.order or tuple(range(rank))
    formats = sparse.formats or ("dense",) * (rank - 1) + ("sparse",)
    if len(block) != rank or any(n % size for n, size in zip(dense.shape, block, strict=True)):
        raise ValueError(f"the block {list(block)} does not divide the shape {list(dense.shape)}.")
    if sorted(order) != list(range(rank)) or len(formats) != rank:
        raise ValueError("'order' and 'formats' need one entry for each dimension.")

    blocked = [axis for axis in range(rank) if block[axis] > 1]
    grid = [n // size for n, size in zip(dense.shape, block, strict=True)]
    tiles = dense.reshape([n for pair in zip(grid, block, strict=True) for n in pair])
    tiles = tiles.transpose([2 * axis for axis in order] + [2 * axis + 1 for axis in range(rank)])
    tiles = tiles.reshape([grid[axis] for axis in order] + [block[axis] for axis in blocked]).copy()
    if thin:
        tiles[random.random(tiles.shape[:rank]) >= sparse.density] = 0

    parameters = schema().SparsityParametersT()
    parameters.traversalOrder = [*order, *range(rank, tiles.ndim)]
    parameters.blockMap = blocked
    parameters.dimMetadata = []
    # Each dimension in turn splits the rows that are left, and a sparse one drops the empty ones.
    rows = tiles[np.newaxis]
    for storage in (*formats, *["dense"] * len(blocked)):
        dimension = schema().DimensionMetadataT()
        if storage == "dense":
            dimension.denseSize = rows.shape[1]
            kept = np.ones(rows.shape[:2], bool)
        else:
            kept = np.asarray((rows != 0).any(axis=tuple(range(2, rows.ndim))))
            dimension.format = enum_values("DimensionType")["SPARSE_CSR"]
            segments = np.cumsum([0, *kept.sum(axis=1)])
            dimension.arraySegmentsType, dimension.arraySegments = _index_vector(segments)
            dimension.arrayIndicesType, dimension.arrayIndices = _index_vector(kept.nonzero()[1])
        parameters.dimMetadata.append(dimension)
        rows = rows[kept]
    return rows, parameters


def _index_vector(values: Array) -> tuple[int, Any]:
    """In the narrowest type that holds the values, as the converter does."""
    largest = values.max(initial=0)
    table = (
        "Uint8Vector" if largest < 2**8 else "Uint16Vector" if largest < 2**16 else "Int32Vector"
    )
    vector = getattr(schema(), f"{table}T")()
    vector.values = values.tolist()
    return enum_values("SparseIndexVector")[table], vector
