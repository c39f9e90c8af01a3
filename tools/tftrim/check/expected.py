"""A prepared folder: each case's model, its inputs, and TensorFlow's answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from tftrim.check.jobs import RawTensor, Step
from tftrim.check.suite.spec import Reference, Tolerance
from tftrim.errors import TftrimError
from tftrim.tflite.folder import model_file

_INDEX = "expected.json"

REFERENCE_NAMES: dict[Reference, str] = {
    "original": "the original graph",
    "reference_kernels": "reference kernels",
    "builtin_kernels": "builtin kernels",
    "default": "the default interpreter",
    "litert_reference_kernels": "LiteRT's reference kernels",
    "litert_builtin_kernels": "LiteRT's builtin kernels",
    "litert_default": "LiteRT's default interpreter",
}


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class Expected(_Stored):
    name: str
    tensor: RawTensor
    random_range: tuple[float, float] | None = None
    """Set for a random op's result, which is judged by range and distribution."""


class ExpectedStep(_Stored):
    inputs: tuple[RawTensor, ...]
    signature: str | None = None
    outputs: tuple[Expected, ...] = ()
    cuts: dict[int, Expected] = {}
    """The tensors at which a comparison in segments goes on from TensorFlow's value."""
    segment_outputs: tuple[Expected, ...] | None = None
    """The interpreter's outputs, which go with `cuts`, where `outputs` are the original's."""

    def as_job_step(self) -> Step:
        return Step(self.inputs, self.signature)


class Answers(_Stored):
    steps: tuple[ExpectedStep, ...]
    reference: Reference | None = None
    interpreter: Reference | None = None
    """The reference for tensors inside the model."""
    tolerance: Tolerance = Tolerance()
    spread: float = 0
    """How far TensorFlow's own back ends are apart, as a share of an output's magnitude."""
    probed: bool = False
    """Whether the cuts must be compared even after a pass, because an output never changes."""
    allocates_first: bool = False
    """Whether tensors are allocated at the stored shapes before the first step resizes them."""
    refusal: str | None = None
    """Text that the runtime's error must hold. There are then no outputs."""
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    """Reasons why a pass would prove little."""


class Expectation(_Stored):
    suite: str
    name: str
    targets: tuple[str, ...] = ()
    """Those that the suite asks for."""
    threads: tuple[int, ...] = (1,)
    is_model: bool = False
    """A whole model, as opposed to an op case."""
    model: str | None = None
    answers: Answers | None = None
    failure: str | None = None
    """Why TensorFlow did not convert it, or gave no answers."""
    not_run: str | None = None


class _Index(_Stored):
    version: Literal[1]
    cases: Sequence[Expectation]


def models_folder(prepared: Path) -> Path:
    return prepared / "models"


def model_path(prepared: Path, model: str) -> Path:
    return model_file(models_folder(prepared), model)


def write_expectations(prepared: Path, cases: Sequence[Expectation]) -> None:
    index = _Index(version=1, cases=cases)
    (prepared / _INDEX).write_bytes(index.model_dump_json().encode())


def read_expectations(prepared: Path) -> list[Expectation]:
    path = prepared / _INDEX
    try:
        return list(_Index.model_validate_json(path.read_bytes()).cases)
    except (OSError, ValidationError) as error:
        raise TftrimError(
            f"{path} is missing, damaged or from another version of tftrim. Prepare it again."
        ) from error
