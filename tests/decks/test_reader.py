import csv
import io
import unicodedata

import pytest

from tests.decks.workbook_files import edited, ods, xlsx
from trainer.core.cards import Card
from trainer.decks.reader import load_deck, read_list, read_rows

WORDS = ["Ξύστρα", "Τρία καλαμάκια", "Άλογο", "Γάτα που τρέχει, πηδάει και παίζει", "Χάρακας"]
BARE = tuple(map(Card, WORDS))

GREEK_HEADER = ["Λέξη", "Άρθρο", "Κατηγορία", "Βοήθεια", "Αποδεκτές μορφές"]
TABLE = [
    ["Ξύστρα", "η", "σχολείο", "Ξύνει το μολύβι", ""],
    ["Γάτα που τρέχει, πηδάει και παίζει", "μια", "ζώα", "", ""],
    ["Χάρακας", "ο", "σχολείο", "", "ρίγα, χαράκι"],
]
FULL = (
    Card("Ξύστρα", "μία", category="σχολείο", cue="Ξύνει το μολύβι"),
    Card("Γάτα που τρέχει, πηδάει και παίζει", "μία", category="ζώα"),
    Card("Χάρακας", "έναν", category="σχολείο", accepted=("ρίγα", "χαράκι")),
)


def lines(form="{word}", between="\n"):
    return between.join(form.format(word=word, n=n) for n, word in enumerate(WORDS, 1))


def delimited(rows, delimiter=";", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **options).writerows(rows)
    return file.getvalue()


def cleanly(data, filename="list.txt"):
    reading = read_list(data.encode() if isinstance(data, str) else data, filename)
    assert reading.problems == ()
    return reading.cards


def texts(text, filename=""):
    return [card.text for card in read_list(text.encode(), filename).cards]


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "cp1253",
        "iso8859_7",
        "cp737",
        "mac_greek",
    ],
)
def test_every_encoding_reads_alike(encoding):
    assert cleanly(lines().encode(encoding)) == BARE
    assert cleanly(delimited([GREEK_HEADER, *TABLE]).encode(encoding), "list.csv") == FULL


@pytest.mark.parametrize("encoding", ["cp1253", "iso8859_7"])
@pytest.mark.parametrize("word", ["Άλογο", "Ψάρι απ’ τη λίμνη", "Μήλο"])
def test_the_two_old_encodings_are_told_apart_by_one_card(encoding, word):
    assert cleanly(word.encode(encoding)) == (Card(word),)


@pytest.mark.parametrize("encoding", ["cp1253", "iso8859_7", "mac_greek"])
def test_an_old_encoding_is_told_without_capitals_or_stress_marks(encoding):
    words = ["ξυστρα", "καρεκλα", "χαρακας", "μηλο"]
    assert [card.text for card in read_list("\n".join(words).encode(encoding)).cards] == words


def test_two_short_words_from_windows_are_not_taken_for_a_mac_s():
    assert [card.text for card in read_list("γάλα\nψωμί".encode("cp1253")).cards] == ["γάλα", "ψωμί"]


MESSY = {
    "windows": lines(between="\r\n"),
    "old mac": lines(between="\r"),
    "blank rows": "\n \n" + lines(between="\n\n") + "\n\n",
    "one blank row": lines().replace("\n", "\n\n", 1),
    "spaces": lines("\xa0 {word}  ").replace("Τρία ", "Τρία   "),
    "invisible": lines("\u200b{word}\u200e"),
    "decomposed": unicodedata.normalize("NFD", lines()),
    "look-alikes": lines().replace("Τ", "T").replace("ο", "o").replace("Χ", "X").replace("μ", "µ"),
    "apostrophe for stress": lines().replace("Ά", "'Α"),
    "polytonic": lines().replace("Ά", "Ἄ").replace("ύ", "\u1f7b"),
    "open sigma": lines().replace("ς", "σ"),
    **{
        form: lines(form)
        for form in ("{n}. {word}", "{n}){word}", "({n}) {word}", "{n} - {word}", "{n} {word}")
    },
    **{
        form: lines(form)
        for form in ("{n}\t{word}", "{n}.\t{word}", "{n};{word}", '{n},"{word}"', "{n},{word}")
    },
    **{form: lines(form) for form in ("• {word}", "•\t{word}", "- {word}", "α) {word}", "* **{word}**")},
    **{form: lines(form) for form in ('"{word}"', "«{word}»", "{word};;", ";{word};", "\t{word}", "{word},")},
    **{
        f"word's bullets {bullets}{gap}": "\n".join(map(gap.join, zip(bullets, WORDS, strict=True)))
        for bullets in ("\uf0b7oo\uf0a7\uf0d8", "ooooo", "·o§Øü")
        for gap in "\t "
    },
    "indented bullets": lines("•\t{word}").replace("•\tΆ", "\to\tΆ"),
    "notes above": "Όνομα: Μαρία, Γιώργος\nΗμερομηνία: Τρίτη\n" + lines(),
    "header": "Λέξη\n" + lines(),
    "english header": "WORD\n" + lines(),
    "title": "Λίστα λέξεων\n" + lines(),
    "title with colon": "Για τη Δευτέρα:\n" + lines(),
    "title with date": "Συνεδρία 3/2/2025\n\n" + lines(),
    "title and header": "Σχολικά\n\nΛέξεις\n" + lines(),
    "title over numbers": "Σχολικά\n" + lines("{n}. {word}"),
    "underlined title": "Οι λέξεις μου\n=====\n" + lines(),
    "comments": "# για το σπίτι\n" + lines() + "\n# τέλος",
    "total": lines() + "\nΣύνολο: 5",
    "unfilled numbers": lines("{n}. {word}") + "\n6.\n7.",
}


