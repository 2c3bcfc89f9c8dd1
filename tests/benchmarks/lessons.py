"""Grading a class's hand-ins through each interface, and turning a lesson's steps. Needs a display."""

import subprocess
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

import workbench
from tests.benchmarks.commands import COMMAND, real_file
from tests.benchmarks.credit import spread
from tests.benchmarks.designer import pause, wait
from workbench import api
from workbench.lessons import authoring
from workbench.lessons.attempt import Answer, Attempt
from workbench.lessons.files import built_in, save_hand_in, save_lesson
from workbench.lessons.lesson import Look
from workbench.lessons.scenes import Scenes
from workbench.project import edits
from workbench.ui import app
from workbench.ui.lessons.grades import GradeBook


def set_lab(folder, project, students):
    """Five scenes, each with a goal, a measured number and a sentence."""
    lab = authoring.changed(authoring.new_lab(project, Look()), varies=True)
    for step in range(5):
        lab = authoring.with_new_step(lab, step, project, Look()) if step else lab
        for kind in ("goal", "number", "sentence"):
            lab = authoring.with_new_question(lab, step, kind, regression=False)
        lab = authoring.with_question(lab, step, 1, answer={"measure": "delta"})
    save_lesson(lab, folder / "lab.nnlab")
    (folder / "in").mkdir()
    scenes = Scenes(lab)
    for student in map(str, range(students)):
        work = [api.finish(edits.change(scenes.project(step, student), epochs=1)).project for step in range(5)]
        answers = {one.question.id: Answer("0.5", work[one.step]) for one in lab.asked()}
        save_hand_in(Attempt(lab, student, 0, answers, dict(enumerate(work))), folder / f"in/{student}.nnwork")
    return folder / "lab.nnlab", folder / "in"


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def time_grading(window, name, project, students):
    def in_the_window():
        window.findChildren(QFileDialog)[-1].fileSelected.emit(str(folder))
        wait(lambda: not window.workspace.waiting_for)
        assert any(book.isVisible() for book in window.findChildren(GradeBook))

    with tempfile.TemporaryDirectory() as scratch:
        lab, folder = set_lab(Path(scratch), project, students)
        python = timed(lambda: workbench.grade(lab, folder))
        command = timed(lambda: subprocess.run([*COMMAND, "grade", lab, folder], stdout=subprocess.PIPE, check=True))
        window.lessons.pages.grade_by(lab)
        shown = timed(in_the_window)
        for dialog in (*window.findChildren(GradeBook), *window.findChildren(QFileDialog)):
            dialog.close()
        pause(0.2)
    print(f"{students} hand-ins on {name}: Python {python:.1f} s, command {command:.1f} s, window {shown:.1f} s")


def time_steps(application, window):
    pages, opening, turning = window.lessons.pages, [], []

    def until(go, condition):
        go()
        wait(condition)
        for _ in range(3):
            application.processEvents()

    pages.show_gallery()
    pause(1)
    for lesson in built_in().values():
        is_open = lambda: pages.desk.is_open and pages.desk.attempt.lesson.id == lesson.id  # noqa: B023, E731
        opening.append(timed(lambda: until(lambda: pages.begin(lesson), is_open)))  # noqa: B023
        for step in range(1, len(lesson.steps)):
            pause(0.4)
            turning.append(timed(lambda: until(pages.step.go_on, lambda: pages.desk.attempt.step == step)))  # noqa: B023
    print(f"A lesson opens in {spread(opening)}, and a step turns in {spread(turning)}")


def main(data):
    print("\nLessons and labs")
    application, window = app.start()
    wait(lambda: window.workspace.engine.ready)
    time_steps(application, window)
    time_grading(window, "iris", api.set_up("iris"), 200)
    time_grading(window, "digits", api.set_up("digits"), 20)
    if letters := real_file(data, "letter-recognition.data"):
        time_grading(window, "the 20,000 letters", api.set_up(letters), 10)
    window.close_unasked()
