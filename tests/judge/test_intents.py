"""Paraphrases and table talk at real moments of the games. The phrases are model-written."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.core.cards import Card
from trainer.core.lexicon import load
from trainer.core.verdict import AnswerKey
from trainer.judge.concepts import group
from trainer.judge.meanings import meaning_of
from trainer.judge.spotting import spot
from trainer.judge.transcript import Fit, Hearing, Transcript
from trainer.judge.typed import understand

sys.path.insert(0, str(Path(__file__).parents[2] / "scripts" / "benchmarks"))
from moments import moment
from paraphrases import Row, as_heard, heard_turn, result

TRUNK = AnswerKey(tuple(map(Card, ("Πεταλούδα", "Σοκολάτα", "Αεροπλάνο"))), (Card("Καραμέλα"),))
LINES = {
    ("trunk-kids", "recite"): {
        "πες το ξανά": [
            "δε σε άκουσα",
            "μπορείτε να επαναλάβετε;",
            "δεν ακουσα πες το παλι",
            "ξαναπέστο λίγο",
        ],
        "παύση": ["σταμάτα για ένα λεπτό", "χτυπάει η πόρτα, πάτα παύση"],
        "δε θυμάμαι": ["δεν μπορώ να τα θυμηθώ", "ούτε ένα δε θυμάμαι", "πάω πάσο"],
        "το είπα σωστά": ["ήταν σωστό", "δεν έκανα λάθος", "έκανες λάθος, ήταν σωστό"],
        "δεν ήταν σωστό": ["δεν τα είπε σωστά", "σωστό δεν ήταν", "δεν νομίζω ότι ήταν σωστό"],
        "σταμάτα": ["δεν θέλω να παίξω άλλο", "συνεχίζουμε αύριο"],
        "-": [
            *("τα θυμάμαι", "δεν θέλω να σταματήσω", "σταμάτα να με σπρώχνεις", "πάμε για φαγητό μετά"),
            *("δεν ξέρω πού είναι τα κλειδιά", "πάμε από την αρχή", "τι ήταν μετά;", "αυτό ήταν", "σωστά;"),
            *("το ξέρω", "μισό λεπτό", "δεν θυμάμαι… α, ναι", "δεν θυμάμαι, κάτι γλυκό ήταν", "όχι, λάθος"),
        ],
    },
    ("trunk", "turn"): {"μανιτάρι": ["ας παίξω το μανιταράκι"], "-": ["η πίτσα έχει μανιτάρια"]},
    ("trunk", "challenge"): {
        "λάθος": ["όχι, λάθος", "έκανες λάθος", "Νίκο, έκανες λάθος", "δεν τα είπε σωστά"],
        "μπαμ": ["μπααααμ", "εγώ τα ξέρω"],
        "-": ["δεν έκανε λάθος", "πήρα λάθος ποτήρι", "μπαμπά"],
    },
    ("trunk", "steal"): {
        "το δεύτερο": ["όχι το πρώτο, το δεύτερο", "το τρίτο, όχι, το δεύτερο", "το τρίτο από το τέλος"],
        "το τρίτο": ["το προτελευταίο", "γραπώνω το 3ο"],
        "-": ["όχι το δεύτερο", "στον δεύτερο όροφο", "θέλω ένα νερό"],
    },
    ("trunk", "insert"): {
        "βάλ' το πρώτο": ["στην αρχή", "πριν απ' όλα"],
        "βάλ' το τρίτο": ["στη μέση", "μετά το δεύτερο", "ανάμεσα στο δεύτερο και στο τρίτο"],
        "βάλ' το τέταρτο": ["πριν από το τελευταίο"],
        "last position": ["τελευταίο", "μετά το τελευταίο"],
    },
    ("trunk", "swap"): {"το τρίτο με το τέταρτο": ["τα δύο τελευταία", "το τρίτο με το επόμενο"]},
    ("key", "gate"): {
        "ναι": ["γιατί όχι;", "πάμε μέσα"],
        "όχι": ["δε μπαίνω", "όχι βέβαια", "λέω να μην μπω"],
    },
    ("key", "rival"): {"τον Νίκο": ["Νίκο, σε προκαλώ", "τον Νικάκη"], "-": ["Νίκο, φέρε μου νερό"]},
    ("drill", "yes-no"): {
        "ναι": ["νομίζω ναι", "ναι, την είπες", "μου φαίνεται πως ναι"],
        "όχι": ["μάλλον όχι", "δεν νομίζω", "νομίζω πως όχι", "νομίζω πως δεν ήταν"],
        "ξανά": ["δεν την άκουσα καλά"],
        "-": ["δεν ξέρω", "δεν θυμάμαι αν ήταν"],
    },
}
ROWS = [
    Row(game, name, said, meant)
    for (game, name), meanings in LINES.items()
    for meant, lines in meanings.items()
    for said in lines
]


def reciting(game="trunk"):
    return replace(moment(game, "recite").expectation, key=TRUNK)


def turn(text, game="trunk"):
    return heard_turn(text, reciting(game))


@pytest.mark.parametrize("hear", [understand, as_heard])
@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.said)
def test_a_paraphrase_is_understood_and_talk_is_not(row, hear):
    answer = hear(row.said, moment(row.game, row.moment).expectation)

    assert result(row, answer) == ("ignored" if row.meant == "-" else "understood")


@pytest.mark.parametrize(
    ("name", "heard", "phrase"),
    [
        ("shield", "Χρυσιμοποιώ τυνασπίδα.", "use_shield@"),
        ("shield", "Θα την κρα τίσω.", "keep_shield@"),
        ("gate", "Δεθαμπό.", "walk_on@"),
    ],
)
def test_a_recogniser_s_spelling_and_word_breaks_are_mended(name, heard, phrase):
    assert as_heard(heard, moment("key", name).expectation).phrase == phrase


@pytest.mark.parametrize(
    "said",
    [
        "πεταλούδα, καραμέλα, λάθος, σοκολάτα",
        "πεταλούδα, καραμέλα, όχι, λάθος",
        "πεταλούδα, δεν θυμάμαι… α ναι, σοκολάτα",
        "πεταλούδα, δεν ξέρω",
        "πεταλούδα, κάτσε να θυμηθώ",
        "πεταλούδα, σοκολάτα, αεροπλάνο, σωστά;",
    ],
)
def test_thinking_aloud_after_cards_is_part_of_the_recital(said):
    assert understand(said, reciting()).phrase is None
    assert turn(said).answer().phrase is None


@pytest.mark.parametrize(
    ("said", "phrase"),
    [("πεταλούδα, καραμέλα, έκανες λάθος", "wrong@"), ("πεταλούδα… κουράστηκα πια", "tired")],
)
def test_an_unmistakable_paraphrase_ends_a_recital(said, phrase):
    assert understand(said, reciting()).phrase == turn(said).answer().phrase == phrase


@pytest.mark.parametrize("said", ["Δεν θυμάμαι.", "Πεταλούδα, δεν θυμάμαι.", "Δεν ξέρω.", "Τι είπες;"])
def test_a_thinker_has_time_to_go_on(said):
    assert turn(said, "trunk-kids").ending_pause_s == 2.5


def test_a_mended_word_needs_the_audio_to_bear_it_out():
    def heard(ratio):
        passage = Hearing("Κλείσε το πευνίδι.", scorer=lambda changes: [Fit(ratio)] * len(changes))
        return spot(Transcript([passage]), moment("key", "roll").expectation, None)

    assert heard(1.0).phrase == "stop"
    assert heard(-15.0) is None


def test_a_shout_does_not_wait():
    assert turn("Πεταλούδα, καραμέλα, μπαμ!").ending_pause_s < 1


def test_every_concept_in_a_meaning_has_words():
    known = group("small") | group("verbs") | group("others") | {"NUMBER", "ORDINAL", "PLACE", "NAME", "CARD"}
    for action in load("intents/meanings")["meanings"]:
        meaning = meaning_of(action)
        terms = meaning.explains.union(meaning.unless, meaning.lapses_on, *sum(meaning.after_cards, ()))
        assert {term.lstrip("!") for term in terms} - {"?", "only"} <= known, action


WORDS = (
    "δεν όχι να το ένα δύο πρώτο μετά πριν από τέλος δέκατο ανάμεσα επόμενο πάνω και με , ; βάλε ξξ 7 Νίκο"
)


@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=8), st.sampled_from(["steal", "swap", "insert", "turn"])
)
def test_any_words_give_a_legal_phrase_or_none(words, name):
    now = moment("trunk", name)

    assert understand(" ".join(words), now.expectation).phrase in {None, *now.expectation.phrases}
