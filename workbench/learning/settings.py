"""Every setting, declared once. The window's form, the command's options, help and validation derive from here."""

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


def setting(default: Any, title: str, description: str, advice: str, takes: str = "", **bounds: Any) -> Any:
    """`advice` says what goes wrong and what to try; `takes`, what is allowed, unless that is a choice of names."""
    return Field(
        default, title=title, description=description, json_schema_extra={"takes": takes, "advice": advice}, **bounds
    )


class Settings(BaseModel):
    """These defaults are those of a hand calculation; `suggest` fits them to a data set."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    split: tuple[Share, Share, Share] = setting(
        (100, 0, 0),
        "Split",
        "Per cent of the rows for training, validation and test.",
        "Only training rows change the weights. With too few of them the network learns little; with too few "
        "validation or test rows, their scores are mostly luck. Try 70, 15, 15, or 100, 0, 0 for a truth "
        "table.",
        "three shares that add up to 100, such as 70,15,15",
    )
    split_seed: Seed = setting(
        0,
        "Split seed",
        "Decides which rows go where.",
        "The same seed gives the same split, and no seed is better than another. Try a few: if the scores "
        "move a lot, there are too few rows to trust any one of them.",
        "a whole number from 0 to 4294967295",
    )
    scale: Scale = setting(
        "none",
        "Scaling",
        "How numeric inputs are scaled, going by the training rows.",
        "Unscaled, a large input drowns the small ones and saturates its units, and no one rate suits them "
        "all. Try standard (mean 0, deviation 1) for measurements, minmax (0 to 1) for pixels, and none for a "
        "hand calculation.",
    )

    hidden: tuple[Annotated[int, Field(ge=1)], ...] = setting(
        (),
        "Hidden units",
        "Units in each hidden layer.",
        "With none, every boundary is straight. Too few units cannot fit even the training rows; too many are "
        "slow, and may learn the noise. Try one small layer, and double it until the validation error stops "
        "falling.",
        "whole numbers from 1, such as 8,4, or none",
    )
    activation: tuple[HiddenActivation, ...] = setting(
        ("tanh",),
        "Activation",
        "Of the hidden units: one for all layers, or one for each.",
        "Its curve is what lets layers bend a boundary: linear layers add nothing, and sign and step have no "
        "slope to learn by. Try tanh first, and relu in deep networks, where tanh and logistic starve the "
        "early layers.",
        min_length=1,
    )
    output_activation: OutputActivation = setting(
        "logistic",
        "Output activation",
        "Of the output units.",
        "It sets the range of the outputs, and so the desired values. Try logistic for a few classes, softmax "
        "with cross-entropy for many, and linear to predict a number. A perceptron needs sign or step.",
    )
    shortcuts: bool = setting(
        False,
        "Shortcuts",
        "Feed each layer from every earlier layer.",
        "The direct links carry the straight part of a problem, so fewer hidden units are needed, at the "
        "price of more weights. Try XOR with shortcuts and one hidden unit.",
        "yes or no",
    )
    bias: bool = setting(
        True,
        "Biases",
        "Give each unit a bias; without, it is a frozen 0.",
        "The bias moves a unit's line away from the origin. Without it every line passes through the origin, "
        "and even AND on inputs of 0 and 1 cannot be learnt. Try that once, and otherwise leave biases on.",
        "yes or no",
    )
    share_unit: bool = setting(
        True,
        "Shared output",
        "Let two classes share one output unit.",
        "One unit is high for the second class and low for the first, as in a logic gate. Try switching it "
        "off to give each class its own unit, so that none or both can fire.",
        "yes or no",
    )
    start: Literal["scaled", "uniform", "zeros"] = setting(
        "scaled",
        "Starting weights",
        "Random and scaled to each layer's size, random within a range, or zeros.",
        "From zeros, the hidden units of a layer get the same blame and never come to differ. Try scaled for "
        "any network with hidden layers, zeros for a perceptron by hand, and uniform to choose the range "
        "yourself.",
    )
    start_range: tuple[float, float] = setting(
        (-0.5, 0.5),
        "Starting range",
        "For uniform starting weights.",
        "Too narrow, and the hidden units start nearly alike, so the error sits on a plateau. Too wide, and "
        "they start saturated, with no slope to learn by. Try -0.5, 0.5, or -2, 2 for parity.",
        "two numbers, the lower first, such as -1,1",
    )
    seed: Seed = setting(
        0,
        "Seed",
        "Decides the starting weights and the shuffling.",
        "The same seed repeats a run exactly, and no seed is better than another. If a run is stuck, try the "
        "next with New start. Judge a setting over several seeds, never one.",
        "a whole number from 0 to 4294967295",
    )

    rule: Rule = setting(
        "backprop",
        "Rule",
        "How the weights learn.",
        "The perceptron learns only from mistakes, and never settles if no line separates the classes. "
        "Adaline and its kin descend the MSE of one layer. Backprop, Rprop and Adam also train hidden layers. "
        "Try backprop first, and Adam on large data.",
    )
    loss: Literal["squared", "cross-entropy"] = setting(
        "squared",
        "Error",
        "What backpropagation minimises.",
        "Under the squared error, an output that is sure and wrong has almost no slope, and learns slowly. "
        "Cross-entropy leaves that slope out of δ. Try it with many classes, or when the error sits on a "
        "plateau.",
    )
    rate: float = setting(
        0.1,
        "Rate η",
        "How far each step moves the weights.",
        "Each step is Δw = η·δ·x. Too small, and the error falls very slowly. Too large, and the steps "
        "overshoot, so the error jumps about or diverges. Try three times more or less, even while it runs.",
        "a number above 0",
        gt=0,
    )
    batch: Annotated[int, Field(ge=1)] | Literal["all"] = setting(
        1,
        "Batch",
        "Samples for each change of the weights.",
        "A small batch makes many noisy steps in an epoch. A large one makes a few smooth ones, and so needs "
        "more epochs or a higher rate. Try 1 as in the lecture, 32 on large data, and all for true gradient "
        "descent.",
        "a whole number from 1, or all",
    )
    batch_gradient: Literal["mean", "sum"] = setting(
        "mean",
        "Batch gradient",
        "How a batch's δ·x are combined.",
        "A sum makes the step as many times larger as there are samples in the batch, so a rate that was safe "
        "may diverge. Try mean, unless you are following a textbook that sums.",
    )
    order: Literal["shuffled", "fixed"] = setting(
        "fixed",
        "Order",
        "Shuffled anew each epoch, or as in the data.",
        "In a fixed order, data that is sorted by class pulls the weights towards each class in turn. Try "
        "shuffled for real data, and fixed to check the steps by hand.",
    )
    momentum: float = setting(
        0,
        "Momentum α",
        "The share of the last change that is added again.",
        "It gathers speed along a steady slope, and damps zigzags. Near 0 it does nothing; near 1 the weights "
        "overshoot and swing. Try 0.9 with a tenth of the rate, as steps grow up to 1 / (1 − α) times.",
        "a number from 0 to below 1",
        ge=0,
        lt=1,
    )
    l2: float = setting(
        0,
        "L2 decay λ",
        "Pulls weights, but not biases, towards 0.",
        "Small weights give smooth boundaries, which fit less of the noise. Too little changes nothing; too "
        "much flattens the network until it only answers the mean. Try 0.0001 if the validation error rises "
        "while the training error falls.",
        "a number from 0",
        ge=0,
    )
    decay: Literal["none", "inverse", "exponential"] = setting(
        "none",
        "Falling rate",
        "In epoch e the rate is η, η / (1 + ke) or η·exp(−ke).",
        "Large steps cover the ground early, and small ones settle at the end. Try inverse if the error stops "
        "falling but keeps jumping about. Exponential shrinks far sooner, and can halt learning early.",
    )
    decay_rate: float = setting(
        0.01,
        "Fall k",
        "How fast a falling rate falls.",
        "Too small, and the rate hardly changes. Too large, and learning freezes before it is done. An "
        "inverse fall halves the rate after 1 / k epochs, so try 10 divided by the number of epochs.",
        "a number from 0",
        ge=0,
    )

    epochs: int = setting(
        1000,
        "Epochs",
        "The run's length.",
        "An epoch is one pass through the training rows. Too few stop while the error is still falling; too "
        "many waste time, and may fit the noise. Try plenty, with Patience to end the run.",
        f"a whole number from 0 to {LAST_EPOCH:,}",
        ge=0,
        le=LAST_EPOCH,
    )
    stop_mse: float | None = setting(
        None,
        "Stop at MSE",
        "Stop once the training MSE is this low.",
        "Too high, and the run stops before the classes are right. Too low, and noisy data never gets there. "
        "Try 0.01 for a logic gate, and none for real data.",
        "a number from 0, or none",
        ge=0,
    )
    stop_change: float | None = setting(
        None,
        "Stop at change",
        "Stop once no weight moves further in an epoch.",
        "Too large, and a plateau is taken for the end. Too small, and it never happens, least of all sample "
        "by sample. Try 0.0001 with a batch of all.",
        "a number from 0, or none",
        ge=0,
    )
    patience: int | None = setting(
        None,
        "Patience",
        "Stop after this many epochs without a better validation MSE, and keep the best weights.",
        "It guards against overfitting, and needs validation rows. Too little gives up on a plateau; too much "
        "only costs time. Try 50, or none to watch overfitting happen.",
        "a whole number from 1, or none",
        ge=1,
        le=LAST_EPOCH,
    )

    decision: Literal["strict", "largest", "margin"] = setting(
        "largest",
        "Decision",
        "The class is the one unit that fires, the largest, or the largest by a margin.",
        "Strict leaves a sample undecided when no unit fires, or several do. Largest nearly always answers. "
        "Margin declines the close calls. None changes what is learnt, so try each on a trained network.",
    )
    margin: float = setting(
        0.2,
        "Margin",
        "The lead that the margin rule asks for.",
        "At 0 it is the same as the largest. The larger it is, the fewer answers are wrong and the more are "
        "undecided, until all are. Try 0.2, then drag it in the Decisions tab.",
        "a number from 0",
        ge=0,
    )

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


def advice(name: str) -> str:
    extra: Any = Settings.model_fields[name].json_schema_extra
    return str(extra["advice"])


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
