"""Whether a way to remember helps this person: lists learnt with it, against like lists learnt without."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt

from trainer.coach.log import Exercise, Method, Round

LEAST_PAIRS = 3
_STANDARD_ERRORS = 2.0


class Finding(StrEnum):
    TOO_EARLY = "too_early"
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"


@dataclass(frozen=True, slots=True)
class Comparison:
    """Cards recalled and cards asked for. One that the judge was unsure of is in neither."""

    pairs: int = 0
    with_it: int = 0
    with_it_of: int = 0
    without: int = 0
    without_of: int = 0

    def adding(self, rounds: Iterable[Round], method: Method) -> "Comparison":
        """With one more sitting. Its two lists count only together, and only if each was heard once."""
        lists = {
            each.method: each
            for each in rounds
            if each.exercise is Exercise.LIST and not each.reheard and 2 * each.doubtful < each.size
        }
        if set(lists) != {method, None}:
            return self
        aided, plain = lists[method], lists[None]
        return Comparison(
            self.pairs + 1,
            self.with_it + aided.found,
            self.with_it_of + aided.size - aided.doubtful,
            self.without + plain.found,
            self.without_of + plain.size - plain.doubtful,
        )

    @property
    def finding(self) -> Finding:
        """A difference is named only when chance would seldom give it."""
        if self.pairs < LEAST_PAIRS:
            return Finding.TOO_EARLY
        gain = self.with_it / self.with_it_of - self.without / self.without_of
        share = (self.with_it + self.without) / (self.with_it_of + self.without_of)
        error = sqrt(share * (1 - share) * (1 / self.with_it_of + 1 / self.without_of))
        if abs(gain) <= _STANDARD_ERRORS * error:
            return Finding.UNCLEAR
        return Finding.BETTER if gain > 0 else Finding.WORSE


def compared(sittings: Iterable[Sequence[Round]], method: Method) -> Comparison:
    comparison = Comparison()
    for rounds in sittings:
        comparison = comparison.adding(rounds, method)
    return comparison
