"""What project.json holds. These names are the file's own: renaming one needs a new version."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, PositiveInt, ValidationError

from workbench.data.dataset import Formula
from workbench.errors import InputError
from workbench.formats.nnwb.archive import FOREIGN, TEXT, damaged

FORMAT = "neural-workbench-project"
VERSION = 1

Count = Annotated[int, Field(ge=0, le=2**53)]
GeneratorValues = dict[str, int | FiniteFloat | str | list[tuple[Count, Count, FiniteFloat]]]
Stopped = Literal["epochs", "no-mistakes", "mse-reached", "weights-settled", "patience", "diverged"]


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class SavedColumn(_Saved):
    name: str
    kind: Literal["number", "category", "text"]
    role: Literal["input", "target", "ignored"]
    categories: tuple[str, ...]
    formula: Formula | None = None


class SavedData(_Saved):
    name: str
    rows: Count
    built_in: bool
    assigned: bool
    notes: tuple[str, ...]
    columns: list[SavedColumn]
    image_shape: tuple[PositiveInt, PositiveInt] | None = None
    colours: dict[str, Count] = {}
    generated_with: GeneratorValues = {}


class SavedNumberCoding(_Saved):
    column: str
    fill: FiniteFloat
    centre: FiniteFloat
    spread: FiniteFloat = Field(ge=0)


class SavedCategoryCoding(_Saved):
    column: str
    fill: str
    categories: tuple[str, ...]


class SavedSamples(_Saved):
    scale: Literal["standard", "minmax", "none"]
    codings: list[SavedNumberCoding | SavedCategoryCoding]
    target_ranges: tuple[tuple[FiniteFloat, FiniteFloat], ...] | None = None
    held: bool = False


class SavedHistory(_Saved):
    rows: Count
    classes: int = Field(ge=0, le=1_000_000)


class SavedProgress(_Saved):
    epoch: int = Field(ge=-1, le=2**53)
    learnt: Count
    scored: Count
    gathered: Count
    sample: Count
    updates: Count
    remembered: Count
    best_epoch: Count
    record_every: int = Field(ge=1, le=2**53)
    starting_mse: float
    lowest_mse: float
    highest_mse: float


class SavedChange(_Saved):
    epoch: int = Field(ge=-1, le=2**53)
    learnt: Count
    settings: dict[str, Any]


class SavedCheckpoint(_Saved):
    epoch: int = Field(ge=-1, le=2**53)
    learnt: Count
    updates: Count


class SavedRun(_Saved):
    stopped: Stopped | None
    progress: SavedProgress
    history: SavedHistory
    gradient: bool
    best_weights: bool
    memory: Literal["none", "momentum", "adam", "rprop"] | None
    replay: tuple[SavedChange, ...] = ()
    stored: tuple[SavedCheckpoint, ...] = ()
    ahead: SavedRun | None = None


class SavedScore(_Saved):
    rows: Count
    mse: float
    accuracy: float | None = Field(ge=0, le=1)
    undecided: Count | None
    rmse: float | None
    r2: float | None


class SavedGround(_Saved):
    data: SavedData | None


class SavedTrial(_Saved):
    values: dict[str, Any]
    changes: dict[str, Any]


class SavedSkipped(_Saved):
    values: dict[str, Any]
    reason: str


class SavedExperiment(_Saved):
    name: str
    ground: PositiveInt
    varied: dict[str, tuple[Any, ...]]
    restarts: Count
    folds: Count | None
    tolerance: FiniteFloat | None
    generator: str | None
    generator_values: GeneratorValues
    settings: dict[str, Any]
    start_ends: tuple[PositiveInt, PositiveInt] | None
    own_weights: bool
    trials: list[SavedTrial]
    skipped: list[SavedSkipped]
    curve_points: Count
    test: SavedScore | None
    seconds: FiniteFloat = Field(ge=0)


class SavedState(_Saved):
    settings: dict[str, Any]
    own_weights: bool
    data: SavedData | None
    samples: SavedSamples | None
    run: SavedRun | None
    previous: SavedHistory | None


class SavedPin(_Saved):
    name: str
    project: SavedState
    epochs: Count
    updates: Count | None
    stopped: Stopped | Literal["stopped"]
    train: SavedScore
    validation: SavedScore | None
    curve_points: Count
    fingerprint: str


class SavedNotebook(_Saved):
    grounds: list[SavedGround]
    experiments: list[SavedExperiment]
    pins: list[SavedPin]
    detour: PositiveInt | None


class Description(SavedState):
    format: str
    version: Literal[1]
    notebook: SavedNotebook | None = None


def parsed(text: bytes | bytearray) -> Description:
    try:
        content = json.loads(text)
    except ValueError, RecursionError:
        raise damaged(f"{TEXT} is not JSON") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(FOREIGN)
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise InputError(
            f"It was saved by a newer Neural Workbench, in version {version} of the format, and this one reads up to "
            f"version {VERSION}. Update the workbench to open it."
        )
    try:
        return Description.model_validate(content)
    except ValidationError as failure:
        place = ".".join(str(step) for step in failure.errors()[0]["loc"] if not str(step).startswith("Saved"))
        raise damaged(f"{place[:100]} in {TEXT} is missing or wrong") from None
