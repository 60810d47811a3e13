"""Measures the games by simulation: speed, the worth of a better memory, and the key games' balance.

Run `python scripts/benchmarks/games.py [speed] [levels] [key] [key-memory]`.
It exits 1 if a target is missed.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import quantiles
from time import process_time

from trainer.bots.simulation import nth_game, play_out, simulate
from trainer.core.machine import Ask, AskKind, Event, Past, Setup
from trainer.decks.builtin import builtin_deck
from trainer.dialogue.narration import Moment, Narration
from trainer.games.registry import GAMES, LISTINGS, make_setup

SEED = 1
GAMES_PER_RUN = 1000
MOST_CPU_S = 30
FAIRNESS_GAMES = 4000
MOST_POINTS_OVER_SHARE = 5
KEY_MINUTES = (15, 25)

# The time model: every line is spoken, and a person takes a moment over every question.
CHARACTERS_PER_S = 14.0
GAP_AFTER_LINE_S = 0.4
JINGLE_S = 0.7
ANSWER_S = 3.0
RECALL_S_PER_CARD = 1.5
FAMILY = (1, 1, 2, 2)
"""Two children and two adults."""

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
    for game in ("trunk", "trunk-kids", "piles", "piles-kids", "key-memory"):
        for weak, strong in ((1, 2), (2, 3)):
            one = simulate(bots(game, (weak, strong)), GAMES_PER_RUN // 4).wins
            other = simulate(bots(game, (strong, weak)), GAMES_PER_RUN // 4).wins
            share = (one[1] + other[0]) / (sum(one) + sum(other))
            yield f"{game}: level {strong} takes {share:.0%} of the wins from level {weak}", share > 0.55
    survived = [simulate(bots("solo", (level, 2)), GAMES_PER_RUN // 4) for level in (1, 2, 3)]
    turns = [tally.mean_turns for tally in survived]
    yield f"solo: levels 1, 2 and 3 last {turns} turns", turns == sorted(turns)


def key_fairness(game: str) -> Iterator[Finding]:
    """The highest roll starts, so a seat and a place in the turn order are two things."""
    for seats in (2, 3, 4):
        tally = simulate(bots(game, [2] * seats), FAIRNESS_GAMES)
        in_order, by_seat = (
            [round(100 * each / sum(wins), 1) for each in wins] for wins in (tally.wins, tally.wins_by_seat)
        )
        over = max(*in_order, *by_seat) - 100 / seats
        yield (
            f"{game}, {seats} seats: wins by turn order {in_order} %, by seat {by_seat} %, "
            f"at most {over:+.1f}",
            over <= MOST_POINTS_OVER_SHARE,
        )


def modelled(setup: Setup) -> tuple[float, Counter[AskKind]]:
    """Its minutes and its answers. Bots make the moves, but the lines and pauses are people's."""
    machine = GAMES[setup.game]
    people = replace(setup, players=tuple(replace(player, bot_level=0) for player in setup.players))
    narration, told, answers = Narration(people, machine.narration), Counter[Moment](), Counter[AskKind]()

    def telling_s(subject: Event | Ask) -> float:
        moment = narration.moment(subject)
        nth, told[moment] = told[moment], told[moment] + 1
        line = narration.event(subject, nth) if isinstance(subject, Event) else narration.prompt(subject, nth)
        spoken_s = len(line.text) / CHARACTERS_PER_S + GAP_AFTER_LINE_S if line.text else 0.0
        return max(spoken_s + JINGLE_S * bool(line.jingle), subject.seconds)

    seconds = 0.0
    for state, events in play_out(setup):
        seconds += sum(map(telling_s, events))
        for ask in machine.asks(state)[:1]:
            cards = len(machine.answer_key(state, ask).cards) if ask.kind is AskKind.RECITE else 0
            seconds += telling_s(ask) + ANSWER_S + RECALL_S_PER_CARD * cards
            answers[ask.kind] += 1
    return seconds / 60, answers


def key_length(game: str, levels: Sequence[int], games: int = GAMES_PER_RUN, past: int = 0) -> Finding:
    setup = replace(bots(game, levels), past=Past(past))
    minutes, answers = zip(*(modelled(nth_game(setup, nth)) for nth in range(games)), strict=True)
    least, most = KEY_MINUTES
    deciles = quantiles(minutes, n=10)
    within = sum(least <= each <= most for each in minutes) / len(minutes)
    given = sum(answers, Counter[AskKind]())
    text = (
        f"{game}, levels {list(levels)}{', practised' * bool(past)}: median {deciles[4]:.1f} minutes "
        f"(10th to 90th centile {deciles[0]:.1f} to {deciles[8]:.1f}); {within:.0%} of games last {least} to "
        f"{most}; {given[AskKind.RECITE] / given.total():.0%} of the answers are recitals"
    )
    return text, least <= deciles[4] <= most


def dice_key() -> Iterator[Finding]:
    yield from key_fairness("key")
    yield key_length("key", [2] * 4)


def memory_key() -> Iterator[Finding]:
    yield from key_fairness("key-memory")
    for levels in ([1] * 4, FAMILY, [2] * 4):
        yield key_length("key-memory", levels, GAMES_PER_RUN // 2)
    yield key_length("key-memory", FAMILY, GAMES_PER_RUN // 2, past=5)


def main() -> int:
    parts = {"speed": speed, "levels": levels, "key": dice_key, "key-memory": memory_key}
    chosen = [
        parts.get(name) or sys.exit(f"The parts are {', '.join(parts)}.") for name in sys.argv[1:] or parts
    ]
    missed = 0
    for measure in chosen:
        for text, met in measure():
            print("ok    " if met else "MISSED", text, flush=True)
            missed += not met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
