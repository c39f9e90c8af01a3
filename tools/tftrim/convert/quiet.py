"""Keeps TensorFlow's logs, most of which its C++ writes, from the user."""

import contextlib
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

QUIET_ENVIRONMENT = {
    "CUDA_VISIBLE_DEVICES": "-1",
    "KERAS_BACKEND": "tensorflow",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    # oneDNN orders sums by the CPU, so folded constants would differ between machines.
    "TF_ENABLE_ONEDNN_OPTS": "0",
}
_STANDARD_STREAMS = (1, 2)


@contextlib.contextmanager
def quiet(log: Path = Path(os.devnull)) -> Iterator[None]:
    """Sends all that the process prints to `log`. Import TensorFlow inside."""
    os.environ.update(QUIET_ENVIRONMENT)
    _flush()
    saved = [os.dup(stream) for stream in _STANDARD_STREAMS]
    with log.open("wb") as sink, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for stream in _STANDARD_STREAMS:
            os.dup2(sink.fileno(), stream)
        try:
            yield
        finally:
            _flush()
            for stream, copy in zip(_STANDARD_STREAMS, saved, strict=True):
                os.dup2(copy, stream)
                os.close(copy)


def _flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
