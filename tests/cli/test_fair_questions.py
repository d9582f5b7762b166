"""A lecturer's question gives a student all that its answer needs, and nothing that tells it."""

import csv
import json
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from sklearn.cluster import DBSCAN

import tutor
from tutor.cli import main
from tutor.exercises.faces import deck
from tutor.methods.practising import KINDS
from tutor.player.packing import as_json

TIES = ",A,B,C,D,E\nA,0\nB,2,0\nC,2,5,0\nD,7,6,4,0\nE,8,9,6,4,0\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def worksheet(line, data=None):
    if data:
        Path("data.csv").write_text(data, "utf-8")
        line += " --data data.csv"
    assert main(["worksheet", *line.split()]) == 0


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def question_of(path):
    return ElementTree.parse(path).findtext("question/questiontext/text")


def answers():
    [row] = csv.DictReader(Path("worksheet-answers.csv").read_text("utf-8-sig").splitlines())
    return row


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_that_a_student_gets_holds_the_seed(kind):
    worksheet(f"{kind} --seed xyzzy -o w.xml")
    assert "xyzzy" not in Path("w.xml").read_text("utf-8")
    in_a_package = as_json(deck(tutor.practice(kind, seed="xyzzy").cards))
    assert "xyzzy" not in json.dumps(json.loads(in_a_package))


@pytest.mark.parametrize("options", ["-o w.pdf", "-o w.tex", "--variants 2 --split -o w.pdf"])
def test_only_the_answers_hold_the_seed_since_keys_are_handed_back(options):
    worksheet(f"-n 4 --seed xyzzy {options}")
    texts = {
        path.name: text_of(path) if path.suffix == ".pdf" else path.read_text("utf-8")
        for path in Path().rglob("*.*")
    }
    assert any("worked key" in text for text in texts.values())
    assert [name for name, text in texts.items() if "xyzzy" in text] == ["w-answers.csv"]


@pytest.mark.parametrize("eps", [1.41, 1.4142, 1.415, 1.42, math.sqrt(2), 2.2361, 2.237, 2.236])
def test_dbscan_on_the_printed_numbers_gives_the_marked_answer(eps):
    points = [(0, 0), (1, 1), (2, 0), (5, 5), (6, 7)]
    run = tutor.dbscan(points, eps=eps, min_points=2, labels=list("ABCDE"))
    text = text_of(tutor.practice(run).save("w.pdf"))
    printed_eps = float(re.search(r"eps = (\S+)", text)[1])
    rows = re.split(" [A-E] ", re.search("A B C D E( A .*) Your working", text)[1])[1:]
    lower = [list(map(float, row.split())) for row in rows]
    matrix = [[lower[max(i, j)][min(i, j)] for j in range(5)] for i in range(5)]
    by_hand = DBSCAN(printed_eps, min_samples=2, metric="precomputed").fit_predict(matrix)
    assert (by_hand + 1).tolist() == list(run[-1].labels)


@pytest.mark.parametrize("kind", ["hierarchical", "divisive"])
def test_entries_that_would_only_look_equal_get_more_digits(kind):
    worksheet(kind, "P,x,y\nA,0,0\nB,3.1,4.2\nC,8.3,4.7\nD,20,20\n")
    assert "B 5.220 0 C 9.54 5.224 0" in text_of("worksheet.pdf")


@pytest.mark.parametrize(
    ("options", "cell", "other"),
    [
        ("kmedoids -k 2", "Result", "the medoids are A and D, at a cost of 8"),
        ("--linkage complete", "Merge 4", "A with C at 2"),
        ("divisive", "Split 4", "A from B at 2"),
    ],
)
def test_the_marker_is_warned_in_every_step_after_a_tie(options, cell, other):
    worksheet(options, TIES)
    assert "a tie may change this" in answers()[cell]
    assert other in text_of("worksheet-key.pdf").split("With the other choice", 1)[1][:400]


def test_no_warning_comes_before_a_tie():
    worksheet("divisive", TIES)
    assert answers()["Split 1"] == "(DE) from (ABC) at 9"


def test_a_sheet_says_how_to_round_and_what_ward_s_height_is():
    worksheet("--linkage ward", "g,a\ng1,0.001\ng2,0.0015\ng3,0.004\n")
    assert "three significant figures for a number below 1" in text_of("worksheet.pdf")
    assert "square root of twice the rise in SSE" in text_of("worksheet.pdf")


@pytest.mark.parametrize(("file", "text"), [("w.pdf", text_of), ("w.xml", question_of)])
def test_a_question_gives_long_names_in_full(file, text):
    names = ["University of North Carolina", "University of North Dakota", "Household income 2019"]
    data = f"Name,{names[2]},y\n{names[0]},1,2\n{names[1]},2,2\nLeeds,9,9\n"
    worksheet(f"kmeans -k 2 -o {file}", data)
    assert [name for name in names if name not in text(file)] == []


def test_a_divisive_bank_gives_each_split_its_heading_and_the_tie_rule_once():
    worksheet("divisive -o w.xml", TIES)
    question = Path("w.xml").read_text("utf-8").split("<generalfeedback")[0]
    assert question.count("take the one that comes first") == 1
    assert question.index("Split 4 of 4") < question.index("height of split 4")


def test_sheets_of_an_earlier_class_in_the_folder_are_named_and_kept(capsys):
    worksheet("-n 4 --variants 2 --split")
    assert "Also there" not in capsys.readouterr().out
    worksheet("-n 4 --variants 1 --split --seed other")
    old = Path("worksheet", "worksheet-Variant-2.pdf")
    assert str(old) in capsys.readouterr().out.split("not in its answers")[1]
    assert old.exists()
