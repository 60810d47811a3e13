"""Format 1's sittings as format 2 has them. It works on plain JSON, so later types cannot change it."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from trainer.core.lexicon import LEXICON

# A row that was already unreadable stays so, and must not lock away all the others.
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade_sittings(connection: sqlite3.Connection) -> None:
    for sitting_id, text in connection.execute("SELECT id, setup FROM sittings").fetchall():
        with suppress(*_UNREADABLE):
            setup = json.loads(text)
            setup |= {"edition": setup["options"].pop("edition", 1), "materials": _materials(setup)}
            connection.execute("UPDATE sittings SET setup = ? WHERE id = ?", (_text(setup), sitting_id))
    changed = connection.execute(
        """SELECT sitting_id, number, moves FROM records
        WHERE instr(moves, '"judge_outcome":"') OR instr(moves, '"interrupted":true')"""
    )
    for sitting_id, number, text in changed.fetchall():
        with suppress(*_UNREADABLE):
            connection.execute(
                "UPDATE records SET moves = ? WHERE sitting_id = ? AND number = ?",
                (_text([_move(move) for move in json.loads(text)]), sitting_id, number),
            )


def _text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _materials(setup: dict[str, Any]) -> Any:
    frozen = json.loads((LEXICON / "frozen" / "edition-1.json").read_bytes())
    game = setup["game"]
    if game == "key":
        return frozen["key"]
    if not game.startswith("drill:"):
        return frozen["cards"] | {"pile_names": frozen["pile_names"].get(game, [])}
    from trainer.drills.pools import syllable_counts

    # A therapist's own words cannot have been counted beforehand.
    own = syllable_counts(card["text"] for card in setup["deck"])
    own = {text: frozen["themed_syllables"].get(text, count) for text, count in own.items()}
    return frozen["drill"] | {"syllables": own | frozen["drill"]["syllables"]}


def _move(move: dict[str, Any]) -> dict[str, Any]:
    if move["args"].pop("interrupted", False):
        move["action"] = "interrupted"
    verdict = move["verdict"]
    if verdict and (judged := verdict.pop("judge_outcome")):
        move["ruling"] = {"decision": "right" if verdict["outcome"] == "correct" else "wrong"}
        verdict["outcome"] = judged
    return move
