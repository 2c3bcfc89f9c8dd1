"""The kernels' data, plan and state, made from the settings."""

import numpy as np

from workbench.data.dataset import Part
from workbench.learning.kernels import records
from workbench.learning.kernels.records import (
    BLOCK,
    Data,
    Plan,
    State,
    aligned_copy,
    aligned_zeros,
    code,
)
from workbench.learning.network import Network, Shape
from workbench.learning.settings import GRADIENT_RULES, Settings
from workbench.learning.targets import Targets


def data_for(targets: Targets) -> Data:
    samples = targets.samples
    train = samples.rows(Part.TRAIN)
    class_sizes = np.bincount(samples.labels[train], minlength=len(targets.classes)) if targets.classes else ()
    scored = np.concatenate([train, samples.rows(Part.VALIDATION)])
    sizes = np.array(class_sizes, np.float64)
    return Data(samples.inputs, targets.labels, targets.table, scored, train.copy(), np.array([-1]), sizes)


def seconds_per_row(shape: Shape) -> float:
    """A cautious guess at the time to send one row forward."""
    return 1e-7 + 1e-9 * shape.weight_count


def plan_for(settings: Settings, network: Network, training_rows: int) -> Plan:
    def unless_off(stop: float | None) -> float:
        return -1.0 if stop is None else float(stop)

    held = network.shape.shortcuts or network.frozen is not None
    return Plan(
        rule=code(records.Rule, settings.rule),
        cross_entropy=settings.loss == "cross-entropy",
        first_trained=1 if settings.rule in GRADIENT_RULES else network.shape.layers[-1],
        rate=float(settings.rate),
        decay=code(records.Decay, settings.decay),
        decay_rate=float(settings.decay_rate),
        momentum=float(settings.momentum),
        l2=float(settings.l2),
        batch=training_rows if settings.batch == "all" else min(settings.batch, training_rows),
        mean_gradient=settings.batch_gradient == "mean",
        plain_step=not (settings.rule in ("rprop", "adam") or settings.momentum or settings.l2 or held),
        shuffled=settings.order == "shuffled",
        seed=settings.seed,
        epochs=settings.epochs,
        stop_mse=unless_off(settings.stop_mse),
        stop_change=unless_off(settings.stop_change),
        patience=settings.patience or -1,
    )


def first_state(network: Network, training_rows: int, classes: int) -> State:
    progress = np.zeros(1, records.PROGRESS).view(np.recarray)
    progress.epoch, progress.learnt, progress.record_every, progress.lowest_mse = (
        -1,
        training_rows,
        1,
        np.inf,
    )
    width, nothing = records.CLASS_COLUMNS + 2 * classes, np.zeros(0)
    return State(
        progress=progress,
        gradient=nothing,
        memory=np.zeros((0, 0)),
        sound_weights=network.packed,
        best_weights=nothing,
        tally=np.zeros(width),
        latest=np.full(width, np.nan),
        best=np.full(width, np.inf),
        history=np.zeros((0, width)),
    )


def state_for(plan: Plan, earlier: State, *, needs_steps: bool = False) -> State:
    """A private copy of `earlier`, but for its history, with the arrays that this plan needs and no others."""
    progress, size = earlier.progress.copy(), len(earlier.sound_weights)
    needs_steps = needs_steps or not plan.plain_step or plan.batch > BLOCK or progress[0].gathered > 0

    slots = {records.Rule.ADAM: 2, records.Rule.RPROP: 3}.get(records.Rule(plan.rule), int(needs_steps))
    memory = aligned_copy(earlier.memory)
    if memory.shape != (slots, size):  # it was another rule's
        memory, progress.remembered = aligned_zeros(slots, size), 0

    best, best_weights = earlier.best.copy(), aligned_copy(earlier.best_weights)
    if plan.patience < 0:
        best_weights = aligned_zeros(0)
    elif len(best_weights) == 0:  # patience counts from when it was switched on
        best, best_weights = np.full_like(best, np.inf), aligned_copy(earlier.sound_weights)
        progress.best_epoch = max(0, progress[0].epoch)

    return State(
        progress=progress,
        gradient=aligned_copy(earlier.gradient) if progress[0].gathered else aligned_zeros(size * needs_steps),
        memory=memory,
        sound_weights=aligned_copy(earlier.sound_weights),
        best_weights=best_weights,
        tally=earlier.tally.copy(),
        latest=earlier.latest.copy(),
        best=best,
        history=earlier.history,
    )
