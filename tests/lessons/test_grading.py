import csv
import io
import json
import random
import zipfile

import numpy as np
import pytest

import workbench
from tests.lessons.labs import ODD, done_well, lesson_of, xor_lab
from workbench import api, cli
from workbench.errors import InputError
from workbench.lessons import authoring
from workbench.lessons.attempt import Answer, Attempt
from workbench.lessons.files import open_hand_in, open_lesson, save_hand_in, save_lesson
from workbench.lessons.lesson import Look
from workbench.lessons.scenes import Scenes

LAB = xor_lab()


def members(path):
    with zipfile.ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def rewrite(path, name, change):
    contents = members(path)
    with zipfile.ZipFile(path, "w") as zipped:
        for member, content in (contents | {name: change(contents[name])}).items():
            zipped.writestr(member, content)


@pytest.fixture
def folder(tmp_path):
    save_lesson(LAB, tmp_path / "lab.nnlab")
    (tmp_path / "in/nested").mkdir(parents=True)
    save_hand_in(done_well(LAB, "s1"), tmp_path / "in/nested/s1.NNWORK")
    return tmp_path / "in"


def by_file(folder):
    return {one.file: one for one in workbench.grade(folder.parent / "lab.nnlab", folder).hand_ins}


def test_a_lab_and_a_hand_in_come_back_whole(tmp_path):
    trained = api.train("iris", epochs=3).project
    lab = authoring.with_new_step(LAB, 1, trained, Look(tab="Credit", pages=("Blame",), unit=(1, 2)))
    lab = authoring.with_step(lab, 1, text="a\\b '''\"\"\" \x7f\n$\\frac{1}{2}$ ", locks=["rate"])
    save_lesson(lab, tmp_path / "a.nnlab")
    again = open_lesson(tmp_path / "a.nnlab")
    assert again.steps == lab.steps
    assert np.array_equal(Scenes(again).project(1, "s1").network.packed, trained.network.packed)
    save_hand_in(attempt := done_well(LAB, "s1"), tmp_path / "a.nnwork")
    back = open_hand_in(tmp_path / "a.nnwork")
    assert [one.text for one in back.answers.values()] == [one.text for one in attempt.answers.values()]
    assert np.array_equal(back.benches[0].network.packed, attempt.benches[0].network.packed)


def test_what_students_get_holds_no_key_to_marked_questions(folder, tmp_path):
    save_lesson(LAB.for_students(), tmp_path / "students.nnlab")
    for path in (tmp_path / "students.nnlab", folder / "nested/s1.NNWORK"):
        text = members(path)["lesson.toml"].decode()
        assert "SECRET" not in text
        assert "output" not in text
        assert text.count("answer =") == 1  # the practice question's
    with pytest.raises(InputError, match="students' copy"):
        workbench.grade(tmp_path / "students.nnlab", folder)


def test_marks_are_worked_out_afresh(folder):
    copied = done_well(LAB, "s1")
    save_hand_in(type(copied)(LAB, "s2", 0, copied.answers), folder / "copied.nnwork")
    lazy = {"1.1": Answer("1"), "1.3": Answer("Met", Scenes(LAB).project(0, "s3"))}
    save_hand_in(type(copied)(LAB, "s3", 0, lazy), folder / "forged.nnwork")
    rewrite(folder / "forged.nnwork", "hand-in.json", lambda text: text.replace(b'"right": null', b'"right": true'))
    rewrite(folder / "forged.nnwork", "lesson.toml", lambda text: text.replace(b"value = 0.0", b"value = 4.0"))
    graded = by_file(folder)
    assert graded["nested/s1.NNWORK"].marks == {"1.1": 1, "1.2": 2, "1.3": 4}
    assert graded["copied.nnwork"].marks["1.2"] == 0
    assert graded["forged.nnwork"].total == 0
    assert graded["forged.nnwork"].answers["1.3"].startswith("Not met.")


def test_no_damaged_or_stray_file_stops_the_rest(folder):
    good = (folder / "nested/s1.NNWORK").read_bytes()
    (folder / "cut.nnwork").write_bytes(good[:900])
    (folder / "empty.nnwork").touch()
    (folder / "._s1.nnwork").write_bytes(b"a Mac's twin")
    (folder / "twice.nnwork").write_bytes(good)
    api.train("xor", epochs=1).save(folder / "project.nnwb")
    save_hand_in(done_well(authoring.copy_of(LAB), "s9"), folder / "other.nnwork")
    graded = by_file(folder)
    problems = {"cut": "cut short", "empty": "empty", "other": "another lab", "twice": "same name"}
    assert len(graded) == 6
    assert all(words in graded[f"{name}.nnwork"].problem for name, words in problems.items())
    assert graded["project.nnwb"].total is None
    assert graded["nested/s1.NNWORK"].total == graded["twice.nnwork"].total == 7


