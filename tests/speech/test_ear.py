"""The real Silero and Whisper, on espeak-ng's voice."""

import math
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import pytest
import soxr

from trainer.app.hearing import judge_recording, open_ear
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.hearing import Expectation
from trainer.core.ports import HEARING_RATE
from trainer.core.verdict import AnswerKey, Mistake, Outcome
from trainer.judge.calibration import load_calibration
from trainer.judge.transcript import Hearing
from trainer.speech.models import ensure_model
from trainer.speech.recognition.activity import FRAME, Passage, SpeechGate
from trainer.speech.recognition.ear import RecognizerEar
from trainer.speech.recognition.referee import Referee
from trainer.speech.recognition.streaming import StreamingRecognizer
from trainer.speech.recognition.whisper import WhisperRecognizer
from trainer.speech.voices.espeak import speak

CARDS = ("Τηλεόραση", "Μικρόφωνο", "Σοκολάτα", "Πασχαλίτσα", "Λουκάνικο", "Πειρατική σημαία", "Μικρό αστέρι")
THREE = CARDS[:3]
PHRASES = {"wrong": ("Λάθος",), "bam": ("Μπαμ",), "again": ("πες το ξανά",)}
BLOCK = HEARING_RATE // 10


@pytest.fixture(scope="module")
def ear():
    return open_ear()


def key(cards=THREE):
    return AnswerKey(tuple(map(Card, cards)), tuple(map(Card, CARDS)))


