"""A solution to every question of the built-in lessons, by the lesson's id, step by step.

A choice has its option's words, and a number has what is typed. A goal has a near miss, then what meets it.
"""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF

SENTENCE = "In my own words"


class Doing(NamedTuple):
    miss: tuple
    meet: tuple


def press(name):
    return lambda user: user.click(getattr(user.window.transport, name))


def setting(**texts):
    return lambda user: user.set(**texts)


def weights(**texts):
    """Typed into the selected unit's card."""

    def type_them(user):
        for name, text in texts.items():
            user.type(user.window.design.inspector.terms[int(name[1])].field, text)
            user.settle()

    return type_them


def train(user):
    user.train()


def rule(name):
    return lambda user: user.click(user.window.decisions.bar.rules[name])


def margin(text):
    return lambda user: user.type(user.window.decisions.bar.typed, text)


def hidden_units(text):
    return lambda user: user.type(user.window.designer.layer_bar.layers[1].units, text)


def experiment(preset):
    def run(user):
        tab = user.window.experiments
        tab.show_page("Set-up")
        user.click(tab.set_up.presets[preset])
        user.settle()
        before = len(user.project.notebook.experiments)
        user.click(tab.set_up.run)
        user.until(lambda: len(user.project.notebook.experiments) > before and not tab.search.running)

    return run


def place_b(x, y):
    def place(user):
        canvas = user.window.data.canvas
        user.click(canvas.picker.chips[1])
        for index in range(6):
            at = canvas.plot.mapFromScene(canvas.plot.box.mapViewToScene(QPointF(x, y + index / 30)))
            assert canvas.plot.viewport().rect().contains(at)
            user.click(canvas.plot.viewport(), at)

    return place


def train_a_while(user):
    epoch = user.project.run.epoch if user.project.run else 0
    user.set_speed(math.inf)
    user.click(user.window.transport.train)
    user.until(lambda: user.project.run and user.project.run.epoch > epoch + 50)
    user.workspace.runner.pause()


def damage(user):
    for _ in range(3):
        user.click(user.window.decisions.trying.drawing.damage)
        user.settle()


def add_drawing(user):
    user.click(user.window.decisions.trying.answer.adding.add)


def next_phase(user):
    user.click(user.window.credit.step.on)


def apply(user):
    user.click(user.window.credit.step.apply)


step, restart = press("step"), press("restart")
ONE_STEP = Doing((restart,), (step,))
TO_THE_END = Doing((step,), (train,))


def typed(miss, meet):
    return Doing((weights(**miss),), (weights(**meet),))


def after_setting(**texts):
    return Doing((train,), (restart, setting(**texts), train))


SOLUTIONS = {
    "gates": [
        ["No", typed({"w2": "0.4"}, {"w2": "0.3"}), "0.5"],
        ["Below 0", typed({"w1": "1", "w2": "1"}, {"w0": "-0.5"})],
        ["Slide, without turning", typed({"w1": "0.3", "w2": "0.3"}, {"w0": "-1.5", "w1": "1", "w2": "1"})],
        ["Bias positive, weight negative", typed({"w1": "-1"}, {"w0": "0.5"})],
        ["Three", typed({"w0": "0.5"}, {"w0": "-0.5", "w2": "1"})],
        ["It must fire", SENTENCE],
    ],
    "perceptron": [
        ["Down", ONE_STEP, "-0.5"],
        ["Nothing", ONE_STEP],
        ["Go up and down, but reach 0", TO_THE_END],
        ["Far fewer", TO_THE_END, "The first that makes no mistake"],
        ["Keep jumping about", TO_THE_END, "No"],
        ["Yes, in the end", SENTENCE],
    ],
    "adaline": [
        ["Move it towards −1", ONE_STEP, "0.1"],
        ["Level, but above 0", TO_THE_END, "Beyond −1 or 1"],
        ["At the same weights", Doing((press("new_start"),), (train,))],
        ["Grow and grow", TO_THE_END, SENTENCE],
        [after_setting(rate="1")],
        [
            "Swing round from where it is",
            Doing((place_b(-0.5, -0.9), train_a_while), (place_b(0.8, 0.7), train_a_while)),
        ],
    ],
    "lengths": [
        ["Far beyond 1", ONE_STEP, "0.9"],
        ["It will diverge", TO_THE_END, "0.0002"],
        ["Still above 0.3", TO_THE_END, "0.04%"],
        ["On 0.9", ONE_STEP],
        ["The MSE will fall below 0.05", TO_THE_END, "0.02"],
        ["On 1", ONE_STEP, SENTENCE],
    ],
    "classes": [
        ["No", TO_THE_END, "−1, +1, −1"],
        ["More than one unit fires", SENTENCE],
        ["Most to the ends, some between", TO_THE_END],
        ["Some right, and some wrong", Doing((rule("margin"),), (rule("largest"),))],
        [Doing((margin("0.1"), margin("0.9")), (margin("0.5"),)), "Some of each"],
        ["A wide margin", SENTENCE],
    ],
    "letters": [
        ["Yes", TO_THE_END, "36"],
        ["E", SENTENCE],
        [Doing((damage,), (add_drawing,)), Doing((), (train,))],
        ["About two in three", TO_THE_END],
        ["Nearly nine in ten", Doing((rule("margin"),), (rule("largest"),))],
        ["Nearest neighbour", "936"],
        ["Under a quarter", TO_THE_END, "0.038"],
    ],
    "layers": [
        ["Positive from OR, negative from AND", typed({"w1": "1"}, {"w2": "-1"})],
        ["(0, 1) and (1, 0)"],
        ["Never", TO_THE_END, SENTENCE],
        ["Not change at all", typed({"w2": "1.1"}, {"w2": "0", "w1": "1.1"})],
        ["Yes, after a long flat stretch", TO_THE_END],
        ["No", TO_THE_END, SENTENCE],
    ],
    "backprop": [
        ["0.5", "0"],
        ["0.125", "Smaller"],
        ["0.0625", "Half the size, opposite sign"],
        ["The one from $x_2$", Doing((next_phase,), (apply,)), "-0.375"],
        ["About as well as guessing", TO_THE_END, SENTENCE],
        ["Fall, then keep jittering", TO_THE_END],
        ["Fall, and calm down", after_setting(decay="inverse"), "0.1"],
    ],
    "fruit": [
        ["hue", "apple"],
        ["Under 60%", TO_THE_END],
        ["hue", "The curve is flat there"],
        ["Over 95%", after_setting(scale="standard"), "2"],
        ["One fruit, with confidence", TO_THE_END, SENTENCE],
    ],
    "fitting": [
        ["One rise or fall", TO_THE_END],
        [Doing((train,), (hidden_units("6"), restart, train))],
        ["Fall, then rise", TO_THE_END, SENTENCE],
        ["Validation", after_setting(patience="100")],
        ["Some far better than others", Doing((train,), (experiment("Restarts only"),))],
        ["One in between", Doing((experiment("Restarts only"),), (experiment("Hidden size"),)), "One of the largest"],
        ["Test", SENTENCE],
    ],
}
