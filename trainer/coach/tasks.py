"""What is shown and what is asked in one round. Each is a short form of a drill or of a card in the games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from trainer.coach.log import Exercise, Method
from trainer.coach.things import Thing
from trainer.core.cards import Card, Character
from trainer.core.chance import below, shuffled
from trainer.core.machine import Event, Facts

PACE_S = 1.5


@dataclass(frozen=True, slots=True)
class Task:
    exercise: Exercise
    cards: tuple[Card, ...]
    """The right answer."""
    shown: tuple[Event, ...]
    topic: str
    dealt: tuple[Card, ...] = ()
    """The cards that it took from the stock. Its answer rests on hearing them just now."""
    facts: Facts = field(default_factory=dict)
    goal: int | None = None
    """How many cards make a success, in any order. None asks for all, in order."""
    gist: bool = False
    """Whether its one card is the answer to a question, whatever is said around it."""
    cued: bool = False
    """Whether what is missing gets a cue and a second chance."""
    method: Method | None = None
    thing: int | None = None
    then: "Task | None" = None
    """The next stage of the same round."""

    @property
    def size(self) -> int:
        return len(self.dealt or self.cards)


Deal = Callable[[Sequence[Card], int], Task]
"""From the stock, least recently used first, and a seed."""


def words(cards: Sequence[Card], seconds: float = PACE_S) -> tuple[Event, ...]:
    return tuple(Event("word", {"card": card}, seconds=seconds) for card in cards)


def _forward(size: int, stock: Sequence[Card], _seed: int) -> Task:
    cards = tuple(stock[:size])
    return Task(Exercise.FORWARD, cards, (Event("listen"), *words(cards)), "forward", cards, {"count": size})


def _backward(size: int, stock: Sequence[Card], _seed: int) -> Task:
    cards = tuple(stock[:size])
    return Task(Exercise.BACKWARD, cards[::-1], (Event("listen"), *words(cards)), "backward", cards)


def _trunk(size: int, stock: Sequence[Card], _seed: int) -> Task:
    """Half of it, then the rest in two helpings, recited from the first card each time."""
    cards, half = tuple(stock[:size]), (size + 1) // 2
    ends = sorted({half, (half + size + 1) // 2, size})
    task = None
    for start, end in reversed(list(zip((0, *ends), ends, strict=False))):
        shown = (Event("trunk_grows" if start else "trunk_opens"), *words(cards[start:end]))
        task = Task(Exercise.TRUNK, cards[:end], shown, "trunk", cards, then=task)
    assert task is not None
    return task


def _piles(size: int, stock: Sequence[Card], _seed: int) -> Task:
    cards, piles = tuple(stock[:size]), 2 if size <= 5 else 3 if size <= 8 else 4
    tops = {index % piles: card for index, card in enumerate(cards)}
    placed = (
        Event("placed", {"card": card, "pile": index % piles + 1, "piles": piles}, seconds=PACE_S)
        for index, card in enumerate(cards)
    )
    shown = (Event("piles_open", {"piles": piles}), *placed)
    return Task(Exercise.PILES, tuple(tops.values()), shown, "piles", cards, {"piles": piles})


def _thief(size: int, stock: Sequence[Card], seed: int) -> Task:
    cards = tuple(stock[:size])
    stolen, *left = shuffled(cards, seed, "stolen")
    shown = (
        Event("trunk_opens"),
        *words(cards),
        Event("thief", {"character": Character.THIEF}),
        Event("left", {"cards": tuple(left), "count": len(left)}, seconds=0.8 * len(left)),
    )
    return Task(Exercise.THIEF, (stolen,), shown, "thief", cards, gist=True)


def _monkey(size: int, stock: Sequence[Card], seed: int) -> Task:
    cards, at = tuple(stock[:size]), below(size - 1, seed, "swapped")
    swapped = (*cards[:at], cards[at + 1], cards[at], *cards[at + 2 :])
    swap = Event("monkey", {"character": Character.MONKEY, "first": at + 1, "second": at + 2})
    return Task(Exercise.MONKEY, swapped, (Event("listen"), *words(cards), swap), "monkey", cards)


DEALERS: Mapping[Exercise, Callable[[int, Sequence[Card], int], Task]] = {
    Exercise.TRUNK: _trunk,
    Exercise.FORWARD: _forward,
    Exercise.BACKWARD: _backward,
    Exercise.PILES: _piles,
    Exercise.THIEF: _thief,
    Exercise.MONKEY: _monkey,
}


def kept(cards: tuple[Card, ...], days_ago: int) -> Task:
    facts = {"count": len(cards), "days": days_ago}
    return Task(Exercise.KEPT, cards, (), "kept", facts=facts, goal=len(cards) - len(cards) // 3, cued=True)


def own(thing: Thing, *, teaching: bool = False) -> Task:
    cards = tuple(map(Card, thing.answers))
    listed = len(cards) > 1
    facts = {"question": thing.question, "count": len(cards), "cards": cards}
    told = Event("teach", facts, seconds=2.0 + len(cards))
    return Task(
        Exercise.OWN,
        cards,
        (told,) if teaching else (),
        "repeat" if teaching else "own",
        facts={"question": thing.question, "count": len(cards)},
        goal=len(cards) if listed else None,
        gist=not listed,
        cued=not teaching,
        thing=thing.id,
    )


def closing(cards: tuple[Card, ...], _stock: Sequence[Card], _seed: int) -> Task:
    return Task(
        Exercise.CLOSING, cards, words(cards, 2.5), "closing", cards, {"count": len(cards)}, len(cards)
    )
