"""A first and a second day by voice: the real command, sound devices, recogniser and narrator."""

import pytest
from spoken_training import let_a_night_pass, spoken_day

from tests.support.virtual_audio import virtual_audio
from trainer.app.players import change_player
from trainer.core.machine import Means
from trainer.speech.models import ensure_model
from trainer.store.database import open_database
from trainer.store.settings import set_setting


@pytest.mark.long
def test_two_short_days_with_no_key_pressed(home):
    ensure_model(None)
    with open_database() as database:
        set_setting(database, "voice", "espeak-female")
        set_setting(database, "pace", 3.0)
        change_player(database, "Μαρία", patience_s=3)
    told = []

    def tell(line):
        print(line)
        told.append(line)

    with virtual_audio() as audio:
        first = spoken_day(audio, home, 1, tell)
        let_a_night_pass(home)
        told.clear()
        second = spoken_day(audio, home, 1, tell)

    for day in (first, second):
        assert day.standing["complete"]
        assert {move.means for move in day.moves if move.verdict} == {Means.SPOKEN}
        assert (day.standing["rounds"][-1]["exercise"], day.standing["rounds"][-1]["result"]) == (
            "closing",
            "right",
        )
    assert "Μαρία" in told[0] and any(line.startswith("Χθες") for line in told)
    yesterdays = second.standing["rounds"][0]
    assert yesterdays["exercise"] == "kept" and yesterdays["found"] > 0
    assert set(second.moves[0].verdict.heard) & {card["text"] for card in first.standing["kept"]}
