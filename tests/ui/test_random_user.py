"""RANDOM_USER=SEED,ACTIONS gives a longer run, or another one."""

import gc
import os

import pytest

from tests.ui.random_user import RandomUser

SEED, ACTIONS = map(int, os.environ.get("RANDOM_USER", "1,200").split(","))


def test_a_random_user_breaks_nothing(launch, qtbot, qtlog, tmp_path):
    (folder := tmp_path / "files").mkdir()
    someone = RandomUser(launch, folder, SEED)
    for number in range(ACTIONS):
        with qtbot.captureExceptions() as errors:
            someone.act()
        warnings = [one.message for one in qtlog.records if one.type_name != "QtInfoMsg" and not one.ignored]
        if errors or warnings:
            story = "\n".join([f"At action {number}, after:", *map(str, someone.last), *warnings])
            raise pytest.fail.Exception(story) from errors[0][1] if errors else None
        if number % 50 == 0:
            gc.collect()  # as the application's timer does
    someone.rest()
    print(dict(someone.done))
    assert len(someone.done) >= 4
