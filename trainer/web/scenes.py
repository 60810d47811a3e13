"""A scene as each audience receives it. The therapist's part travels in a message of its own."""

from dataclasses import replace
from typing import Any

from trainer.core.machine import THERAPIST, Setup
from trainer.core.plain import plain
from trainer.table.screen import Scene


def sitting_message(sitting_id: int, setup: Setup) -> dict[str, Any]:
    """Built field by field: the seed, a drill's words and its options would give answers away."""
    players = [{"name": player.name, "bot": player.bot_level > 0} for player in setup.players]
    return {"type": "sitting", "sitting": {"id": sitting_id, "game": setup.game, "players": players}}


def table_message(scene: Scene) -> dict[str, Any]:
    buttons = tuple(button for button in scene.buttons if button.seat != THERAPIST)
    shown = plain(replace(scene, buttons=buttons, therapist_view=None))
    del shown["therapist_view"]
    return {"type": "scene", "scene": shown}


def panel_message(scene: Scene | None) -> dict[str, Any]:
    if scene is None or scene.therapist_view is None:
        return {"type": "panel", "panel": None}
    panel = {
        "revision": scene.revision,
        "status": scene.status,
        "caption": scene.caption,
        "notice": scene.notice,
        "controls": scene.controls,
        "view": scene.therapist_view,
        "buttons": [button for button in scene.buttons if button.seat == THERAPIST],
    }
    return {"type": "panel", "panel": plain(panel)}
