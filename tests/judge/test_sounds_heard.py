"""The referee on made-up soundtracks, with a decoder that writes what it is told to."""

import numpy as np
import pytest

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Mistake, Outcome
from trainer.greek.sounds import spelled, with_stress
from trainer.judge.doubt import load_calibration
from trainer.judge.evidence import gather
from trainer.judge.places import Place
from trainer.judge.reading import read
from trainer.judge.soundtrack import ROW_S, SYMBOLS, Soundtrack, sounds_of
from trainer.judge.transcript import Hearing
from trainer.speech.recognition.activity import FRAME, FRAME_S, Passage
from trainer.speech.recognition.referee import Referee
from trainer.speech.recognition.word_times import timed_words

DECK = tuple(map(Card, ("Μπανάνα", "Σκούπα", "Ψαλίδι", "Γάλα", "Χάρακας", "Αρκούδα", "Ομπρέλα")))


def chances(said):
    """Each sound is one clear peak. A comma is a pause."""
    symbols = "_" * 20
    for part in said.split(","):
        symbols += "".join(f"{sound}___" for sound in sounds_of(part)) + "_" * 20
    rows = np.full((len(symbols), len(SYMBOLS)), 1e-5, np.float32)
    rows[np.arange(len(symbols)), [*map(SYMBOLS.index, symbols)]] = 1
    return rows / rows.sum(axis=1, keepdims=True)


class Ears:
    ways = 1

    def __init__(self, said, written):
        self.rows, self.written, self.decoded = chances(said), written, 0

    def hear(self, heard, way=None, mend=str):
        if way is None:
            return Soundtrack(self.rows)
        self.decoded += 1
        text = mend(self.written)
        return Hearing(text, timed_words(text, heard))


def judge(said, expected, written="", model="whisper-small", noisy=False):
    ears = Ears(said, written or said)
    frames = np.arange(int(len(ears.rows) * ROW_S / FRAME_S))
    levels = np.where((frames % 8 > 1) | noisy, 0.1, 0.001).repeat(FRAME)
    samples = (np.random.default_rng(0).standard_normal(len(levels)) * levels).astype(np.float32)
    referee = Referee(ears, load_calibration("whisper-base", f"sounds-{model}"), ears, "ears")
    key = AnswerKey(tuple(map(Card, expected.split(", "))), DECK)
    return referee.judge([referee.take(Passage(samples, frames), key)], key), ears.decoded


@pytest.mark.parametrize("word", ["αύρα", "γάιδαρος", "μαΐστρος", "ούζο", "τσάι", "ευχή", "μπαγκέτα"])
def test_sounds_survive_being_spelled(word):
    assert with_stress(spelled(with_stress(word))) == with_stress(word)
    assert sum(map(str.isupper, with_stress(word))) == 1


def test_the_wording_that_was_said_scores_best_and_each_slip_costs_more():
    track = Soundtrack(chances("καρπούζι"))
    scores = track.scores(
        0, len(track.heard), [*map(sounds_of, ("καρπούζι", "καρπουζι", "καρπούζια", "μήλο"))]
    )
    assert track.heard == "karpUzi" and scores[0] == pytest.approx(0, abs=0.05)
    assert list(scores) == sorted(scores, reverse=True) and scores[2] < -10


@pytest.mark.parametrize("model", ["whisper-base", "whisper-small"])
@pytest.mark.parametrize(
    "said",
    [
        "μπανάνα, χάρακας, ψαλίδι",
        "το μπαούλο του κυρ Γιάννη έχει μία μπανάνα έναν χάρακα και ένα ψαλίδι",
        "μπανάνα χάρακας ψαλίδι",
    ],
)
def test_a_clear_right_list_needs_no_decoder(said, model):
    verdict, decoded = judge(said, "Μπανάνα, Χάρακας, Ψαλίδι", model=model)
    assert (verdict.outcome, decoded, verdict.judged_by) == (Outcome.CORRECT, 0, "ears")
    assert all(mark.span for mark in verdict.marks)


@pytest.mark.parametrize(
    ("said", "mistake"),
    [
        ("χάρακας, μπανάνα, ψαλίδι", Mistake.ORDER),
        ("μπανάνα, ψαλίδι", Mistake.OMISSION),
        ("μπανάνα, ομπρέλα, ψαλίδι", Mistake.REPLACEMENT),
        ("μπανάνα, χάρακας, ομπρέλα, ψαλίδι", Mistake.INTRUSION),
    ],
)
def test_nor_does_a_clear_wrong_one(said, mistake):
    verdict, decoded = judge(said, "Μπανάνα, Χάρακας, Ψαλίδι")
    assert (verdict.outcome, decoded) == (Outcome.WRONG, 0)
    assert mistake in {mark.mistake for mark in verdict.marks}


@pytest.mark.parametrize("model", ["whisper-base", "whisper-small"])
@pytest.mark.parametrize(
    ("said", "card"),
    [("κούπα", "Σκούπα"), ("κοάλα", "Γάλα"), ("μεγάλα", "Γάλα"), ("αρκουδάκι", "Αρκούδα"), ("σκάλα", "Γάλα")],
)
def test_a_near_word_does_not_pass_though_the_decoder_writes_the_card(said, card, model):
    expected = f"Μπανάνα, {card}, Ψαλίδι"
    verdict, _ = judge(f"μπανάνα, {said}, ψαλίδι", expected, written=expected, model=model)
    assert [mark.outcome is Outcome.CORRECT for mark in verdict.marks] == [True, False, True]


@pytest.mark.parametrize(
    "written", ["Μπανάνα, δεν θυμάμαι καλά.", "Μπανάνα, δεν θυμάμαι καλά, ψαλίδι, ψαλίδι."]
)
def test_the_sounds_mend_a_card_that_the_decoder_drops_or_repeats(written):
    verdict, decoded = judge("μπανάνα, δεν θυμάμαι καλά, ψαλίδι", "Μπανάνα, Ψαλίδι", written)
    assert (verdict.outcome, decoded) == (Outcome.CORRECT, 1)
    assert [talk.text.strip(",.") for talk in verdict.talk] == ["δεν θυμάμαι καλά"]


def test_a_thing_made_of_the_sounds_of_articles_does_not_pass():
    assert judge("μπανάνα, τόνο, ψαλίδι", "Μπανάνα, Ψαλίδι")[0].outcome is not Outcome.CORRECT


def test_a_last_card_that_noise_may_have_hidden_costs_nothing():
    quiet, noisy = (
        judge("μπανάνα, ψαλίδι", "Μπανάνα, Ψαλίδι, Γάλα", noisy=each)[0] for each in (False, True)
    )
    assert (quiet.outcome, noisy.outcome) == (Outcome.WRONG, Outcome.UNSURE)


@pytest.mark.parametrize(("before", "spared"), [("είναι υπερβολικά ", True), ("είναι υπερβολικά, ", False)])
def test_a_word_before_a_whole_card_may_end_the_talk_that_runs_into_it(before, spared):
    key, text = AnswerKey((Card("Ψαλίδι"),)), f"{before}σφιχτό ψαλίδι."
    reading = read(text, key, typed=False)
    place = Place(0, key.cards[0], reading.things, len(before), len(text) - 1)
    assert gather(reading, [place], key)[place].is_whole_in_talk is spared
