"""All the bots of one game."""

from collections.abc import Callable, Sequence

from trainer.bots.bot import Bot, Reply
from trainer.core import chance
from trainer.core.machine import Ask, AskKind, Event, Setup, View


class Bench:
    def __init__(self, setup: Setup) -> None:
        self._seed = setup.seed
        self._bots = {seat: Bot(setup, seat) for seat, player in enumerate(setup.players) if player.bot_level}

    def observe(self, events: Sequence[Event]) -> None:
        """Passes on to each bot only what it may know."""
        for seat, bot in self._bots.items():
            bot.observe([event for event in events if event.audience is None or seat in event.audience])

    def reply(
        self, asks: Sequence[Ask], view_of: Callable[[int], View], revision: int
    ) -> tuple[Ask, Reply] | None:
        """In a window the option listed first beats the rest, and chance settles a race."""
        ours = [ask for ask in asks if ask.seat in self._bots]
        if ours and ours[0].kind is not AskKind.WINDOW:
            ask = ours[0]
            reply = self._bots[ask.seat].reply(ask, view_of(ask.seat), revision)
            return None if reply is None else (ask, reply)
        shouts = [(ask, option) for ask in ours if (option := self._bots[ask.seat].shout(ask, revision))]
        return min(
            shouts,
            key=lambda shout: (
                shout[0].options.index(shout[1]),
                chance.fraction(self._seed, f"race/{shout[0].seat}", revision),
            ),
            default=None,
        )
