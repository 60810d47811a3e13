import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.decks.workbook_files import edited, ods, ods_cell, ods_row, parts_of, xlsx, zipped
from trainer.core.errors import BaouloError
from trainer.decks.checks import review
from trainer.decks.reader import MAX_BYTES, load_deck, read_list

ROWS = [["Λέξη"], ["Μήλο"], ["Πόρτα"]]
SHEET = "xl/worksheets/sheet1.xml"


def many(count):
    return [f"Κάρτα αριθμός {number}" for number in range(count)]


def far_corner(workbook):
    workbook.active["XFD1048576"] = "x"


def misdecoded(saved, opened):
    return "Λέξη\nΧάρακας\nΚαρέκλα\nΟμπρέλα".encode(saved).decode(opened, "replace")


MISTAKES = [
    *(("utf-8", opened) for opened in ("cp1253", "cp1252", "latin-1", "iso8859_7", "mac_roman", "mac_greek")),
    *(("cp1253", opened) for opened in ("cp1252", "utf-8")),
]
REFUSED = {
    "empty": (lambda: b"", "empty"),
    "header only": (lambda: "Λέξη;Άρθρο\n".encode(), "empty"),
    "no greek": (lambda: b"apple\npear", "empty"),
    "greek lost": (lambda: "Μήλο\nΠόρτα".encode("ascii", "replace"), "greek_lost"),
    **{
        f"{saved} opened as {opened}": (
            lambda saved=saved, opened=opened: misdecoded(saved, opened).encode(),
            "misdecoded",
        )
        for saved, opened in MISTAKES
    },
    "misdecoded in a workbook": (lambda: xlsx([[misdecoded("utf-8", "cp1253")]]), "misdecoded"),
    "too big": (lambda: b"\n" * (MAX_BYTES + 1), "too_big"),
    "5,001 cards": (lambda: "\n".join(many(5001)).encode(), "too_many"),
    "a million lines": (lambda: "α\n".encode() * 1_000_000, "too_many"),
    "a million on a line": (lambda: "αβ;".encode() * 1_000_000, "too_many"),
    "5,001 in a workbook": (lambda: ods([], ods_row(ods_cell("Μήλο"), 5001)), "too_many"),
    "13 words": (lambda: ("Μήλο\n" + "πολύ " * 13).encode(), "too_many_words"),
    "one huge word": (lambda: "α".encode() * 4_000_000, "too_long"),
    "pdf": (lambda: b"%PDF-1.7\n", "not_a_list"),
    "rtf": (lambda: rb"{\rtf1\ansi}", "not_a_list"),
    "noise": (lambda: random.Random(1).randbytes(5000), "not_a_list"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "old_workbook"),
    "cut short": (lambda: xlsx(ROWS)[:-200], "damaged"),
    "another zip": (lambda: zipped({"ppt/slide.xml": "<slide/>"}), "damaged"),
    "entities": (
        lambda: edited(xlsx(ROWS), SHEET, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
        "damaged",
    ),
    "unpacks": (lambda: zipped({**parts_of(xlsx(ROWS)), SHEET: b" " * 40_000_000}), "unpacks_too_big"),
    "far corner": (lambda: xlsx(ROWS, change=far_corner), "sheet_too_big"),
    "repeated cells": (lambda: ods(ROWS, ods_row(ods_cell("α", 16_000), 90_000)), "sheet_too_big"),
    "repeated spaces": (
        lambda: edited(ods(ROWS), "content.xml", "Μήλο", '<text:s text:c="9000000000"/>'),
        "unpacks_too_big",
    ),
    "repeated text": (lambda: ods(ROWS, ods_row(ods_cell("α" * 500_000), 9000)), "unpacks_too_big"),
}


@pytest.mark.parametrize(("make", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_file_is_refused_with_its_cause(make, reason):
    with pytest.raises(BaouloError) as refusal:
        read_list(make())
    assert refusal.value.key == f"decks.{reason}"


def test_the_limits_themselves_are_allowed(tmp_path):
    file = tmp_path / "list.txt"
    file.write_text("\n".join(["Λέξη", *many(4999), "1. " + "πολύ " * 12]), encoding="utf-8")
    assert len(load_deck(file)) == 5000


def test_a_sheet_that_only_claims_to_be_huge_is_read():
    assert len(read_list(edited(xlsx(ROWS), SHEET, "A1:A3", "A1:XFD1048576")).cards) == 2


def test_a_spoilt_row_among_good_ones_is_the_only_one_lost():
    spoilt = ["Πόρτα".encode()[:-1], "Πιάτο".encode().decode("cp1252").encode()]
    reading = read_list(b"\n".join(["Μήλο\nΓάτα\nΠαράθυρο".encode(), *spoilt]))
    assert len(reading.cards) == 3
    assert [(problem.row, problem.kind) for problem in reading.problems] == [(4, "garbled"), (5, "garbled")]


def test_a_long_card_is_refused_by_its_row():
    with pytest.raises(BaouloError, match="Γραμμή 3"):
        read_list(("Μήλο\nΠόρτα\n" + "πολύ " * 13).encode())


@pytest.mark.parametrize(("name", "reason"), [("absent.txt", "missing"), (".", "folder")])
def test_a_path_that_is_no_file_is_named(tmp_path, name, reason):
    with pytest.raises(BaouloError) as refusal:
        load_deck(tmp_path / name)
    assert refusal.value.key == f"decks.{reason}"


def read_or_refuse(data):
    """Whatever comes in, the outcome is a refusal or cards that need no more cleaning."""
    try:
        cards = read_list(data).cards
    except BaouloError:
        return
    assert review(enumerate(cards)).cards == cards
    assert all(card.text.encode() and len(card.text.split()) <= 12 for card in cards)


PIECES = [
    *"\n\n\n\t;,|\" #-.::)'«»•\r\x00\u0301\u200do1",
    "Λέξη",
    "Άρθρο",
    "Αιτιατική",
    "accepted",
    "Μήλο",
    "το",
    "ΓΑΤΟΣ",
    "sep=",
    "Ζώα",
    "## ",
    "#html:true",
    "🍎",
    "12",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30),
    st.sampled_from(["utf-8", "utf-16", "cp1253"]),
)
def test_any_text_is_read_or_refused(pieces, encoding):
    read_or_refuse("".join(pieces).encode(encoding, "replace"))


@pytest.mark.parametrize("text", ["Μήλο \u0345", "\u0313- Μήλο", "«1. Μήλο»,", "🍎 - Μήλο", "Μήλο;\u200b"])
def test_wrappings_come_off_in_any_order(text):
    assert [card.text for card in read_list(text.encode()).cards] == ["Μήλο"]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_damaged_workbook_is_read_or_refused(save):
    rng = random.Random(1)
    parts = parts_of(save(ROWS))
    for _ in range(100):
        name = rng.choice(sorted(parts))
        content = bytearray(parts[name])
        at = rng.randrange(len(content))
        content[at : at + rng.randrange(4)] = rng.choice([b"", b"9999999999", b"-", b"<", b"Z"])
        read_or_refuse(zipped({**parts, name: bytes(content)}))
