"""Judging against a person's own takes, with the real encoder and recogniser."""

import json
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from tests.support.own_voice import THEIR_WAY, all_takes, said, takes_of
from trainer.app.cases import CaseJudge
from trainer.app.hearing import judge_recording, open_ear
from trainer.core.cards import Card
from trainer.core.hearing import Expectation
from trainer.core.ports import HEARING_RATE, Sound
from trainer.core.verdict import AnswerKey, Mark, Mistake, Outcome, TakeFault, Verdict
from trainer.speech.takes import fault_of, word_cuts

A, B, C, D, *_ = THEIR_WAY


@pytest.fixture(scope="module")
def ear():
    return open_ear(model="whisper-base")


def key(*cards, **choices):
    return AnswerKey(tuple(map(Card, cards)), tuple(map(Card, THEIR_WAY)), **choices)


def test_a_recital_that_the_recogniser_fails_passes_by_the_takes(ear):
    assert judge_recording(ear, said(A, B, C), key(A, B, C)).outcome is not Outcome.CORRECT
    verdict = judge_recording(ear, said(A, B, C), key(A, B, C), all_takes())
    assert (verdict.outcome, verdict.heard, verdict.own_voice) == (Outcome.CORRECT, (A, B, C), True)
    spans = [mark.span for mark in verdict.marks]
    assert spans == sorted(spans) and spans[0][1] + 0.4 < spans[1][0]


@pytest.mark.parametrize(
    ("recital", "mistake"),
    [
        ((B, A, C), Mistake.ORDER),
        ((A, C), Mistake.OMISSION),
        ((A, D, C), Mistake.REPLACEMENT),
        ((A, B, D, C), Mistake.INTRUSION),
    ],
)
def test_each_mistake_is_found(ear, recital, mistake):
    verdict = judge_recording(ear, said(*recital), key(A, B, C), all_takes())
    assert verdict.outcome is Outcome.WRONG and mistake in [mark.mistake for mark in verdict.marks]


def test_a_stranger_is_not_taken_for_the_nearest_word(ear):
    verdict = judge_recording(ear, said(A, "φλιτζάνι", C), key(A, B, C), all_takes())
    assert [mark.outcome is Outcome.CORRECT for mark in verdict.marks] == [True, False, True]


def test_any_order_with_no_pauses_and_with_talk(ear):
    speech = said(C, "δεν είμαι σίγουρος", A, B, gap_s=0.05)
    verdict = judge_recording(ear, speech, key(A, B, C, any_order=True), all_takes())
    assert [mark.outcome for mark in verdict.marks if mark.expected] == [Outcome.CORRECT] * 3
    assert verdict.outcome is not Outcome.WRONG


@pytest.mark.parametrize("takes", [all_takes, lambda: takes_of(A)], ids=["many words", "one word"])
def test_words_with_no_takes_are_judged_as_before_in_the_same_recital(ear, takes):
    cards = key("Σοκολάτα", A, "Πειρατική σημαία")
    assert (
        judge_recording(ear, said(*(card.text for card in cards.cards)), cards, takes()).outcome == "correct"
    )
    assert judge_recording(ear, said("Σοκολάτα", A), cards, takes()).outcome == "wrong"


def test_a_clear_speaker_gets_the_very_same_verdicts(ear):
    takes, cards = takes_of("Σοκολάτα") + takes_of("Πειρατική σημαία"), key("Σοκολάτα", "Πειρατική σημαία")
    for first in ("Σοκολάτα", "Σοκολάτες", "Σαλάτα"):
        speech = said(first, "Πειρατική σημαία")
        verdict = judge_recording(ear, speech, cards, takes)
        assert verdict == judge_recording(ear, speech, cards) and not verdict.own_voice


def test_live_it_ends_soon_after_the_last_word(ear):
    listening = ear.listen(Expectation(key=key(A, B), takes=all_takes(), patience_s=8))
    blocks = np.array_split(said(A, B, gap_s=1.5), 60)
    answers = [answer for block in blocks if (answer := listening.feed(block))]
    assert answers[0].verdict.outcome is Outcome.CORRECT


def test_a_take_that_is_like_no_other_of_its_word_is_not_used(ear):
    takes = (*all_takes(), takes_of(A, "τι είπατε")[0])
    assert judge_recording(ear, said("τι είπατε"), key(A), takes).outcome is not Outcome.CORRECT


