"""The noise test, and the comparison with nearest neighbour."""

from functools import partial

import pytest

from workbench.data.dataset import Part
from workbench.learning.comparison import Figures
from workbench.project import edits
from workbench.ui.decisions.testing import neighbour, noise


def show_tests(user, source):
    user.open(source)
    user.train()
    user.window.show_tab("Decisions")
    user.window.decisions.show_page("Tests")
    user.settle()
    return user.window.decisions.testing


def test_quick_tests_run_by_themselves_and_follow_the_rule(user):
    page = show_tests(user, "letters")
    card, kept = page.noise, page.noise.neighbour_curve
    assert (card.kind.currentText(), kept.scores[0, 0]) == ("Flipped pixels", 1)
    assert card.plot.network.means[0] == user.project.score(Part.TRAIN).accuracy
    assert card.plot.network.deviations[3] > 0 == card.plot.undecided.means[3]
    assert [pair.values for pair in page.neighbour.pairs.pairs][1] == (26 * 36, 78 * 36)
    assert "which both learn from" in page.neighbour.caption.text()

    user.workspace.edit("Rule", partial(edits.change, decision="strict"))
    user.settle()
    assert card.plot.undecided.means[3] > 0
    assert card.neighbour_curve is kept
    user.point(card.plot.viewport(), card.plot.rect().center())
    assert "of 35 pixels flipped\nnetwork: " in card.plot.readout.text()
    user.pick(card.repeats, "3 repeats")
    user.settle()
    assert card.curve.scores.shape[1] == 3


@pytest.mark.parametrize("name", ["noise", "neighbour"])
def test_a_slow_test_waits_to_be_asked_can_be_cancelled_and_goes_stale(user, monkeypatch, name):
    for module in (noise, neighbour):
        monkeypatch.setattr(module, "QUICK", 0)
    card = getattr(show_tests(user, "iris"), name)
    card.run.click()
    assert (card.run.text(), card.progress.isVisible()) == ("Cancel", True)
    card.run.click()
    user.settle()
    assert card.state.text() == "Press Run to test."

    user.click(card.run)
    user.settle()
    assert card.state.text() == "Up to date."
    user.workspace.edit("Restart", edits.restart)
    user.settle()
    assert card.state.text().startswith("Out of date")

    card.run.click()
    user.open("wave")
    assert card.state.text() == "Press Run to test."


def test_regression_is_judged_by_rmse(user):
    page = show_tests(user, "wave")
    rmse = user.project.score(page.noise.part()).rmse
    assert page.noise.plot.y_axis.title == "RMSE of y"
    assert page.noise.plot.network.means[0] == pytest.approx(rmse)
    assert page.neighbour.comparison.network.score == pytest.approx(rmse)


@pytest.mark.parametrize(
    ("numbers", "seconds", "ending"),
    [
        (100, 1, "holds here: the network stores 10% as many numbers and is 4 times as fast."),
        (100, 8, "holds only in part here: the network stores 10% as many numbers, but takes 2 times as long."),
        (999, 3.9, "holds only in part here: the network stores 1 fewer number, but is about as fast."),
        (3000, 8, "does not hold here: the network stores 3 times as many numbers and takes 2 times as long."),
    ],
)
def test_the_lectures_claim_is_judged_by_the_figures(numbers, seconds, ending):
    assert neighbour.claim_sentence(Figures(1, numbers, seconds), Figures(1, 1000, 4)).endswith(ending)
