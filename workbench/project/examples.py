"""The built-in data sets and generators. The gallery, the menu and the command line all go by this table."""

from functools import partial

from workbench.data import bundled
from workbench.data.generators import bits, functions, points
from workbench.data.generators.fruit import fruit
from workbench.project import set_ups
from workbench.project.example import Example
from workbench.project.parameters import SEED, Number, OneOf, Places, classes, noise, per_class, rows

__all__ = ["EXAMPLES", "OPENING_EXAMPLE", "Example"]

_GATES, _BITS, _POINTS = "Logic gates", "Bit patterns", "Generated points"
_FUNCTIONS, _RECOGNITION, _REAL = "Functions to fit", "Recognition", "Real data"

_LEVELS = OneOf("False and true", "The numbers that stand for them.", "0 and 1", tuple(bits.LEVELS))
_PLACES = Places(
    (
        Number("x₁", "Where the cloud's centre is.", 0.0, -1000, 1000),
        Number("x₂", "Where the cloud's centre is.", 0.0, -1000, 1000),
        Number("Spread", "The cloud's standard deviation.", 0.0, 0, 1000),
    ),
    lambda values: points.cloud_places(values["classes"], values["noise"], values["placed"]),
)


def _inputs(default: int) -> Number:
    return Number("Inputs", "Each one more doubles the rows.", default, 2, 10)


def _gate(title: str, teaches: str, which: str = "", inputs: int = 2, group: str = _GATES) -> Example:
    make, suits = partial(bits.gate, which=which or title), partial(set_ups.gate, which=which or title)
    return Example(title, group, teaches, make, {"inputs": _inputs(inputs), "levels": _LEVELS}, suits)


