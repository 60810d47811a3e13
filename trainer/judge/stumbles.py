"""Hesitation inside a card of several words: «τρία, εεε, καλαμάκια», «χελώνα που… που τρέχει»."""

from collections.abc import Sequence
from itertools import repeat

from trainer.core.verdict import AnswerKey, Rules
from trainer.greek.phrases import split_words
from trainer.greek.sounds import edit_cost, phonemes
from trainer.greek.word_classes import WordClass
from trainer.judge.pieces import forms
from trainer.judge.words import Role, Word

_MOST_WORDS_BETWEEN = 7
_HEARD_SLACK = 0.25


def without_stumbles(text: str, words: Sequence[Word], key: AnswerKey, *, typed: bool) -> str:
    """With each stumble blanked out, so that all else keeps its place. `words` are the text's, one by one."""
    whole = {tuple(map(phonemes, split_words(form))) for card in key.cards for form in forms(card)}
    wordings = {wording for wording in whole if len(wording) > 1}
    slack = 0.0 if typed else _HEARD_SLACK
    if key.rules is Rules.EXACT:
        # «Μήλο, μήλο φαγωμένο» is two cards, where the deck has both.
        whole |= {(phonemes(card.text),) for card in key.deck}
    for wording in sorted(wordings):
        for first, word in enumerate(words):
            if _sounds_as(word, wording[0], slack):
                reach = words[first : first + len(wording) + _MOST_WORDS_BETWEEN]
                begins_later = _begins_later(reach, wording[0], slack) or (
                    _restarts(reach, wording[0], slack)
                    and any(_ends_with(words[: first + 1], each, slack) for each in whole)
                )
                for start, end in () if begins_later else _stumbles(reach, wording, slack, key.rules):
                    text = text[:start] + " " * (end - start) + text[end:]
    return text


def _sounds_as(word: Word, sounds: str, slack: float) -> bool:
    said = phonemes(word.spelling)
    return said == sounds or (bool(slack) and edit_cost(said, sounds) <= slack * len(sounds))


def _begins_later(words: Sequence[Word], opening: str, slack: float) -> bool:
    """Whether the first word may be only a chance likeness of `opening`."""
    return not _sounds_as(words[0], opening, 0) and _restarts(words[1:], opening, slack)


def _restarts(words: Sequence[Word], opening: str, slack: float) -> bool:
    either_case = opening, opening.removesuffix("s")
    return any(_sounds_as(word, sounds, slack) for word in words[1:] for sounds in either_case)


def _ends_with(words: Sequence[Word], wording: Sequence[str], slack: float) -> bool:
    """In «ροζ τούρτα, τούρτα γενεθλίων» the first «τούρτα» ends a card, and is no false start of the next."""
    last = words[-len(wording) :]
    return len(last) == len(wording) and all(map(_sounds_as, last, wording, repeat(slack)))


def _stumbles(
    words: Sequence[Word], wording: Sequence[str], slack: float, rules: Rules
) -> list[tuple[int, int]]:
    """Empty unless the words go on to finish the wording."""
    found = []
    at = 0
    for done, sounds in enumerate(wording[1:], 1):
        to = next((to for to in range(at + 1, len(words)) if _sounds_as(words[to], sounds, slack)), None)
        if to is None or not _is_a_stumble(words[at + 1 : to], words[to], wording[: done + 1], rules):
            return []
        if to > at + 1:
            found.append((words[at].end, words[to].start))
        at = to
    return found


def _is_a_stumble(between: Sequence[Word], following: Word, so_far: Sequence[str], rules: Rules) -> bool:
    fresh = [
        word
        for word in between
        if not word.has(Role.NOISE) and not any(own.startswith(phonemes(word.spelling)) for own in so_far)
    ]
    if not fresh:
        return True
    rewording = [
        at
        for at, word in enumerate(fresh)
        if word.is_number or (word.is_content and word.usual is WordClass.THING)
    ]
    if rewording:
        # «…που τρώει τυρί, όχι, μακαρόνια» is a correction.
        return rules is Rules.GENTLE and any(
            word.has(Role.NO | Role.MENDING) for word in fresh[rewording[0] :]
        )
    denies = any(word.has(Role.NO | Role.EITHER | Role.CANCELLING) for word in fresh)
    adjective = all(word.usual is WordClass.ADJECTIVE for word in fresh)
    return (
        between[0].opens
        and any(word.opens for word in (*between[1:], following))
        and not (denies or adjective)
    )
