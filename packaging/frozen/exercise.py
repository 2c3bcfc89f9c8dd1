"""`neural-workbench --exercise FOLDER`: uses all that is loaded late, so that a file missing from a bundle shows.

FOLDER holds a copy of packaging/samples, and gets what is written.
"""

import csv
import io
import json
import os
import pkgutil
import runpy
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info

import workbench
from workbench import api, cli, system_libraries
from workbench.formats.dataset_csv import write_dataset
from workbench.formats.exports.known import EXPORTS, REPORT
from workbench.formats.readers.known import FORMATS, format_of
from workbench.formats.trace_latex import as_latex
from workbench.formats.trace_text import as_markdown
from workbench.formats.weights_file import read_weights
from workbench.learning.separability import separability
from workbench.lessons.attempt import Answer, Attempt
from workbench.lessons.files import built_in, save_hand_in, save_lesson
from workbench.lessons.lesson import Lesson
from workbench.project.examples import EXAMPLES
from workbench.project.quiz.questions import quiz_on
from workbench.project.time_travel import trace_of
from workbench.resources import MANUAL

_SAMPLE_INPUTS = [[0.5, 0.5, 1.5, 1.5], [0.25, 1.75, 0.25, 1.75]]
"""Every sample file holds this made-up table, which is XOR."""
_FORMULA = r"\delta_j = f'(\mathrm{net}_j) \sum_k w_{kj} \delta_k"


def main(folder: str) -> int:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    system_libraries.check()
    for step in (
        modules,
        importers,
        built_in_sets,
        commands,
        search,
        exporters,
        lessons,
        formulas,
        separation,
        pictures,
    ):
        print(f"  {step.__name__.replace('_', ' ')}: {step(Path(folder))}", flush=True)
    return 0


def modules(_: Path) -> str:
    names = [module.name for module in pkgutil.walk_packages(workbench.__path__, "workbench.")]
    for name in names:
        if name != "workbench.__main__":
            import_module(name)
    assert "workbench.cli.window" in names
    assert sys.platform == "darwin" or any(pool["user_api"] == "blas" for pool in threadpool_info())
    return f"{len(names)} imported"


def importers(folder: Path) -> str:
    samples = sorted((folder / "samples").iterdir())
    for sample in samples:
        columns = api.load(sample).given
        assert [column.values.tolist() for column in columns] == _SAMPLE_INPUTS, sample
    untried = {one for one in FORMATS if one.read} - set(map(format_of, samples))
    assert not untried, f"packaging/samples has no file of these formats: {[one.name for one in untried]}"
    assert api.load(folder / "samples/windows-1252.csv").given[0].name == "größe"
    return ", ".join(sample.name for sample in samples)


def built_in_sets(_: Path) -> str:
    assert all(example.dataset().given for example in EXAMPLES.values())
    return f"{len(EXAMPLES)} opened"


def commands(folder: Path) -> str:
    project, data = folder / "project.nnwb", folder / "iris.csv"
    write_dataset(api.load("iris"), data)
    assert json.loads(_command("inspect", data, "--json"))["rows"] == 150
    assert json.loads(_command("train", data, "--out", project, "--json"))["train"]["accuracy"] > 0.9
    assert len(list(csv.DictReader(_command("predict", project, data).splitlines()))) == 150
    assert json.loads(_command("trace", project, "--row", "1", "--json"))["layers"]
    return "inspect, train, predict and trace, through an exported CSV file and a saved project"


def search(folder: Path) -> str:
    plan = ("search", "iris", "--hidden", "2", "--hidden", "4", "--restarts", "3", "--epochs", "20", "--json")
    files = ("--csv", folder / "runs.csv", "--table-csv", folder / "table.csv", "--out", folder / "best.nnwb")
    alone, together = (
        json.loads(_command(*plan, *more))["runs"] for more in (("--workers", "1"), ("--workers", "2", *files))
    )
    assert len(together) == 6
    assert [run["train"] for run in alone] == [run["train"] for run in together]
    assert len((folder / "runs.csv").read_bytes().splitlines()) == 7
    assert len((folder / "table.csv").read_bytes().splitlines()) == 3
    assert api.reopen(folder / "best.nnwb").epochs == 20
    return "6 runs, the same on two workers as on one"


