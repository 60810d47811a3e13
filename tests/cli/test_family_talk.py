"""A family's way of speaking, through the virtual microphone, to the end of the children's game."""

import sys
from pathlib import Path

import pytest
from typed_player import read_history

from tests.cli.test_spoken_games import WORDS, seed_where, spoken_game
from trainer.core.cards import Card
from trainer.core.machine import RECITE, AskKind
from trainer.core.verdict import Outcome

RUN = (sys.executable, Path(__file__).parents[2] / "scripts" / "run.py")
SLIP = "Ελικόπτερο"


def thinking_aloud(cards):
    return [", ".join(cards[:-1]), "Περίμενε λίγο να το σκεφτώ.", cards[-1]]


def with_a_repeat(cards):
    return [", ".join(cards[:-1]), cards[-2], cards[-1]]


def with_a_correction(cards):
    return [f"{SLIP}, όχι, λάθος, {', '.join(cards)}"]


def laughing(cards):
    return ["Χα χα χα χα!", ", ".join(cards)]


@pytest.mark.long
def test_nobody_is_penalised_for_how_they_talk(home):
    def nothing_empties_the_trunk_early(state):
        return all(isinstance(face, Card) for face in state.draw_pile[:4])

    seed = seed_where("trunk-kids", WORDS, nothing_empties_the_trunk_early)
    waiting = [thinking_aloud, with_a_repeat, with_a_correction, laughing]
    manners, asked_again_at = {}, None
    arguments = ("--players", "Μαρία,Νίκος", "--seed", seed)
    with spoken_game(home, "trunk-kids", WORDS, *arguments, launcher=RUN) as game:
        for history, tries in game.turns():
            ask = history.asks()[0]
            if ask.kind is not AskKind.RECITE:
                game.choose(history, ask.options[0], tries)
                continue
            cards = [card.text for card in history.answer_key(ask).cards]
            if asked_again_at is None:
                asked_again_at = len(game.transcript)
                game.say("Δεν κατάλαβα, πες το πάλι.")
            elif len(cards) > 1 and waiting and not tries:
                manners[history.revision] = waiting.pop(0)
                for part in manners[history.revision](cards):
                    game.say(part)
            else:
                game.recite(history, tries)

    history = read_history(home, 2)
    verdicts = {at: move.verdict for at, move in enumerate(history.moves) if move.action == RECITE}
    assert history.view().winners is not None
    assert [seat.scores["penalties"] for seat in history.view().seats] == [0, 0]
    assert not waiting

    # The card is read out again, before anything is judged.
    first_card = verdicts[0].marks[0].expected.lower()
    assert first_card in " ".join(game.transcript[asked_again_at + 1 : asked_again_at + 3]).lower()
    said = {manner: verdicts[at] for at, manner in manners.items()}
    assert {manner: verdict.outcome for manner, verdict in said.items()} == dict.fromkeys(
        said, Outcome.CORRECT
    )
    assert said[thinking_aloud].talk
    assert said[with_a_correction].first_attempt.outcome is not Outcome.CORRECT