@pytest.mark.parametrize("filename", ["list.txt", "LIST.CSV"])
@pytest.mark.parametrize("text", MESSY.values(), ids=MESSY)
def test_a_messy_column_reads_like_the_clean_one(text, filename):
    assert cleanly(text, filename) == BARE


ENGLISH_HEADER = ["word", "Article", "CATEGORY", "cue (optional)", "accepted_forms"]
TABLES = {
    "greek": [GREEK_HEADER, *TABLE],
    "english": [ENGLISH_HEADER, *TABLE],
    "capitals": [["ΛΕΞΗ", "APΘPO", "ΚΑΤΗΓΟΡΙΑ", "ΥΠΟΔΕΙΞΗ", "ΑΠΟΔΕΚΤΑ"], *TABLE],
    "own name for the words": [["Πράγμα", *GREEK_HEADER[1:]], *TABLE],
    "reordered": [row[::-1] for row in (GREEK_HEADER, *TABLE)],
    "titled": [["Λέξεις"], ["Τρίτη, δεύτερη ώρα"], [], GREEK_HEADER, [], *TABLE, [""] * 5],
    "numbered": [["Α/Α", *GREEK_HEADER], *([str(n), *row] for n, row in enumerate(TABLE, 1)), ["4", ""]],
    "indented": [["", "", *row] for row in (GREEK_HEADER, *TABLE)],
    "with notes": [[*GREEK_HEADER, "Σχόλια"], *([*row, "εύκολη"] for row in TABLE)],
    "header repeated": [GREEK_HEADER, TABLE[0], GREEK_HEADER, *TABLE[1:]],
}
FORMATS = {
    "semicolons": delimited,
    "commas": lambda rows: delimited(rows, ","),
    "tabs": lambda rows: delimited(rows, "\t"),
    "bars": lambda rows: delimited(rows, "|"),
    "all quoted": lambda rows: delimited(rows, ",", quoting=csv.QUOTE_ALL),
    "declared": lambda rows: "sep=;\n" + delimited(rows),
    "xlsx": xlsx,
    "ods": ods,
}


@pytest.mark.parametrize("save", FORMATS.values(), ids=FORMATS)
@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
def test_a_table_reads_alike_in_every_format(rows, save):
    assert cleanly(save(rows), "list") == FULL


@pytest.mark.parametrize("save", FORMATS.values(), ids=FORMATS)
def test_columns_without_a_header_are_told_by_what_they_hold(save):
    rows = [
        ["1", "το", "Μήλο", "φρούτα", "🍎"],
        ["2", "η", "Μπανάνα", "φρούτα", "🍌"],
        ["3", "οι", "Κάλτσες", "ρούχα", ""],
    ]
    assert cleanly(save(rows)) == (
        Card("Μήλο", "ένα", category="φρούτα", picture="🍎"),
        Card("Μπανάνα", "μία", category="φρούτα", picture="🍌"),
        Card("Κάλτσες", category="ρούχα"),
    )


