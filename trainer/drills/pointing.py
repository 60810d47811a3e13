"""`pointing`: a span for someone who cannot speak. Words are heard, and their pictures touched in order."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.core.cards import Card
from trainer.core.chance import shuffled
from trainer.core.machine import Event, Facts, Setup
from trainer.core.materials import Materials
from trainer.drills.pools import like_length, pictured
from trainer.drills.spans import SPAN, next_span_length, passes_of, span_task
from trainer.drills.steps import Step
from trainer.drills.task import Context, Task, Words
from trainer.drills.trial import Part

PICTURES = 9
_LEAST_PICTURES = 5


def _choose_words(cards: Sequence[Card], _: Step, setup: Setup) -> Words:
    single = [card for card in cards if " " not in card.text]
    # Two cards with one picture could not be told apart.
    own = {card.picture: card for card in reversed(single)}
    distinct = pictured([card for card in single if own[card.picture] == card], _LEAST_PICTURES)
    return Words(tuple(like_length(distinct, setup, least=_LEAST_PICTURES, wanted=PICTURES)))


def _task(context: Context, length: int = 2, part: Part = Part.PRACTICE) -> Task:
    """The pictures are laid anew each time, and only after the words, so that places cannot be rehearsed."""
    task, cards = span_task(context, length, part), context.words.cards
    meeting = (Event("meet-pictures"), *(Event("meet", {"card": card}, seconds=1.5) for card in cards))
    return replace(
        task,
        shown=task.shown if context.trials else (*meeting, *task.shown),
        recap=task.shown,
        topic="pointing",
        board=tuple(shuffled(cards, context.seed, f"board/{context.draw}")),
    )


def _next_task(context: Context) -> Task | None:
    length = next_span_length(passes_of(context.trials), start=1)
    if length is None or length > len(context.words.cards):
        return None
    return _task(context, length, Part.TEST)


def _protocol(step: Step, words: Words, materials: Materials) -> Facts:
    return {**SPAN.protocol(step, words, materials), "pictures": len(words.cards)}


POINTING_SPAN = replace(
    SPAN, choose_words=_choose_words, next_task=_next_task, protocol=_protocol, practice=_task, spoken=False
)
