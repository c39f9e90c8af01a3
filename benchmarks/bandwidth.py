"""Shows how fast this machine reads its memory, which bounds a language model's decoding."""

import timeit
from concurrent.futures import ThreadPoolExecutor

import numpy as np

_BYTES = 2**30  # Far more than any cache holds.
_TURNS = 9


def bytes_a_second(threads: int) -> float:
    parts = np.array_split(np.ones(_BYTES, np.uint8), threads)
    with ThreadPoolExecutor(threads) as pool:
        times = timeit.repeat(lambda: list(pool.map(np.max, parts)), number=1, repeat=_TURNS)
    return _BYTES / min(times)


if __name__ == "__main__":
    for count in (1, 2):
        print(f"Threads: {count}, {bytes_a_second(count) / 1e9:.1f} GB/s")
