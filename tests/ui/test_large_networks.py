"""Changes to the layers of a large network, which are made off the window's thread."""

from functools import partial

import pytest

from workbench.project import edits, layers


@pytest.fixture(autouse=True)
def _wide(user):
    user.workspace.edit("Widen", partial(edits.change, hidden=(600,)))
    user.settle()


def resize(workspace, units, refusals):
    workspace.edit_layers("Resize layer", partial(layers.resize_layer, layer=1, units=units), refusals.append)


def test_a_resize_arrives_later_and_undoes(user):
    workspace = user.workspace
    resize(workspace, 601, refusals := [])
    assert (workspace.waiting_for, user.project.settings.hidden) == ("Resize layer", (600,))
    user.settle()
    assert (user.project.settings.hidden, refusals) == ((601,), [])
    workspace.document.undoing.undo()
    assert user.project.settings.hidden == (600,)


def test_an_edit_made_meanwhile_is_not_lost(user):
    workspace = user.workspace
    resize(workspace, 601, refusals := [])
    workspace.edit("Rate", partial(edits.change, rate=0.0123))
    user.settle()
    assert (user.project.settings.hidden, user.project.settings.rate) == ((600,), 0.0123)
    assert refusals == ["“Resize layer” was not done, as the project changed meanwhile."]
