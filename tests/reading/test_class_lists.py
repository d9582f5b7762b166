"""Class lists, as people save them."""

import openpyxl
import pytest

import tutor
from tutor.reading.class_list import read_students

NAMES = ["José Müller", "Zoë Brontë"]
LISTS = {
    "one column": ("José Müller\n\nZoë Brontë\n".encode(), NAMES, NAMES),
    "a header and a BOM": ("Name\r\nJosé Müller\r\nZoë Brontë".encode("utf-8-sig"), NAMES, NAMES),
    "UTF-16": ("Student\tMark\nJosé Müller\t1\nZoë Brontë\t2".encode("utf-16"), NAMES, NAMES),
    "surname first": (
        b'Smith, Jo\n"Lee, Al"\n',
        ["Smith, Jo", "Lee, Al"],
        ["Smith, Jo", "Lee, Al"],
    ),
    "a comma under one heading": (b"Name\nSmith, Jo\n", ["Smith, Jo"], ["Smith, Jo"]),
    "an export": (
        "First name;Surname;Email address;ID number\r\nJosé;Müller;j@x.org;007\r\n;;;\r\n"
        "Zoë;Brontë;z@x.org;008\r\n".encode("cp1252"),
        ["José Müller (007)", "Zoë Brontë (008)"],
        ["007", "008"],
    ),
    "repeats": (b"Ann\nann\nAnn\n", ["Ann", "ann #2", "Ann #3"], ["Ann", "ann #2", "Ann #3"]),
}


@pytest.mark.parametrize(("raw", "names", "seeds"), LISTS.values(), ids=LISTS)
def test_class_lists_as_people_save_them(tmp_path, raw, names, seeds):
    (path := tmp_path / "class.csv").write_bytes(raw)
    assert read_students(path).students == list(zip(names, seeds))


def test_a_workbook_and_a_chosen_column(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Name", "Seat"), ("Ann", 12), ("Bo", 7)]:
        book.active.append(row)
    book.save(path := tmp_path / "class.xlsx")
    assert read_students(path, "seat").students == [("Ann (12)", "12"), ("Bo (7)", "7")]


@pytest.mark.parametrize(
    ("content", "student"),
    [
        ("STAT101 class list,,\nName,ID,Email\nAnn,1,a@x", ("Ann (1)", "1")),
        ("STAT101\nName;ID\nAnn;1", ("Ann (1)", "1")),
        ("No.,Name,Student ID\n1,Ann,s77", ("Ann (s77)", "s77")),
        ("Students\nMarks,Name\n55,Ann", ("Ann", "Ann")),
        ("No.,Name\n1,Ann", ("Ann", "Ann")),
        ("Name,ID number,Email address\nAnn,,a@x", ("Ann (a@x)", "a@x")),
        ("Student #,Surname,Initials\n123,Lee,A", ("Lee A (123)", "123")),
        ('Student,ID\n    Points Possible,\n"Lee, Al",101', ("Lee, Al (101)", "101")),
        ("Reg No,Name of Student,Marks\n7,Ann,55\n,,55", ("Ann (7)", "7")),
        ("LastName,FirstName,ID\nPoints Possible,,\nLee,Al,1\nStudent,Test,2", ("Lee Al (1)", "1")),
        ("Prénom,Nom de famille,Numéro d’identification\nZoë,Roy,7", ("Zoë Roy (7)", "7")),
        (
            "Nombre,Apellido(s),Número de ID,Dirección de correo\nAna,Gil,7,a@x",
            ("Ana Gil (7)", "7"),
        ),
        ("Nome,Sobrenome,Endereço de email\nAna,Sá,a@x", ("Ana Sá (a@x)", "a@x")),
        ("Vorname;Nachname;ID-Nummer;E-Mail-Adresse\nJo;Ott;7;a@x", ("Jo Ott (7)", "7")),
        ("Name,Email\nAnn,a@x;b@x", ("Ann (a@x;b@x)", "a@x;b@x")),
        ("Name,Mark\nAnn,55\nTotal,55", ("Ann", "Ann")),
        ("Class list\n\nName   Mark\nAnn   55", ("Ann", "Ann")),
        ("Pupil,Grade\nAnn,55", ("Ann", "Ann")),
    ],
)
def test_only_names_and_ids_are_taken_from_a_list(tmp_path, content, student):
    (path := tmp_path / "class.csv").write_text(content, "utf-8")
    assert read_students(path).students == [student]


@pytest.mark.parametrize("content", ["Wer,Note\nAnn,gut", "Ann, 55", "Ann, B+", "Name\nAnn,55"])
def test_columns_that_cannot_be_told_are_refused_until_one_is_chosen(tmp_path, content):
    (path := tmp_path / "class.csv").write_text(content)
    with pytest.raises(tutor.TutorError, match="column"):
        read_students(path)
    assert read_students(path, "1").students[-1] == ("Ann", "Ann")


@pytest.mark.parametrize(
    ("ids", "seeds"), [(["7", "", ""], ["a@x", "b@x", "c@x"]), (["7", "8", ""], ["7", "8", "c"])]
)
def test_an_id_that_few_students_have_is_passed_over(tmp_path, ids, seeds):
    rows = [f"{name},{own},{name}@x" for name, own in zip("abc", ids)]
    (path := tmp_path / "class.csv").write_text("\n".join(["Name,ID number,Email", *rows]))
    assert [student.seed for student in read_students(path).students] == seeds


def test_an_open_quote_does_not_swallow_the_class(tmp_path):
    (path := tmp_path / "class.csv").write_text('"Ann\nBob\nCem\n')
    with pytest.raises(tutor.TutorError, match="quotation mark"):
        read_students(path)
