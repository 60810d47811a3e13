"""How a bot chooses: each topic rates its options, and the best is taken."""

from collections.abc import Callable
from dataclasses import dataclass

from trainer.bots.memory import Memory
from trainer.core.cards import Character, Face, Special
from trainer.core.machine import Ask, Option, View


@dataclass(frozen=True, slots=True)
class Situation:
    ask: Ask
    view: View
    memory: Memory
    luck: float


def choose(situation: Situation) -> Option:
    """Luck decides between options rated alike, and for a topic with no rating."""
    options = situation.ask.options
    rate = _RATINGS.get(situation.ask.topic)
    if rate is not None:
        ratings = [rate(situation, option) for option in options]
        best = max(ratings)
        options = tuple(option for option, rating in zip(options, ratings, strict=True) if rating == best)
    return options[int(situation.luck * len(options))]


def _middle(situation: Situation, option: Option) -> float:
    """The middle is what everyone forgets: the place to steal from, and to meddle with."""
    position: int = option.args.get("position", option.args.get("first"))
    return -abs(position - (situation.view.stacks[0] + 1) / 2)


def _card(situation: Situation, option: Option) -> float:
    """Roughly the chance of getting through the turn, with helpers saved for when they are needed."""
    if option.action == "forgot":
        return 0.04  # A sure loss of one card beats a likely «Μπαμ!» only when all hope is gone.
    if option.action == "go_recite":
        return situation.memory.confidence() + 0.25
    if option.action != "play":
        hand = situation.view.seats[situation.ask.seat].hand or ()
        return 0.0 if all(isinstance(face, Special) for face in hand) else -1.0
    if not option.facts["playable"]:
        return -1.0
    face: Face = option.facts["card"]
    if not isinstance(face, Special):
        return situation.memory.confidence(1) + 0.1
    now = situation.memory.confidence()
    match face.character:
        case Character.VASOULA:
            return 0.7
        case Character.LEFTERAKIS:
            return 0.75
        case Character.THIEF:
            return min(0.8, situation.memory.confidence(1 - face.amount) + 0.05)
        case Character.GIANNIS:
            return 0.95 - now
    return now + (0.1 if situation.view.stacks[0] >= 4 else 0.0)


def _dare(situation: Situation, option: Option) -> float:
    """Fewer cards in hand means fewer helpers, and a knock-out in reach."""
    return -situation.view.seats[option.args["target"]].scores["cards"]


def _knight(situation: Situation, option: Option) -> float:
    extra, seat = situation.view.extra, situation.ask.seat
    mine = extra["items"][seat]
    if "target" in option.args:
        theirs = extra["items"][option.args["target"]]
        if option.action == "send":
            return 1.0 if "key" in theirs and extra["castle"][option.args["target"]] else -1.0
        exposed = "key" in mine and "shield" not in mine
        return ("key" in theirs) * 2 + len(theirs) / 10 - exposed * 3 - 0.5 * (situation.ask.topic == "roll")
    if option.action == "enter":
        return -1.0 if extra["castle"][seat] and "key" in mine else 1.0
    if option.action == "keep_shield":
        return 1.0 if "key" in mine and situation.ask.facts["threat"] in ("back", "rest") else -1.0
    return 0.0


_RATINGS: dict[str, Callable[[Situation, Option], float]] = {
    **dict.fromkeys(("steal", "swap", "insert"), _middle),
    **dict.fromkeys(("turn", "open", "add", "defend"), _card),
    **dict.fromkeys(("roll", "gate", "shield", "rival", "duel_card", "send_card"), _knight),
    "dare": _dare,
}