EXAMPLES = {
    "and": _gate("AND", "One threshold unit is enough: it fires only when every input is on."),
    "or": _gate("OR", "The same unit as for AND, with a lower threshold."),
    "not": Example(
        "NOT",
        _GATES,
        "One input and one negative weight: the smallest network there is.",
        partial(bits.gate, which="NOR", inputs=1),
        {"levels": _LEVELS},
        lambda levels: {**set_ups.gate("NOR", 1, levels), "seed": 1},
    ),
    "nand": _gate("NAND", "AND with every sign turned round; any circuit can be built from it."),
    "nor": _gate("NOR", "OR with every sign turned round: it fires only when no input is on."),
    "xor": _gate("XOR", "No line separates the classes, so one unit fails and a hidden layer is needed."),
    "gate": Example(
        "Any gate",
        _GATES,
        "However many inputs it has, one unit can be any of these gates but XOR and XNOR.",
        bits.gate,
        {
            "which": OneOf("Gate", "Majority is true when over half of its inputs are.", "majority", tuple(bits.GATES)),
            "inputs": _inputs(3),
            "levels": _LEVELS,
        },
        set_ups.gate,
    ),
    "parity": _gate("Parity", "Is the number of ones odd? Flipping any one bit changes the answer.", "XOR", 4, _BITS),
    "symmetry": Example(
        "Symmetry",
        _BITS,
        "Do the bits read the same backwards? No single input says anything about the answer.",
        bits.symmetry,
        {"inputs": _inputs(6), "levels": _LEVELS},
        set_ups.symmetry,
    ),
    "encoder": Example(
        "Encoder",
        _BITS,
        "To pass n patterns through log₂ n hidden units, the network must invent a code.",
        bits.encoder,
        {"size": Number("Size n", "The number of inputs, of classes and of rows.", 8, 2, 64)},
        set_ups.encoder,
    ),
    "three-arms": Example(
        "Three arms",
        _POINTS,
        "Hidden layers bend the boundaries round classes that no straight line can part.",
        points.arms,
        {"per_class": per_class(100), "classes": classes(3), "noise": noise(0.055), "seed": SEED},
        set_ups.arms,
    ),
    "clouds": Example(
        "Clouds",
        _POINTS,
        "One unit for each class: drag the clouds to see when straight lines stop being enough.",
        points.clouds,
        {
            "per_class": per_class(60),
            "classes": classes(4),
            "noise": Number("Noise", "The spread of each cloud that has not been given its own.", 0.16, 0, 2),
            "seed": SEED,
            "placed": _PLACES,
        },
        set_ups.clouds,
    ),
    "line": Example(
        "Random line",
        _POINTS,
        "With no noise a perceptron is sure to settle, and the wider the margin, the sooner.",
        points.line,
        {
            "rows": rows(100),
            "margin": Number("Margin", "No point is drawn this near to the line.", 0.05, 0, 0.4),
            "noise": noise(0),
            "seed": SEED,
        },
        {**set_ups.WHOLE, "rule": "perceptron", "scale": "none", "start": "zeros", "epochs": 1000},
    ),
    "lengths": Example(
        "Long inputs",
        _POINTS,
        "A few long inputs make Adaline diverge, or crawl at a safe rate; Widrow-Hoff divides by the length.",
        points.lengths,
        {
            "per_class": per_class(60),
            "longest": Number("Longest", "The longest sample's length. The shortest is about 1.", 100.0, 10, 1000),
            "noise": noise(0.15),
            "seed": SEED,
        },
        set_ups.lengths,
    ),
    "circles": Example(
        "Circles",
        _POINTS,
        "A few hidden units, each a straight line, together fence a class in.",
        points.circles,
        {"per_class": per_class(120), "classes": classes(2), "noise": noise(0.08), "seed": SEED},
        set_ups.circles,
    ),
    "moons": Example(
        "Moons",
        _POINTS,
        "A straight line gets most of it right; the tips need hidden units.",
        points.moons,
        {"per_class": per_class(120), "noise": noise(0.12), "seed": SEED},
        set_ups.moons,
    ),
    "checkerboard": Example(
        "Checkerboard",
        _POINTS,
        "XOR many times over: each class lies in several separate regions.",
        points.checkerboard,
        {
            "per_class": per_class(500),
            "classes": classes(2, most=4),
            "squares": Number("Squares", "Along each side of the board.", 4, 2, 8),
            "noise": noise(0),
            "seed": SEED,
        },
        set_ups.checkerboard,
    ),
    "two-spirals": Example(
        "Two spirals",
        _POINTS,
        "Lang and Witbrock's benchmark: easy for the eye, and very slow for backpropagation.",
        points.two_spirals,
        {
            "turns": Number("Turns", "The benchmark has 3.", 3, 1, 6),
            "density": Number("Density", "Each turn has 32 times this many points. The benchmark has 1.", 1, 1, 10),
            "noise": noise(0),
            "seed": SEED,
        },
        {
            **set_ups.WHOLE,
            "hidden": (20, 16, 12),
            "start": "uniform",
            "start_range": (-1.2, 1.2),
            "rate": 0.05,
            "l2": 5e-6,
            "decay": "inverse",
            "decay_rate": 0.0005,
            "epochs": 15_000,
            "stop_mse": 0.001,  # less than one wrong row would cost
        },
    ),
    "wave": Example(
        "Wave (regression)",
        _FUNCTIONS,
        "Each hidden unit adds one bend, and their sum follows the curve.",
        functions.wave,
        {"rows": rows(120), "noise": noise(0.1, "each target"), "seed": SEED},
        set_ups.wave,
    ),
    "curve": Example(
        "Any curve",
        _FUNCTIONS,
        "One hidden layer can fit any of these shapes; with few noisy rows it fits the noise too.",
        functions.curve,
        {
            "shape": OneOf("Shape", "The function of x₁.", "sinc", tuple(functions.CURVES)),
            "rows": rows(150),
            "noise": noise(0.05, "each target"),
            "seed": SEED,
        },
        set_ups.curve,
    ),
    "bump": Example(
        "Bump",
        _FUNCTIONS,
        "Each hidden unit is a straight slope, so it takes several to build a round hill.",
        functions.bump,
        {
            "rows": rows(400),
            "width": Number("Width", "The hill's standard deviation.", 0.4, 0.1, 1),
            "noise": noise(0.02, "each target"),
            "seed": SEED,
        },
        set_ups.bump,
    ),
    "letters": Example(
        "Letters 5×7",
        _RECOGNITION,
        "26 units, one for each letter, learn three fonts without any hidden layer.",
        bundled.letters,
        suits={**set_ups.WHOLE, "rule": "adaline", "scale": "none", "rate": 0.02, "decay": "inverse", "epochs": 500},
    ),
    "fruit": Example(
        "Fruit (generated)",
        _RECOGNITION,
        "Apple, banana or orange, from one pixel's colour; red and green apples lie either side of the others.",
        fruit,
        {
            "per_class": per_class(200),
            "noise": Number("Noise", "How much the light's colour varies, from warm to cool.", 0.05, 0, 0.5),
            "seed": SEED,
        },
        set_ups.fruit,
    ),
    "iris": Example(
        "Iris",
        _REAL,
        "Three species from four lengths: a line parts one of them, and the other two overlap.",
        partial(bundled.from_scikit_learn, file="iris.csv", credit="R. A. Fisher"),
        axes=(2, 3),
    ),
    "wine": Example(
        "Wine",
        _REAL,
        "Three cultivars from 13 measurements of very different sizes: why inputs are scaled.",
        partial(bundled.from_scikit_learn, file="wine.csv", credit="M. Forina and others"),
        axes=(6, 12),
    ),
    "penguins": Example(
        "Penguins",
        _REAL,
        "Three species, in a table as they really come: with text columns and missing cells.",
        bundled.penguins,
        axes=(1, 3),
    ),
    "digits": Example(
        "Digits 8×8",
        _REAL,
        "Real handwriting, where each of 64 pixels is an input.",
        partial(bundled.from_scikit_learn, file="digits.csv", credit="E. Alpaydin and C. Kaynak", image_shape=(8, 8)),
    ),
}
OPENING_EXAMPLE = "three-arms"
