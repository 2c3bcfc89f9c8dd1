"""Every setting, declared once. The window's form, the command's options and validation derive from here."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from workbench import limits
from workbench.data.encoding import Scale
from workbench.errors import InputError

Rule = Literal["perceptron", "adaline", "widrow-hoff", "normalised-lms", "backprop", "rprop", "adam"]
HiddenActivation = Literal["tanh", "logistic", "bipolar-sigmoid", "relu", "linear", "sign", "step"]
OutputActivation = Literal["logistic", "tanh", "bipolar-sigmoid", "softmax", "linear", "sign", "step"]

THRESHOLDS = ("sign", "step")
ADALINE_RULES = ("adaline", "widrow-hoff", "normalised-lms")
GRADIENT_RULES = ("backprop", "rprop", "adam")
"""The rules that send credit back to hidden layers."""

LAST_EPOCH = 1_000_000_000
Share = Annotated[float, Field(ge=0, le=100)]
Seed = Annotated[int, Field(ge=0, lt=2**32)]


def setting(default: Any, title: str, description: str, takes: str = "", **bounds: Any) -> Any:
    """`takes` says in words what is allowed, where that is not a plain choice of names."""
    return Field(default, title=title, description=description, json_schema_extra={"takes": takes}, **bounds)


class Settings(BaseModel):
    """These defaults are those of a hand calculation; `suggest` fits them to a data set."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    split: tuple[Share, Share, Share] = setting(
        (100, 0, 0),
        "Split",
        "Per cent of the rows for training, validation and test.",
        "three shares that add up to 100, such as 70,15,15",
    )
    split_seed: Seed = setting(0, "Split seed", "Decides which rows go where.", "a whole number from 0 to 4294967295")
    scale: Scale = setting("none", "Scaling", "How numeric inputs are scaled, going by the training rows.")

    hidden: tuple[Annotated[int, Field(ge=1)], ...] = setting(
        (), "Hidden layers", "Units in each hidden layer.", "whole numbers from 1, such as 8,4, or none"
    )
    activation: tuple[HiddenActivation, ...] = setting(
        ("tanh",), "Activation", "Of the hidden units: one for all layers, or one for each.", min_length=1
    )
    output_activation: OutputActivation = setting("logistic", "Output activation", "Of the output units.")
    shortcuts: bool = setting(False, "Shortcuts", "Feed each layer from every earlier layer.", "yes or no")
    bias: bool = setting(True, "Biases", "Give each unit a bias; without, it is a frozen 0.", "yes or no")
    share_unit: bool = setting(True, "Shared output", "Let two classes share one output unit.", "yes or no")
    start: Literal["scaled", "uniform", "zeros"] = setting(
        "scaled",
        "Starting weights",
        "Random and scaled to each layer's size, random within a range, or zeros.",
    )
    start_range: tuple[float, float] = setting(
        (-0.5, 0.5),
        "Starting range",
        "For uniform starting weights.",
        "two numbers, the lower first, such as -1,1",
    )
    seed: Seed = setting(
        0, "Seed", "Decides the starting weights and the shuffling.", "a whole number from 0 to 4294967295"
    )

    rule: Rule = setting("backprop", "Rule", "How the weights learn.")
    loss: Literal["squared", "cross-entropy"] = setting("squared", "Error", "What backpropagation minimises.")
    rate: float = setting(0.1, "Rate η", "How far each step moves the weights.", "a number above 0", gt=0)
    batch: Annotated[int, Field(ge=1)] | Literal["all"] = setting(
        1, "Batch", "Samples for each change of the weights.", "a whole number from 1, or all"
    )
    batch_gradient: Literal["mean", "sum"] = setting("mean", "Batch gradient", "How a batch's δ·x are combined.")
    order: Literal["shuffled", "fixed"] = setting("fixed", "Order", "Shuffled anew each epoch, or as in the data.")
    momentum: float = setting(
        0,
        "Momentum α",
        "The share of the last change that is added again.",
        "a number from 0 to below 1",
        ge=0,
        lt=1,
    )
    l2: float = setting(0, "L2 decay λ", "Pulls weights, but not biases, towards 0.", "a number from 0", ge=0)
    decay: Literal["none", "inverse", "exponential"] = setting(
        "none", "Falling rate", "In epoch e the rate is η, η / (1 + ke) or η·exp(−ke)."
    )
    decay_rate: float = setting(0.01, "Fall k", "How fast a falling rate falls.", "a number from 0", ge=0)

    epochs: int = setting(
        1000, "Epochs", "The run's length.", f"a whole number from 0 to {LAST_EPOCH:,}", ge=0, le=LAST_EPOCH
    )
    stop_mse: float | None = setting(
        None, "Stop at MSE", "Stop once the training MSE is this low.", "a number from 0, or none", ge=0
    )
    stop_change: float | None = setting(
        None,
        "Stop at change",
        "Stop once no weight moves further in an epoch.",
        "a number from 0, or none",
        ge=0,
    )
    patience: int | None = setting(
        None,
        "Patience",
        "Stop after this many epochs without a better validation MSE, and keep the best weights.",
        "a whole number from 1, or none",
        ge=1,
        le=LAST_EPOCH,
    )

    decision: Literal["strict", "largest", "margin"] = setting(
        "largest",
        "Decision",
        "The class is the one unit that fires, the largest, or the largest by a margin.",
    )
    margin: float = setting(0.2, "Margin", "The lead that the margin rule asks for.", "a number from 0", ge=0)

    @field_validator("*", mode="before")
    @classmethod
    def _from_text(cls, value: Any, info: Any) -> Any:
        """Any setting may be given as it is typed, and a list of one as that one."""
        annotation = cls.model_fields[info.field_name].annotation
        several = get_origin(annotation) is tuple
        if not isinstance(value, str):
            return (value,) if several and isinstance(value, int) else value
        text = value.strip().lower().replace("−", "-")
        if several:
            return () if text in ("", "none") else tuple(text.replace(",", " ").replace("/", " ").split())
        return None if text in ("", "none") and type(None) in get_args(annotation) else text

    @model_validator(mode="after")
    def _within_bounds(self) -> Self:
        limits.HIDDEN_LAYERS.check(len(self.hidden))
        limits.UNITS.check(max(self.hidden, default=0))
        if abs(sum(self.split) - 100) > 1e-6:
            raise InputError(f"The split {as_text(self.split)} must add up to 100.")
        if self.split[0] == 0:
            raise InputError("The split's first share is for training, which needs some rows.")
        if not 0 <= self.start_range[1] - self.start_range[0] < 1e300:
            raise InputError(f"The starting range takes {takes('start_range')}.")
        return self

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Settings:
        """Each value is checked, but not yet whether they work together: see `check`."""
        try:
            return cls.model_validate(values)
        except ValidationError as failure:
            error = failure.errors()[0]
            if isinstance(cause := error.get("ctx", {}).get("error"), InputError):
                raise cause from None
            name = str(error["loc"][0])
            if name not in cls.model_fields:
                raise InputError(f"There is no setting called {name}.") from None
            raise InputError(f"{title(name)} takes {takes(name)}, not “{as_text(values[name])}”.") from None

    def changed(self, **changes: Any) -> Settings:
        settings = self.of({**dict(self), **changes})
        settings.check()
        return settings

    @property
    def activations(self) -> tuple[str, ...]:
        """Of each layer from 1 up."""
        hidden = self.activation * len(self.hidden) if len(self.activation) == 1 else self.activation
        return (*hidden, self.output_activation)

    def allowed_activations(self, layer: int) -> tuple[str, ...]:
        return (hidden_activations if layer <= len(self.hidden) else output_activations)(self.rule)

    def check(self) -> None:
        """Refuse choices that cannot work together."""
        if len(self.activation) not in (1, len(self.hidden)):
            raise InputError(f"There are {len(self.activation)} activations for {len(self.hidden)} hidden layer(s).")
        if self.output_activation not in output_activations(self.rule):
            allowed = _either(output_activations(self.rule))
            raise InputError(f"The {self.rule} rule needs {allowed} output units, not {self.output_activation}.")
        if not set(self.activations[:-1]) <= set(hidden_activations(self.rule)):
            raise InputError(
                f"Threshold units have no slope, so {self.rule} can send no credit back through them. "
                "Use tanh or logistic hidden units."
            )
        if self.loss == "cross-entropy" and (reason := self.why_unused("loss")):
            raise InputError(reason)
        if self.momentum and (reason := self.why_unused("momentum")):
            raise InputError(reason)
        if self.rule == "rprop" and self.batch != "all":
            raise InputError("Rprop learns from the whole training set at once, so its batch must be all.")

    def why_unused(self, name: str) -> str:
        """Why a setting has no effect as things stand; empty if it has one."""
        match name:
            case "loss" if self.rule not in GRADIENT_RULES or self.output_activation not in (
                "logistic",
                "softmax",
            ):
                return "Cross-entropy needs backprop, Rprop or Adam, with logistic or softmax output units."
            case "momentum" if self.rule in ("rprop", "adam"):
                return f"{self.rule.capitalize()} chooses its own steps, and has no momentum setting."
            case "rate" | "decay" | "decay_rate" if self.rule == "rprop":
                return "Rprop chooses its own step for each weight, and has no rate."
            case "batch" if self.rule == "rprop":
                return "Rprop always learns from the whole training set at once."
            case "batch_gradient" if self.batch == 1:
                return "A batch of one has nothing to combine."
            case "decay_rate" if self.decay == "none":
                return "The rate is not set to fall."
            case "start_range" if self.start != "uniform":
                return "Only uniform starting weights have a range."
            case "margin" if self.decision != "margin":
                return "Only the margin decision has a margin."
            case "activation" | "shortcuts" if not self.hidden:
                return "There is no hidden layer."
        return ""


def output_activations(rule: str) -> tuple[str, ...]:
    if rule in GRADIENT_RULES:
        return tuple(name for name in get_args(OutputActivation) if name not in THRESHOLDS)
    return THRESHOLDS if rule == "perceptron" else ("linear",)


def hidden_activations(rule: str) -> tuple[str, ...]:
    names = get_args(HiddenActivation)
    return tuple(name for name in names if name not in THRESHOLDS) if rule in GRADIENT_RULES else names


def title(name: str) -> str:
    return str(Settings.model_fields[name].title)


def description(name: str) -> str:
    return str(Settings.model_fields[name].description)


def choices(name: str) -> tuple[str, ...]:
    """The names that a setting chooses between, if it is of that kind."""
    annotation = HiddenActivation if name == "activation" else Settings.model_fields[name].annotation
    return get_args(annotation) if get_origin(annotation) is Literal else ()


def takes(name: str) -> str:
    extra: Any = Settings.model_fields[name].json_schema_extra
    return str(extra["takes"] or _either(choices(name)))


def as_text(value: object) -> str:
    """A setting's value as it is typed."""
    if isinstance(value, tuple | list):
        return ",".join(map(as_text, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


def _either(names: tuple[str, ...]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
