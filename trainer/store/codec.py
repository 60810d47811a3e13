"""Core types to and from the JSON in which they are stored."""

import json
from typing import Any

from trainer.core.cards import Card
from trainer.core.machine import Move, Player, Setup
from trainer.core.plain import plain
from trainer.core.verdict import Mark, Mistake, Outcome, Span, Talk, Verdict


def dumps(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))


def _with(data: dict[str, Any], **decoded: Any) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name != "face"} | decoded


def card_from(data: dict[str, Any]) -> Card:
    return Card(**_with(data, accepted=tuple(data["accepted"])))


def player_from(data: dict[str, Any]) -> Player:
    return Player(**_with(data, accepted={text: tuple(forms) for text, forms in data["accepted"].items()}))


def setup_from(data: dict[str, Any]) -> Setup:
    players, deck = tuple(map(player_from, data["players"])), tuple(map(card_from, data["deck"]))
    return Setup(**_with(data, players=players, deck=deck))


def _span_from(data: dict[str, Any]) -> Span | None:
    span = data.get("span")
    return (span[0], span[1]) if span else None


def _mark_from(data: dict[str, Any]) -> Mark:
    outcome, mistake = Outcome(data["outcome"]), data["mistake"]
    return Mark(**_with(data, outcome=outcome, mistake=mistake and Mistake(mistake), span=_span_from(data)))


def verdict_from(data: dict[str, Any] | None) -> Verdict | None:
    """Talk, spans and the other attempt may be absent."""
    if data is None:
        return None
    judged = data["judge_outcome"]
    return Verdict(
        Outcome(data["outcome"]),
        tuple(map(_mark_from, data["marks"])),
        tuple(data["heard"]),
        judged and Outcome(judged),
        tuple(Talk(talk["text"], talk["before"], _span_from(talk)) for talk in data.get("talk", ())),
        verdict_from(data.get("first_attempt")),
        verdict_from(data.get("corrected")),
    )


def move_from(data: dict[str, Any]) -> Move:
    return Move(**_with(data, **{name: verdict_from(data[name]) for name in ("verdict", "first_verdict")}))
