import csv
from pathlib import Path

import openpyxl
import pytest


@pytest.fixture
def line(command):
    """A project that has learnt y = 1000 + 20x."""
    Path("d.csv").write_text("x,y\n" + "".join(f"{x},{1000 + 20 * x}\n" for x in range(30)))
    command("train d.csv --rule adaline --scale standard --epochs 500 --out p.nnwb")


def predictions(outcome):
    return [float(row["prediction"]) for row in csv.DictReader(outcome.out.splitlines())]


@pytest.mark.usefixtures("line")
def test_predict_can_be_told_how_a_file_is_written(command):
    Path("new.txt").write_text("run 7:of Tuesday\nwho:x\nZoé:1,250\nAl:-99\n", encoding="mac-roman")
    outcome = command(
        "predict p.nnwb new.txt --separator : --decimal comma --skip 1 --missing -99 --encoding mac-roman"
    )
    assert predictions(outcome) == [pytest.approx(1025, abs=0.5), pytest.approx(1290, abs=60)]

    book = openpyxl.Workbook()
    for sheet, value in ((book.active, 1), (book.create_sheet("later"), 10)):
        sheet.append(["x"])
        sheet.append([value])
    book.save("new.xlsx")
    assert predictions(command("predict p.nnwb new.xlsx --sheet later")) == [pytest.approx(1200, abs=0.5)]
    refusal = command("predict p.nnwb wave --separator :")
    assert (refusal.status, "go with a data file" in refusal.err) == (2, True)


@pytest.mark.usefixtures("line")
def test_a_scaled_output_says_so(command):
    assert command("predict p.nnwb d.csv").out.startswith("prediction,verdict,scaled output y\n")
    command("train d.csv --rule adaline --scale none --epochs 1 --out raw.nnwb")
    header, first = command("predict raw.nnwb d.csv").out.splitlines()[:2]
    assert header == "prediction,verdict,output y"
    assert first.split(",")[0] == first.split(",")[2]
