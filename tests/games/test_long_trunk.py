"""Any trunk that a game can reach is judged."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.games.rigging import GIANNIS, LENA_2, MONKEY, VASOULA, Rig
from trainer import Outcome, judge_recital
from trainer.core.machine import RECITE, AskKind
from trainer.decks.builtin import builtin_deck
from trainer.games.one_trunk import FULL_TRUNK
from trainer.judge.typed import judge_text

DECK = builtin_deck()


@pytest.mark.parametrize("game", ["solo", "trunk-kids", "trunk"])
@pytest.mark.parametrize("special", [GIANNIS, LENA_2, MONKEY, VASOULA], ids=lambda face: face.character)
def test_a_special_on_an_almost_full_trunk_leads_to_no_recital_that_is_refused(game, special):
    trunk, rest = DECK[: FULL_TRUNK - 1], DECK[FULL_TRUNK:]
    hands = {"hands": ((special, *rest[:3]), rest[3:7])} if game == "trunk" else {}
    rig = Rig(game, deck=DECK, trunk=trunk, draw_pile=(special, *rest[7:]), **hands)
    judged = 0
    while len(rig.state.trunk) >= len(trunk):
        if rig.ask.kind is AskKind.RECITE:
            verdict = judge_text(", ".join(card.text for card in rig.key.cards), replace(rig.key, deck=()))
            assert verdict.outcome is Outcome.CORRECT
            rig.do(RECITE, verdict=verdict)
            judged += 1
        elif rig.ask.kind is AskKind.WINDOW:
            rig.wait()
        elif rig.ask.topic == "turn":
            rig.do("play", slot=1)
        else:
            rig.do(rig.ask.options[0].action, **rig.ask.options[0].args)
    assert judged or special is VASOULA


@pytest.mark.parametrize("count", [FULL_TRUNK + 1, len(DECK)])
def test_the_judge_has_room_beyond_the_full_trunk(count):
    cards = [card.text for card in DECK[:count]]
    assert len(cards) == count
    assert judge_recital(cards, text=", ".join(cards)).outcome is Outcome.CORRECT


def test_the_judge_command_takes_a_recital_of_61_cards():
    cards = [card.text for card in DECK[:61]]
    arguments = ["judge", "--expect", *cards, "--text", ", ".join(cards), "--json"]

    done = subprocess.run([sys.executable, "-m", "trainer", *arguments], capture_output=True, check=True)

    assert json.loads(done.stdout)["verdict"] == "correct"
