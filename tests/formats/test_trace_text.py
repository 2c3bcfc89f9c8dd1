import csv
import io
import shutil
import subprocess

import pytest

import workbench
from tests.learning.problems import WORKED_EXAMPLES
from tests.learning.test_trace import RULES, example_project, random_project
from workbench.formats.trace_latex import as_latex
from workbench.formats.trace_text import as_markdown, as_table
from workbench.project.time_travel import trace_of

NAMES = ["=1+1", "a<b>|*c*", r"\end{x} 5% $&#_^~é"]


@pytest.fixture
def mazur():
    return trace_of(example_project(WORKED_EXAMPLES[0]), 0)


@pytest.fixture
def named(tmp_path):
    (tmp_path / "a_b.csv").write_text(",".join([*NAMES, "kind"]) + "\n1,2,3,@p\n2,1,5,=q\n0,4,4,r\n", "utf-8")
    return workbench.trace(tmp_path / "a_b.csv", 1, hidden=2).trace


def cells_of(text):
    return list(csv.reader(io.StringIO(text), delimiter="\t"))


def test_the_table_has_every_digit_in_the_users_decimal_mark(mazur):
    rows = {row[1]: row for row in cells_of(as_table(mazur, 4, ","))}
    assert rows["net⁽¹⁾₁"][3] == "0,35 + 0,15·0,05 + 0,2·0,1"
    assert float(rows["δ⁽²⁾₁"][4].replace(",", ".")) == mazur.signals.deltas[2][0]
    assert rows["new w⁽²˒¹⁾₁,₁"][4].startswith("0,35891647971")
    assert {len(row) for row in rows.values()} == {6}


def test_names_stay_text(named):
    rows = cells_of(as_table(named, 3))
    assert [row[5] for row in rows[1:4]] == ["'=1+1", *NAMES[1:]]
    assert not [cell for row in rows for cell in (*row[:4], row[5]) if cell.startswith(tuple("=+-@"))]
    assert r"| a\<b\>\|\*c\* |" in as_markdown(named, 3)
    assert r"\end{x}" not in as_latex(named, 3)


def test_latex_is_in_the_lectures_notation(mazur):
    assert r"\Delta w^{(2,1)}_{1,1} &= \eta\cdot \delta^{(2)}_{1}\cdot o^{(1)}_{1}" in as_latex(mazur, 4)


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "table"])
def test_only_a_large_network_leaves_anything_out_and_says_so(format):
    assert "left out" not in workbench.trace("iris", 1, hidden=20).written(format)
    large = workbench.trace("digits", 1, hidden=40).written(format)
    assert "of 2,600 changes; the rest are left out." in large
    assert "diagram" not in large


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs a TeX installation")
def test_latex_compiles(named, tmp_path):
    traces = [named, *(trace_of(random_project(rule, seed), 1) for rule in RULES for seed in (1, 2))]
    opening, _, _ = as_latex(named, 3).partition(r"\section")
    bodies = [as_latex(trace, 3).removeprefix(opening).removesuffix("\\end{document}\n") for trace in traces]
    (tmp_path / "all.tex").write_text("".join([opening, *bodies, r"\end{document}"]), "utf-8")
    done = subprocess.run(["pdflatex", "-halt-on-error", "-draftmode", "all.tex"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout[-600:]
