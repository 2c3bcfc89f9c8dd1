"""A lesson, or a lab, as one immutable value. These names are the file's own."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, ValidationError, model_validator

from workbench.errors import InputError
from workbench.lessons.locks import Lock
from workbench.lessons.measures import Counted, Measure, Model
from workbench.lessons.questions import Number, Question, Text

Title = Annotated[str, Field(max_length=200)]
MOST_STEPS = 100
MOST_QUESTIONS = 20


class Scene(Model):
    """The data and the network: a captured `project`, a built-in set, or a few typed rows."""

    project: Annotated[str, Field(pattern=r"^[\w-]{0,64}$")] = ""
    """A name in the lesson's `projects`."""
    data: Title = ""
    values: dict[str, Any] = Field(default_factory=dict)
    """Of the built-in set's generator."""
    inputs: tuple[tuple[float, ...], ...] = ()
    targets: tuple[int | float | str | tuple[float, ...], ...] = ()
    settings: dict[str, Any] = Field(default_factory=dict)
    weights: Any = None
    frozen: Any = None
    trained: bool = False

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(map(bool, (self.project, self.data, self.inputs))) != 1:
            raise ValueError("a scene needs one of project, data and inputs")
        return self


class Look(Model):
    """What the window shows. Whatever is left out stays as it is."""

    tab: Title = ""
    pages: tuple[Title, ...] = Field(default=(), max_length=4)
    sample: Counted | None = None
    unit: tuple[Counted, Counted] | None = None
    """Its layer and its number."""
    speed: float | None = Field(default=None, ge=1)
    """In samples a second."""
    decimals: int | None = Field(default=None, ge=3, le=12)


class Step(Model):
    title: Title
    text: Text = ""
    scene: Scene | None = None
    """Without one, the student goes on with the work of the step before."""
    look: Look = Field(default_factory=Look)
    locks: tuple[Lock, ...] = ()
    questions: tuple[Question, ...] = Field(default=(), max_length=MOST_QUESTIONS)
    hints: tuple[Text, ...] = Field(default=(), max_length=10)

    def listed_as(self, index: int) -> str:
        return f"{index + 1}. {self.title}" if self.title.strip() else f"Step {index + 1}"

    @property
    def texts(self) -> Iterator[str]:
        """All that may hold formulas."""
        yield from (self.text, *self.hints)
        for question in self.questions:
            yield from (question.prompt, question.why, *getattr(question, "options", ()))


class Asked(NamedTuple):
    step: int
    number: str
    """As people see it, such as 2.1."""
    question: Question


class Lesson(Model):
    format: Literal["neural-workbench-lesson"]
    version: Literal[1]
    id: Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
    title: Title
    summary: Text = ""
    varies: bool = False
    """Whether each student's name gives other starting weights."""
    steps: tuple[Step, ...] = Field(min_length=1, max_length=MOST_STEPS)
    projects: Mapping[str, Any] = Field(default_factory=dict, exclude=True)
    """The captured `Project`s."""

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> Lesson:
        try:
            lesson = cls.model_validate(content)
        except ValidationError as failure:
            raise InputError(first_fault(failure)) from None
        steps = tuple(_with_ids(step, index) for index, step in enumerate(lesson.steps, 1))
        lesson = lesson.model_copy(update={"steps": steps})
        lesson._check()
        return lesson

    def _check(self) -> None:
        if self.steps[0].scene is None:
            raise InputError("Step 1 needs a scene: data and a network to begin with.")
        if len({one.question.id for one in self.asked()}) < len(list(self.asked())):
            raise InputError("Two questions have one id.")
        for step, number, question in self.asked():
            if not (question.marks or question.has_key):
                raise InputError(f"Question {number} has no answer.")
            is_worked_out = isinstance(question, Number) and isinstance(question.answer, Measure)
            if is_worked_out and question.marks and question.of == "scene" and self.scene_of(step).trained:  # type: ignore[union-attr]
                raise InputError(f"Question {number} is marked by a training run, which differs between processors.")

    def asked(self) -> Iterator[Asked]:
        for index, step in enumerate(self.steps):
            for number, question in enumerate(step.questions, 1):
                yield Asked(index, f"{index + 1}.{number}", question)

    def scene_step(self, step: int) -> int:
        """The step whose scene this one goes on from."""
        return max(index for index in range(step + 1) if self.steps[index].scene)

    def scene_of(self, step: int) -> Scene:
        scene = self.steps[self.scene_step(step)].scene
        assert scene is not None
        return scene

    def locks_throughout(self, step: int) -> set[Lock]:
        """Those that every step on this one's scene has."""
        same = [one for index, one in enumerate(self.steps) if self.scene_step(index) == self.scene_step(step)]
        return set.intersection(*(set(one.locks) for one in same))

    @property
    def is_lab(self) -> bool:
        """Whether it is done under a name, and handed in."""
        return self.varies or any(one.question.marks for one in self.asked())

    @property
    def has_keys(self) -> bool:
        return all(one.question.has_key for one in self.asked())

    @property
    def shows_keys(self) -> bool:
        """Whether it must be kept from students."""
        return any(one.question != one.question.for_students() for one in self.asked())

    def for_students(self) -> Lesson:
        steps = tuple(
            step.model_copy(update={"questions": tuple(one.for_students() for one in step.questions)})
            for step in self.steps
        )
        return self.model_copy(update={"steps": steps})


def _with_ids(step: Step, number: int) -> Step:
    questions = (one.model_copy(update={"id": one.id or f"{number}.{at}"}) for at, one in enumerate(step.questions, 1))
    return step.model_copy(update={"questions": tuple(questions)})


def first_fault(failure: ValidationError) -> str:
    """Such as "Step 2, question 1, answer: there is no option 5."."""
    errors = failure.errors()
    # Of a union's alternatives, the one that failed our own check is the one that was meant.
    error = next((one for one in errors if one["type"] == "value_error"), errors[0])
    places: list[str] = []
    for part in error["loc"]:
        if isinstance(part, int) and places:
            places[-1] = f"{places[-1].removesuffix('s')} {part + 1}"
        elif str(part).isidentifier() and part not in ("choice", "number", "sentence", "goal", "float"):
            places.append(str(part)[:40])
    what = error["msg"].removeprefix("Value error, ")[:200]
    fault = ": ".join(filter(None, [", ".join(places), what[0].lower() + what[1:]]))
    return f"{fault[0].upper()}{fault[1:]}."
