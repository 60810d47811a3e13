"""Deciding whether speech was a command: the nearest legal phrase by sound, or none of them."""

from trainer.core.hearing import Expectation
from trainer.judge.commands import Candidate, candidates
from trainer.judge.heard import Transcript
from trainer.judge.pieces import Reading


def spot(transcript: Transcript, expectation: Expectation, reading: Reading | None) -> Candidate | None:
    return next(iter(candidates(transcript.text, expectation, reading, 0.3)), None)
