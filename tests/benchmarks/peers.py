"""The same work, an epoch of logistic backprop and then the exact MSE, for each program that is timed."""

import ctypes
import ctypes.util
from itertools import pairwise

import numpy as np

from workbench.data.dataset import Column, Dataset
from workbench.data.samples import Samples
from workbench.learning.settings import Settings
from workbench.learning.starting import draw_network, shape_for
from workbench.learning.targets import Targets
from workbench.learning.trainer import Trainer

RATE = 0.1


def generated(sizes, rows, seed):
    """Normal inputs, labelled by a random linear map: (inputs, labels, 0/1 targets)."""
    random = np.random.default_rng(seed)
    inputs = random.normal(size=(rows, sizes[0]))
    classes = max(2, sizes[-1])
    labels = (inputs @ random.normal(size=(sizes[0], classes))).argmax(axis=1)
    return inputs, labels, np.eye(classes)[labels][:, -sizes[-1] :]


def workbench(sizes, batch, inputs, labels, targets):
    """Also shuffles, and works out accuracy and the per-class outputs, as every epoch of a run does."""
    classes = tuple(map(str, range(max(2, sizes[-1]))))
    columns = [Column(f"x{i}", "number", "input", values) for i, values in enumerate(inputs.T)]
    dataset = Dataset("generated", (*columns, Column("class", "category", "target", labels, classes)))
    samples = Samples.of(dataset, (100, 0, 0), 0, "none")
    settings = Settings(
        hidden=sizes[1:-1], activation="logistic", rate=RATE, batch=batch, order="shuffled", epochs=10**9
    )
    network = draw_network(shape_for(samples, settings), settings)
    trainer = Trainer(Targets.of(samples, settings), settings, network)

    def run(epochs):
        left = epochs * len(inputs)
        while left or trainer.unsettled:
            left -= trainer.advance(left)
        return trainer.snapshot().history.mse[-1]

    return run


def fann(sizes, batch, inputs, labels, targets):
    """Single precision, FANN's default, with its plain (linear) error function."""
    name = ctypes.util.find_library("floatfann")
    if name is None:
        raise SystemExit("FANN is missing. On Debian or Ubuntu: sudo apt install libfann2")
    library, handle, real = ctypes.CDLL(name), ctypes.c_void_p, ctypes.c_float
    library.fann_create_standard_array.restype = handle
    library.fann_test_data.restype = real
    network = handle(library.fann_create_standard_array(len(sizes), (ctypes.c_uint * len(sizes))(*sizes)))
    incremental, sigmoid, linear_error = 0, 3, 0
    library.fann_set_training_algorithm(network, incremental)
    library.fann_set_train_error_function(network, linear_error)
    library.fann_set_activation_function_hidden(network, sigmoid)
    library.fann_set_activation_function_output(network, sigmoid)
    library.fann_set_learning_rate(network, real(RATE))
    x, d = (np.ascontiguousarray(values, np.float32) for values in (inputs, targets))

    def fill(row, _inputs, _outputs, into_x, into_d):
        ctypes.memmove(into_x, x[row].ctypes.data, x[row].nbytes)
        ctypes.memmove(into_d, d[row].ctypes.data, d[row].nbytes)

    filler = ctypes.CFUNCTYPE(None, ctypes.c_uint, ctypes.c_uint, ctypes.c_uint, handle, handle)(fill)
    library.fann_create_train_from_callback.restype = handle
    data = handle(library.fann_create_train_from_callback(len(x), sizes[0], sizes[-1], filler))

    def run(epochs):
        for _ in range(epochs):
            library.fann_train_epoch(network, data)
            mse = library.fann_test_data(network, data)
        return mse

    return run


def scikit_learn(sizes, batch, inputs, labels, targets):
    """Single precision, its faster kind. With squared error its output units can only be linear."""
    from sklearn import config_context
    from sklearn.neural_network import MLPRegressor

    model = MLPRegressor(
        hidden_layer_sizes=sizes[1:-1],
        activation="logistic",
        solver="sgd",
        alpha=0,
        momentum=0,
        nesterovs_momentum=False,
        batch_size=batch,
        learning_rate_init=RATE / 10,
        random_state=0,
    )
    x, d = inputs.astype(np.float32), targets.astype(np.float32).squeeze()

    def run(epochs):
        with config_context(assume_finite=True):
            for _ in range(epochs):
                mse = np.mean((d - model.partial_fit(x, d).predict(x)) ** 2)
        return mse

    return run


def pytorch(sizes, batch, inputs, labels, targets):
    """Single precision, its default, on slices of one shuffled tensor rather than a slower DataLoader."""
    import torch

    layers = [part for pair in pairwise(sizes) for part in (torch.nn.Linear(*pair), torch.nn.Sigmoid())]
    model = torch.nn.Sequential(*layers)
    optimiser = torch.optim.SGD(model.parameters(), lr=RATE)
    x, d = (torch.tensor(values, dtype=torch.float32) for values in (inputs, targets))
    error = torch.nn.functional.mse_loss

    def run(epochs):
        for _ in range(epochs):
            order = torch.randperm(len(x))
            for some_x, some_d in zip(x[order].split(batch), d[order].split(batch), strict=True):
                optimiser.zero_grad()
                error(model(some_x), some_d).backward()
                optimiser.step()
            with torch.no_grad():
                mse = error(model(x), d).item()
        return mse

    return run
