"""A network as an ONNX model that takes the data's own numbers.

It is all float64: in float32 a threshold unit's tie, or an input such as a date, would come out differently.
"""

import json
import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, ValueInfoProto, checker, helper, numpy_helper

from workbench.data.dataset import Column, Dataset, Floats, Formula
from workbench.data.encoding import CategoryCoding, NumberCoding
from workbench.data.samples import Samples
from workbench.learning.network import Shape
from workbench.learning.settings import THRESHOLDS
from workbench.learning.targets import target_range
from workbench.project.project import Project

# Those of ONNX 1.8, so that old runtimes read it too.
_IR_VERSION, _OPSET = 7, 13
_OPERATORS = {"logistic": "Sigmoid", "tanh": "Tanh", "relu": "Relu", "softmax": "Softmax", "linear": "Identity"}


class _Graph:
    """Values go by their names, none of which is the user's."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, values: ArrayLike, name: str = "", kind: type = np.float64) -> str:
        name = name or f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values, kind), name))
        return name

    def add(self, operator: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"{operator.lower()}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def columns(self, table: str, places: Sequence[int]) -> str:
        return self.add("Gather", table, self.constant(places, kind=np.int64), axis=1)

    def side_by_side(self, tables: Sequence[str]) -> str:
        return self.add("Concat", *tables, axis=1) if len(tables) > 1 else tables[0]


def as_onnx(project: Project) -> bytes:
    graph, network, targets = _Graph(), project.network, project.targets
    signals = [_encoded(graph, project.samples)]
    for layer, matrix in zip(network.shape.layers, network.matrices, strict=True):
        signals.append(_layer(graph, network.shape, layer, matrix, signals))
    outputs = [graph.add("Identity", signals[-1], name="outputs")]
    if not targets.classes:
        centre, spread = targets.scaling
        stretched = graph.add("Mul", "outputs", graph.constant(spread, "target_spread"))
        outputs.append(graph.add("Add", stretched, graph.constant(centre, "target_centre"), name="predictions"))

    given, answers = [_table("inputs", len(project.dataset.given))], [_table(name, targets.units) for name in outputs]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "network", given, answers, graph.constants),
        ir_version=_IR_VERSION,
        opset_imports=[helper.make_opsetid("", _OPSET)],
        producer_name="Neural Workbench",
        doc_string="Takes a row of raw inputs for each sample, with NaN for a missing one. See the metadata.",
    )
    helper.set_model_props(model, {key: json.dumps(value) for key, value in _metadata(project).items()})
    content = model.SerializeToString()
    checker.check_model(content)
    return content


def _table(name: str, width: int) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.DOUBLE, ["rows", width])


def _metadata(project: Project) -> dict[str, object]:
    given, settings = project.dataset.given, project.settings
    about: dict[str, object] = {
        "inputs": [column.name for column in given],
        "categories": {column.name: _category_numbers(column) for column in given if column.kind != "number"},
        "outputs": project.targets.names,
    }
    if classes := project.dataset.classes:
        about |= {"classes": classes, "decision": settings.decision, "margin": settings.margin}
    return about


def _category_numbers(column: Column) -> dict[str, float]:
    """Categories that are numbers stand for themselves. Others go by their order, from 0."""
    try:
        numbers = [float(name) for name in column.categories]
    except ValueError:
        numbers = []
    usable = len(set(filter(math.isfinite, numbers))) == len(column.categories)
    return dict(zip(column.categories, numbers if usable else range(len(column.categories)), strict=True))


def _encoded(graph: _Graph, samples: Samples) -> str:
    table, places = _with_derived(graph, samples.dataset)
    blocks = []
    for _, neighbours in groupby(samples.codings, type):
        codings = list(neighbours)
        if numbers := [one for one in codings if isinstance(one, NumberCoding)]:
            blocks.append(_scaled(graph, graph.columns(table, [places[one.column] for one in numbers]), numbers))
        for one in codings:
            if isinstance(one, CategoryCoding):
                column = samples.dataset.column(one.column)
                blocks.append(_one_hot(graph, graph.columns(table, [places[one.column]]), one, column))
    return graph.side_by_side(blocks)


def _with_derived(graph: _Graph, dataset: Dataset) -> tuple[str, dict[str, int]]:
    """The given inputs and then the derived ones, and where each is."""
    places = {column.name: place for place, column in enumerate(dataset.given)}
    derived: dict[str, str] = {}
    for name, formula in dataset.formulas.items():
        sources = [derived.get(source) or graph.columns("inputs", [places[source]]) for source in formula.sources]
        derived[name], places[name] = _worked_out(graph, formula, sources), len(places)
    return graph.side_by_side(["inputs", *derived.values()]), places


def _worked_out(graph: _Graph, formula: Formula, sources: list[str]) -> str:
    if formula.operation == "sine":
        return graph.add("Sin", *sources)
    product, *factors = sources * 2 if formula.operation == "square" else sources
    for factor in factors:
        product = graph.add("Mul", product, factor)
    return graph.add("Where", graph.add("IsInf", product), graph.constant(np.nan), product)


def _scaled(graph: _Graph, values: str, codings: Sequence[NumberCoding]) -> str:
    filled = graph.add("Where", graph.add("IsNaN", values), graph.constant([one.fill for one in codings]), values)
    centred = graph.add("Sub", filled, graph.constant([one.centre for one in codings]))
    # Dividing by infinity scales a constant column to 0.
    return graph.add("Div", centred, graph.constant([one.spread or np.inf for one in codings]))


def _one_hot(graph: _Graph, values: str, coding: CategoryCoding, column: Column) -> str:
    numbers = _category_numbers(column)
    known = graph.constant([numbers.get(name, np.nan) for name in coding.categories])
    matches = graph.add("Cast", graph.add("Equal", values, known), to=TensorProto.DOUBLE)
    unknown = graph.add("Sub", graph.constant(1), graph.add("ReduceMax", matches, axes=[1]))
    filling = graph.add("Mul", unknown, graph.constant([name == coding.fill for name in coding.categories]))
    return graph.columns(graph.add("Add", matches, filling), coding.shown)


def _layer(graph: _Graph, shape: Shape, layer: int, matrix: Floats, signals: Sequence[str]) -> str:
    x, activation = graph.side_by_side([signals[one] for one in shape.sources(layer)]), shape.activations[layer - 1]
    weights, bias = graph.constant(matrix[:, 1:], f"weights_{layer}"), graph.constant(matrix[:, 0], f"bias_{layer}")
    net = graph.add("Gemm", x, weights, bias, transB=1, name=f"net_{layer}")
    if activation in THRESHOLDS:  # a net that is 0 but for rounding is a tie, and fires
        rounding = graph.constant(-1e-12 * np.abs(matrix[:, 1:])), graph.constant(-1e-12 * (1 + np.abs(matrix[:, 0])))
        fires = graph.add("GreaterOrEqual", net, graph.add("Gemm", graph.add("Abs", x), *rounding, transB=1))
        low, high = map(graph.constant, target_range(activation))
        return graph.add("Where", fires, high, low)
    if activation == "bipolar-sigmoid":
        return graph.add("Tanh", graph.add("Mul", net, graph.constant(0.5)))
    return graph.add(_OPERATORS[activation], net)