def exporters(folder: Path) -> str:
    import onnx

    result = api.reopen(project := folder / "project.nnwb")
    for ending in (endings := (*EXPORTS, REPORT)):
        _command("export", project, folder / f"exported{ending}")
    assert all(map(np.array_equal, read_weights(folder / "exported.json"), result.weights, strict=True))
    onnx.checker.check_model(onnx.load(folder / "exported.onnx"), full_check=True)
    assert "forward" in runpy.run_path(str(folder / "exported.py"))
    assert len((folder / "exported.csv").read_bytes().splitlines()) > 2
    assert b"Inter" in (folder / "exported.pdf").read_bytes()
    step = trace_of(result.project, 0)
    assert "\\delta" in as_latex(step, 4)
    assert "δ" in as_markdown(step, 4)
    return f"{', '.join(endings)}, LaTeX and Markdown"


def lessons(folder: Path) -> str:
    assert built_in()
    assert (MANUAL / "installing.md").is_file()
    (folder := folder / "class").mkdir()
    condition = {"measure": "accuracy", "must_be": "at least", "value": 0.9}
    goal = {"kind": "goal", "prompt": "Learn it.", "marks": 2, "conditions": [condition]}
    step = {"title": "Iris", "text": f"$${_FORMULA}$$", "scene": {"data": "iris"}, "questions": [goal]}
    lab = Lesson.of({"format": "neural-workbench-lesson", "version": 1, "id": "a", "title": "A lab", "steps": [step]})
    save_lesson(lab, folder / "lab.nnlab")
    answer = Answer(project=api.train("iris").project)
    save_hand_in(Attempt(lab, "Zoë").with_answer(lab.steps[0].questions[0], answer), folder / "work.nnwork")
    [row] = csv.DictReader(_command("grade", folder / "lab.nnlab", folder).splitlines())
    assert (row["student"], row["total"]) == ("Zoë", "2"), row
    return f"{len(built_in())} built in, and a lab written, handed in and graded"


def formulas(_: Path) -> str:
    from workbench.ui.lessons.formulas import typeset

    formula = typeset(_FORMULA, display=True)
    assert formula
    assert formula.svg.count(b"<path") > 10
    return f"one typeset, {formula.width:.0f} pixels wide"


def separation(_: Path) -> str:
    verdicts = [answer.verdict for answer in separability(api.set_up("iris").samples)]
    assert verdicts[:2] == ["separable", "overlapping"], verdicts
    assert "highspy" in sys.modules
    return ", ".join(verdicts)


def pictures(folder: Path) -> str:
    from PySide6.QtGui import QColor, QImage
    from PySide6.QtWidgets import QApplication

    from workbench.ui import help, theme
    from workbench.ui.credit.homework.worksheet import as_pdf
    from workbench.ui.plots.photo import read_photo
    from workbench.ui.widgets.controls import icon

    application = QApplication.instance()  # the report made it
    assert application
    theme.Appearance("light", application)
    image = QImage(16, 16, QImage.Format.Format_RGB32)
    image.fill(QColor(200, 100, 50))
    for ending in ("jpg", "png"):
        assert image.save(str(path := folder / f"photo.{ending}")), ending
        assert np.allclose(read_photo(path).rgb, (200, 100, 50), atol=4), ending
    assert icon("app").pixmap(32).toImage().pixelColor(16, 3).alpha() == 255
    pdf = as_pdf(quiz_on(trace_of(api.set_up("xor"), 0)), "XOR", 4, key=True)
    (folder / "answer key.pdf").write_bytes(pdf)
    assert pdf.startswith(b"%PDF")
    assert b"Inter" in pdf
    assert not getattr(sys, "frozen", False) or {"python", "Qt and PySide6", "llvmlite and LLVM"} <= {*help.notices()}
    return f"JPEG, PNG, SVG, a PDF answer key, and {len(help.notices())} notices"


def _command(*words: str | Path) -> str:
    with redirect_stdout(io.StringIO()) as output:
        assert cli.main([str(word) for word in words]) == 0, words
    return output.getvalue()
