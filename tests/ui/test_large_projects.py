"""Changes to large networks and large data, which are made off the window's thread."""

import gc
from functools import partial

import pytest

from workbench.project import edits, layers
from workbench.ui import workspace as workspace_module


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


def test_a_deep_undo_of_large_data_arrives_later(user, monkeypatch):
    def first_cell():
        return user.project.dataset.columns[0].values[0]

    monkeypatch.setattr(workspace_module, "_MOST_CELLS_AT_ONCE", 1)
    user.window.show_tab("Data")
    for text in "1234":
        user.settle()
        user.window.data.sheet.commands.type_into(0, 0, text)
        user.settle()
    arrived_later = []
    for command, wanted in [(user.window.menus.undo, (3, 2, 1)), (user.window.menus.redo, (2, 3, 4))]:
        for value in wanted:
            gc.collect()
            command.trigger()
            arrived_later.append(user.workspace.waiting_for)
            user.settle()
            assert first_cell() == value
    assert {"Undo", "Redo"} <= {*arrived_later}
