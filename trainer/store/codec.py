"""Core types to and from the JSON in which they are stored."""

import json
from typing import Any

from trainer.core.cards import Card
from trainer.core.machine import Move, Player, Setup
from trainer.core.plain import plain
from trainer.core.verdict import Mark, Mistake, Outcome, Verdict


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


def _mark_from(data: dict[str, Any]) -> Mark:
    mistake = data["mistake"]
    return Mark(**_with(data, outcome=Outcome(data["outcome"]), mistake=mistake and Mistake(mistake)))


def verdict_from(data: dict[str, Any] | None) -> Verdict | None:
    if data is None:
        return None
    marks, judged = tuple(map(_mark_from, data["marks"])), data["judge_outcome"]
    return Verdict(Outcome(data["outcome"]), marks, tuple(data["heard"]), judged and Outcome(judged))


def move_from(data: dict[str, Any]) -> Move:
    return Move(**_with(data, **{name: verdict_from(data[name]) for name in ("verdict", "first_verdict")}))
