"""The mathematics in plain NumPy, a sample at a time. It shares no code with the engine, which is held against it."""

from dataclasses import dataclass

import numpy as np

OUTPUT_LAYER_RULES = ("perceptron", "adaline", "widrow-hoff", "normalised-lms")


def logistic(net):
    return np.exp(-np.logaddexp(0, -net))


def softmax(net):
    powers = np.exp(net - net.max())
    return powers / powers.sum()


FUNCTIONS = {
    "step": lambda net: np.where(net >= 0, 1.0, 0.0),
    "sign": lambda net: np.where(net >= 0, 1.0, -1.0),
    "linear": lambda net: net,
    "logistic": logistic,
    "bipolar-sigmoid": lambda net: 2 * logistic(net) - 1,
    "tanh": np.tanh,
    "relu": lambda net: np.maximum(net, 0),
    "softmax": softmax,
}
SLOPES = {
    "linear": np.ones_like,
    "logistic": lambda net: logistic(net) * logistic(-net),
    "bipolar-sigmoid": lambda net: 2 * logistic(net) * logistic(-net),
    "tanh": lambda net: 1 - np.tanh(net) ** 2,
    "relu": lambda net: np.where(net > 0, 1.0, 0.0),
}


def class_targets(activation):
    return (0.0, 1.0) if activation in ("step", "logistic", "softmax") else (-1.0, 1.0)


@dataclass
class Net:
    weights: list
    activations: list
    shortcuts: bool = False
    frozen: list | None = None

    def forward(self, sample):
        """Each layer's inputs (with the leading 1), net inputs and outputs."""
        seen, inputs, nets = [np.asarray(sample, float)], [], []
        for matrix, activation in zip(self.weights, self.activations, strict=True):
            x = np.concatenate([[1.0], *(seen if self.shortcuts else seen[-1:])])
            net = matrix @ x
            if activation in ("step", "sign"):
                net[np.abs(net) <= 1e-12 * (1 + np.abs(matrix * x).sum(axis=1))] = 0
            inputs.append(x)
            nets.append(net)
            seen.append(FUNCTIONS[activation](net))
        return inputs, nets, seen[1:]

    def outputs(self, samples):
        return np.array([self.forward(sample)[2][-1] for sample in samples])

    def nets(self, samples):
        return np.array([self.forward(sample)[1][-1] for sample in samples])

    def mse(self, samples, targets):
        return np.mean((targets - self.outputs(samples)) ** 2)

    def error(self, sample, d, loss):
        """E, whose gradient backpropagation follows."""
        o = self.forward(sample)[2][-1]
        if loss == "squared":
            return np.sum((d - o) ** 2) / 2
        if self.activations[-1] == "softmax":
            return -np.sum(d * np.log(o))
        return -np.sum(d * np.log(o) + (1 - d) * np.log(1 - o))

    def output_delta(self, x, net, o, d, rule, loss):
        activation = self.activations[-1]
        if rule == "perceptron":
            return d - o if activation == "step" else np.where(d * net <= 0, d, 0.0)
        if rule in OUTPUT_LAYER_RULES:
            return (d - net) / np.linalg.norm(x) ** {"adaline": 0, "widrow-hoff": 1, "normalised-lms": 2}[rule]
        if loss == "cross-entropy":
            return d - o
        if activation == "softmax":
            return (np.diag(o) - np.outer(o, o)) @ (d - o)
        return (d - o) * SLOPES[activation](net)

    def deltas(self, sample, d, rule, loss):
        """Each layer's inputs and deltas."""
        inputs, nets, outputs = self.forward(sample)
        deltas = [np.zeros_like(net) for net in nets]
        deltas[-1] = self.output_delta(inputs[-1], nets[-1], outputs[-1], d, rule, loss)
        if rule not in OUTPUT_LAYER_RULES:
            for layer in reversed(range(len(nets) - 1)):
                first = len(inputs[layer]) if self.shortcuts else 1
                columns = slice(first, first + len(nets[layer]))
                fed = range(layer + 1, len(nets)) if self.shortcuts else [layer + 1]
                credit = sum(self.weights[above][:, columns].T @ deltas[above] for above in fed)
                deltas[layer] = SLOPES[self.activations[layer]](nets[layer]) * credit
        return inputs, deltas

    def gradient(self, samples, targets, rule, loss):
        """The sum of δ·x over the samples."""
        total = [np.zeros_like(matrix) for matrix in self.weights]
        for sample, d in zip(samples, targets, strict=True):
            for matrix, x, delta in zip(total, *self.deltas(sample, d, rule, loss), strict=True):
                matrix += np.outer(delta, x)
        return total


