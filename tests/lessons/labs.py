"""A small lab, and students who do it."""

import math
from dataclasses import replace

from workbench import api
from workbench.lessons.attempt import Answer, Attempt
from workbench.lessons.lesson import Lesson
from workbench.lessons.scenes import Scenes
from workbench.project import edits

ODD = ["<b>x</b>", "=1+1", 'a"b']


def lesson_of(*steps, **more):
    return Lesson.of(
        {"format": "neural-workbench-lesson", "version": 1, "id": "t", "title": "T", "steps": steps} | more
    )


def all_right(**more):
    return {"measure": "wrong", "must_be": "at most", "value": 0} | more


def xor_lab():
    return lesson_of(
        {
            "title": ODD[0],
            "scene": {"data": "xor", "settings": {"hidden": [4], "activation": "tanh", "scale": "none"}},
            "locks": ["layers"],
            "questions": [
                {"kind": "choice", "prompt": ODD[1], "options": ODD, "answer": 2, "marks": 1, "why": "SECRET"},
                {"kind": "number", "prompt": "o?", "answer": {"measure": "output", "sample": 4}, "marks": 2},
                {"kind": "goal", "prompt": "Solve it", "conditions": [all_right()], "marks": 4},
                {"kind": "sentence", "prompt": "Why?", "marks": 8, "why": "SECRET"},
                {"kind": "number", "prompt": "Practice", "answer": 3, "why": "Because."},
            ],
        },
        varies=True,
    )


def done_well(lab, student, sentence="It bends."):
    start = Scenes(lab).project(0, student)
    trained = api.finish(edits.change(start, epochs=3000)).project
    by_pencil = math.tanh(start.network.matrices[0][0].sum())  # sample 4 is (1, 1)
    answers = [Answer("2"), Answer(f"{by_pencil:.4f}"), Answer("", trained), Answer(sentence), Answer("3")]
    ids = [one.question.id for one in lab.asked()]
    return replace(Attempt(lab, student), answers=dict(zip(ids, answers, strict=True)), benches={0: trained})
