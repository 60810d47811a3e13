import pytest

from trainer.core import lexicon
from trainer.greek.sounds import without_stress
from trainer.greek.word_classes import ENCODING, TABLE, WordClass, classes_of, sound_key, things, usual_class

THING, NOUN, NAME, VERB, ADJECTIVE, ADVERB, SMALL, GENITIVE = WordClass


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (THING, "καπέλο καπέλα χάρακα κροκόδειλους γατούλα ελεφαντάκια μπαλάρα κλόουν πειρατή κόλλα"),
        (NOUN, "ησυχία λεπτό μνήμη λάθος"),
        (NAME, "Μαρία Γιάννη Αθήνα"),
        (VERB, "κάτσε κόλλησα θυμηθώ πες πάνε στάσου ξέχασα λέγοντας"),
        (ADJECTIVE, "δύσκολο κουρασμένη μεγαλύτερος"),
        (ADVERB, "καλά μέσα σωστά πάντα"),
        (SMALL, "άλλο το και όχι τρία αχ"),
    ],
)
def test_everyday_words_have_their_usual_class(kind: WordClass, words: str) -> None:
    for word in words.split():
        assert usual_class(word) == kind, word
        assert kind in classes_of(word), word


def test_talk_is_no_thing_in_any_reading() -> None:
    talk = "σειρά αρχή ώρα φορά λάθος τέλος θέση μνήμη στιγμή λέξη δουλειά ιδέα πλάκα λεπτάκι μυαλό"
    assert [word for word in talk.split() if THING in classes_of(word)] == []


def test_every_one_word_card_is_a_thing() -> None:
    decks = [lexicon.load("decks/builtin"), *lexicon.load("decks/themes").values()]
    words = [card["text"] for deck in decks for card in deck["cards"] if " " not in card["text"]]
    assert [word for word in words if THING not in classes_of(word)] == []


def test_genitive_marks_forms_that_can_be_nothing_else() -> None:
    for word in ("γάλακτος", "γενεθλίων", "ποδοσφαίρου"):
        assert GENITIVE in classes_of(word), word
        assert GENITIVE not in usual_class(word)
    assert classes_of("χάρακα") == THING


def test_stress_tells_words_apart_and_its_absence_joins_them() -> None:
    assert usual_class("γερός") == ADJECTIVE
    assert ADJECTIVE not in classes_of("γέρος")
    assert classes_of("γερος") == classes_of("γέρος") | classes_of("γερός")


@pytest.mark.parametrize("word", ["ΞΥΣΤΡΑ", "ξίστρα", "ξιστρα", "χάρακασ", "γαιδαρος", "ξυ\u0301στρα"])
def test_case_and_spelling_make_no_difference(word: str) -> None:
    assert usual_class(word) == THING


@pytest.mark.parametrize("word", ["", " ", "?", "12", "to", "猫", "γκρουμπλαξ"])
def test_unknown_words_have_no_class(word: str) -> None:
    assert classes_of(word) == usual_class(word) == WordClass(0)


def test_things_are_direct_forms_commonest_first() -> None:
    forms = things()
    assert forms.index("σπίτι") < forms.index("καπέλο") < forms.index("ξύστρα")
    assert not {"γάλακτος", "πάντα"} & set(forms)
    for form in forms[::20]:
        assert usual_class(form) == THING, form
        assert GENITIVE not in classes_of(form), form


def test_the_table_is_filed_by_the_present_sound_rules() -> None:
    """If this fails after a change to `phonemes`, run scripts/build_word_classes.py."""
    lines = lexicon.unpacked(TABLE).splitlines()
    for line in [*lines[::50], lines[-1]]:
        key, form = line.decode(ENCODING).split()[:2]
        assert key.encode() in (sound_key(form), sound_key(without_stress(form)))
        assert classes_of(form)
