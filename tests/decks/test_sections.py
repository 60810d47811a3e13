import pytest

from tests.decks.workbook_files import edited, ods, xlsx
from trainer.decks.reader import read_list

FRUIT, ANIMALS = ["Μήλο", "Αχλάδι", "Κόκκινο σταφύλι"], ["Γάτα", "Σκύλος", "Άλογο"]
SORTED = [*((text, "φρούτα") for text in FRUIT), *((text, "ζώα") for text in ANIMALS)]


def read(data, filename=""):
    reading = read_list(data.encode() if isinstance(data, str) else data, filename)
    return [(card.text, card.category.lower()) for card in reading.cards], [p.kind for p in reading.problems]


def sections(heading="{}:", word="{}", between="\n", gap="\n", after="\n"):
    return gap.join(
        heading.format(name) + after + between.join(map(word.format, words))
        for name, words in (("Φρούτα", FRUIT), ("Ζώα", ANIMALS))
    )


ON_LINES = sections(between=", ", after=" ")
MARKED = {
    **{
        heading: sections(heading)
        for heading in ("{}:", "## {}", "**{}:**", "[{}]", "-- {} --", "Κατηγορία: {}")
    },
    "numbered, with gaps": sections("1. {}:", gap="\n\n"),
    "over bullets": sections(word="•\t{}"),
    "titled": "Για τη Δευτέρα:\n" + sections(),
    "under a header": "Λέξεις\n" + sections(),
    "on lines": ON_LINES,
    "on lines, tight": sections(between=",", after=""),
    "on lines, with semicolons": sections(between="; ", after=" "),
    "on lines, with tabs": sections(between="\t", after="\t"),
    "on lines, as sentences": ON_LINES.replace(", Ά", " και Ά") + ".",
    "on lines, bulleted": sections("• {}:", between=", ", after=" "),
    "on lines, under notes": "Λίστα λέξεων\nΌνομα: Μαρία\n" + ON_LINES,
    "on lines, under a header": "Λέξεις\n" + ON_LINES,
    "a line for each word": "\n".join(f"{category}: {text}" for text, category in SORTED),
    "on lines, in a sheet": xlsx([[line] for line in ON_LINES.split("\n")]),
    "in a cell each": xlsx([["Φρούτα", ", ".join(FRUIT)], ["Ζώα", "\n".join(ANIMALS)]]),
    "in a cell each, under a header": xlsx(
        [["Κατηγορία", "Λέξεις"], ["Φρούτα", ", ".join(FRUIT)], ["Ζώα", ", ".join(ANIMALS)]]
    ),
    "stacked in cells": xlsx([sections("{}", gap="|").split("|")]),
    "in a table": "Λέξη;Βοήθεια\n" + sections("{}:;", "{};"),
}


@pytest.mark.parametrize("filename", ["list.txt", "list.csv"])
@pytest.mark.parametrize("data", MARKED.values(), ids=MARKED)
def test_words_take_the_category_that_they_are_under(data, filename):
    assert read(data, filename) == (SORTED, [])


@pytest.mark.parametrize(
    "text",
    [
        sections("{}", "- {}"),
        sections("{}", "\t{}"),
        sections("1. {}", "  • {}"),
        sections("{}", gap="\n\n"),
        sections("{}"),
    ],
)
def test_a_heading_that_might_be_a_card_is_reported(text):
    assert read(text) == (SORTED, ["heading", "heading"])


def test_any_name_in_capitals_may_head_a_block():
    cards, _ = read("ΜΑΝΑΒΗΣ\nΜήλο\nΑχλάδι\n\nΦΟΥΡΝΟΣ\nΨωμί\nΚουλούρι")
    assert cards == [("Μήλο", "μαναβης"), ("Αχλάδι", "μαναβης"), ("Ψωμί", "φουρνος"), ("Κουλούρι", "φουρνος")]


def test_categories_may_head_columns():
    cards, problems = read(xlsx([["Φρούτα", "Ζώα"], *zip(FRUIT, ANIMALS, strict=True)]))
    assert (sorted(cards), problems) == (sorted(SORTED), [])


def test_a_line_s_category_ends_with_it():
    assert read("Μανάβης: μήλο, αχλάδι\nΦούρνος: ψωμί\nΠόρτα")[0] == [
        ("μήλο", "μανάβης"),
        ("αχλάδι", "μανάβης"),
        ("ψωμί", "φούρνος"),
        ("Πόρτα", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Μήλο\nΑχλάδι\nΠεπόνι\n\nΓάτα\nΣκύλος\nΆλογο",
        "Ρούχα\nΦρούτα\nΖώα\nΈπιπλα",
        "Μήλο\nΡούχα\nΠόρτα\nΛουλούδια\nΓάτα",
        "Η μαμά είπε: έλα γρήγορα στο σπίτι, θα βρέξει πολύ\nΟ παππούς ρώτησε: τι ώρα είναι τώρα",
    ],
)
def test_cards_are_not_taken_for_headings(text):
    assert read(text)[0] == [(line, "") for line in text.split("\n") if line]


def test_no_line_with_a_colon_vanishes():
    cards, problems = read("Μήλο: κόκκινο φρούτο\nΓάτα: νιαουρίζει\nΠόρτα: ανοίγει")
    assert ([text for text, _ in cards], problems) == (["Μήλο", "Γάτα", "Πόρτα"], ["unread_cells"])
    assert read("Μήλο:\nΓάτα:") == ([("Μήλο", ""), ("Γάτα", "")], [])
    assert read("Μήλο\nΓάτα\nΠόρτα:") == ([("Μήλο", ""), ("Γάτα", "")], ["heading"])
    assert read("Μήλο: κόκκινο\nΓάτα\nΠόρτα") == ([("Γάτα", ""), ("Πόρτα", "")], ["title"])


def test_a_wording_wrapped_in_its_cell_is_one_card():
    assert read(xlsx([["Κόκκινος\nσκούφος"], ["Μήλο\nΠόρτα"]]))[0] == [
        ("Κόκκινος σκούφος", ""),
        ("Μήλο", ""),
        ("Πόρτα", ""),
    ]


TABLE = [
    ["Κατηγορία", "Λέξη"],
    *([name if text in ("Μήλο", "Γάτα") else "", text] for text, name in SORTED),
    ["", "Πόρτα"],
]


def merged_xlsx():
    def merge(workbook):
        workbook.active.merge_cells("A2:A4")
        workbook.active.merge_cells("A5:A7")

    return xlsx(TABLE, change=merge)


def merged_ods():
    data = ods(TABLE)
    for name in ("φρούτα", "ζώα"):
        data = edited(
            data, "content.xml", f"><text:p>{name}", f' table:number-rows-spanned="3"><text:p>{name}'
        )
    return data


@pytest.mark.parametrize("make", [merged_xlsx, merged_ods])
def test_a_merged_category_reaches_its_own_rows(make):
    assert read(make()) == ([*SORTED, ("Πόρτα", "")], [])
