import re

import pytest

from trainer.core.cards import Card
from trainer.store.journal import Journal, list_sittings
from trainer.store.word_lists import save_list
from trainer.web.page_files import STATIC

GAME = {"game": "piles", "names": ["Μαρία", "Νίκος"]}
WORDS = [Card(word) for word in ("Ψωμί", "Άλογο", "Ρόδα", "Γάτα", "Λύκος", "Πόρτα")]


def test_a_game_that_cannot_be_played_is_refused_in_greek(served):
    for change in (
        {"game": "chess"},
        {"names": []},
        {"names": ["Μαρία", ""]},
        {"names": ["Μαρία", "Ν" * 600]},
        {"bots": -1},
        {"bots": 10**30},
        {"level": 9},
        {"deck": "../../etc/passwd"},
        {"minutes": 0},
        {"cards": 1},
        {"options": {"referee": "asleep"}},
        {"seed": 1},
    ):
        answer = served.http.post("/api/games", json=GAME | change)
        assert answer.status_code == 400 and re.search("[α-ω]", answer.json()["error"]), change
    assert served.http.post("/api/games", content=b"\xff{").status_code == 400
    assert list_sittings(served.database) == []


def test_a_saved_list_is_a_deck_and_is_sent_in_alphabetical_order(served):
    save_list(served.database, None, "Οι λέξεις μας", WORDS)
    decks = {title: deck_id for deck_id, title in served.http.get("/api/games").json()["decks"]}
    game = served.http.post("/api/games", json=GAME | {"deck": decks["Οι λέξεις μας"]}).json()
    box = served.http.get(f"/api/games/{game['id']}").json()
    assert [card["text"] for card in box["deck"]] == ["Άλογο", "Γάτα", "Λύκος", "Πόρτα", "Ρόδα", "Ψωμί"]


def test_another_go_keeps_the_table_and_shuffles_anew(served):
    first = served.http.post("/api/games", json=GAME | {"bots": 1}).json()["id"]
    second = served.http.post(f"/api/games/{first}/again").json()["id"]
    before, after = (Journal(served.database, game).setup for game in (first, second))
    assert after.players == before.players and after.seed != before.seed


def test_another_go_takes_a_players_changed_settings(served):
    first = served.http.post("/api/games", json=GAME).json()["id"]
    served.http.patch("/api/player", json={"name": GAME["names"][0], "patience_s": 20})
    second = served.http.post(f"/api/games/{first}/again").json()["id"]
    assert Journal(served.database, second).setup.players[0].patience_s == 20


@pytest.mark.parametrize("change", [{"pace": 0}, {"pace": None}, {"microphone": "perhaps"}, {"colour": 1}])
def test_a_bad_setting_changes_nothing(served, change):
    before = served.http.get("/api/settings").json()
    assert served.http.patch("/api/settings", json=change).status_code == 400
    assert served.http.get("/api/settings").json() == before


def test_the_microphone_check_says_when_there_is_no_recogniser(served):
    assert "έτοιμη" in served.http.post("/api/microphone-check").json()["error"]


def test_every_text_that_a_script_names_exists_and_no_script_writes_markup(served):
    text = served.http.get("/api/page").json()["text"]
    scripts = [
        path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js") if path.parent.name != "vendor"
    ]
    for key in {key for script in scripts for key in re.findall(r'\bt\("([\w.]+)"', script)}:
        entry = text
        for name in key.split("."):
            assert name in entry, key
            entry = entry[name]
    assert not any(re.search("innerHTML|insertAdjacentHTML", script, re.IGNORECASE) for script in scripts)
