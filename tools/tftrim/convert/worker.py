"""The process that `batch` starts. It gives each model a process of its own.

A crash then fails one model, and the counters from which TensorFlow makes names start afresh, so
that a model's bytes do not depend on what was converted before it.
"""

import multiprocessing
import pickle
import sys
from pathlib import Path

from tftrim.convert.batch import Mailbox
from tftrim.convert.pipeline import convert_one
from tftrim.convert.quiet import quiet
from tftrim.load import ModelSource


def serve(folder: str) -> None:
    mailbox = Mailbox(Path(folder))
    # Forking saves importing TensorFlow again. It is safe because nothing has run yet.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    for index, source in enumerate(pickle.loads(mailbox.request.read_bytes())):
        process = context.Process(target=_answer, args=(mailbox, index, source))  # type: ignore[attr-defined]
        process.start()
        process.join()


def _answer(mailbox: Mailbox, index: int, source: ModelSource) -> None:
    with quiet(mailbox.log(index)):
        outcome = convert_one(source)
    unfinished = mailbox.outcome(index).with_suffix(".partial")
    unfinished.write_bytes(pickle.dumps(outcome))
    unfinished.rename(mailbox.outcome(index))
