"""Daily training on the real loop and database, on any date, with a script for the person."""

from datetime import UTC, datetime, timedelta

from tests.support.sitting import Sitting
from trainer.app.training import todays_training
from trainer.core.machine import AskKind
from trainer.store import codec

FIRST_DAY = datetime(2027, 3, 1, 12, tzinfo=UTC)


def set_clock(monkeypatch, day=0, hours=0, moment=None):
    """The laptop's clock, in days after `FIRST_DAY`."""
    moment = moment or FIRST_DAY + timedelta(days=day, hours=hours)

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return moment

    monkeypatch.setattr(codec, "datetime", Clock)


def faultless(day):
    return "ναι" if day.ask.kind is AskKind.CHOOSE else day.right


def forgetful(day):
    return "όχι" if day.ask.kind is AskKind.CHOOSE else "δε θυμάμαι"


class Day(Sitting):
    @classmethod
    def begun(cls, database, name="Μαρία", seed=1, minutes=None):
        return cls.stored(database, todays_training(database, name, seed=seed, minutes=minutes))

    @property
    def state(self):
        return self.history.positions[-1].state

    @property
    def rounds(self):
        return self.state.rounds

    def play(self, answer=faultless, until=None):
        """To the end, or to the first question with that topic. Returns what the narrator said."""

        def lines():
            while self.ask.topic != until:
                yield answer(self)

        self.type(lines())
        return self.told()

    def answer(self, topic, *lines):
        """Faultless up to that topic, where these lines are typed. Each may be a function of the right cards.

        Returns what the narrator said to them.
        """

        def script():
            while self.ask.topic != topic:
                yield faultless(self)
            self.told()
            for line in lines:
                yield line(self.trunk) if callable(line) else line

        self.type(script())
        return self.told()
