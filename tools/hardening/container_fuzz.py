"""Fuzzes the tools' own readers of containers and weight files, which are in Python."""

import contextlib
import io
import random
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from hardening.containers import MODEL, TOKENIZER, WEIGHTS, litertlm, split_weights, zipped
from tftrim.check.opmodel.builder import build_op_case
from tftrim.check.suite.spec import OpCase
from tftrim.errors import TftrimError
from tftrim.load import find_models
from tftrim.load.reading import read_with_weights
from tftrim.tflite.folder import write_models
from tftrim.tflite.model import read_model, write_model

_EDGES = (0, 1, 2, 7, 8, 0x7F, 0x80, 0xFF, 0xFFFF, 2**31 - 1, 2**31, 2**32 - 1, 2**63, 2**64 - 1)
_NAME_PARTS = ("..", "/", "\\", ".", "w", "net", "C:", "é", " ", "\n", ".tflite", "x" * 130)


def fuzz_containers(folder: Path, runs: int, seed: int) -> Counter[str]:
    """Counts the outcomes. Any error but a `TftrimError` is a finding, and is raised."""
    dice, outcomes = random.Random(seed), Counter[str]()
    inputs = [{"shape": [1, 2]}, {"shape": [2, 2], "const": True}, {"shape": [2], "const": True}]
    case = OpCase.model_validate({"name": "dense", "op": "FULLY_CONNECTED", "inputs": inputs})
    plain, _ = build_op_case(case, "", folder)
    (folder / "out").mkdir(parents=True, exist_ok=True)
    path = folder / "input.task"
    for _ in range(runs):
        path.write_bytes(_Maker(dice, plain).container())
        try:
            _read_and_write(path, folder / "out")
            outcomes["read"] += 1
        except TftrimError:
            outcomes["refused"] += 1
    return outcomes


def _read_and_write(path: Path, parent: Path) -> None:
    with contextlib.redirect_stderr(io.StringIO()):
        sources = find_models([path])
    with tempfile.TemporaryDirectory(dir=parent) as out:
        for source in sources:
            content, weights = read_with_weights(source)
            for name in (source.name, *(f"{source.name}/{file}" for file in weights)):
                assert Path(out, name).resolve().is_relative_to(Path(out).resolve()), name
            write_models({source.name: content}, Path(out), {source.name: weights})


class _Maker:
    """Damages each layer before it is packed, so that a checksum hides no deeper reader."""

    def __init__(self, dice: random.Random, plain: bytes) -> None:
        self._dice, self._plain = dice, plain

    def container(self, depth: int = 0) -> bytes:
        dice = self._dice
        names = [self._name(usual) for usual in ("w", "more/w")[: dice.randint(1, 2)]]
        model, weights = split_weights(self._plain, *names)
        if dice.random() < 0.2:
            model, weights = write_model(read_model(self._plain, "it"), most_data_inside=0), {}
        model = self._damaged(model)
        weights = {name: self._damaged(data) for name, data in weights.items()}
        if dice.random() < 0.4:
            role = self._name("tf_lite_embedder")
            sections = [(TOKENIZER, None, b"words"), (MODEL, role, model)]
            sections += [(WEIGHTS, role, data) for data in weights.values()]
            return self._damaged(litertlm(sections, block=1024), within=512)
        files = {self._name("net.tflite"): model, **weights}
        if depth < 5 and dice.random() < 0.3:
            files[self._name("inner.task")] = self.container(depth + 1)
        method = dice.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
        return self._damaged(zipped(files, bytes(dice.choice([0, 2, 4])), method))

    def _name(self, usual: str) -> str:
        parts = self._dice.choices(_NAME_PARTS, k=self._dice.randint(1, 4))
        odd = "".join(parts) + self._dice.choice(["", usual])
        return odd if self._dice.random() < 0.2 else usual

    def _damaged(self, content: bytes, within: int | None = None) -> bytes:
        dice, changed = self._dice, bytearray(content)
        while changed and dice.random() < 0.25:
            at, width = (
                dice.randrange(len(changed[:within])),
                2 ** dice.randrange(4),
            )
            if dice.random() < 0.1:
                del changed[at:]
            else:
                value = dice.choice([*_EDGES, dice.getrandbits(64), changed[at] + 1])
                changed[at : at + width] = value.to_bytes(8, "little")[:width]
        return bytes(changed)
