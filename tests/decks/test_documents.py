import random

import pytest

from tests.decks.document_files import Heading, Table, as_docx, as_odt
from tests.decks.workbook_files import edited, parts_of, zipped
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.decks.reader import read_list, read_rows

both = pytest.mark.parametrize("save", [as_docx, as_odt])
BODY = {as_docx: "word/document.xml", as_odt: "content.xml"}
FRUIT, ANIMALS = ["Μήλο", "Κόκκινο σταφύλι"], ["Γάτα που τρέχει, πηδάει και παίζει", "Σκύλος"]
WORDS = FRUIT + ANIMALS


def column(words, *header):
    return Table([[text] for text in (*header, *words)])


def cleanly(data):
    reading = read_list(data)
    assert reading.problems == ()
    return reading.cards


PLAIN = {
    "paragraphs": ["", *FRUIT, "", *ANIMALS],
    "line breaks": ["\n".join(WORDS)],
    "typed numbers": [f"{number}.\t{text}" for number, text in enumerate(WORDS, 1)],
    "bullets under a title": [Heading("Για τη Δευτέρα"), "Όνομα: Μαρία", WORDS],
    "a table under a plain title": ["Για τη Δευτέρα", column(WORDS, "Λέξη")],
    "a table in two": [
        Table([["Α/Α", "Λέξη"], *(["1", text] for text in FRUIT)]),
        "",
        Table([["2", text] for text in ANIMALS]),
    ],
    "paragraphs and then a table": [*FRUIT, column(ANIMALS, "Λέξη")],
}


@both
@pytest.mark.parametrize("parts", PLAIN.values(), ids=PLAIN)
def test_a_document_reads_like_the_plain_list(parts, save):
    assert cleanly(save(*parts)) == tuple(map(Card, WORDS))


SORTED = {
    "headings": [Heading("Λίστα"), Heading("Φρούτα"), *FRUIT, Heading("Ζώα"), *ANIMALS],
    "captions over bullets": ["Φρούτα", FRUIT, "Ζώα:", ANIMALS],
    "a table each": [Heading("Φρούτα"), column(FRUIT, "Λέξη"), Heading("Ζώα"), column(ANIMALS)],
    "a line and bullets": ["Φρούτα: " + ", ".join(FRUIT), Heading("Ζώα"), ANIMALS],
    "merged cells": [Table([["Κατηγορία", "Λέξη"], *zip(["Φρούτα", None, "Ζώα", None], WORDS, strict=True)])],
}


@both
@pytest.mark.parametrize("parts", SORTED.values(), ids=SORTED)
def test_headings_and_merged_cells_give_categories(parts, save):
    cards = cleanly(save(*parts))
    assert cards == tuple(Card(text, category="Φρούτα" if text in FRUIT else "Ζώα") for text in WORDS)


@both
def test_each_table_has_its_own_columns(save):
    first = Table([["Λέξη", "Αποδεκτές"], ["Χάρακας", "ρίγα\nχαράκι"]])
    second = Table([["Άρθρο", "Λέξη"], ["η", "Ψήφος"]])
    assert cleanly(save(first, "", second)) == (
        Card("Χάρακας", accepted=("ρίγα", "χαράκι")),
        Card("Ψήφος", "μία"),
    )


@both
def test_instructions_beside_a_list_are_left_out_and_named(save):
    instructions = "Διαβάστε αργά κάθε μία από τις παρακάτω και περιμένετε να την πει το παιδί δύο φορές"
    reading = read_list(save("", instructions, FRUIT))
    assert ([card.text for card in reading.cards], reading.rows) == (FRUIT, (3, 4))
    assert [(problem.row, problem.kind) for problem in reading.problems] == [(2, "prose")]


@both
def test_rows_of_other_lists_are_as_written(save):
    rows = read_rows(save("Πού μένεις; Στην Άρτα", Table([["Ποιος;", "Ο Νίκος"]])))
    assert rows == [(1, ("Πού μένεις; Στην Άρτα",)), (2, ("Ποιος;", "Ο Νίκος"))]


def run(text, tag="w:t"):
    return f"<w:r><{tag}>{text}</{tag}></w:r>"


def test_a_docx_is_read_as_it_shows_with_its_changes_accepted():
    box = f"<w:txbxContent><w:p>{run('Πόρτα')}</w:p></w:txbxContent>"
    marked = (
        f"<w:del>{run('Αχλάδι', 'w:delText')}</w:del><w:ins>{run('Μή')}</w:ins>"
        f"<w:sdt><w:sdtContent>{run('λο')}</w:sdtContent></w:sdt>"
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )
    assert cleanly(edited(as_docx("Μήλο"), BODY[as_docx], run("Μήλο"), marked)) == (
        Card("Μήλο"),
        Card("Πόρτα"),
    )


def test_an_odt_s_comments_and_footnotes_are_no_cards():
    marked = (
        "Μή<office:annotation><text:p>δύσκολη</text:p></office:annotation><text:span>λο</text:span>"
        "<text:note><text:note-citation>1</text:note-citation></text:note>"
        "<draw:frame><draw:text-box><text:p>Πόρτα</text:p></draw:text-box><svg:title>Πλαίσιο</svg:title></draw:frame>"
    )
    assert cleanly(edited(as_odt("Μήλο"), BODY[as_odt], "Μήλο", marked)) == (Card("Μήλο"), Card("Πόρτα"))


def before_the_word(save, markup):
    start = "<w:p>" if save is as_docx else "<text:p>"
    return edited(save("Μήλο"), BODY[save], start, markup + start)


REFUSED = {
    "empty": (lambda save: save(), "empty"),
    "cut short": (lambda save: save("Μήλο")[:-300], "damaged"),
    "broken markup": (lambda save: before_the_word(save, "<"), "damaged"),
    "entities": (
        lambda save: edited(save("Μήλο"), BODY[save], "?>", '?><!DOCTYPE a [<!ENTITY b "c">]>'),
        "damaged",
    ),
    "nested": (lambda save: before_the_word(save, "<a>" * 3000 + "</a>" * 3000), "damaged"),
    "unpacks": (lambda save: before_the_word(save, " " * 32_000_000), "unpacks_too_big"),
    "paragraphs": (
        lambda save: before_the_word(save, ("<w:p/>" if save is as_docx else "<text:p/>") * 30_001),
        "document_too_long",
    ),
    "a letter": (lambda save: save("πολύ " * 40), "too_many_words"),
}


@both
@pytest.mark.parametrize(("make", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_document_is_refused_with_its_cause(make, reason, save):
    with pytest.raises(BaouloError) as refusal:
        read_list(make(save))
    assert refusal.value.key == f"decks.{reason}"


def test_a_damaged_odt_is_read_or_refused():
    rng, outcomes = random.Random(1), set()
    parts = parts_of(as_odt(Heading("Ζώα"), ANIMALS, *SORTED["merged cells"]))
    for _ in range(25):
        content = bytearray(parts["content.xml"])
        at = rng.randrange(content.index(b"<office:body"), len(content))
        content[at : at + rng.randrange(2)] = rng.choice([b"", b"9999999999", b"-"])
        try:
            outcomes.add(bool(read_list(zipped({**parts, "content.xml": bytes(content)})).cards))
        except BaouloError as refusal:
            outcomes.add(refusal.key)
    assert outcomes == {True, "decks.damaged"}
