"""A person's own things, as they type or save them."""

import io

import openpyxl
import pytest

from trainer.app.trainees import things_in_file
from trainer.coach.things import things_from
from trainer.core.errors import BaouloError

KEYS = ("Πού είναι τα κλειδιά;", ("Στο συρτάρι",))
SHOPPING = ("Ψώνια", ("Γάλα", "Ψωμί", "Αυγά"))


def read(text, filename="a.txt", encoding="utf-8"):
    return [(thing.question, thing.answers) for thing in things_in_file(text.encode(encoding), filename)]


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ("Πού είναι τα κλειδιά; Στο συρτάρι\nΨώνια: γάλα, ψωμί, αυγά", "a.txt"),
        (
            "Τα δικά μου\r\n\r\n1. Πού είναι τα κλειδιά? στο συρτάρι.\r\n2. ψώνια - γάλα, ψωμί και αυγά\r\n",
            "a.txt",
        ),
        ("Πού είναι τα κλειδιά\u037e\nΣτο συρτάρι\n\nΨώνια:\n- γάλα\n- ψωμί\n- αυγά\n- Γάλα", "a.txt"),
        ("Πού είναι τα κλειδιά;\tΣτο συρτάρι\nΨώνια\tγάλα\tψωμί\tαυγά", "a.tsv"),
        ('Ερώτηση;Απάντηση\n"Πού είναι τα κλειδιά;";Στο συρτάρι\nΨώνια;γάλα, ψωμί, αυγά\n;\n', "a.csv"),
        ('ερώτηση,απάντηση\nΠού είναι τα κλειδιά;,Στο συρτάρι\nΨώνια,"γάλα, ψωμί, αυγά"', "a.csv"),
        (
            "Τα δικά μου,,\nΑΠΑΝΤΗΣΗ,,Ερώτηση,Σημείωση\nΣτο συρτάρι,,Πού είναι τα κλειδιά;,παλιό\n"
            '"γάλα, ψωμί, αυγά",,Ψώνια,',
            "a.csv",
        ),
    ],
)
def test_questions_and_lists_read_alike_however_they_are_written(text, filename):
    assert read(text, filename) == [KEYS, SHOPPING]


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ("γάλα\nψωμί\nαυγά", "ψώνια.txt"),
        ("γάλα, ψωμί, αυγά", "Ψώνια.txt"),
        ("Ψώνια\nγάλα\nψωμί\nαυγά", "list.txt"),
        ("γάλα;\nψωμί;\nαυγά;", "Ψώνια.csv"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1253", "utf-16"])
def test_a_plain_list_is_one_thing(text, filename, encoding):
    assert read(text, filename, encoding) == [SHOPPING]


def test_a_workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Ερώτηση", "Απάντηση"], [KEYS[0], "Στο συρτάρι"], [], ["Ψώνια", "γάλα", "ψωμί", "αυγά"]):
        book.active.append(row)
    book.save(saved)

    assert [(each.question, each.answers) for each in things_in_file(saved.getvalue(), "a.xlsx")] == [
        KEYS,
        SHOPPING,
    ]


@pytest.mark.parametrize(
    ("question", "answer", "answers"),
    [
        ("Πού είναι τα γυαλιά", "Στο συρτάρι, δίπλα στην πόρτα", ("Στο συρτάρι, δίπλα στην πόρτα",)),
        ("Πώς λένε τα εγγόνια;", "Άννα, Νίκος", ("Άννα", "Νίκος")),
        ("Τι ώρα είναι το ραντεβού;", "8:30", ("8:30",)),
        ("Ψώνια", "2 λεμόνια\nγάλα", ("2 λεμόνια", "Γάλα")),
    ],
)
def test_a_form(question, answer, answers):
    assert [thing.answers for thing in things_from(question, answer)] == [answers]


def test_a_long_list_is_learnt_in_parts():
    items = ["γάλα", "ψωμί", "αυγά", "τυρί", "ρύζι", "μέλι", "λάδι", "ξίδι", "καφές", "τσάι"]

    parts = things_from("Ψώνια", ", ".join(items))

    assert [part.question for part in parts] == ["Ψώνια, μέρος 1", "Ψώνια, μέρος 2"]
    assert [answer.lower() for part in parts for answer in part.answers] == items


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (
            "Πού είναι τα κλειδιά; Στο συρτάρι\nΠού είναι τα γυαλιά;".encode(),
            "Γραμμή 2: Στο «Πού είναι τα γυαλιά",
        ),
        ("Ψώνια: γάλα, ψωμί\nκάτι ορφανό".encode(), "Γραμμή 2"),
        (f"Ψώνια: {'πολύ ' * 40}".encode(), "πολύ μεγάλο"),
        (b"\n \n", "άδεια"),
        (b"%PDF-1.7", "λίστα"),
        (bytes(range(256)) * 9, "λίστα"),
    ],
)
def test_what_cannot_be_read_is_named(data, named):
    with pytest.raises(BaouloError, match=named):
        things_in_file(data, "a.txt")
