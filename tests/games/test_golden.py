"""One whole game of each kind, as the table hears it. `UPDATE_GOLDEN=1 pytest` rewrites the files."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from tests.games.rigging import DECK, NAMES
from trainer.bots.bench import Bench
from trainer.bots.simulation import bot_move
from trainer.core.machine import NAME, RECITE, TIMEOUT, Player, answered_ask
from trainer.dialogue.narration import Narration
from trainer.games.registry import GAMES, LISTINGS, make_setup

# Seeds whose games show a good part of the rules.
SEEDS = {"solo": 2, "trunk-kids": 3, "trunk": 3, "piles-kids": 20, "piles": 37, "key": 13}


def transcript(game, seed):
    """Bots make every move, but the first two seats are addressed as people."""
    machine, listing = GAMES[game], LISTINGS[game]
    people = [Player(name, 1) for name in NAMES[: min(2, listing.max_seats)]]
    bots = int(listing.max_seats > 1)
    setup = make_setup(
        game, people, bots=bots, level=1, seed=seed, deck=DECK, cards=20 if game == "key" else None
    )
    addressed = (*(replace(person, bot_level=0) for person in people), *setup.players[len(people) :])
    narration, bench, told = (
        Narration(replace(setup, players=addressed), machine.narration),
        Bench(setup),
        Counter(),
    )
    lines = [narration.title, ""]
    state, events = machine.start(setup)
    while True:
        bench.observe(events)
        for event in events:
            text = narration.event(event, told[event.kind]).text
            told[event.kind] += 1
            if text and event.audience is None:
                lines.append(text)
            elif text and not addressed[event.audience[0]].bot_level:
                lines.append(f"(Κρυφά: {text})")
        if not (asks := machine.asks(state)):
            return "\n".join(lines) + "\n"
        lines += filter(None, [narration.prompt(asks[0], told[asks[0].topic]).text])
        told[asks[0].topic] += 1
        move = bot_move(machine, state, bench, told["moves"])
        told["moves"] += 1
        if move.action == RECITE or (move.action != TIMEOUT and not addressed[move.seat].bot_level):
            lines.append(
                f"    {addressed[move.seat].name}: {words(narration, answered_ask(asks, move), move)}"
            )
        state, events = machine.apply(state, move)


def words(narration, ask, move):
    if move.action == RECITE:
        return ", ".join(move.verdict.heard)
    if move.action == NAME:
        return move.args["text"]
    option = next(
        option for option in ask.options if (option.action, option.args) == (move.action, move.args)
    )
    return narration.forms(ask, option)[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_reads_as_it_did(game):
    golden = Path(__file__).with_name("golden") / f"{game}.txt"
    played = transcript(game, SEEDS[game])
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(played, encoding="utf-8", newline="\n")
    assert played == golden.read_text(encoding="utf-8")
