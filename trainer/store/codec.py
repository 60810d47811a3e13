"""Core types to and from the JSON in which they are stored."""

import json
from typing import Any

from trainer.core.cards import Card
from trainer.core.machine import Move, Player, Setup
from trainer.core.plain import plain
from trainer.core.verdict import Mark, Mistake, Outcome, Verdict


def dumps(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))


def card_from(data: dict[str, Any]) -> Card:
    fields = {name: value for name, value in data.items() if name != "face"}
    return Card(**fields | {"accepted": tuple(data["accepted"])})


def player_from(data: dict[str, Any]) -> Player:
    return Player(**data | {"accepted": {text: tuple(forms) for text, forms in data["accepted"].items()}})


def setup_from(data: dict[str, Any]) -> Setup:
    players, deck = tuple(map(player_from, data["players"])), tuple(map(card_from, data["deck"]))
    return Setup(**data | {"players": players, "deck": deck})


def verdict_from(data: dict[str, Any] | None) -> Verdict | None:
    if data is None:
        return None
    marks = tuple(
        Mark(
            **mark
            | {"outcome": Outcome(mark["outcome"]), "mistake": mark["mistake"] and Mistake(mark["mistake"])}
        )
        for mark in data["marks"]
    )
    judged = data["judge_outcome"]
    return Verdict(Outcome(data["outcome"]), marks, tuple(data["heard"]), judged and Outcome(judged))


def move_from(data: dict[str, Any]) -> Move:
    return Move(**data | {name: verdict_from(data[name]) for name in ("verdict", "first_verdict")})