def test_the_command_writes_text_as_text(folder, capsys):
    for number, name in enumerate(ODD):
        save_hand_in(done_well(LAB, name, f"{name}\nand more"), folder / f"{number}.nnwork")
    assert cli.main(["grade", str(folder.parent / "lab.nnlab"), str(folder)]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    guarded = ["<b>x</b>", "'=1+1", 'a"b']
    assert [row["student"] for row in rows] == [*guarded, "s1"]
    assert [row["1.4 Why?"] for row in rows[:3]] == [f"{name}\nand more" for name in guarded]
    assert {(row["total"], row["out of"], row["1.1 =1+1"], row["1.4 marks (of 8, to give)"]) for row in rows} == {
        ("7", "7", "'=1+1", "")
    }
    assert cli.main(["grade", str(folder.parent / "lab.nnlab"), str(folder / "none")]) == 2


def test_answers_follow_their_questions_when_the_lab_is_rearranged(folder):
    lab = authoring.with_new_step(LAB, 1, api.set_up("iris"), Look())
    lab = authoring.without_question(authoring.with_step_moved(lab, 0, 1), 1, 0)
    assert workbench.grade(lab, folder).hand_ins[0].marks == {"2.1": 2, "2.2": 4}


def test_moving_and_deleting_steps_keeps_each_on_its_data():
    steps = [("a", "xor"), ("b", None), ("c", "or"), ("d", None)]
    lab = lesson_of(*({"title": title, "scene": data and {"data": data}} for title, data in steps))
    edited = [authoring.with_step_moved(lab, at, to) for at in range(4) for to in range(4)]
    for one in edited + [authoring.without_step(lab, at) for at in range(4)]:
        assert all(one.scene_of(at).data == ("xor" if step.title < "c" else "or") for at, step in enumerate(one.steps))


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"scene": None}, "Step 1 needs a scene"),
        ({"locks": ["door"]}, "Step 1, lock 1"),
        ({"run": "print(1)"}, "Step 1, run: extra"),
        ({"questions": [{"kind": "number", "prompt": ""}]}, "Question 1.1 has no answer"),
        ({"questions": [{"kind": "number", "prompt": "", "answer": {"measure": "x"}}]}, "no measure called “x”"),
        (
            {"questions": [{"kind": "choice", "prompt": "", "options": ["a", "b"], "answer": 3}]},
            "question 1: .* option 3",
        ),
    ],
)
def test_a_fault_in_a_lesson_is_named(step, message):
    with pytest.raises(InputError, match=message):
        lesson_of({"title": "", "scene": {"data": "xor"}} | step)


ODD_VALUES = [None, -1, 0, 1e308, 10**30, True, "", "x", [], [[]], [[1, "a"]], {}, {"a": 1}, [1, 2]]


def mutated(content, chance):
    if chance.random() < 0.04:
        return chance.choice(ODD_VALUES)
    if isinstance(content, dict):
        return {key: mutated(value, chance) for key, value in content.items() if chance.random() > 0.01}
    return [mutated(one, chance) for one in content] if isinstance(content, list | tuple) else content


def test_a_mangled_lesson_gets_a_plain_refusal_or_works():
    scenes = [
        {
            "data": "clouds",
            "values": {"classes": 3, "noise": 0.1, "placed": [[0, 1, 0.2]]},
            "settings": {"rate": 1, "hidden": [2]},
        },
        {"inputs": [[1, 2], [2, 3]], "targets": [0, 1], "weights": [[[0, 1, 1]]], "frozen": [[[1, 0, 0]]]},
    ]
    content, chance, opened = LAB.model_dump(exclude_defaults=True), random.Random(1), 0
    for _ in range(400):
        steps = [*content["steps"], *({"title": "", "scene": mutated(scene, chance)} for scene in scenes)]
        try:
            lesson = type(LAB).of(mutated(content, chance) if chance.random() < 0.3 else content | {"steps": steps})
            opened += len([Scenes(lesson).project(step, "s") for step in range(len(lesson.steps))]) > 0
        except InputError:
            continue
    assert 20 < opened < 380


def test_a_mangled_hand_in_gets_a_row(folder):
    good, chance = (folder / "nested/s1.NNWORK").read_bytes(), random.Random(2)
    for number in range(60):
        (path := folder / f"{number}.nnwork").write_bytes(good)
        name = chance.choice(["hand-in.json", "work/1/project.json"])
        rewrite(path, name, lambda text: json.dumps(mutated(json.loads(text), chance)))
    graded = by_file(folder)
    assert len(graded) == 61
    assert 0 < sum(one.total is None for one in graded.values()) < 61


def test_a_student_who_hands_in_the_lab_itself_is_listed_when_grading_from_the_editor(folder):
    save_lesson(LAB.for_students(), folder / "s2.nnlab")
    save_lesson(LAB, folder / "mine.nnlab")
    graded = {one.file: bool(one.problem) for one in workbench.grade(LAB, folder).hand_ins}
    assert graded == {"nested/s1.NNWORK": False, "s2.nnlab": True}


@pytest.mark.parametrize(
    ("key", "typed", "total"),
    [(1250, "1,250", 1), (1.25, "1,250", 1), (1234567, "1,234,567", 1), (250, "0,250", 0), (125, "1,25", 0)],
)
def test_a_comma_may_be_a_decimal_mark_or_part_thousands_as_the_window_does(tmp_path, key, typed, total):
    question = {"kind": "number", "prompt": "How many?", "answer": key, "marks": 1}
    lab = lesson_of({"title": "", "scene": {"data": "xor"}, "questions": [question]})
    save_hand_in(Attempt(lab, "s1", answers={"1.1": Answer(typed)}), tmp_path / "s1.nnwork")
    assert workbench.grade(lab, tmp_path).hand_ins[0].total == total