def test_two_words_said_alike_are_found_and_each_still_passes_alone(ear):
    takes = (*all_takes(), takes_of("Ομπρέλα", THEIR_WAY[A])[0])
    verdict = judge_recording(ear, said(A), key("Ομπρέλα", enrolling=True), takes)
    assert (verdict.outcome, verdict.alike) == (Outcome.CORRECT, (A,))
    assert judge_recording(ear, said(B), key(B, enrolling=True), takes).alike == ()
    both = (*all_takes(), *takes_of("Ομπρέλα", THEIR_WAY[A]))
    assert judge_recording(ear, said(A, B), key(A, B), both).outcome is Outcome.CORRECT


def test_whatever_is_said_in_enrolment_is_an_answer(ear):
    verdict = judge_recording(ear, said(A), key(A, enrolling=True))
    assert verdict.heard and verdict.marks[0].span and verdict.take_fault is None
    shouted = judge_recording(ear, np.clip(20 * said(A), -1, 1), key(A, enrolling=True))
    assert shouted.take_fault is TakeFault.CLIPPED


def test_the_takes_outlast_a_change_of_recogniser(ear):
    """This one has no sound head, as Vosk and the other sizes of Whisper have none."""
    other = type(ear)(replace(ear.referee, sound_ear=None))
    assert judge_recording(other, said(A, B), key(A, B), all_takes()).outcome is Outcome.CORRECT


UNFIT = {
    TakeFault.SILENT: lambda: np.random.default_rng(0).normal(0, 0.01, HEARING_RATE).astype(np.float32),
    TakeFault.CLIPPED: lambda: np.clip(20 * said(A), -1, 1),
    TakeFault.OVERLONG: lambda: said(*THEIR_WAY),
}


@pytest.mark.parametrize("fault", UNFIT)
def test_an_unfit_take_is_known(fault):
    assert (fault_of(UNFIT[fault]()), fault_of(said(A)), fault_of(said(A) / 30)) == (fault, None, None)


def test_a_confirmed_answer_is_cut_at_its_pauses_and_never_by_guess():
    recording, lost = Sound(said(A, B), HEARING_RATE, starts_s=4), Verdict(Outcome.UNSURE)
    cuts = word_cuts(recording, lost, [A, B])
    assert [*cuts] == [A, B] and cuts[A][0] < 0.4 < 1 < cuts[A][1] <= cuts[B][0]
    assert word_cuts(recording, lost, [A, B, C]) == word_cuts(recording, lost, [A, B], in_order=False) == {}
    heard = Verdict(Outcome.UNSURE, (Mark(0, A, A, Outcome.CORRECT, span=(4.3, 5.2)),))
    assert word_cuts(recording, heard, [A, B, C]) == {A: (0.16, 1.34)}


def test_a_voice_file_that_cannot_be_used_fails_its_case_alone(ear, tmp_path):
    sounds = {"a": said(A, pace=1), "recital": said(A), **{str(name): make() for name, make in UNFIT.items()}}
    for name, samples in sounds.items():
        soundfile.write(tmp_path / f"{name}.wav", samples, HEARING_RATE)
    (tmp_path / "broken.wav").write_bytes(b"RIFF")
    voices = {name: {A.upper(): [f"../{name}.wav"]} for name in ("missing", "broken", *map(str, UNFIT), "a")}
    (tmp_path / "voices").mkdir()
    for name, voice in {**voices, "shape": {A: "a.wav"}}.items():
        (tmp_path / "voices" / name).write_text(json.dumps(voice, ensure_ascii=False), "utf-16")
    names = [*(f"voices/{name}" for name in (*voices, "shape", "absent")), 5, None]
    cases = [{"audio": "recital.wav", "expected": [A], "voice": name} for name in names]
    (tmp_path / "cases").write_text("\n".join(map(json.dumps, cases)))

    answers = CaseJudge(lambda: ear).answers(tmp_path / "cases", voice=tmp_path / "voices" / "a")

    causes = ["missing.wav", "broken.wav", "Δεν ακούγεται", "πολύ δυνατός", "πολύ μεγάλη", "correct"]
    for answer, cause in zip(
        answers, [*causes, "λίστα", "δεν διαβάζεται", "«voice»", "correct"], strict=True
    ):
        assert cause in answer.get("error", answer.get("verdict"))
