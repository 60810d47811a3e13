"""Deciding whether speech was a command: the nearest legal phrase by sound, or none of them."""

from trainer.core.hearing import Expectation
from trainer.greek.phrases import split_words
from trainer.greek.sounds import phonemes
from trainer.judge.commands import Candidate, candidates
from trainer.judge.heard import Transcript
from trainer.judge.pieces import Reading
from trainer.judge.rivals import respelled
from trainer.judge.vocabulary import is_word

_WORTH_WEIGHING = 0.42
_MOST_WEIGHED = 4
# A candidate's penalty is its sounds' cost and its misfit with the audio, for each sound of the phrase.
_SOUND_WEIGHT = 20.0
_MISFIT_WEIGHT = 4.0
_SHORT_PHRASE_SOUNDS = 8
_REAL_WORDS_PENALTY = 3.0
# A command missed is said again, while one imagined ends a recital.
_MOST_PENALTY = 9.5
_MOST_PENALTY_AFTER_CARDS = 7.5
_CLEAR_LEAD = 0.5


def spot(transcript: Transcript, expectation: Expectation, reading: Reading | None) -> Candidate | None:
    found = candidates(transcript.text, expectation, reading, _WORTH_WEIGHING)[:_MOST_WEIGHED]
    if not found or not found[0].share:
        return found[0] if found else None
    said = [transcript.text[each.start : each.end] for each in found]
    changes = [
        [(each.start, each.end, form) for form in (each.form.lower(), respelled(words, each.form.lower()))]
        for each, words in zip(found, said, strict=True)
    ]
    weighed = transcript.weigh([change for spellings in changes for change in spellings])
    fits = {change: fit.ratio for change, fit in weighed.items()}
    ranked = sorted(
        (_penalty(each, words, max(fits.get(change, -25 * each.share) for change in spellings)), each)
        for each, words, spellings in zip(found, said, changes, strict=True)
    )
    penalty, best = ranked[0]
    if penalty > (_MOST_PENALTY_AFTER_CARDS if best.recital_end else _MOST_PENALTY):
        return None
    return None if len(ranked) > 1 and ranked[1][0] - penalty < _CLEAR_LEAD else best


def _penalty(found: Candidate, words: str, fit: float) -> float:
    sounds = len(phonemes(found.form))
    penalty = _SOUND_WEIGHT * found.share - _MISFIT_WEIGHT * fit / max(sounds, _SHORT_PHRASE_SOUNDS)
    # «Βέλος» written as a real word is probably just that, while «γάθος» can only be a slip.
    real = sounds <= _SHORT_PHRASE_SOUNDS and all(map(is_word, split_words(words)))
    return penalty + _REAL_WORDS_PENALTY * real
