"""What may be said now, and what was."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.core.verdict import AnswerKey, Verdict

Takes = tuple[tuple[str, bytes], ...]
"""A person's own recordings: each a card's text, and FLAC of them saying it."""


@dataclass(frozen=True, slots=True)
class Sense:
    """What a phrase does, so that it can be known in other words than its own."""

    action: str
    """Its entry in `lexicon/intents/meanings.toml`."""
    places: tuple[int, ...] = ()
    player: str = ""
    card: str = ""
    """A card's wording, or the kind of one that has none."""
    control: bool = False
    """A game's own choice wins over a control that is worded alike."""


@dataclass(frozen=True, slots=True)
class Expectation:
    phrases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Commands and choices that are legal now: an id, and the ways to say it.
    One of them ends a recital at once, even at the tail of the same breath."""
    cutting: frozenset[str] = frozenset()
    """The ids that interrupt a recital, which is then judged on what was said so far."""
    key: AnswerKey | None = None
    """Set when a recital is awaited."""
    sealed: bool = False
    """End the recital on its last card or a fixed silence, never on the count of cards heard."""
    open_text: bool = False
    """Any words are an answer (a free-choice object), so `Answer.text` must be worth showing."""
    patience_s: float = 8.0
    """The pause that ends an unfinished recital."""
    senses: Mapping[str, Sense] = field(default_factory=dict)
    """By id. A phrase with none is known only in its own words."""
    players: tuple[str, ...] = ()
    speaker: str = ""
    """Whose recital is awaited."""
    takes: Takes = field(default=(), repr=False)
    """Theirs. The table leaves them for the ear to be given."""


@dataclass(frozen=True, slots=True)
class Answer:
    """One turn of speech or one typed line. With neither phrase nor verdict it was not understood."""

    text: str = ""
    phrase: str | None = None
    verdict: Verdict | None = None
    """Set when a recital was awaited and anything but a lone phrase was said."""
    more: tuple[str, ...] = ()
    """Further picks that were named in the same breath as `phrase`."""
    unconfirmed: bool = False
    """Whether `phrase` is only likely, so that the player must be asked before it is acted on."""
