"""What each window may hear and do, seen on the socket itself."""

import json

import pytest

from tests.support.page_socket import window
from tests.support.played import opened
from trainer.app.clinic_sittings import start_drills
from trainer.app.sittings import new_game
from trainer.core.machine import THERAPIST
from trainer.drills.steps import Step


def history_of(served, sitting_id):
    return opened(served.database, sitting_id)


def right_answer(served, sitting_id):
    history = history_of(served, sitting_id)
    return [card.text for card in history.answer_key(history.asks()[0]).cards]


@pytest.fixture
def game(served):
    return new_game(served.database, "trunk-kids", ["Μαρία", "Νίκος"], seed=33, cards=12)


@pytest.fixture
def drill(served):
    return start_drills(served.database, "Κ01", [Step("span", practice=False)], seed=1, typed=True)


def test_an_answer_sent_twice_is_one_move(served, game):
    with window(served) as holder:
        holder.sit(game)
        scene = holder.question()
        text = ", ".join(right_answer(served, game))
        for _ in range(2):
            holder.send("typed", text=text, serial=scene["serial"])
        holder.question(scene)
        holder.send("press", id="pause")
        holder.until("scene", lambda scene: scene["status"] == "paused")
    assert len(history_of(served, game).moves) == 1


def test_another_window_can_neither_see_nor_hear_nor_play(served, game):
    with window(served) as holder, window(served) as other:
        holder.sit(game)
        scene = holder.question()
        other.sit(game)
        other.send("panel", open=True)
        other.send("typed", text="Ξύστρα", serial=scene["serial"])
        other.send("press", id="stop")
        other.send("stand")
        other.send("claim")
        assert [other.until("holder"), other.until("holder")] == [False, False]
        holder.send("press", id="pause")
        holder.until("scene", lambda scene: scene["status"] == "paused")
        other.send("claim")
        other.until("holder")
        assert {frame["type"] for frame in other.frames} == {"hearing", "holder", "panel"}
        assert holder.sounds and not other.sounds
    assert history_of(served, game).moves == ()


def test_nonsense_leaves_the_game_as_it_was(served, game):
    with window(served) as holder:
        holder.sit(game)
        scene = holder.question()
        for id in ("", "peek:99", "peek:²", "peek:-1", "0", "\0"):
            holder.send("press", id=id, serial=scene["serial"])
        holder.send("overrule", recital=7, decision="wrong")
        holder.send("played", number=10**6)
        holder.send("dance")
        holder.send("typed", text=", ".join(right_answer(served, game)), serial=scene["serial"])
        holder.question(scene)
    assert [move.verdict.outcome for move in history_of(served, game).moves] == ["correct"]


def test_only_the_therapists_panel_gets_the_answers_and_the_keys(served, drill):
    with window(served) as client, window(served) as therapist:
        therapist.send("panel", open=True)
        therapist.until("panel")
        client.sit(drill, "drill")
        while (scene := client.question())["asking"] != "recite":
            client.send("press", id="go_on")
        words = right_answer(served, drill)
        panel = therapist.until(
            "panel",
            lambda panel: panel and panel["changes"] == scene["changes"] and panel["status"] == "waiting",
        )
        assert all(word in json.dumps(panel, ensure_ascii=False) for word in words)
        assert not any(word in json.dumps(scene, ensure_ascii=False) for word in words)

        therapist.send("press", id=panel["buttons"][0]["id"], serial=panel["serial"])
        client.until("scene", lambda later: later["changes"] > scene["changes"])
        assert history_of(served, drill).moves[scene["changes"]].seat == THERAPIST
        assert not therapist.sounds
        for frame in client.frames:
            assert frame["type"] != "panel" and "trials" not in frame.get("scene", {}).get("view", {}).get(
                "extra", {}
            )
            assert all(button["seat"] != THERAPIST for button in frame.get("scene", {}).get("buttons", []))


def test_a_drill_cannot_be_opened_as_a_game(served, drill):
    assert served.http.get(f"/api/games/{drill}").status_code == 400
    assert served.http.get("/api/games").json()["unfinished"] == []
    with window(served) as holder:
        holder.sit(drill)
        assert holder.until("left")["error"]
        assert "Κ01" not in json.dumps(holder.frames, ensure_ascii=False)


def test_a_sealed_verdict_changes_no_frame_before_its_window_closes(served):
    # Both at once, so that neither is the first of its kind and opens with a demonstration.
    games = [new_game(served.database, "trunk", ["Μαρία", "Νίκος"], seed=3, cards=12) for _ in range(2)]

    def frames_after_reciting(rightly):
        game = games.pop()
        with window(served) as holder:
            holder.sit(game)
            scene = holder.question()
            while scene["asking"] != "recite":
                holder.send("press", id=scene["buttons"][0]["id"], serial=scene["serial"])
                scene = holder.question(scene)
            holder.frames.clear()
            holder.sounds.clear()
            text = ", ".join(right_answer(served, game)) if rightly else "Πολυθρόνα"
            holder.send("typed", text=text, serial=scene["serial"])
            opened = holder.question(scene)
            assert (opened["asking"], opened["tapped"]) == ("window", [text])
            holder.send("release")
            # The others see what was given, as they would have heard it, and nothing else differs.
            seen = json.dumps(holder.frames, ensure_ascii=False).replace(text, ""), len(holder.sounds)
            holder.until("vacant")
        assert (history_of(served, game).moves[scene["changes"]].verdict.outcome == "correct") is rightly
        return seen

    assert frames_after_reciting(rightly=True) == frames_after_reciting(rightly=False)
