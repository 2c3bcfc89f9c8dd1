"""One learning step, number by number. The training kernel works them all out; this only keeps them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.data.dataset import Floats, Indices, Part
from workbench.errors import InputError
from workbench.learning import kernels
from workbench.learning.decisions import judge_for
from workbench.learning.kernels import records
from workbench.learning.kernels.records import BLOCK, Data, Net, Plan, State, aligned_copy, aligned_zeros, code, padded
from workbench.learning.network import Network, Unit, Weight
from workbench.learning.plans import first_state, plan_for, state_for
from workbench.learning.settings import GRADIENT_RULES, Settings
from workbench.learning.targets import Targets
from workbench.learning.trainer import EVERYTHING, Run


class Signals(NamedTuple):
    """For each layer from 0 up. Of several samples, each array has a row for each."""

    nets: tuple[Floats, ...]
    outputs: tuple[Floats, ...]
    deltas: tuple[Floats, ...]
    """0 in the layers that the rule does not train."""


def signals_of(network: Network, targets: Targets, settings: Settings, rows: Indices) -> Signals:
    """Of any number of samples, with no weight changed."""
    plan = plan_for(settings, network, 1)._replace(rate=0.0, plain_step=True)
    blocks = []
    for some in np.split(rows, range(BLOCK, len(rows), BLOCK)):
        net = _learn(network, targets, settings, plan, first_state(network, 0, 0), some)[0]
        blocks.append(np.array([values[: len(some)] for values in (net.nets, net.outputs, net.deltas)]))
    return _by_layer(network, np.concatenate(blocks, axis=1))


def errors(settings: Settings, desired: Floats, signals: Signals) -> Floats:
    """Each sample's E; for a perceptron, how many units make a mistake."""
    net = signals.nets[-1]
    if settings.rule == "perceptron":
        terms = 1.0 * (signals.deltas[-1] != 0)
    elif settings.loss == "squared":
        terms = (desired - signals.outputs[-1]) ** 2 / 2
    elif settings.output_activation == "softmax":  # from the nets, since an output may round to 0 or 1
        terms = desired * (np.logaddexp.reduce(net, axis=-1, keepdims=True) - net)
    else:
        terms = desired * np.logaddexp(0, -net) + (1 - desired) * np.logaddexp(0, net)
    return terms.sum(axis=-1)


@dataclass(frozen=True, eq=False)
class Trace:
    targets: Targets
    settings: Settings
    row: int
    batch: Indices
    """The rows that make the step together: the sample's batch in this epoch."""
    is_next: bool
    """Whether it is the very step that training would make now."""
    rate: float
    before: Network
    after: Network
    signals: Signals
    earlier: State
    later: State

    @property
    def desired(self) -> Floats:
        return self.targets.desired(np.array([self.row]))[0]

    @property
    def trained_layers(self) -> range:
        layers = self.before.shape.layers
        return layers if self.settings.rule in GRADIENT_RULES else layers[-1:]

    def inputs_of(self, layer: int) -> Floats:
        """What the layer's weights multiply, from x₀ = 1 on."""
        return np.concatenate([[1.0], *(self.signals.outputs[source] for source in self.before.shape.sources(layer))])

    @cached_property
    def slopes(self) -> tuple[Floats, ...]:
        """f′(net), for each layer from 0 up."""
        slopes = []
        for outputs, activation in zip(self.signals.outputs, ("linear", *self.before.shape.activations), strict=True):
            values = aligned_copy(np.resize(outputs, padded(len(outputs))))
            kernels.load().slopes(code(records.Activation, activation), values)
            slopes.append(values[: len(outputs)])
        return tuple(slopes)

    @cached_property
    def gradients(self) -> tuple[Floats, ...]:
        """Σ δ·x over the batch, as layer matrices."""
        return self.before.shape.unpack(self.later.gradient)

    @cached_property
    def changes(self) -> tuple[Floats, ...]:
        """Δw, as layer matrices. Where the kernel remembers it, that is exact, as after − before is not."""
        moved = self.after.packed - self.before.packed if self.settings.rule == "adam" else self.later.memory[-1]
        changes = self.before.shape.unpack(moved)
        return tuple(
            np.where(frozen | (layer not in self.trained_layers), 0.0, change) + 0.0
            for layer, (change, frozen) in enumerate(zip(changes, self.before.frozen_marks, strict=True), 1)
        )

    @cached_property
    def remembered(self) -> tuple[list[tuple[Floats, ...]], ...]:
        """The rule's memory before and after, by slot and layer: see `kernels.steps`."""
        return tuple([self.before.shape.unpack(slot) for slot in state.memory] for state in (self.earlier, self.later))

    @cached_property
    def afterwards(self) -> Signals:
        """The same sample's, with the new weights."""
        return Signals(*(tuple(layer[0] for layer in kind) for kind in self._signals_with(self.after)))

    def _signals_with(self, network: Network) -> Signals:
        return signals_of(network, self.targets, self.settings, np.array([self.row]))

    def error(self, signals: Signals) -> float:
        return float(errors(self.settings, self.desired, signals).sum())

    def shares(self, unit: Unit) -> tuple[list[Weight], Floats]:
        """Each link out of a unit, and the blame w·δ that comes back along it."""
        shape, links, shares = self.before.shape, [], []
        for layer in shape.layers:
            if unit.layer in shape.sources(layer):
                column = shape.columns_from(unit.layer, layer).start + unit.number
                links += [Weight(layer, fed, column) for fed in range(shape.sizes[layer])]
                shares.append(self.before.matrices[layer - 1][:, column] * self.signals.deltas[layer])
        return links, np.concatenate(shares)

    def deltas_from(self, output: int) -> tuple[Floats, ...]:
        """Each layer's δ if only this output were wrong. Over all outputs, they add up to the whole."""
        is_own = np.arange(len(self.desired)) == output
        if self.settings.rule not in GRADIENT_RULES:
            return (*self.signals.deltas[:-1], np.where(is_own, self.signals.deltas[-1], 0.0))
        plan = plan_for(self.settings, self.before, 1)._replace(rate=0.0, plain_step=True)
        state, desired = first_state(self.before, 0, 0), np.where(is_own, self.desired, self.signals.outputs[-1])
        net = _learn(self.before, self.targets, self.settings, plan, state, np.array([self.row]), desired)[0]
        return _by_layer(self.before, np.array([net.nets[0], net.outputs[0], net.deltas[0]])).deltas

    def nudged_errors(self, weight: Weight, by: float) -> tuple[float, float]:
        """E with the weight that much larger, and that much smaller."""
        errors = []
        for nudge in (by, -by):
            matrices = list(self.before.matrices)
            matrices[weight.layer - 1] = matrices[weight.layer - 1].copy()
            matrices[weight.layer - 1][weight[1:]] += nudge
            errors.append(self.error(self._signals_with(self.before.with_weights(self.before.shape.pack(matrices)))))
        return errors[0], errors[1]


