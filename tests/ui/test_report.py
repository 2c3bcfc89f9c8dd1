import shutil
import subprocess

import numpy as np
import pytest

import workbench
from workbench.data.dataset import Column, Dataset, Part
from workbench.project.examples import EXAMPLES
from workbench.project.wording import percentage
from workbench.ui.exporting.cover import Cover
from workbench.ui.exporting.report.making import write_report
from workbench.ui.exporting.report.studio import Studio
from workbench.ui.theme import DARK

NAMES = ("<b>x</b>", "=1+1", 'a"b', 'two\nlines """')


def text_of(path):
    """Each line, with single spaces."""
    assert path.read_bytes().startswith(b"%PDF")
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.check_output(["pdftotext", "-layout", path, "-"]).decode()
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


@pytest.fixture
def report(qapp, tmp_path):
    def report(project, **options):
        write_report(project, tmp_path / "report.pdf", **options)
        assert qapp.topLevelWidgets() == []
        return text_of(tmp_path / "report.pdf")

    return report


def test_it_has_every_part_and_test_rows_only_if_asked(report):
    result = workbench.train("iris", seed=4711, epochs=20, decision="margin", margin=0.6)
    text = report(result.project)
    parts = ["150 rows", "Network 4–6–3", "Seed 4711", "Margin 0.6", "validation accuracy", "Decision map"]
    assert [part for part in parts if part not in text] == []
    score = result.validation
    wrong = score.confusion[:, :3].sum() - score.confusion.trace()
    assert f"{percentage(score.accuracy)} {wrong} {score.undecided}\n" in text
    assert "Confusion matrix, validation rows" in text
    assert "\nTest " not in text
    assert "matrix, test rows" not in text

    text = report(result.project, test_rows=True)
    assert f"\nTest {len(result.project.samples.rows(Part.TEST))} " in text
    assert "Confusion matrix, test rows" in text


def test_names_and_long_answers_stay_whole_and_stay_text(report):
    inputs = [Column(name, "number", "input", np.eye(4)[index]) for index, name in enumerate(NAMES)]
    dataset = Dataset("<i>set</i>", (*inputs, Column("d", "category", "target", np.int32(range(4)), NAMES)))
    words = [f"word{number}" for number in range(2000)]
    answers = [("1.1 Is <b>x</b> =1+1?", " ".join(words)), ('a"b', "<script>\n\n&amp;"), ("Skipped", " ")]
    text = report(workbench.train(dataset, epochs=5).project, heading="<h1>Lab", author="=Me", answers=answers)
    parts = ["<h1>Lab · =Me", "Name <i>set</i>", 'Inputs <b>x</b>, =1+1, a"b, two lines """', "1.1 Is <b>x</b> =1+1?"]
    assert [part for part in [*parts, "<script>", "&amp;", "No answer."] if part not in text] == []
    assert [word for word in text.split() if word.startswith("word")] == words
    assert "Page 4 of" in text
    assert "1. 1.1" not in text


@pytest.mark.parametrize(
    ("project", "said"),
    [
        (lambda: EXAMPLES["not"].project(), "has not been trained"),
        (lambda: workbench.train("wave", epochs=5).project, "RMSE"),
        (lambda: workbench.train("iris", rule="adaline", rate=50).project, "Diverged in epoch"),
        (lambda: workbench.train("letters", epochs=2).project, "7 high and 5 wide"),
        (lambda: workbench.train("penguins", hidden=[3] * 12, shortcuts=True, epochs=1).project, "3,3,3,3"),
        (lambda: workbench.train(workbench.dataset_of(np.eye(40), range(40)), epochs=1).project, "commonest mistakes"),
    ],
)
def test_any_kind_of_project(report, project, said):
    assert said in report(project())


def test_one_click_in_a_dark_window_with_answers_from_the_cover(user, tmp_path, qapp):
    user.workspace.appearance.choose("dark")
    style = qapp.styleSheet()
    user.start_endless_run()
    user.window.exports.cover = lambda: Cover("Lab 1", "Ada", [("1. Why?", "Because.")])
    user.window.exports.report.trigger()
    user.workspace.runner.pause()
    user.name_file(tmp_path / "report")
    assert (qapp.styleSheet(), user.workspace.theme) == (style, DARK)
    text = text_of(tmp_path / "report.pdf")
    assert [part for part in ("Lab 1 · Ada", "1. Why?", "Because.", "so far") if part not in text] == []


def test_a_cancelled_report_leaves_nothing(user, tmp_path, qapp):
    user.window.files.ask = lambda _title, _kinds, chosen, **_: chosen(tmp_path / "report.pdf")
    user.window.exports.report.trigger()
    user.until(lambda: any(isinstance(one, Studio) for one in qapp.topLevelWidgets()))
    user.workspace.stop_waiting()
    user.settle()
    user.until(lambda: not any(isinstance(one, Studio) for one in qapp.topLevelWidgets()))
    assert not (tmp_path / "report.pdf").exists()
