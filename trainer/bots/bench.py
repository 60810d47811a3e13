"""All the bots of one game."""

from collections.abc import Callable, Sequence

from trainer.bots.bot import NOTICED, Bot, Reply
from trainer.core import chance
from trainer.core.machine import Ask, AskKind, Event, Option, Setup, View


class Bench:
    def __init__(self, setup: Setup) -> None:
        self._seed = setup.seed
        self._bots = {seat: Bot(setup, seat) for seat, player in enumerate(setup.players) if player.bot_level}

    def observe(self, events: Sequence[Event]) -> None:
        """Passes on to each bot only what it may know."""
        for event in events:
            if event.kind in NOTICED:
                for seat, bot in self._bots.items():
                    if event.audience is None or seat in event.audience:
                        bot.notice(event)

    def reply(
        self, asks: Sequence[Ask], view_of: Callable[[int], View], revision: int
    ) -> tuple[Ask, Reply] | None:
        ours = [ask for ask in asks if ask.seat in self._bots]
        if ours and ours[0].kind is AskKind.RECITE:
            return ours[0], self._bots[ours[0].seat].recite(revision)
        if ours and ours[0].kind is not AskKind.WINDOW:
            ask = ours[0]
            reply = self._bots[ask.seat].reply(ask, view_of(ask.seat), revision)
            return None if reply is None else (ask, reply)
        shouts = [(ask, option) for ask in ours if (option := self._bots[ask.seat].shout(ask, revision))]
        return first_shout(shouts, self._seed, revision)


def first_shout(shouts: Sequence[tuple[Ask, Option]], seed: int, revision: int) -> tuple[Ask, Option] | None:
    """Of shouts made together, «Μπαμ!» beats «Λάθος!» by being listed first, and chance settles a race."""

    def precedence(shout: tuple[Ask, Option]) -> tuple[int, float]:
        ask, option = shout
        return ask.options.index(option), chance.fraction(seed, f"race/{ask.seat}", revision)

    return min(shouts, key=precedence, default=None)
