"""The functions of an exported script, as source. A script gets only those that its network needs."""

OPENING = '''\
"""A {shape} network from Neural Workbench. It needs only NumPy.

Run it on a CSV file, to print its answers:  python THIS_FILE.py samples.csv
Or import it, and give `predict` a row of INPUTS for each sample, in the data's own units.
"""

import csv
import sys

import numpy as np'''

ACTIVATIONS = {
    "step": "def step(net):\n    return np.where(net >= 0, 1.0, 0.0)",
    "sign": "def sign(net):\n    return np.where(net >= 0, 1.0, -1.0)",
    "linear": "def linear(net):\n    return net",
    "logistic": "def logistic(net):\n    return 1 / (1 + np.exp(-np.maximum(net, -700)))  # e^710 would overflow",
    "bipolar-sigmoid": "def bipolar_sigmoid(net):\n    return np.tanh(net / 2)  # which is 2 logistic(net) - 1",
    "tanh": "def tanh(net):\n    return np.tanh(net)",
    "relu": "def relu(net):\n    return np.maximum(net, 0)",
    "softmax": """\
def softmax(net):
    powers = np.exp(net - net.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)""",
}

FORWARD = '''\
def forward(x):
    """The output layer's net and o, with a row for each sample."""
    for f, w in LAYERS:
        net = w[:, 0] + x @ w[:, 1:].T{ties}
        o = f(net)
        x = {onward}
    return net, o


def outputs(rows):
    return forward(encode(rows))[1]'''

TIES = """
        if f in [{thresholds}]:  # 0.3 + 0.6 - 0.9 is exactly 0, as on paper
            net[abs(net) <= 1e-12 * (1 + abs(w[:, 0]) + abs(x) @ abs(w[:, 1:]).T)] = 0"""
SHORTCUTS = "np.hstack([x, o])  # shortcuts: every layer so far feeds the next"

SHARED_UNIT = '''\
def decide(net, o):
    """Two classes share the unit, which fires for the second."""{too_close}
    return CLASSES[1] if o[0] >= {middle} else CLASSES[0]'''

SHARED_MARGIN = """
    if 2 * abs({distance}) < MARGIN - 1e-12:
        return None  # too close"""

STRICT = '''\
def decide(net, o):
    """The one unit that fires. If none or several do, it is undecided."""
    fired = np.flatnonzero(o >= {middle})
    return CLASSES[fired[0]] if len(fired) == 1 else None'''

LARGEST = '''\
def decide(net, o):
    """The largest unit, going by net, which ranks equal outputs too."""
    second, first = np.argsort(net)[-2:]
    if net[first] - net[second] <= 1e-12 * abs(net[first]){or_within_margin}:
        return None  # too close
    return CLASSES[first]'''

CLASSIFY = '''\
def predict(rows):
    """Each row's class, or None if it is undecided."""
    return [decide(net, o) for net, o in zip(*forward(encode(rows)))]'''

REGRESS = '''\
def predict(rows):
    """Each row's TARGETS, in their own units."""
    return TARGET_CENTRE + TARGET_SPREAD * outputs(rows)'''

NUMBERS = """\
def numbers(cells):
    x = np.array([np.nan if str(cell).strip().lower() in MISSING else float(cell) for cell in cells])
    return np.where(np.isinf(x), np.nan, x)


def scaled(cells, fill, centre, spread):
    x = np.nan_to_num(numbers(cells), nan=fill)
    return (x - centre) / spread if spread else 0 * x"""

ONE_HOT = '''\
def one_hot(cells, categories, fill):
    """A 0/1 input for each category; two share one. An unknown category counts as missing."""
    names = [str(cell) if str(cell) in categories else fill for cell in cells]
    shown = categories[1:] if len(categories) == 2 else categories
    return np.array([[name == one for one in shown] for name in names], float)'''

ENCODE = '''\
def encode(rows):
    """From the data's own units to the network's inputs, going by the training rows."""
    table = np.array(rows, object, ndmin=2)
    table = table.reshape(-1, 1) if len(INPUTS) == 1 else table
    column = dict(zip(INPUTS, table.T, strict=True)){derived}
    return np.column_stack([{coded}
    ])'''

MAIN = '''\
def read(path):
    """Columns go by name, or in a file with no names by position."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        separator = max(",;\\t", key=file.readline().count)
        file.seek(0)
        rows = [[cell.strip() for cell in row] for row in csv.reader(file, delimiter=separator) if row]
    if rows and set(INPUTS) <= set(rows[0]):
        names = rows.pop(0)
    else:
        names = COLUMNS if rows and len(rows[0]) == len(COLUMNS) else INPUTS
    if not rows or any(len(row) != len(names) for row in rows):
        raise ValueError(f"it needs rows of {{len(names)}} cells")
    places = [names.index(name) for name in INPUTS]
    return [[row[place] for place in places] for row in rows]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Give one CSV file of samples.")
    try:
        samples = read(sys.argv[1])
        answers = list(zip(predict(samples), outputs(samples)))
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"Cannot use {{sys.argv[1]}}: {{error}}.")
    sys.stdout.reconfigure(encoding="utf-8")
    print({heading})
    for answer, o in answers:
        print({answer}, *o, sep=",")'''
