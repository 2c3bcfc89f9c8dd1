"""A damaged data file is read or refused, and never anything else."""

import random

import numpy as np
import pytest
import scipy.sparse

from tests.formats.files import cell_array, mat, ods, xls, xlsx
from workbench.errors import InputError

TRIALS = 60
ROWS = [["x", "z", "kind"], *([n / 4, n % 3, "ab"[n % 2]] for n in range(8))]
NUMBERS = {"X": np.arange(8.0).reshape(4, 2), "y": [0.0, 1, 1, 0], "S": scipy.sparse.eye_array(3).tocsc()}
VARIABLES = NUMBERS | {"names": cell_array(*"abab"), "more": {"rate": 0.1}}
FILES = {
    "xlsx": xlsx(data=ROWS),
    "xls": xls(data=ROWS),
    "ods": ods(data=ROWS),
    "mat": mat(VARIABLES),
    "packed mat": mat(VARIABLES, do_compression=True),
    "mat 4": mat(NUMBERS, format="4"),
    "octave": b"# name: X\n# type: matrix\n# rows: 3\n# columns: 2\n 1 0\n 3 1\n 5 1\n",
    "arff": b"@relation r\n@attribute x real\n@attribute k {a,'b c'}\n@data\n1,a % c\n{0 2, 1 'b c'}, {3}\n3,a\n",
    "fann": b"4 2 1\n0 0\n0\n0 1\n1\n1 0\n1\n1 1\n0\n",
    "snns": b"SNNS pattern definition file V3.2\nNo. of patterns : 2\nNo. of input units : 1\n"
    b"No. of output units : 1\n# 1\n0\n1\n# 2\n1\n0\n",
}


def damaged(content, seed):
    chance = random.Random(seed)
    if seed % 4 == 0:
        return content[: chance.randrange(len(content))]
    result = bytearray(content)
    for _ in range(seed % 4):
        result[chance.randrange(len(result))] = chance.choice([0, 255, chance.randrange(256), chance.choice(content)])
    return bytes(result)


@pytest.mark.parametrize("kind", FILES)
def test_damage(read, kind):
    assert read(FILES[kind]).rows > 1
    refused = 0
    for seed in range(TRIALS):
        try:
            read(damaged(FILES[kind], seed))
        except InputError:
            refused += 1
    assert refused > TRIALS / 10
