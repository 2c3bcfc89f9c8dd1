"""The form for one question."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QButtonGroup, QFrame, QLayout, QRadioButton, QWidget

from workbench.errors import InputError
from workbench.learning import settings
from workbench.lessons import authoring
from workbench.lessons.attempt import typed_number
from workbench.lessons.measures import MEASURES, PARTS, Measure
from workbench.lessons.questions import Choice, Condition, Goal, Number, Question, Relation
from workbench.lessons.scenes import Scenes
from workbench.project.wording import number
from workbench.ui.jobs import Newest
from workbench.ui.lessons.editor.draft import Draft
from workbench.ui.lessons.editor.fields import captioned, evenly, figure, line, lines, one_of, switch
from workbench.ui.widgets.controls import STRETCH, Button, column, divider, label, row, tip

KINDS = {"choice": "A choice", "number": "A number", "sentence": "A sentence", "goal": "A goal to reach"}
_SOURCES = {"typed": "A number that I type", "scene": "Measured in the scene", "work": "Measured in their work"}
_COUNTED = {"sample": "Sample", "layer": "Layer", "unit": "Unit", "source": "Weight"}
_IN_WORDS = ("stopped", "setting")
_ENDS = ("epochs", "no-mistakes", "mse-reached", "weights-settled", "patience", "diverged", "not yet")
Parts = list[QWidget | QLayout]
Take = Callable[..., bool]
"""Is given the changed fields by name, and `typing=True` if the form need not be made again."""


class QuestionForm(QFrame):
    def __init__(self, draft: Draft, index: int) -> None:
        super().__init__()
        self.setObjectName("question")
        self._draft, self._index, self._at = draft, index, draft.at
        question = self._question
        self._trying, self.found = (
            Newest(draft.workspace.scoring, self._show_found, self),
            label(role="caption", wrap=True),
        )
        marks = figure("Marks", question.marks, lambda value: self._take(typing=True, marks=value))
        marks.setFixedWidth(44)
        marks.setToolTip(tip("With 0 marks it is practice: students are told at once whether they are right."))
        without = partial(authoring.without_question, at=self._at, index=index)
        remove = Button("Remove this question", "close", partial(draft.edit, without), "small")
        kind = label(f"{self._at + 1}.{index + 1}  {KINDS[question.kind]}", "kicker")
        self.prompt = prompt = lines(
            "Question", question.prompt, lambda text: self._take(typing=True, prompt=text), 54, "The question"
        )
        hint = "An explanation, shown once it is answered"
        self._why = why = lines("Explanation", question.why, lambda text: self._take(typing=True, why=text), 54, hint)
        top = row(kind, STRETCH, label("Marks", "caption"), marks, remove, gap=4)
        self.setLayout(column(top, prompt, *self._particulars(question), self.found, why, gap=6, margins=(8, 6, 6, 8)))
        why.setHidden(bool(question.marks))
        self._try()

    @property
    def _question(self) -> Any:
        return self._draft.lesson.steps[self._at].questions[self._index]

    def _take(self, *, typing: bool = False, **changes: Any) -> bool:
        change = partial(authoring.with_question, at=self._at, index=self._index, **changes)
        taken = self._draft.edit(change, typing=(self._question.id, *changes) if typing else None)
        if taken and typing and "answer" in changes:
            self._try()
        if taken and "marks" in changes:
            self._why.setHidden(bool(self._question.marks))
        return taken

    def _particulars(self, question: Question) -> Parts:
        match question:
            case Choice():
                return self._choice(question)
            case Number():
                return self._number(question)
            case Goal():
                return self._goal(question)
        return []

    def _choice(self, question: Choice) -> Parts:
        def reword(at: int, text: str) -> None:
            self._take(typing=True, options=authoring.replaced(self._question.options, at, text))

        def remove(at: int) -> None:
            key = self._question.answer
            self._take(options=authoring.replaced(self._question.options, at), answer=max(1, key - (at < key)))

        group, rows = QButtonGroup(self), []
        for at, text in enumerate(question.options):
            right = QRadioButton()
            right.setChecked(at + 1 == question.answer)
            right.setToolTip(tip("The right answer"))
            right.setAccessibleName(f"Option {at + 1} is right")
            group.addButton(right, at + 1)
            spare = (
                [Button(f"Remove option {at + 1}", "minus", partial(remove, at), "small")]
                if len(question.options) > 2
                else []
            )
            rows.append(
                row(right, line(f"Option {at + 1}", text, partial(reword, at), f"Option {at + 1}"), *spare, gap=2)
            )
        group.idClicked.connect(lambda key: self._take(typing=True, answer=key))
        add = Button("Add an option", "plus", lambda: self._take(options=[*self._question.options, ""]), "quiet")
        hint = "It is judged only once the step's goals are met."
        prediction = switch(
            "A prediction", question.prediction, lambda on: self._take(typing=True, prediction=on), hint
        )
        return [column(*rows, gap=3), row(add, STRETCH, prediction)]

    def _number(self, question: Number) -> Parts:
        def choose(source: str) -> None:
            measure = key if isinstance(key := self._question.answer, Measure) else {"measure": "output"}
            if source == "scene":
                self._draft.edit(partial(authoring.with_key_from_scene, at=self._at, index=self._index, key=measure))
            else:
                self._take(answer=0, of="scene") if source == "typed" else self._take(answer=measure, of=source)

        def remeasure(*, typing: bool = False, **changes: Any) -> bool:
            before = self._question
            answer = dict(before.answer) | changes
            is_usual = "measure" in changes and before.tolerance == _usual_tolerance(before.answer.measure)
            tolerance = {"tolerance": _usual_tolerance(changes["measure"])} if is_usual else {}
            return self._take(typing=typing, answer=answer, **tolerance)

        key = question.answer
        source = one_of("The right answer is", _SOURCES, question.of if isinstance(key, Measure) else "typed", choose)
        within = captioned(figure("Within", question.tolerance, lambda value: self._take(typing=True, tolerance=value)))
        if isinstance(key, Measure):
            own = [self._any_data(question)] if question.of == "work" else []
            return [captioned(source), *_measure(key, remeasure, numbers_only=True), within, *own]
        answer = figure("Answer", key or 0, lambda value: self._take(typing=True, answer=value))
        return [captioned(source), evenly(row(captioned(answer), within, gap=6))]

    def _goal(self, question: Goal) -> Parts:
        def change(at: int, *, typing: bool = False, **changes: Any) -> bool:
            conditions = self._question.conditions
            if changes.keys() & {"measure", "setting"}:
                changes |= _suited(conditions[at].model_copy(update=changes), self._draft)
            return self._take(
                typing=typing, conditions=authoring.replaced(conditions, at, dict(conditions[at]) | changes)
            )

        parts: Parts = []
        for at, condition in enumerate(question.conditions):
            comparing = _comparing(condition, partial(change, at))
            if len(question.conditions) > 1:
                remove = partial(
                    lambda at: self._take(conditions=authoring.replaced(self._question.conditions, at)), at
                )
                comparing.addWidget(Button("Remove this condition", "minus", remove, "small"))
            parts += [*[divider(None, 1)] * bool(at), *_measure(condition, partial(change, at)), comparing]
        another = {
            "measure": "units",
            "must_be": "at most",
            "value": sum(self._draft.workspace.project.network.shape.sizes[1:]),
        }
        add = Button(
            "Add a condition", "plus", lambda: self._take(conditions=[*self._question.conditions, another]), "quiet"
        )
        return [*parts, row(add, STRETCH, self._any_data(question))]

    def _any_data(self, question: Goal | Number) -> QWidget:
        hint = "Otherwise it counts only on the scene's own rows."
        return switch("Any data", question.own_data, lambda on: self._take(typing=True, own_data=on), hint)

    def _try(self) -> None:
        """A key that is measured is shown, so that a slip is seen before the lab goes out."""
        key, lab, project = getattr(self._question, "answer", None), self._draft.lesson, self._draft.workspace.project
        is_shown = isinstance(key, Measure) and not lab.scene_of(self._at).trained  # which could take any time
        self.found.setVisible(is_shown)
        if not (is_shown and key):
            return
        at, in_scene = self._at, self._question.of == "scene"

        def measure() -> str:
            try:
                found = key.of(Scenes(lab).project(at, "") if in_scene else project)
            except InputError as error:
                return f"⚠ {error}"
            where = ("For one student" if lab.varies else "In the scene") if in_scene else "In the window now"
            return f"{where} it is {found if isinstance(found, str) else number(found, 8)}."

        self._trying.request(measure)

    def _show_found(self, text: str) -> None:
        self.found.setText(text)


def _usual_tolerance(measure: str) -> float:
    """The window shows an accuracy to one decimal place, and a student who copies it is right."""
    return 0.1 if measure == "accuracy" else float(Number.model_fields["tolerance"].default)


def _measure(measure: Measure, take: Take, *, numbers_only: bool = False) -> Parts:
    titles = {name: kind.title for name, kind in MEASURES.items() if not (numbers_only and name == "stopped")}
    first, kind = (
        [one_of("What is measured", titles, measure.measure, lambda name: take(measure=name))],
        MEASURES[measure.measure],
    )
    if kind.needs("rows"):
        first.append(
            one_of("Rows", {name: f"{name} rows" for name in PARTS}, measure.rows, lambda name: take(rows=name))
        )
    if kind.needs("setting"):
        names = {name: settings.title(name) for name in settings.Settings.model_fields}
        first.append(one_of("Setting", names, measure.setting, lambda name: take(setting=name)))
    counted = [
        captioned(
            figure(title, getattr(measure, name), partial(lambda name, value: take(typing=True, **{name: value}), name))
        )
        for name, title in _COUNTED.items()
        if kind.needs(name)
    ]
    return [evenly(row(*first, gap=4)), *[evenly(row(*counted, gap=4))] * bool(counted)]


def _comparing(condition: Condition, take: Take) -> Any:
    names = (
        _ENDS
        if condition.measure == "stopped"
        else settings.choices(condition.setting)
        if condition.measure == "setting"
        else ()
    )
    relations = [one for one in get_args(Relation) if not (names and one.startswith("at "))]
    relation = one_of("Must be", {one: one for one in relations}, condition.must_be, lambda one: take(must_be=one))
    value: QWidget
    if names:
        value = one_of("Value", {name: name for name in names}, str(condition.value), lambda name: take(value=name))
    elif condition.measure == "setting":  # such as a batch of all, or hidden layers of 8,4
        value = line("Value", settings.as_text(condition.value), lambda text: take(typing=True, value=_read(text)))
    else:
        value = figure("Value", float(condition.value), lambda typed: take(typing=True, value=typed))
    return evenly(row(relation, value, gap=4))


def _suited(condition: Condition, draft: Draft) -> dict[str, Any]:
    """A comparison that makes sense for another measure."""
    if condition.measure in _IN_WORDS:
        found = condition.of(draft.workspace.project)
        return {"must_be": "equal to", "value": "epochs" if found == "not yet" else found}
    more_is_better = condition.measure in ("accuracy", "epochs", "steps", "rows", "experiment-runs", "pins")
    return {
        "must_be": "at least" if more_is_better else "at most",
        "value": 95 if condition.measure == "accuracy" else 1,
    }


def _read(text: str) -> float | str:
    return typed.number if "," not in text and (typed := typed_number(text)) else text
