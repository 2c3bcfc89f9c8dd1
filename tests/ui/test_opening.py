"""Opening data, and refusing it."""

import pytest

TABLE = "width;height;price;fruit\n" + "".join(
    f"{i % 7},5;{i % 5 + 3 * (i % 2)};{i * 1.3 % 9:.1f};{('pear', 'plum')[i % 2]}\n".replace(".", ",")
    for i in range(40)
)


@pytest.fixture
def fruit(tmp_path):
    path = tmp_path / "fruit.csv"
    path.write_text(TABLE)
    return path


def test_a_file_from_the_dialog_gets_a_layer_and_trains(user, fruit):
    user.choose(user.window.transport.data.menu(), "Open…")
    user.name_file(fruit)
    assert "40 rows, 3 inputs, 2 classes" in user.window.data_notes.notice.text()
    assert user.window.data_notes.isVisible()
    user.click(user.window.designer.more_layers)
    user.train()
    history = user.project.run.history
    assert len(user.project.settings.hidden) == 2
    assert history.mse[-1] < history.mse[0] / 2


def test_a_dropped_file_opens(user, fruit):
    user.drop(fruit)
    user.settle()
    assert user.project.dataset.classes == ("pear", "plum")


def test_the_target_can_be_corrected(user, fruit):
    user.open(fruit)
    user.pick(user.window.data_notes.target, "price")
    user.settle()
    assert (user.project.dataset.task, user.project.targets.names) == ("regression", ("price",))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 8, "text"),
        (b"a,b,c\n1,2,x\n3,4,y\n5,6,7,8,x\n1,1,y\n", "line 4"),
        (b"a,b,kind\n1,2,x\n3,4,x\n5,7,x\n", "one class"),
    ],
)
def test_a_bad_file_is_refused_and_the_run_goes_on(user, tmp_path, content, cause):
    user.start_endless_run()
    dataset, reached = user.project.dataset, user.project.run.epoch
    (tmp_path / "bad.csv").write_bytes(content)
    user.drop(tmp_path / "bad.csv")
    user.until(user.window.refusal.text)
    assert cause in user.window.refusal.text().lower()
    assert user.project.dataset is dataset
    user.until(lambda: user.project.run.epoch > reached)


def test_undo_brings_back_the_trained_network(user):
    user.set(epochs="5")
    user.train()
    trained = user.project.network
    user.open("wine")
    user.window.menus.undo.trigger()
    assert user.project.network is trained
