"""Real games and drills, played up to a named moment, and what may be said there."""

from dataclasses import dataclass, replace
from functools import cache

from trainer.app.sittings import machine_for
from trainer.core import chance
from trainer.core.cards import Card
from trainer.core.changes import Bookmark
from trainer.core.hearing import Expectation
from trainer.core.machine import RECITE, TABLE, TIMEOUT, Ask, AskKind, Move, Player, Setup
from trainer.core.verdict import Outcome
from trainer.decks.builtin import builtin_deck
from trainer.dialogue.menu import Menu
from trainer.drills.pools import drill_materials
from trainer.games.registry import make_setup
from trainer.judge.marking import mark_cards
from trainer.table.history import History, replayed
from trainer.table.questions import question
from trainer.table.turns import laid
from trainer.table.waiting import pause_menu

PLAYERS = (Player("Μαρία"), Player("Νίκος"))
_IN_HAND = "Μανιτάρι"
# Four cards in the trunk.
_OPTIONS = {"steal": 4, "insert": 5, "swap": 3}
_MOST_SEEDS = 2000


@dataclass(frozen=True, slots=True)
class Moment:
    menu: Menu
    expectation: Expectation


@cache
def moment(game: str, name: str) -> Moment:
    """`name` is an ask's topic, or `paused`. Μαρία is the one asked, unless anyone may answer."""
    for seed in range(1, _MOST_SEEDS):
        setup = _setup(game, name, seed)
        history = replayed(machine_for(setup.game), setup)
        if name == "paused":
            menu = pause_menu(laid(history, Bookmark()))
            return Moment(menu, menu.expectation())
        while asks := history.asks():
            if _is_reached(history, asks[0], name):
                key = history.answer_key(asks[0]) if asks[0].kind is AskKind.RECITE else None
                asking = question(laid(history, Bookmark()), asks, key)
                return Moment(asking.menu, asking.expectation)
            history = history.played(_next_move(history, unsure=name == "decide"))
    raise SystemExit(f"{game} never gets to {name}")


def _setup(game: str, name: str, seed: int) -> Setup:
    if game == "drill":
        step = {"drill": "list" if name == "yes-no" else "span", "practice": False}
        options = {"steps": [step], "typed": True}
        return Setup(
            "drill:plan",
            (Player("Κ01"),),
            seed,
            builtin_deck(),
            options=options,
            materials=drill_materials(builtin_deck()),
        )
    deck = tuple({card.text: card for card in (Card(_IN_HAND), *builtin_deck()[:30])}.values())
    duels = {"duels": "recite"} if game == "key" else None
    return make_setup(game, PLAYERS[: 1 if game == "solo" else 2], seed=seed, deck=deck, options=duels)


def _is_reached(history: History, ask: Ask, name: str) -> bool:
    if name == "recite":
        return ask.kind is AskKind.RECITE and len(history.answer_key(ask).cards) >= 2
    if ask.topic != name or len(ask.options) != _OPTIONS.get(name, len(ask.options)):
        return False
    if name == "turn":
        return any(getattr(option.facts.get("card"), "text", "") == _IN_HAND for option in ask.options)
    return ask.seat <= 0 or ask.kind is AskKind.WINDOW


def _next_move(history: History, *, unsure: bool) -> Move:
    """Everyone recites rightly and nobody challenges; other choices fall to chance."""
    ask, revision = history.asks()[0], history.revision
    at_s = history.moves[-1].at_s + ask.seconds + 1 if revision else 1.0
    if ask.kind is AskKind.RECITE:
        key = history.answer_key(ask)
        verdict = mark_cards([card.text for card in key.cards], key)
        verdict = replace(verdict, outcome=Outcome.UNSURE) if unsure else verdict
        return Move(ask.seat, RECITE, {}, verdict, revision, at_s)
    if ask.kind is AskKind.WINDOW and ask.topic != "claim":
        return Move(TABLE, TIMEOUT, {}, None, revision, at_s)
    options = [option for option in ask.options if option.action != "forgot"]
    option = options[chance.below(len(options), history.setup.seed, "moment", revision)]
    return Move(ask.seat, option.action, option.args, None, revision, at_s)
