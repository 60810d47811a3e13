"""How likely it is that a place holds a mistake, as log odds, from one hearing."""

from trainer.core.verdict import AnswerKey
from trainer.greek.sounds import phonemes
from trainer.judge.heard import Transcript
from trainer.judge.pieces import nearest_form
from trainer.judge.places import Place
from trainer.judge.rivals import deck_rivals, grammar_rivals


def doubts(transcript: Transcript, places: list[Place], key: AnswerKey) -> list[float]:
    return [_doubt(transcript.text[place.start : place.end], place, key) for place in places]


def _doubt(words: str, place: Place, key: AnswerKey) -> float:
    if place.card is None or not words:
        return 1.2 * len(phonemes(words or place.card.text)) - 3 if place.card or words else 0
    cost, form = nearest_form(words, place.card)
    rival = min(
        (r.cost for r in (*deck_rivals(words, place.card, key), *grammar_rivals(words, place.card))),
        default=9,
    )
    return -6 + 12 * cost / len(phonemes(form)) + 2.5 * max(cost - rival, 0)
