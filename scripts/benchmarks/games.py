"""Measures the games by simulation: speed, the worth of a better memory, and the key game's balance.

Run `python scripts/benchmarks/games.py`. It exits 1 if a target is missed.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import quantiles
from time import process_time

from trainer.bots.simulation import nth_game, play_out, simulate
from trainer.core.machine import Setup
from trainer.decks.builtin import builtin_deck
from trainer.dialogue.narration import Narration
from trainer.games.registry import GAMES, LISTINGS, make_setup

SEED = 1
GAMES_PER_RUN = 1000
MOST_CPU_S = 30
FAIRNESS_GAMES = 5000
MOST_POINTS_OVER_SHARE = 5
KEY_MINUTES = (15, 25)

# The time model: every line is spoken, and a person takes a moment over every question.
CHARACTERS_PER_S = 14.0
GAP_AFTER_LINE_S = 0.4
ANSWER_S = 3.0

Finding = tuple[str, bool]


def bots(game: str, levels: Sequence[int]) -> Setup:
    seats = len(levels) - LISTINGS[game].narrator_plays
    setup = make_setup(game, (), bots=seats, seed=SEED, deck=builtin_deck())
    players = (replace(player, bot_level=level) for player, level in zip(setup.players, levels, strict=True))
    return replace(setup, players=tuple(players))


def speed() -> Iterator[Finding]:
    for game, listing in LISTINGS.items():
        for seats in sorted({min(4, listing.max_seats), listing.max_seats}):
            setup = bots(game, [2] * (seats + listing.narrator_plays))
            began = process_time()
            tally = simulate(setup, GAMES_PER_RUN)
            spent = process_time() - began
            text = f"{game}, {seats} seats: {tally.finished} of {tally.games} games in {spent:.1f} s of CPU"
            yield text, tally.finished == tally.games and spent <= MOST_CPU_S


def levels() -> Iterator[Finding]:
    """Each pair plays in both orders, so that the turn order cancels out."""
    for game in ("trunk", "trunk-kids", "piles", "piles-kids"):
        for weak, strong in ((1, 2), (2, 3)):
            one = simulate(bots(game, (weak, strong)), GAMES_PER_RUN // 4).wins
            other = simulate(bots(game, (strong, weak)), GAMES_PER_RUN // 4).wins
            share = (one[1] + other[0]) / (sum(one) + sum(other))
            yield f"{game}: level {strong} takes {share:.0%} of the wins from level {weak}", share > 0.55
    survived = [simulate(bots("solo", (level, 2)), GAMES_PER_RUN // 4) for level in (1, 2, 3)]
    turns = [tally.mean_turns for tally in survived]
    yield f"solo: levels 1, 2 and 3 last {turns} turns", turns == sorted(turns)


def key_fairness() -> Iterator[Finding]:
    for seats in (2, 3, 4):
        tally = simulate(bots("key", [2] * seats), FAIRNESS_GAMES)
        shares = [round(100 * wins / tally.games, 1) for wins in tally.wins]
        over = max(shares) - 100 / seats
        yield (
            f"key, {seats} seats: wins by turn order {shares} %, at most {over:+.1f}",
            over <= MOST_POINTS_OVER_SHARE,
        )


def modelled_minutes(setup: Setup) -> float:
    """Bots make the moves, but the lines and pauses are those that people would get."""
    machine = GAMES[setup.game]
    people = replace(setup, players=tuple(replace(player, bot_level=0) for player in setup.players))
    narration = Narration(people, machine.narration)
    seconds = 0.0
    for nth, (state, events) in enumerate(play_out(setup)):
        prompts = [narration.prompt(ask, nth) for ask in machine.asks(state)[:1]]
        lines = [narration.event(event, nth) for event in events] + prompts
        seconds += sum(len(line.text) / CHARACTERS_PER_S + GAP_AFTER_LINE_S for line in lines if line.text)
        seconds += ANSWER_S * len(prompts)
    return seconds / 60


def key_length() -> Iterator[Finding]:
    setup = bots("key", [2] * 4)
    minutes = [modelled_minutes(nth_game(setup, nth)) for nth in range(GAMES_PER_RUN)]
    least, most = KEY_MINUTES
    deciles = quantiles(minutes, n=10)
    within = sum(least <= each <= most for each in minutes) / len(minutes)
    text = (
        f"key, 4 seats: median {deciles[4]:.1f} minutes (10th to 90th centile {deciles[0]:.1f} to "
        f"{deciles[8]:.1f}); {within:.0%} of games last {least} to {most}"
    )
    yield text, least <= deciles[4] <= most


def main() -> int:
    missed = 0
    for measure in (speed, levels, key_fairness, key_length):
        for text, met in measure():
            print("ok    " if met else "MISSED", text, flush=True)
            missed += not met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
