"""The loop with no microphone: what rivals learn of a tapped recital, and what the help speaks of."""

import re
from dataclasses import replace

import pytest

from tests.support.family import family_game, family_setup
from tests.support.sitting import reach, reciting
from tests.support.virtual_table import VirtualTable
from trainer.core import lexicon
from trainer.core.machine import AskKind
from trainer.core.verdict import Outcome
from trainer.dialogue.narration import Line
from trainer.games.registry import GAMES
from trainer.table.effects import Say
from trainer.table.inputs import Attending, Drafted, Equipped
from trainer.table.scene import Draft

OF_THE_VOICE = re.compile(r"\b(πες|πείτε|πεις «|λες «|λέγε|φώναξε|σε ακούω)", re.IGNORECASE)


def at_a_recital(game, length, *, microphone=False):
    sitting = reach(game, reciting(length))
    virtual = VirtualTable(sitting.database, sitting.id)
    virtual.feed(Equipped(microphone))
    virtual.settle().feed(Attending(virtual.listening.serial, microphone))
    return virtual


def tap(virtual, *picks):
    effects = virtual.feed(Drafted(Draft(picks), virtual.scene.serial))
    return [effect.what.text for effect in effects if isinstance(effect, Say)]


def test_the_question_follows_the_microphone_on_and_off():
    virtual, captions = at_a_recital("trunk-kids", 2), []
    asking = virtual.table.phase
    virtual.table.phase = replace(asking, prompt=Line("Πες τα.", by_touch="Πάτησέ τα."))
    for microphone in (False, True, False):
        virtual.feed(Equipped(microphone))
        virtual.feed(Attending(virtual.listening.serial, microphone))
        captions.append(virtual.scene.caption)
    assert captions == ["Πάτησέ τα.", "Πες τα.", "Πάτησέ τα."]


def test_each_tap_is_said_once_and_only_where_others_play_and_no_microphone_listens():
    virtual = at_a_recital("trunk", 2)
    first, second = virtual.target
    said = [tap(virtual, *picks) for picks in ([first], [first], [first, second], [first])]
    assert said == [[first], [], [second], []]
    assert tap(at_a_recital("solo", 2), first) == tap(at_a_recital("trunk", 2, microphone=True), first) == []


@pytest.mark.parametrize(("place", "outcome"), [(0, Outcome.CORRECT), (1, Outcome.WRONG)])
def test_a_call_in_the_middle_is_judged_on_what_has_been_tapped(place, outcome):
    virtual = at_a_recital("trunk", 3)
    tap(virtual, virtual.target[place])
    virtual.press(next(button.id for button in virtual.scene.buttons if button.action == "wrong"))
    recital, call = virtual.history.moves[-2:]
    assert (recital.outcome, call.action) == (outcome, "wrong")


def test_the_recital_is_shown_in_its_window_with_time_to_read_it_and_no_longer():
    virtual = at_a_recital("trunk", 3)
    cards = virtual.target
    virtual.type(", ".join(cards))
    scene = virtual.settle().scene
    assert (scene.asking, list(scene.tapped)) == (AskKind.WINDOW, cards) and scene.seconds > 4
    virtual.press("go_on")
    assert virtual.scene.tapped == virtual.settle().scene.tapped == ()


def test_the_help_follows_the_way_of_playing_as_it_changes():
    virtual = at_a_recital("trunk-kids", 2)
    for microphone in (False, True, False):
        virtual.feed(Equipped(microphone))
        virtual.told()
        virtual.press("help")
        told = virtual.settle().told()
        assert (bool(OF_THE_VOICE.search(told)), "Πάτησε τις κάρτες" in told) == (microphone, not microphone)


def test_typed_help_speaks_of_writing():
    sitting = reach("trunk-kids", reciting(2))
    sitting.type(["βοήθεια"])
    assert "Όποτε θέλεις, γράψε «ξανά»" in sitting.told()


def entries(table):
    yield table
    for each in table.values():
        if isinstance(each, dict):
            yield from entries(each)


@pytest.mark.parametrize("game", GAMES)
def test_by_touch_nobody_is_told_to_speak(game):
    books = [lexicon.load(f"narration/{name}") for name in (*GAMES[game].narration, "table")]
    texts = [
        each.get("touch_help", each.get("help")) for book in books for each in entries(book.get("asks", {}))
    ]
    played = family_game(family_setup(game, 1, cards=30), by_touch=True)
    texts += [said.text for said in played if not said.by]
    assert [text for text in texts if isinstance(text, str) and OF_THE_VOICE.search(text)] == []
