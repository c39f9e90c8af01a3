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

Source = Reference | Literal["stated", "equivalent"]
"""Where expected values come from."""

REFERENCE_NAMES: dict[Source, str] = {
    "stated": "the suite's values",
    "equivalent": "the equivalent model",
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
    allowance: RawTensor | None = None
    """How far each element may be off. It takes the place of the case's tolerance."""


class LiteRtOutput(_Stored):
    tensor: RawTensor
    zero_point: int = 0


class ExpectedStep(_Stored):
    inputs: tuple[RawTensor, ...]
    signature: str | None = None
    outputs: tuple[Expected, ...] = ()
    cuts: dict[int, Expected] = {}
    """The tensors at which a comparison in segments goes on from TensorFlow's value."""
    probes: dict[int, Expected] = {}
    """Inner tensors that an output would hide. They are compared, and not replaced."""
    segment_outputs: tuple[Expected, ...] | None = None
    """The interpreter's outputs, to go with the cuts, where `outputs` are the original's."""
    litert_outputs: tuple[LiteRtOutput, ...] = ()
    """What an app gets from LiteRT by default. Nothing is judged by it."""

    def as_job_step(self) -> Step:
        return Step(self.inputs, self.signature)


class Answers(_Stored):
    steps: tuple[ExpectedStep, ...]
    reference: Source | None = None
    interpreter: Reference | None = None
    """The reference for tensors inside the model, if it has one."""
    tolerance: Tolerance = Tolerance()
    spread: float = 0
    """How far TensorFlow's own back ends are apart, as a share of an output's magnitude."""
    probed: bool = False
    """Whether inner tensors must be compared even after a pass, because outputs hide them."""
    allocates_first: bool = False
    """Whether tensors are allocated at the stored shapes before the first step resizes them."""
    refusal: str | None = None
    """Text that the runtime's error must hold. There are then no outputs."""
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    """Reasons why a pass would prove little."""


class PreparedOps(_Stored):
    """The app's own ops."""

    function: str
    """It adds them to an interpreter's options."""
    sources: tuple[str, ...] = ()
    """With their headers, relative to the prepared folder. None if the library holds them."""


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
    app_ops: PreparedOps | None = None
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
