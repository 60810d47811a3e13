"""Deciding whether speech was a command: a legal phrase by its sound or its meaning, or none."""

from trainer.core.hearing import Expectation
from trainer.greek.numbers import spell_digits
from trainer.greek.phrases import split_words
from trainer.greek.sounds import edit_cost, phonemes
from trainer.judge.commands import Candidate, candidates
from trainer.judge.concepts import sounds_of
from trainer.judge.intents import words_in
from trainer.judge.paraphrases import paraphrase, with_time_to_go_on
from trainer.judge.reading import Reading
from trainer.judge.rivals import respelled
from trainer.judge.transcript import Transcript
from trainer.judge.vocabulary import is_word, well_spelled
from trainer.judge.wording import Leeway, is_real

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
# For a paraphrase whose words had to be mended.
_MOST_UNWEIGHED_COST = 2.0
_LEAST_FIT = -6.0


def spot(transcript: Transcript, expectation: Expectation, reading: Reading | None) -> Candidate | None:
    """A fixed form heard exactly, else a paraphrase, else a fixed form heard badly."""
    text = transcript.text
    near = candidates(text, expectation, reading, _WORTH_WEIGHING)
    if near and not near[0].share:
        return with_time_to_go_on(near[0], expectation)
    # An object that is being named may be any word, so it is not mended into a command.
    meant = paraphrase(text, expectation, reading, Leeway.TYPED if expectation.open_text else Leeway.HEARD)
    if meant and not _mending_cost(text, meant):
        return meant
    near = [each for each in near if not _says_otherwise(text[each.start : each.end], each, expectation)]
    best = _best_heard(transcript, near[:_MOST_WEIGHED]) if near else None
    if meant and not (best and best.phrase == meant.phrase) and _is_borne_out(transcript, meant):
        return meant
    return with_time_to_go_on(best, expectation) if best else None


def _mending_cost(text: str, found: Candidate) -> float:
    return edit_cost(sounds_of(spell_digits(text[found.start : found.end])), sounds_of(found.form))


def _is_borne_out(transcript: Transcript, found: Candidate) -> bool:
    """Whether the audio allows the words that were guessed at. A garbled noun must not pass for a command."""
    said, cost = transcript.text[found.start : found.end], _mending_cost(transcript.text, found)
    spellings = {respelled(said, found.form), well_spelled(found.form)}
    fits = transcript.weigh([(found.start, found.end, spelling) for spelling in sorted(spellings)])
    if not fits:
        return cost <= _MOST_UNWEIGHED_COST
    return max(fit.ratio for fit in fits.values()) >= _LEAST_FIT


def _says_otherwise(said: str, found: Candidate, expectation: Expectation) -> bool:
    """«Τα θυμάμαι» is near «δε θυμάμαι» in sound only, and «όχι λάθος» names no «Νίκος»."""
    heard, wanted = (words_in(text, expectation, Leeway.HEARD) for text in (said, found.form))

    def both(*concepts: str) -> tuple[bool, bool]:
        return any(word.has(*concepts) for word in heard), any(word.has(*concepts) for word in wanted)

    if both("NOT", "NO") == (True, False) or (both("NAME") == (False, True) and len(wanted) > 1):
        return True
    numbers = [{word.values for word in words if word.has("ORDINAL")} for words in (heard, wanted)]
    if numbers[0] - numbers[1]:
        return True
    # Several real words that lack a part of the form were heard well, and are something else.
    spelled = split_words(said)
    if len(spelled) < 2 or not all(map(is_real, spelled)):
        return False
    return any(not word.is_small and word.concepts and not both(*word.concepts)[0] for word in wanted) or any(
        not word.concepts for word in heard
    )


def _best_heard(transcript: Transcript, found: list[Candidate]) -> Candidate | None:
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