def voiced(*parts, gap_s=0.3):
    """Texts, and pauses in seconds, over a faint hiss."""
    pieces = [np.zeros(HEARING_RATE // 3)]
    for part in parts:
        if isinstance(part, str):
            sound = speak(part, pace=0.9)
            pieces.append(soxr.resample(sound.samples, sound.rate, HEARING_RATE))
        pieces.append(np.zeros(int((gap_s if isinstance(part, str) else part) * HEARING_RATE)))
    samples = np.concatenate(pieces)
    return (samples + np.random.default_rng(0).normal(0, 1e-4, len(samples))).astype(np.float32)


def passage(samples):
    frames = np.arange(len(samples) // FRAME)
    return Passage(samples[: len(frames) * FRAME], frames)


def ear_of(recognizer):
    return RecognizerEar(Referee(recognizer, load_calibration("whisper-base")))


def play(listening, samples):
    """The answer, and how many seconds were left unheard when it came."""
    for start in range(0, len(samples), BLOCK):
        if answer := listening.feed(samples[start : start + BLOCK]):
            return answer, (len(samples) - start) / HEARING_RATE
    return None, 0


def test_a_recital_survives_a_long_think_and_ends_soon_after_its_last_card(ear):
    samples = voiced("Το Μπαούλο του κυρ Γιάννη έχει", 4, THREE[0], 12, *THREE[1:], 5)
    answer, left_s = play(ear.listen(Expectation(PHRASES, key=key(), patience_s=14)), samples)
    assert (answer.phrase, answer.verdict.outcome) == (None, Outcome.CORRECT)
    assert 3.5 < left_s < 5.5


def test_an_unfinished_recital_ends_when_patience_runs_out(ear):
    answer, left_s = play(ear.listen(Expectation(key=key(), patience_s=3)), voiced(*THREE[:2], 6))
    assert [mark.mistake for mark in answer.verdict.marks] == [None, None, Mistake.OMISSION]
    assert 2.5 < left_s < 4


def test_a_shout_cuts_a_recital_short(ear):
    expectation = Expectation(PHRASES, frozenset({"wrong"}), key())
    answer, left_s = play(ear.listen(expectation), voiced(THREE[0], "Λάθος!", 3, gap_s=0.05))
    assert (answer.phrase, answer.verdict.outcome, answer.verdict.heard) == (
        "wrong",
        Outcome.CORRECT,
        THREE[:1],
    )
    assert left_s > 2


@pytest.mark.parametrize(
    ("said", "phrase"), [("Μπαμ!", "bam"), ("μπαμπά", None), ("μπάλα", None), ("μπαούλο", None)]
)
def test_a_command_and_what_only_sounds_like_one(ear, said, phrase):
    answer, _ = play(ear.listen(Expectation(PHRASES)), voiced(said, 3))
    assert answer.phrase == phrase


def test_noise_and_a_lone_opening_phrase_are_no_answer(ear):
    listening = ear.listen(Expectation(PHRASES, key=key(), patience_s=2))
    noise = np.random.default_rng(1).normal(0, 0.05, 3 * HEARING_RATE).astype(np.float32)
    assert play(listening, noise) == (None, 0)
    assert not listening.begun
    assert play(listening, voiced("Το Μπαούλο του κυρ Γιάννη έχει", 1)) == (None, 0)
    assert listening.begun
    assert play(listening, voiced(3)) == (None, 0)
    assert not listening.begun
    assert judge_recording(ear, noise, key()).outcome is Outcome.UNSURE


@pytest.mark.parametrize("gain", [0.02, 10])
def test_quiet_and_clipped_speech(ear, gain):
    assert judge_recording(ear, np.clip(voiced(*THREE) * gain, -1, 1), key()).outcome is Outcome.CORRECT


def test_a_real_repetition_is_heard_as_one(ear):
    said = (THREE[0], THREE[1], THREE[1], THREE[2])
    marks = judge_recording(ear, voiced(*said), key()).marks
    assert [mark.mistake for mark in marks if mark.mistake] == [Mistake.REPETITION]
    assert judge_recording(ear, voiced(*said), key(said)).outcome is Outcome.CORRECT


def test_an_omission_late_in_a_chain_of_over_half_a_minute(ear):
    chain = [CARDS[(step * 3 + step // 7) % len(CARDS)] for step in range(28)]
    samples = voiced(*chain[:22], *chain[23:])
    assert len(samples) > 30 * HEARING_RATE
    marks = judge_recording(ear, samples, key(chain)).marks
    assert [(mark.position, mark.mistake) for mark in marks if mark.mistake] == [(22, Mistake.OMISSION)]


def test_live_and_batch_give_the_same_verdict(ear):
    samples = voiced(THREE[1], 1, THREE[0], THREE[2])
    listening = ear.listen(Expectation(key=key(), patience_s=math.inf))
    assert play(listening, samples) == (None, 0)
    assert listening.finish().verdict == judge_recording(ear, samples, key())
    assert listening.finish().verdict.outcome is Outcome.WRONG


def test_passages_do_not_depend_on_the_size_of_blocks():
    samples = voiced(*CARDS, *CARDS, gap_s=0.1)
    whole, bitwise = SpeechGate(), SpeechGate()
    whole.feed(samples)
    for start in range(0, len(samples), 777):
        bitwise.feed(samples[start : start + 777])
    assert whole.closed
    for one, other in zip(whole.closed, bitwise.closed, strict=True):
        assert np.array_equal(one.samples, other.samples) and np.array_equal(one.frames, other.frames)
    assert np.array_equal(whole.open_frames(), bitwise.open_frames())


class Watched(WhisperRecognizer):
    """Calls `on_decode` with the seconds of each passage, as it is about to be decoded."""

    def __init__(self, on_decode):
        super().__init__(ensure_model(None, None))
        self._on_decode = on_decode

    def decode(self, encoded, seconds):
        self._on_decode(seconds)
        return super().decode(encoded, seconds)


def test_two_passages_can_be_decoded_at_once():
    both_begun = threading.Barrier(2, timeout=60)
    recognizer = Watched(lambda _: both_begun.wait())
    with ThreadPoolExecutor(2) as threads:
        texts = list(threads.map(lambda card: recognizer.hear(passage(voiced(card))).text, CARDS[:2]))
    assert all(texts) and texts[0] != texts[1]


@pytest.mark.parametrize("count", [19, 22, 25])
def test_a_long_recital_ends_in_a_short_passage_and_is_cut_alike_live_and_in_batch(count):
    class Counting:
        """Writes as many cards as the speech has time for."""

        ways = 1

        def __init__(self):
            self.seconds = []

        def hear(self, passage, way):
            self.seconds.append(passage.seconds)
            return Hearing(", ".join([CARDS[0]] * round(self.seconds[-1] / card_s)))

    samples = voiced(*[CARDS[0]] * count, gap_s=0.15)
    card_s = len(samples) / HEARING_RATE / count
    batch, live, long_key = Counting(), Counting(), key([CARDS[0]] * count)
    judge_recording(ear_of(batch), samples, long_key)
    listening = ear_of(live).listen(Expectation(key=long_key, patience_s=math.inf))
    play(listening, samples)
    listening.finish()
    assert batch.seconds[-1] < 6.6
    assert set(batch.seconds) <= set(live.seconds)


def test_closed_passages_are_judged_on_another_thread_while_the_speech_goes_on(monkeypatch):
    judged = Future()
    monkeypatch.setattr(
        Referee,
        "judge",
        lambda _, passages, so_far: judged.set_result(
            (threading.current_thread(), passages[0].whole.hear().text, so_far.partial)
        ),
    )
    listening = open_ear().listen(Expectation(key=key(CARDS * 4), patience_s=math.inf))
    play(listening, voiced(*CARDS * 2, gap_s=0.05))
    thread, text, partial = judged.result(timeout=120)
    assert thread is not threading.current_thread() and partial
    assert len(text.split()) >= 2


def test_wordings_are_weighed_as_ctranslate2_would_and_the_audio_chooses():
    recognizer = WhisperRecognizer(ensure_model(None, None))
    samples = voiced("Μικρόφωνο, σοκολάτα")
    encoded = recognizer.encode(samples, 8)
    texts = ["Μικρόφωνο, σοκολάτα.", "Μικρόφωνο, σοκολάτες.", "Μικρόφωνο, ομπρέλα."]
    scores, deaf = zip(*recognizer.log_probabilities(encoded, len(samples) / 16_000, texts), strict=True)
    assert list(scores) == sorted(scores, reverse=True)
    assert scores[0] > deaf[0] + 10
    (aligned,) = recognizer._model.align(encoded, recognizer._start[:-1], [recognizer._tokens(texts[0])], 100)
    assert scores[0] == pytest.approx(np.log(aligned.text_token_probs).sum(), abs=1)


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    (tmp_path / "model.bin").write_bytes(b"not a model")
    with pytest.raises(BaouloError):
        WhisperRecognizer(tmp_path)


def test_a_streaming_recogniser_is_fed_each_sample_once():
    class Counting:
        def __init__(self):
            self.fed = 0

        def feed(self, samples):
            self.fed += len(samples) // FRAME

        def text(self):
            return str(self.fed)

    recognizer, speech = StreamingRecognizer(Counting), np.arange(9 * FRAME, dtype=np.float32)
    parts = (speech[: 4 * FRAME], speech, speech[6 * FRAME :])
    assert [recognizer.hear(passage(part)).text for part in parts] == ["4", "9", "3"]
