"""What the report says in words and figures. It is worked out off the window's thread."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.data.dataset import Part
from workbench.formats.predictions import doubts
from workbench.learning import settings as declared
from workbench.learning.evaluation import Score
from workbench.project.project import Project
from workbench.project.wording import (
    PART_NAMES,
    RULE_NAMES,
    count,
    decimals,
    describe_data,
    number,
    percentage,
    why_stopped,
)

_MOST_NAMES, _MOST_NOTES, _LONGEST = 30, 5, 400
_SAID_ELSEWHERE = ("split", "share_unit", "seed")


@dataclass(frozen=True)
class Facts:
    outcome: str
    data: dict[str, str]
    settings: list[tuple[str, str]]
    scores: dict[Part, Score]

    @classmethod
    def of(cls, project: Project, *, test_rows: bool) -> Facts:
        parts = (Part.TRAIN, Part.VALIDATION, Part.TEST)[: 2 + test_rows]
        scores = {part: score for part in parts if (score := project.score(part))}
        return cls(_outcome(project), _data(project), _settings(project), scores)

    @property
    def score_table(self) -> list[list[str]]:
        classified = self.scores[Part.TRAIN].accuracy is not None
        rows = [["", "Rows", "MSE", *(["Accuracy", "Wrong", "Undecided"] if classified else ["RMSE", "R²"])]]
        for part, score in self.scores.items():
            if score.accuracy is None:
                figures = [number(score.rmse or 0, 4), "–" if score.r2 is None else decimals(score.r2, 3)]
            else:
                wrong = round(score.rows * (1 - score.accuracy)) - (score.undecided or 0)
                figures = [percentage(score.accuracy), f"{wrong:,}", f"{score.undecided:,}"]
            rows.append([PART_NAMES[part].capitalize(), f"{score.rows:,}", number(score.mse, 4), *figures])
        return rows


def _outcome(project: Project) -> str:
    network = f"A {project.network.shape} network with {count(project.network.shape.weight_count, 'weight')}."
    if project.stopped:
        return f"{network} {why_stopped(project)}"
    if project.run and project.run.updates:
        return f"{network} Trained for {count(project.run.epoch, 'epoch')} so far."
    return f"{network} {' '.join(doubts(project)) or 'They were set by hand.'}"


def _data(project: Project) -> dict[str, str]:
    samples, dataset = project.samples, project.dataset
    sizes = {name: len(samples.rows(part)) for part, name in PART_NAMES.items()}
    said = {
        "Name": _cut(dataset.name),
        "Size": describe_data(samples),
        "Split": ", ".join(f"{rows:,} {name}" for name, rows in sizes.items() if rows),
        "Inputs": _listed([column.name for column in dataset.inputs]),
    }
    if shape := samples.image_shape:
        said["Inputs"] = f"the pixels of pictures, {shape[0]} high and {shape[1]} wide"
    if dataset.classes:
        rows = np.bincount(samples.labels[dataset.labelled], minlength=len(dataset.classes))
        said["Classes"] = _listed(
            [f"{_cut(name, 40)}\N{NBSP}({size:,})" for name, size in zip(dataset.classes, rows, strict=True)]
        )
    else:
        said["Targets"] = _listed(project.targets.names)
    if dataset.notes:
        said["Notes"] = " ".join(map(_cut, dataset.notes[:_MOST_NOTES])) + " …" * (len(dataset.notes) > _MOST_NOTES)
    return said


def _settings(project: Project) -> list[tuple[str, str]]:
    """Those that have an effect."""
    settings = project.settings
    texts = {name: declared.as_text(value) for name, value in settings if not settings.why_unused(name)}
    texts |= {"rule": RULE_NAMES[settings.rule]} | ({"start": "set by hand"} if project.own_weights else {})
    listed = [(declared.title(name), text) for name, text in texts.items() if name not in _SAID_ELSEWHERE]
    frozen = sum(int(marks.sum()) for marks in project.network.frozen or ())
    return [("Seed", str(settings.seed)), *listed, *[("Frozen weights", f"{frozen:,}")] * bool(frozen)]


def _listed(names: Sequence[str]) -> str:
    more = f", and {len(names) - _MOST_NAMES:,} more" * (len(names) > _MOST_NAMES)
    return ", ".join(_cut(name, 60) for name in names[:_MOST_NAMES]) + more


def _cut(text: str, most: int = _LONGEST) -> str:
    text = " ".join(text.splitlines())
    return text if len(text) <= most else text[: most - 1] + "…"
