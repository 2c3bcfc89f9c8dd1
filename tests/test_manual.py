"""Every example in the README and the manual is run, in the order of its page."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import chdir
from pathlib import Path

import pytest

import workbench
from tests.lessons.labs import done_well, xor_lab
from workbench.cli import COMMANDS, main
from workbench.learning.settings import Settings
from workbench.lessons.files import built_in, save_hand_in, save_lesson
from workbench.lessons.lesson import Lesson
from workbench.lessons.measures import MEASURES
from workbench.resources import RESOURCES

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
# These need a cluster or a display, and have tests of their own.
ELSEWHERE = ("--scheduler", "self-test")


def examples(page):
    """Each is a language and a text; a command's language is "command"."""
    for language, text in re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE):
        if language:
            yield language, text
            continue
        for line in text.replace("\\\n", "").splitlines():
            if line.startswith(("neural-workbench ", "python network.py")) and not any(map(line.count, ELSEWHERE)):
                yield "command", line


@pytest.fixture(scope="module")
def named_files(tmp_path_factory):
    """What the examples take the reader to have."""
    with chdir(tmp_path_factory.mktemp("manual")):
        shutil.copy(RESOURCES / "datasets" / "iris.csv", "flowers.csv")
        for name in ("new-flowers.csv", "samples.csv"):
            Path(name).write_text("5.1,3.5,1.4,0.2\n6.3,3.3,6.0,2.5\n")
        Path("cars.txt").write_text("mpg weight origin\n18 3504 1\n24 2372 3\n26 1835 2\n")
        Path("log.txt").write_text("A log\nof two\nreadings\nlevel\tstate\n1.5\ton\n-999\toff\n0.5\toff\n")
        for hue, fruit in enumerate(("apple", "banana", "orange")):
            Path(f"{fruit}.csv").write_text(f"hue,value\n{hue}.1,0.51\n{hue}.2,0.63\n{hue}.3,0.77\n")
        trained = workbench.train("flowers.csv", epochs=5)
        for name in ("iris.nnwb", "flowers.nnwb"):
            trained.save(name)
        for name in ("iris.onnx", "network.py"):
            trained.export(name)
        save_lesson(lab := xor_lab(), Path("my copy.nnlab"))
        Path("hand-ins").mkdir()
        save_hand_in(done_well(lab, "s1"), Path("hand-ins/s1.nnwork"))
        return Path.cwd()


def status_of(line):
    program, *words = shlex.split(line.partition(" > ")[0])
    if words[0] == "search":  # test_search.py checks the published figures, which need every restart
        words += ["--restarts", "2"]
    if program == "neural-workbench" and not any(word.endswith(".pdf") for word in words):
        return main(words)
    # A report starts Qt, which a process can do only once.
    command = [sys.executable, *["-m", "workbench"] * (program == "neural-workbench"), *words]
    return subprocess.run(command, env=os.environ | {"PYTHONPATH": str(ROOT)}).returncode


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))])
def test_the_examples_run(page, named_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(named_files, tmp_path / "work"))
    names = {}
    for language, text in examples(page):
        match language:
            case "command":
                assert status_of(text) == 0, text
            case "pycon":
                session = doctest.DocTestParser().get_doctest(text, names, page, None, 0)
                failed, attempted = doctest.DocTestRunner().run(session, clear_globs=False)
                assert attempted > failed == 0
                names = session.globs
            case "python":
                if "onnxruntime" in text:
                    pytest.importorskip("onnxruntime")
                exec(text, {})
            case "json":
                Path("start.json").write_text(text)
            case "toml":
                assert Lesson.of(tomllib.loads(text)).steps


def test_every_command_option_measure_and_lesson_is_documented():
    wanted = {
        "command-line.md": [
            *(f"`neural-workbench {name}" for name in COMMANDS),
            *(f"`--{name.replace('_', '-')}" for name in Settings.model_fields),
        ],
        "lesson-files.md": [f"`{name}`" for name in MEASURES],
        "lessons.md": [f"| {lesson.title} |" for lesson in built_in().values()],
    }
    assert [words for page, each in wanted.items() for words in each if words not in PAGES[page]] == []
