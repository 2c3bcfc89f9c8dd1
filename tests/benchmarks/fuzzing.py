"""Damages files of every kind that is read, and wants only plain refusals, within 5 s and 4 GB each. Not on Windows."""

import io
import random
import re
import resource
import signal
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from pathlib import Path

import workbench
from tests.formats.test_damaged_data import FILES, damaged
from tests.lessons.labs import done_well, xor_lab
from workbench import api
from workbench.formats.weights_file import read_weights
from workbench.lessons import authoring
from workbench.lessons.files import open_hand_in, open_lesson, save_hand_in, save_lesson
from workbench.lessons.grading import graded
from workbench.lessons.lesson import Look
from workbench.lessons.scenes import Scenes

TRIALS, SECONDS, BYTES = 1500, 5, 4 << 30
_WORDS = re.compile(rb'-?\d+\.?\d*|"[^"\n]*"|true|false|null')
_ODD = [b"0", b"-1", b"99999999999", b"2000000", b"1e999", b"nan", b"null", b"[]", b"{}", b'""', b"true", b"9" * 5000]


def reworded(content, chance):
    """Keeps the syntax whole, so that the damage gets past the first checks."""
    words = list(_WORDS.finditer(content))
    if not words:
        return content
    word, other = chance.choice(words), chance.choice([*_ODD, chance.choice(words)[0]])
    return content[: word.start()] + other + content[word.end() :]


def mangled(content, seed):
    chance = random.Random(seed)
    if not content.startswith(b"PK") or seed % 5 == 0:
        return reworded(content, chance) if seed % 2 else damaged(content, seed // 2)
    with zipfile.ZipFile(io.BytesIO(content)) as before, zipfile.ZipFile(after := io.BytesIO(), "w") as zipped:
        members = {name: before.read(name) for name in before.namelist() if before.getinfo(name).file_size}
        texts = [name for name in members if not name.endswith(".npy")]
        name = chance.choice(texts if seed % 3 else list(members))
        for member, inside in (members | {name: mangled(members[name], chance.randrange(10**9))}).items():
            zipped.writestr(member, inside)
    return after.getvalue()


def use_project(path):
    project = api.reopen(path).project
    project.score(0)
    project.trainer().advance(5)


def use_lab(path):
    scenes = Scenes(lab := open_lesson(path))
    return [scenes.untrained(step, "s1") for step in range(len(lab.steps))]


def samples(folder):
    """Each kind's name, a sound file, and what is done with it."""
    lab = authoring.with_new_step(xor_lab(), 1, api.train("penguins", epochs=3, hidden=2).project, Look())
    save_lesson(lab, folder / "a.nnlab")
    save_hand_in(done_well(xor_lab(), "s1"), folder / "a.nnwork")
    api.train("penguins", epochs=3, hidden=2, rule="adam").save(folder / "a.nnwb")
    scenes, text = (
        Scenes(xor_lab()),
        'Title\n\nid;x;when;kind\n1;0,5;2020-01-02;a\n2;NA;2020-01-03;"b"\n3;1e3;;a\n4;2;;b\n',
    )
    yield from ((kind, content, api.set_up) for kind, content in (FILES | {"csv": text.encode()}).items())
    yield (
        "weights",
        b"[[[0.5, 1, -1], [0, 2, 3]], [[1, 2, 3]]]",
        lambda path: api.set_up("xor", weights=read_weights(path)),
    )
    yield "project", (folder / "a.nnwb").read_bytes(), use_project
    yield "lab", (folder / "a.nnlab").read_bytes(), use_lab
    yield "hand-in", (folder / "a.nnwork").read_bytes(), lambda path: graded(scenes, open_hand_in(path))


def too_slow(*_):
    raise TimeoutError


def main(_):
    print(f"\nFuzzing, {TRIALS:,} damaged files of each kind")
    signal.signal(signal.SIGVTALRM, too_slow)
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, usual[1]))
    with tempfile.TemporaryDirectory() as folder:
        for kind, content, use in samples(Path(folder)):
            outcomes, slowest, path = Counter(), 0.0, Path(folder) / "damaged"
            for seed in range(TRIALS):
                path.write_bytes(mangled(content, seed))
                began = time.process_time()
                signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
                try:
                    use(path)
                    outcomes["read"] += 1
                except workbench.InputError:
                    outcomes["refused"] += 1
                except BaseException as error:  # Rust's panics are no Exception
                    place = traceback.extract_tb(error.__traceback__)[-1]
                    fault = f"FAULT {type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
                    print(f"{kind}, seed {seed}: {fault}: {str(error)[:150]}") if fault not in outcomes else None
                    outcomes[fault] += 1
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
                slowest = max(slowest, time.process_time() - began)
            print(f"{kind:12} {dict(outcomes)}; the slowest took {slowest:.2f} s", flush=True)
    resource.setrlimit(resource.RLIMIT_DATA, usual)
