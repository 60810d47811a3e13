"""The public functions. Their imports are deferred, so that `import trainer` loads no model."""

from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from trainer.core.cards import Card
from trainer.core.verdict import Verdict

if TYPE_CHECKING:
    from trainer.core.ports import Ear


def load_deck(path: str | PathLike[str] | None = None) -> tuple[Card, ...]:
    """The cards of a word list, or the built-in deck. Raises BaouloError if it cannot be read."""
    from trainer.decks import builtin, reader

    return builtin.builtin_deck() if path is None else reader.load_deck(Path(path))


def judge_recital(
    expected: Sequence[str | Card],
    *,
    text: str | None = None,
    audio: str | PathLike[str] | None = None,
    deck: Sequence[Card] | None = None,
    recognizer: str = "whisper",
    model: str | None = None,
    rules: str = "exact",
) -> Verdict:
    """Judges a recital, typed or recorded, against the cards expected in order.

    `deck` holds the other cards that might be said instead; the built-in deck by default.
    `rules` is "exact", "game" (a card may be said again) or "gentle" (and corrected too).
    Raises BaouloError for other rules, a recording or a model that cannot be used, or too long a recital.
    """
    if isinstance(expected, str) or (text is None) == (audio is None):
        raise TypeError("give a sequence of cards, and either text or audio")
    from trainer.app.cases import answer_key, rules_named

    cards = (*(load_deck() if deck is None else deck), *(card for card in expected if isinstance(card, Card)))
    wordings = [card.text if isinstance(card, Card) else card for card in expected]
    key = answer_key(wordings, cards, rules_named(rules))
    if audio is None:
        from trainer.judge.typed import judge_text

        return judge_text(text or "", key)
    from trainer.app.hearing import judge_recording
    from trainer.speech.audio_files import read_audio

    samples = read_audio(Path(audio))
    return judge_recording(_ear(recognizer, model), samples, key)


@lru_cache(maxsize=1)
def _ear(recognizer: str, model: str | None) -> "Ear":
    from trainer.app.hearing import open_ear

    return open_ear(recognizer, model)
