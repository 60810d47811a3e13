"""A game and a drill in Firefox, answered aloud through the virtual microphone to the real recogniser."""

import time

import pytest

from tests.support.firefox import eventually, firefox_tab
from tests.support.room import quiet_room
from tests.support.workbench import WORDS
from trainer.app import clinic, clinic_lists
from trainer.app.clinic_reports import record_of
from trainer.app.clinic_sittings import start_drills
from trainer.app.players import change_player
from trainer.app.sittings import history_of, new_game
from trainer.core.cards import Card
from trainer.core.verdict import Outcome
from trainer.drills.steps import Step
from trainer.drills.trial import Result
from trainer.store.journal import Journal


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with (
        quiet_room(tmp_path_factory.mktemp("room")) as audio,
        firefox_tab(tmp_path_factory.mktemp("profile"), audio.env) as tab,
    ):

        def say(words):
            assert words and all(words)
            time.sleep(0.3)
            audio.say(", ".join(words) + ".")

        yield tab, say


@pytest.fixture
def served(served_with_ear, firefox):
    tab, _ = firefox
    yield served_with_ear.settle(microphone=True)
    tab.go("about:blank")
    assert not tab.errors


@pytest.mark.long
def test_a_game_is_played_aloud(served, firefox):
    tab, say = firefox
    change_player(served.database, "Μαρία", patience_s=2)
    game = new_game(served.database, "trunk-kids", ["Μαρία"], deck=list(map(Card, WORDS)), seed=5, cards=5)
    tab.go(f"{served.url}/#/game/{game}")

    def history():
        return history_of(Journal(served.database, game))

    def verdicts():
        return [move.verdict.outcome for move in history().moves if move.verdict]

    def recite(count, order):
        """Waits for the trunk to hold `count` cards, pressing whatever hurries the game on."""

        def cards_wanted():
            tab.value("document.querySelector('.skip, [data-control=go_on]')?.click()")
            now = history()
            key = now.asks()[0].kind == "recite" and now.answer_key(now.asks()[0])
            is_listening = tab.value("Boolean(document.querySelector('.table.listening'))")
            return is_listening and key and len(key.cards) == count and [card.text for card in key.cards]

        before = len(verdicts())
        say(eventually(cards_wanted, lambda: tab.value("document.body.innerText"))[::order])
        return eventually(lambda: verdicts()[before:], verdicts)[0]

    assert [recite(1, 1), recite(2, 1), recite(3, -1)] == [Outcome.CORRECT, Outcome.CORRECT, Outcome.WRONG]


def test_a_span_is_answered_aloud(served, firefox):
    tab, say = firefox
    clinic.open_client(served.database, "Κ01")
    clinic_lists.save_list(served.database, "Έξι", map(Card, WORDS), "Κ01")
    clinic.change_settings(served.database, "Κ01", {"word_list": "Έξι"})
    span = Step(drill="span", practice=False, pace_s=1)
    drill = start_drills(served.database, "Κ01", [span], seed=5, check_words=False)
    tab.go(f"{served.url}/#/therapist/client/1/drill/{drill}")
    tab.click("button", "Πίνακας θεραπευτή")

    tab.until("document.querySelector('.current')?.innerText.includes('Δοκιμή 1:')")
    tab.until("document.querySelector('.room').dataset.status === 'listening'")
    words = tab.value("[...document.querySelectorAll('.current .word')].map((word) => word.innerText)")
    say(words)
    tab.until("Boolean(document.querySelector('li[aria-label=\"Δοκιμή 1\"]'))")
    trial = record_of(served.database, "Κ01").runs[0].trials[0]
    assert (trial.result, trial.means, list(trial.answer.heard)) == (Result.RIGHT, "spoken", words)
