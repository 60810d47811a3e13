"""The verdict on a word that is said to be learnt: whatever was said is a take, unless it is unfit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from trainer.core.cards import Card
from trainer.core.verdict import Mark, Outcome, Verdict
from trainer.speech.recognition.activity import FRAME_S, Passage
from trainer.speech.recognition.own_voice import OwnVoice
from trainer.speech.takes import fault_of

_UNWRITTEN = "…"


def as_enrolment(
    verdict: Verdict, passages: Sequence[Passage], card: Card, voice: OwnVoice | None
) -> Verdict:
    fault = fault_of(np.concatenate([passage.samples for passage in passages]))
    alike = voice.said_alike(passages, card) if voice and not fault else ()
    if verdict.outcome is Outcome.CORRECT:
        return replace(verdict, take_fault=fault, alike=alike)
    # What the recogniser took for talk, or for several things, may be how they say the word.
    heard = verdict.heard or tuple(talk.text for talk in verdict.talk) or (_UNWRITTEN,)
    span = (float(passages[0].frames[0] * FRAME_S), float((passages[-1].frames[-1] + 1) * FRAME_S))
    own = next((mark for mark in verdict.marks if mark.position == 0), None)
    if own is None or own.outcome is Outcome.CORRECT or not own.heard:
        own, verdict = Mark(0, card.text, " ".join(heard), Outcome.UNSURE), Verdict(Outcome.UNSURE)
    marks = (replace(own, span=span),)
    return Verdict(verdict.outcome, marks, heard, take_fault=fault, alike=alike)