@pytest.mark.parametrize(
    "text",
    [
        "μήλο, αχλάδι, πεπόνι, κόκκινο σταφύλι",
        "μήλο;αχλάδι;πεπόνι;κόκκινο σταφύλι",
        "μήλο\tαχλάδι\tπεπόνι\tκόκκινο σταφύλι",
    ],
)
def test_words_pasted_along_one_line_are_cards(text):
    assert texts(text) == ["μήλο", "αχλάδι", "πεπόνι", "κόκκινο σταφύλι"]


def test_a_wrapped_paragraph_of_words_loses_none():
    assert len(texts("μήλο, αχλάδι, πεπόνι,\nσταφύλι, καρπούζι, λεμόνι,\nκεράσι")) == 7


@pytest.mark.parametrize("filename", ["list.txt", "list.csv"])
def test_sentences_keep_their_commas_and_question_marks(filename):
    sentences = ["Όταν βρέχει, παίρνω ομπρέλα.", "Μαρία, τι ώρα είναι;", "Αν πεινάς, φάε κάτι."]
    assert texts("\n".join(sentences), filename) == sentences


def test_an_unquoted_comma_in_a_comma_separated_sentence_is_mended():
    assert cleanly("Λέξη,Κατηγορία\nΌταν βρέχει, παίρνω ομπρέλα,καιρός") == (
        Card("Όταν βρέχει, παίρνω ομπρέλα", category="καιρός"),
    )


def test_a_quoted_cell_may_span_lines_but_a_stray_quote_swallows_nothing():
    assert cleanly('Λέξη;Βοήθεια\nΜήλο;"Είναι\nφρούτο"\nΠόρτα;')[0].cue == "Είναι φρούτο"
    assert len(texts('"Μήλο\nΠόρτα\n"Καρέκλα\nΤραπέζι')) == 4


@pytest.mark.parametrize(
    "words",
    [
        ["Μήλο", "Κάρτα", "Πόρτα"],
        ["Εικόνα", "Μήλο", "Πόρτα"],
        ["Μήλο", "Πόρτα", "Τραπέζι", "Λέξη", "Καρέκλα"],
        ["Τρεις κάρτες", "Μήλο", "Πόρτα"],
        ["Λίστα", "Μήλο", "Πόρτα"],
        ["3 μπάλες", "5 μήλα", "7 νάνοι"],
    ],
)
def test_a_card_is_not_taken_for_a_header_a_title_or_a_number(words):
    assert texts("\n".join(words)) == words


@pytest.mark.parametrize("title", ["Φρούτα\n", "Λίστα για ψώνια", "Η τράπουλά μου", "Από τον μανάβη\n"])
def test_a_title_that_might_be_a_card_is_reported(title):
    reading = read_list(f"{title}\nΜήλο\nΑχλάδι".encode())
    assert [card.text for card in reading.cards] == ["Μήλο", "Αχλάδι"]
    assert [(problem.row, problem.kind) for problem in reading.problems] == [(1, "title")]


def test_words_in_a_column_that_is_not_read_are_reported():
    reading = read_list("Μήλο\tΑχλάδι\nΠόρτα\tΤραπέζι".encode())
    assert [(problem.row, problem.kind) for problem in reading.problems] == [(1, "unread_cells")]


def test_an_emoji_beside_a_word_is_its_picture():
    assert cleanly("🍎 Μήλο\nΑρκούδα 🐻‍❄️") == (Card("Μήλο", picture="🍎"), Card("Αρκούδα", picture="🐻‍❄️"))


def test_the_sheet_with_the_list_is_found_behind_a_cover_and_a_hidden_sheet():
    def hide(workbook):
        workbook.worksheets[1].sheet_state = "hidden"

    reading = read_list(xlsx([["Οδηγίες"]], [["Λέξη"], ["Παλιά"]], [GREEK_HEADER, *TABLE], change=hide))
    assert reading.cards == FULL
    assert [problem.kind for problem in reading.problems] == ["other_sheets"]


@pytest.mark.parametrize("save", FORMATS.values(), ids=FORMATS)
def test_rows_are_numbered_as_the_author_sees_them(save):
    data = save([[], ["Λέξη", "Άρθρο"], ["Μήλο", ""], [], ["Πόρτα", ""]])
    declares = isinstance(data, str) and data.startswith("sep")
    assert read_list(data if isinstance(data, bytes) else data.encode()).rows == (3 + declares, 5 + declares)


def test_load_deck_gives_the_good_rows_whatever_the_file_is_called(tmp_path):
    file = tmp_path / "οι λέξεις.csv"
    file.write_bytes(xlsx([[word] for word in (*WORDS, "ξύστρα", 12)]))
    assert load_deck(file) == load_deck(str(file)) == BARE