def trace_step(targets: Targets, settings: Settings, start: Network | Run, row: int) -> Trace:
    samples, network = targets.samples, start.network if isinstance(start, Run) else start
    if not 0 <= row < samples.dataset.rows:
        raise InputError(f"There is no row {row + 1:,}: the data has {samples.dataset.rows:,}.")
    if samples.parts[row] == Part.NONE:
        raise InputError(f"Row {row + 1:,} has no target, so there is no error to learn from.")
    train = samples.rows(Part.TRAIN)
    state = start.state if isinstance(start, Run) else first_state(network, len(train), 0)
    plan = plan_for(settings, network, len(train))._replace(plain_step=False)  # so that it keeps Σ δ·x and Δw

    order, epoch, done = upcoming_order(targets, settings, start)
    places = np.flatnonzero(order == row)
    first = done + (places[0] - done) // plan.batch * plan.batch if len(places) else done
    batch = order[max(0, first) : first + plan.batch] if len(places) else np.append(row, order[: plan.batch - 1])

    progress = state.progress.copy()
    progress.epoch, progress.gathered = epoch, 0
    earlier = state_for(plan, state._replace(progress=progress))
    net, later = _learn(network, targets, settings, plan, earlier, batch)
    signals = signals_of(network, targets, settings, np.array([row]))
    return Trace(
        targets,
        settings,
        row,
        batch,
        bool(len(places) and first == done),
        float(kernels.load().rate_of(plan, epoch)),
        network,
        network.with_weights(net.weights),
        Signals(*(tuple(layer[0] for layer in kind) for kind in signals)),
        earlier,
        later,
    )


def upcoming_order(targets: Targets, settings: Settings, start: Network | Run) -> tuple[Indices, int, int]:
    """The order of the epoch in which the next step falls, that epoch, and how many of its rows are done."""
    train = targets.samples.rows(Part.TRAIN)
    epoch, done = start.checkpoint.moment if isinstance(start, Run) else (-1, 0)
    epoch, done = (epoch + 1, 0) if epoch < 0 or done >= len(train) else (epoch, done)
    order = train.copy()
    kernels.load().arrange(train, order, settings.seed, settings.order == "shuffled", epoch)
    return order, epoch, done


def after_step(run: Run, trace: Trace) -> Run:
    """The run with a step made out of its turn, which counts as an edit to the weights."""
    if not np.isfinite(trace.after.packed).all():
        raise InputError("This step overshoots beyond any number. Try a smaller rate.")
    run = run.with_network(trace.after, trace.settings)
    progress = run.state.progress.copy()
    progress.sample, progress.remembered = trace.row, trace.later.progress[0].remembered
    progress.updates += 1
    return replace(run, state=run.state._replace(progress=progress, memory=trace.later.memory))


def _learn(
    network: Network,
    targets: Targets,
    settings: Settings,
    plan: Plan,
    state: State,
    rows: Indices,
    desired: Floats | None = None,
) -> tuple[Net, State]:
    """Have the kernel make one step on copies, with `rows` as its batch."""
    labels, table = targets.labels, targets.table
    if desired is not None:
        labels, table = np.zeros_like(labels), aligned_zeros(1, table.shape[1])
        table[0, : len(desired)] = desired
    progress = state.progress.copy()
    progress.epoch = max(0, progress[0].epoch)
    progress.learnt = progress.scored = progress.gathered = progress.recorded = progress.stop = 0
    state = state._replace(
        progress=progress,
        gradient=aligned_copy(state.gradient),
        memory=aligned_copy(state.memory),
        history=np.zeros((1, 0)),
    )
    order = np.append(rows, rows[0])  # one more, so that the step does not end an epoch
    data = Data(targets.samples.inputs, labels, table, order, order, np.array(progress["epoch"]), np.zeros(0))
    net = network.with_weights(aligned_copy(network.packed)).at_work()
    free = aligned_zeros(0) if plan.plain_step else network.free()
    # With these as its sound weights, the kernel leaves an overflow to be seen.
    state = state._replace(sound_weights=net.weights, tally=state.tally.copy())
    with np.errstate(all="ignore"):
        kernels.load().advance(
            net, free, data, plan._replace(batch=len(rows)), judge_for(settings), state, 1, EVERYTHING
        )
    return net, state


def _by_layer(network: Network, values: Floats) -> Signals:
    spans = [slice(at, at + size) for at, size in zip(network.shape.columns, network.shape.sizes, strict=True)]
    return Signals(*(tuple(kind[..., span] + 0.0 for span in spans) for kind in values))
