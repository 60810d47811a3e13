"""Showing a way to remember on a few cards, and the two lists that try it out."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from trainer.coach.briefing import Lesson
from trainer.coach.log import Exercise, Method
from trainer.coach.tasks import Task, words
from trainer.core.cards import Card
from trainer.core.chance import shuffled
from trainer.core.machine import Event

# A method needs time. The list without it gets the same, or the comparison would only measure that.
_PACE_S = 4.0
_EXAMPLE_CARDS = 3
_SHORTEST_LIST, _MOST_IN_A_GROUP = 4, 4


def example(lesson: Lesson, stock: Sequence[Card], _seed: int) -> Task:
    if lesson.method is Method.GROUPS:
        groups = _groups(stock, 4)
        cards = _mixed(groups)
        shown = (
            Event("example_mixed", {"cards": cards}, seconds=_PACE_S),
            *(
                Event("example_group", {"cards": group, "category": group[0].category}, seconds=_PACE_S)
                for group in groups
            ),
        )
    else:
        # The narrator's sentences need single things that can be seen.
        cards = tuple(sorted(stock, key=lambda card: not (card.article and card.picture))[:_EXAMPLE_CARDS])
        shown = tuple(
            Event(
                f"example_{lesson.method}",
                {"card": card, "step": step, **_stop(lesson, step)},
                seconds=_PACE_S,
            )
            for step, card in enumerate(cards)
        )
    return Task(Exercise.EXAMPLE, cards, shown, "example", cards, {"method": lesson.method}, len(cards))


def word_list(lesson: Lesson, goal: int, stock: Sequence[Card], seed: int, *, aided: bool) -> Task:
    """Half as long again as its goal, so that there is room for a method to show."""
    size = max(_SHORTEST_LIST, goal + (goal + 1) // 2)
    opening = Event("list_opens", {"count": size, "goal": goal})
    cards = tuple(stock[:size])
    shown = (opening, *words(cards, _PACE_S))
    if lesson.method is Method.GROUPS:
        groups = _groups(stock, size)
        cards = tuple(shuffled(_mixed(groups), seed, "groups"))
        named = [
            Event("group_named", {"number": number, "category": group[0].category})
            for number, group in enumerate(groups, 1)
        ]
        shown = (opening, *named * aided, *words(cards, _PACE_S))
    elif lesson.method is Method.WALK and aided:
        stops = (
            Event("stop", {"card": card, **_stop(lesson, step)}, seconds=_PACE_S)
            for step, card in enumerate(cards)
        )
        shown = (opening, *stops)
    method = lesson.method if aided else None
    return Task(Exercise.LIST, cards, shown, "list", cards, {"method": method or "none"}, goal, method=method)


def _stop(lesson: Lesson, step: int) -> dict[str, str]:
    return {"place": lesson.places[step]} if lesson.places else {}


def _groups(stock: Sequence[Card], size: int) -> list[tuple[Card, ...]]:
    """`size` cards in a few categories, the first to have enough in the stock."""
    count = max(2, -(-size // _MOST_IN_A_GROUP))
    wanted = [size // count + (index < size % count) for index in range(count)]
    seen: dict[str, list[Card]] = defaultdict(list)
    groups: dict[str, tuple[Card, ...]] = {}
    for card in stock:
        seen[card.category].append(card)
        if card.category not in groups and len(seen[card.category]) >= wanted[len(groups)]:
            groups[card.category] = tuple(seen[card.category][: wanted[len(groups)]])
        if len(groups) == count:
            break
    return list(groups.values())


def _mixed(groups: Sequence[Sequence[Card]]) -> tuple[Card, ...]:
    return tuple(card for row in zip_longest(*groups) for card in row if card)
