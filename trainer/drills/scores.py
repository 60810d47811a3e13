"""The scoring formulas. The unit is the card, not the word."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from rapidfuzz.distance import DamerauLevenshtein


def mean_span(trials: Sequence[tuple[int, bool]]) -> float:
    """From (length, passed) pairs, after Woods et al. 2011. With no success it is 0."""
    if not longest_span(trials):
        return 0
    by_length = defaultdict(list)
    for length, passed in trials:
        by_length[length].append(passed)
    return min(by_length) - 0.5 + sum(fmean(passes) for passes in by_length.values())


def longest_span(trials: Sequence[tuple[int, bool]]) -> int:
    return max((length for length, passed in trials if passed), default=0)


@dataclass(frozen=True, slots=True)
class PartialCredit:
    mean_share: float
    cards_right: int
    cards: int
    perfect: int
    trials: int


def partial_credit(trials: Sequence[tuple[int, int]]) -> PartialCredit:
    """From (length, cards in the right position) pairs, after Conway et al. 2005."""
    return PartialCredit(
        mean_share=fmean(right / length for length, right in trials),
        cards_right=sum(right for _, right in trials),
        cards=sum(length for length, _ in trials),
        perfect=sum(right == length for length, right in trials),
        trials=len(trials),
    )


def in_position(target: Sequence[str], response: Sequence[str]) -> tuple[int, ...]:
    """The places where the response has the target's card."""
    return tuple(place for place, (a, b) in enumerate(zip(target, response, strict=False)) if a == b)


def in_any_order(target: Sequence[str], response: Sequence[str]) -> int:
    return (Counter(target) & Counter(response)).total()


def edit_score(target: Sequence[str], response: Sequence[str]) -> int:
    """After Gonthier 2022."""
    return max(0, len(target) - DamerauLevenshtein.distance(target, response))


@dataclass(frozen=True, slots=True)
class Learning:
    total: int
    slope: float
    ratio: float | None
    """The share of what was left to learn after the first trial that was learnt."""
    retention: float | None


def learning(recalled: Sequence[int], words: int, delayed: int | None = None) -> Learning:
    first, last = recalled[0], recalled[-1]
    return Learning(
        total=sum(recalled),
        slope=(last - first) / (len(recalled) - 1),
        ratio=(last - first) / (words - first) if first < words else None,
        retention=delayed / last if delayed is not None and last else None,
    )


def serial_position(length: int, recalls: Sequence[Collection[int]]) -> tuple[float, ...]:
    """The share recalled at each position, over lists that all had this length."""
    return tuple(fmean(place in recall for recall in recalls) for place in range(length))