def test_a_title_over_columns_with_no_header_is_no_card():
    assert texts("Για τη Μαρία\nΓάτα;ζώα\nΣκύλος;ζώα") == ["Γάτα", "Σκύλος"]


def test_a_short_table_is_not_taken_for_a_grid_of_words():
    assert texts("Γάτα;ζώα;νιαουρίζει\nΜήλο;φρούτα;κόκκινο") == ["Γάτα", "Μήλο"]


def test_an_article_may_follow_its_word_as_in_a_dictionary():
    assert cleanly("Ψήφος (η)\nΡόγχος, το\nΠόρτα") == (
        Card("Ψήφος", "μία"),
        Card("Ρόγχος", "ένα"),
        Card("Πόρτα"),
    )


def test_a_latin_o_before_masculine_nouns_is_their_article():
    assert cleanly("o\tΧάρακας\nη\tΠόρτα") == (Card("Χάρακας", "έναν"), Card("Πόρτα", "μία"))


def test_accepted_forms_may_fill_several_columns_or_lines():
    rows = [["Λέξη", "Αποδεκτή 1", "Αποδεκτή 2"], ["Χάρακας", "ρίγα\nχαράκι", "μέτρο ξύλινο"]]
    for save in (xlsx, delimited):
        assert cleanly(save(rows)) == (Card("Χάρακας", accepted=("ρίγα", "χαράκι", "μέτρο ξύλινο")),)


def test_accepted_forms_past_the_twelfth_are_named():
    forms = [f"μήλο {letter}ά" for letter in "βγδζθκλμνξπρσ"]
    reading = read_list(delimited([["Λέξη", "Αποδεκτές"], ["Μήλο", ",".join([forms[0], *forms])]]).encode())
    assert reading.cards[0].accepted == tuple(forms[:12])
    (problem,) = reading.problems
    assert problem.kind == "many_forms" and forms[12] in problem.message


ANKI = {
    "with settings": "#separator:tab\n#html:true\n#tags column:3\n<b>Χά</b>ρακας\truler\tσχολείο\n"
    'Καρέκλα&nbsp;[sound:a.mp3]\tchair\t\n"<div>Ομπρέλα<img src=""a.jpg""></div>"\tumbrella\t',
    "with its own columns first": "#separator:Semicolon\n#guid column:1\n#notetype column:2\n#deck column:3\n"
    'x1;Βασικό;Ελληνικά;Χάρακας\nx2;Βασικό;Ελληνικά;"Καρέκλα&nbsp;"\nx3;Κενά;Ελληνικά;{{c1::Ομπρέλα::βροχή}}',
    "saved again": "#separator:tab;\n#html:true;\n<b>Χάρακας</b>;ruler\nΚαρέκλα;chair\nΟμπρέλα;umbrella",
    "older, with Greek on the back": "ruler\tΧάρακας<br>\nchair\t&#922;αρέκλα\numbrella\t<i>Ομπρέλα</i>",
}


@pytest.mark.parametrize("text", ANKI.values(), ids=ANKI)
def test_notes_from_anki_lose_their_markup(text):
    assert cleanly(text) == (Card("Χάρακας"), Card("Καρέκλα"), Card("Ομπρέλα"))


def test_rows_of_other_lists_are_not_split():
    assert read_rows("Πού μένεις; Στην Άρτα\n\nγάλα, ψωμί".encode("cp1253")) == [
        (1, ("Πού μένεις; Στην Άρτα",)),
        (3, ("γάλα, ψωμί",)),
    ]
    assert read_rows(xlsx([["Πού μένεις;", "Στην Άρτα"]])) == [(1, ("Πού μένεις;", "Στην Άρτα"))]


def test_ods_text_cells_need_no_type():
    assert (
        cleanly(edited(ods([[word] for word in WORDS]), "content.xml", ' office:value-type="string"', ""))
        == BARE
    )


def test_ods_comments_and_the_descriptions_of_pictures_are_no_part_of_a_card():
    cell = f"<text:p>{WORDS[0]}</text:p>"
    extras = (
        "<office:annotation><text:p>δύσκολη λέξη</text:p></office:annotation>"
        "<draw:frame><draw:image><text:p/></draw:image>"
        "<svg:title>Εικόνα</svg:title><svg:desc>από το σχολείο</svg:desc></draw:frame>"
    )
    assert cleanly(edited(ods([[word] for word in WORDS]), "content.xml", cell, extras + cell)) == BARE
