"""What the generated and bundled sets hold."""

import math
from itertools import combinations

import numpy as np
import pytest

from workbench.data.colours import is_hsv
from workbench.learning.separability import separability
from workbench.project.examples import EXAMPLES


def table(name, **values):
    dataset = EXAMPLES[name].using(**values).dataset()
    return np.column_stack([column.values for column in dataset.inputs]), dataset.targets[0].values


@pytest.mark.parametrize(
    ("which", "answers"),
    [("AND", "00000001"), ("NOR", "10000000"), ("XOR", "01101001"), ("XNOR", "10010110"), ("majority", "00010111")],
)
def test_gates_of_three_inputs(which, answers):
    inputs, labels = table("gate", which=which, levels="−1 and 1")
    assert inputs[:3].tolist() == [[-1, -1, -1], [-1, -1, 1], [-1, 1, -1]]
    assert "".join(map(str, labels)) == answers


def test_parity_and_symmetry():
    words = [f"{number:05b}" for number in range(32)]
    assert table("parity", inputs=5)[1].tolist() == [word.count("1") % 2 for word in words]
    assert table("symmetry", inputs=5)[1].tolist() == [word == word[::-1] for word in words]


def test_clouds_go_where_they_are_put():
    inputs, labels = table(
        "clouds", per_class=5000, classes=3, placed={(1, 0): 7, (1, 1): "−2", (1, 2): 0.5, (5, 0): 1}
    )
    assert inputs[labels == 1].mean(axis=0) == pytest.approx([7, -2], abs=0.03)
    assert [inputs[labels == one, 0].std() for one in range(3)] == pytest.approx([0.16, 0.5, 0.16], rel=0.05)


@pytest.mark.parametrize("seed", range(20))
def test_a_random_line_has_two_classes_and_its_margin(seed):
    few = EXAMPLES["line"].using(rows=10, margin=0.4 * (seed % 2), seed=seed).project()
    assert few.dataset.rows == 10
    assert [answer.verdict for answer in separability(few.samples)] == ["separable"] * 2
    inputs, labels = table("line", rows=300, margin=0.2, seed=seed)
    assert np.linalg.norm(inputs[labels == 0, None] - inputs[labels == 1], axis=2).min() > 0.4


def test_the_checkerboard_alternates():
    inputs, labels = table("checkerboard", squares=3)
    assert np.array_equal(np.floor((inputs + 1) * 1.5).sum(axis=1) % 2, labels)


def test_the_spirals_are_lang_and_witbrocks():
    inputs, _ = table("two-spirals")
    polar = [(6.5 * (104 - i) / 104, i * math.pi / 16) for i in range(97)]
    spiral = np.array([(radius * math.sin(angle), radius * math.cos(angle)) for radius, angle in polar])
    assert np.allclose(inputs, [*spiral, *-spiral])


def test_the_letters_are_in_three_different_fonts():
    dataset, (pixels, labels) = EXAMPLES["letters"].dataset(), table("letters")
    assert dataset.image_shape == (7, 5)
    assert [column.name for column in dataset.columns if column.role == "ignored"] == ["font"]
    assert labels.tolist() == list(range(26)) * 3
    assert pixels[dataset.classes.index("L")].reshape(7, 5).tolist() == [[1, 0, 0, 0, 0]] * 6 + [[1] * 5]
    assert len(np.unique(pixels, axis=0)) == 78
    for one, other in combinations(np.split(pixels, 3), 2):
        assert np.abs(one - other).sum(axis=1).mean() > 7


def test_the_penguins_keep_their_text_and_their_gaps():
    dataset = EXAMPLES["penguins"].dataset()
    assert np.bincount(dataset.targets[0].values).tolist() == [152, 68, 124]
    assert [int(column.missing.sum()) for column in dataset.inputs] == [0, 2, 2, 2, 2, 11]
    assert [column.categories for column in dataset.inputs[::5]] == [
        ("Biscoe", "Dream", "Torgersen"),
        ("female", "male"),
    ]


def test_the_fruit_is_hsv_and_says_that_it_is_generated():
    dataset, (inputs, labels) = EXAMPLES["fruit"].dataset(), table("fruit")
    assert is_hsv(dataset)
    assert dataset.classes == tuple(dataset.colours) == ("apple", "banana", "orange")
    assert "Generated" in dataset.notes[0]
    apples = inputs[labels == 0, 0]
    assert -60 < apples.min() < 0 < 80 < apples.max() < 150
