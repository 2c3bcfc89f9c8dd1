"""What a step can ask for. A question is data: `marking` says what makes an answer right."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from workbench.lessons.measures import Measure, Model

Text = Annotated[str, Field(max_length=5000)]
Relation = Literal["at most", "at least", "equal to", "other than"]


class _Question(Model):
    id: Annotated[str, Field(max_length=64)] = ""
    """Ties an answer to its question, however the lab is rearranged later."""
    prompt: Text
    marks: float = Field(default=0, ge=0, le=1000)
    """A question with no marks is practice, and is checked on the spot."""
    why: Text = ""
    """Shown once a practice question has been answered."""

    key: ClassVar[tuple[str, ...]] = ()
    """The fields that give the answer away, besides `why`."""

    @property
    def has_key(self) -> bool:
        return not self.key or any(getattr(self, name) is not None for name in self.key)

    def for_students(self) -> Self:
        return self.model_copy(update=dict.fromkeys(self.key) | {"why": ""}) if self.marks else self


class Choice(_Question):
    kind: Literal["choice"]
    options: tuple[Text, ...] = Field(min_length=2, max_length=12)
    answer: int | None = Field(default=None, ge=1)
    prediction: bool = False
    """It is asked before the step's goals, and judged only once they are met."""

    key = ("answer",)

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        if self.answer and self.answer > len(self.options):
            raise ValueError(f"there is no option {self.answer}")
        return self


class Number(_Question):
    kind: Literal["number"]
    answer: float | Measure | None = None
    of: Literal["scene", "work"] = "scene"
    """Where a measure is taken: in the network as the lesson set it, or as the student has it on answering."""
    own_data: bool = False
    """Whether that work may be on other rows than the scene's."""
    tolerance: float = Field(default=0.0005, ge=0)

    key = ("answer",)


class Sentence(_Question):
    """Nothing marks it: `why` is an answer to compare with, and its marks are for the instructor to give."""

    kind: Literal["sentence"]


class Condition(Measure):
    must_be: Relation
    value: float | Annotated[str, Field(max_length=200)]

    @model_validator(mode="after")
    def _can_be_compared(self) -> Self:
        if self.must_be.startswith("at ") and isinstance(self.value, str):
            raise ValueError(f"“{self.must_be}” needs a number")
        return self


class Goal(_Question):
    kind: Literal["goal"]
    conditions: tuple[Condition, ...] = Field(min_length=1, max_length=12)
    own_data: bool = False
    """Whether it may be met on other rows than the scene's."""


Question = Annotated[Choice | Number | Sentence | Goal, Field(discriminator="kind")]