class Momentum:
    def __init__(self, momentum):
        self.momentum, self.previous = momentum, 0.0

    def change(self, g, rate):
        self.previous = rate * g + self.momentum * self.previous
        return self.previous


class Rprop:
    def __init__(self):
        self.size, self.g, self.previous = 0.1, 0.0, 0.0

    def change(self, g, rate):
        agreement = np.sign(g) * np.sign(self.g)
        self.size = np.clip(self.size * np.select([agreement > 0, agreement < 0], [1.2, 0.5], 1.0), 1e-6, 50)
        self.previous = np.where(agreement < 0, -self.previous, np.sign(g) * self.size)
        self.g = np.where(agreement < 0, 0.0, g)
        return self.previous


class Adam:
    def __init__(self):
        self.steps, self.mean, self.square = 0, 0.0, 0.0

    def change(self, g, rate):
        self.steps += 1
        self.mean = 0.9 * self.mean + 0.1 * g
        self.square = 0.999 * self.square + 0.001 * g**2
        return rate * self.mean / (1 - 0.9**self.steps) / (np.sqrt(self.square / (1 - 0.999**self.steps)) + 1e-8)


def train(
    net,
    samples,
    targets,
    *,
    rule,
    rate,
    epochs,
    loss="squared",
    batch=1,
    batch_gradient="mean",
    momentum=0.0,
    l2=0.0,
    decay="none",
    decay_rate=0.0,
):
    """Trains `net` in place, in the samples' order, and returns the MSE of every epoch from 0."""
    size = len(samples) if batch == "all" or rule == "rprop" else batch
    steppers = [{"rprop": Rprop(), "adam": Adam()}.get(rule, Momentum(momentum)) for _ in net.weights]
    learning = [len(net.weights) - 1] if rule in OUTPUT_LAYER_RULES else range(len(net.weights))
    curve = [net.mse(samples, targets)]
    for epoch in range(epochs):
        factor = {"none": 1, "inverse": 1 / (1 + decay_rate * epoch), "exponential": np.exp(-decay_rate * epoch)}[decay]
        for first in range(0, len(samples), size):
            rows = slice(first, first + size)
            gradient = net.gradient(samples[rows], targets[rows], rule, loss)
            for layer in learning:
                g = gradient[layer] / (len(samples[rows]) if batch_gradient == "mean" else 1)
                g[:, 1:] -= l2 * net.weights[layer][:, 1:]
                change = steppers[layer].change(g, rate * factor)
                net.weights[layer] = net.weights[layer] + (
                    np.where(net.frozen[layer], 0, change) if net.frozen else change
                )
        curve.append(net.mse(samples, targets))
    return np.array(curve)


def decide(outputs, nets, activation, decision, margin=0.2):
    """The class's index, or why there is none: "none fired", "several fired" or "too close"."""
    middle = np.mean(class_targets(activation))
    threshold = activation in ("step", "sign")
    fired = np.flatnonzero(outputs >= middle)
    if len(outputs) == 1:
        lead = 2 * abs(nets[0] if threshold else outputs[0] - middle)
        return "too close" if decision == "margin" and lead < margin else len(fired)
    if decision == "strict":
        return int(fired[0]) if len(fired) == 1 else "several fired" if len(fired) else "none fired"
    scores = nets if threshold else outputs
    best, second = sorted(range(len(outputs)), key=lambda unit: (scores[unit], nets[unit]), reverse=True)[:2]
    if (scores[best], nets[best]) == (scores[second], nets[second]):
        return "too close"
    return "too close" if decision == "margin" and scores[best] - scores[second] < margin else best
