"""The loop with sound. The ear is scripted, and time passes as samples are read."""

import time

import numpy as np
import pytest
from typed_player import next_line

from tests.support.sitting import TWO, Sitting, mentions, reach, reciting
from trainer.core.errors import MicrophoneError, SpeakerError
from trainer.core.hearing import Answer
from trainer.core.machine import NAME, RECITE, SILENT, AskKind, Move
from trainer.core.ports import HEARING_RATE, Sound
from trainer.core.verdict import Mark, Outcome, Verdict
from trainer.drivers import audio, echo
from trainer.drivers.audio import AudioDriver, Connect, Inbox
from trainer.judge.typed import understand
from trainer.table.inputs import Leave
from trainer.table.scene import Status

QUIET, MUTED, UNPLUGGED = object(), object(), object()


class Acoustics:
    """Voice, speaker, microphone and ear in one. Each listen takes the next act of the script."""

    begun = False

    def __init__(self, sitting, script):
        self.inbox = Inbox()
        self._sitting = sitting
        self.speeches = []
        self.prepared = set()
        self._script = iter(script)

    def run(self):
        driver = AudioDriver(self._sitting.show, self.inbox, self, self, 1.0, Connect(self, self))
        try:
            self._sitting.run(driver, timed=True)
        finally:
            driver.close(wait=True)

    def prepare(self, speeches):
        self.prepared.update(speeches)

    def render(self, speech):
        self.speeches.append(speech)
        return Sound(np.zeros(1, np.float32), HEARING_RATE)

    def play(self, sound, cancel):
        pass

    def discard(self):
        pass

    def listen(self, expectation):
        self._expectation = expectation
        self._act = next(self._script, Leave())
        if isinstance(self._act, Leave):
            self.inbox.put(self._act)
        return self

    def read(self, timeout_s):
        if not timeout_s:
            return None
        if self._act is UNPLUGGED:
            raise MicrophoneError("table.microphone_stalled")
        if isinstance(self._act, Leave):
            time.sleep(timeout_s)
            return None
        return np.full(HEARING_RATE, 0 if self._act is MUTED else 1e-3, np.float32)

    def feed(self, samples):
        if isinstance(self._act, str):
            return understand(self._act, self._expectation)
        return self._act if isinstance(self._act, Answer) else None


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(echo, "_UNMEASURED_S", 0)
    monkeypatch.setattr(audio, "wait", lambda seconds, cancel: None)


def perform(sitting, script):
    """The new moves of the people, and what was spoken."""
    revision = len(sitting.moves)
    acoustics = Acoustics(sitting, script)
    acoustics.run()
    return [move for move in sitting.moves[revision:] if move.seat in (0, 1)], acoustics


def doubting(sitting, *places):
    marks = tuple(
        Mark(place, card, card, Outcome.UNSURE if place in places else Outcome.CORRECT)
        for place, card in enumerate(sitting.trunk)
    )
    return Answer(verdict=Verdict(Outcome.UNSURE, marks, tuple(sitting.trunk)))


def was_paused(sitting):
    return any(scene.status is Status.PAUSED for scene in sitting.scenes)


def test_a_silent_player_is_asked_twice_and_then_has_forgotten():
    sitting = reach("trunk-kids", reciting(2))

    assert perform(sitting, [QUIET, QUIET])[0] == []
    assert [move.action for move in perform(sitting, [QUIET, QUIET, QUIET])[0]] == [SILENT]
    assert not was_paused(sitting)


def test_a_whole_round_with_no_answer_pauses():
    sitting = reach("solo", reciting(2))

    perform(sitting, [QUIET] * 3)

    assert sitting.scenes[-1].status is Status.PAUSED


@pytest.mark.parametrize("fault", [[MUTED] * 6, [UNPLUGGED] * 3])
def test_a_dead_microphone_pauses_costs_nothing_and_play_goes_on_when_it_is_back(fault):
    sitting = reach("trunk-kids", reciting(2))

    moves, _ = perform(sitting, [*fault, QUIET, sitting.right])

    assert any(scene.status is Status.PAUSED and "μικρόφωνο" in scene.notice for scene in sitting.scenes)
    assert [move.verdict.outcome for move in moves] == [Outcome.CORRECT]


def test_noise_is_asked_again_and_costs_nothing():
    sitting = reach("trunk-kids", reciting(2))

    moves, _ = perform(sitting, [*[Answer("σσσ", verdict=Verdict(Outcome.UNSURE))] * 5, sitting.right])

    assert [move.verdict.outcome for move in moves] == [Outcome.CORRECT]


@pytest.mark.parametrize(
    ("again", "outcome"),
    [
        (lambda trunk: trunk[1], Outcome.CORRECT),
        (", ".join, Outcome.CORRECT),
        (lambda trunk: "λαχανόρυζο", Outcome.WRONG),
        (lambda trunk: f"{trunk[0]}, {trunk[1]}", Outcome.UNSURE),
    ],
)
def test_an_unsure_verdict_asks_once_for_the_doubtful_place_by_position(again, outcome):
    sitting = reach("solo", reciting(3))
    trunk = sitting.trunk

    moves, acoustics = perform(sitting, [doubting(sitting, 1), again(trunk)])

    [question] = [speech.text for speech in acoustics.speeches if "μόνο" in speech.text]
    assert "δεύτερο" in question
    assert not mentions(question, trunk[1])
    assert (moves[0].first_verdict.outcome, moves[0].verdict.outcome) == (Outcome.UNSURE, outcome)


def test_a_verdict_that_stays_unsure_costs_no_life():
    sitting = reach("solo", reciting(3))

    moves, _ = perform(sitting, [doubting(sitting, 0, 1, 2)] * 2)

    assert moves[0].verdict.outcome is Outcome.UNSURE
    assert sitting.score("lives") == 3


def test_a_spoken_object_is_respelled_and_confirmed_aloud():
    sitting = reach("trunk-kids", lambda _, ask: ask.kind is AskKind.NAME and ask.words == 1)

    moves, acoustics = perform(sitting, ["καρέκλα", "όχι", "καννάττα", "ναι"])

    assert [speech.text for speech in acoustics.speeches if "Άκουσα" in speech.text] == [
        "Άκουσα «Καρέκλα». Σωστά;",
        "Άκουσα «Κανάτα». Σωστά;",
    ]
    assert [(move.action, move.args) for move in moves] == [(NAME, {"text": "Κανάτα"})]


def test_the_narrator_leaves_gaps_in_which_it_can_be_stopped():
    sitting = reach("solo", reciting(3), level=3)

    moves, _ = perform(sitting, [sitting.right, QUIET, "Λάθος!"])

    [recital] = [move for move in moves[1:] if move.action == RECITE][:1]
    assert (recital.seat, len(recital.verdict.heard)) == (1, 2)
    assert sitting.moves[recital.revision + 1].action == "wrong"


def test_each_character_has_a_pitch_and_pace_of_its_own():
    sitting = Sitting("piles", TWO, bots=2)
    script = iter(lambda: QUIET if sitting.ask.kind is AskKind.WINDOW else next_act(), None)

    def next_act():
        return next_line(sitting.history) if sitting.ask.kind is not AskKind.NAME else "διάλεξε εσύ"

    _, acoustics = perform(sitting, script)

    characters = {
        scene.event.facts["card"].character
        for scene in sitting.scenes
        if scene.event and scene.event.kind == "call"
    }
    calls = {scene.caption for scene in sitting.scenes if scene.event and scene.event.kind == "call"}
    manners = {(speech.pitch, speech.pace) for speech in acoustics.speeches if speech.text in calls}
    assert len(manners) == len(characters) >= 4
    assert (1, 1) not in manners


def test_what_follows_a_right_recital_is_prepared_while_the_player_speaks():
    sitting = reach("trunk-kids", reciting(2))
    ready = set()

    def script():
        ready.update(speech.text for speech in acoustics.prepared)
        sitting.scenes.clear()
        yield sitting.right

    acoustics = Acoustics(sitting, script())
    acoustics.run()

    told = {scene.caption for scene in sitting.scenes if scene.event and scene.caption}
    assert told
    assert told <= ready


def test_a_private_peek_is_shown_but_never_spoken_at_a_shared_table():
    def before_a_peek(sitting, ask):
        if not reciting(2)(sitting, ask):
            return False
        history = sitting.history
        move = Move(ask.seat, RECITE, {}, Verdict(Outcome.CORRECT), history.revision)
        return any(event.kind == "peek" for event in history.positions[-1].after(move).events)

    sitting = reach("trunk-kids", before_a_peek)
    first = sitting.trunk[0]

    _, acoustics = perform(sitting, [sitting.right])

    assert any(scene.private_to is not None and mentions(scene.caption, first) for scene in sitting.scenes)
    assert not any(mentions(speech.text, first) for speech in (*acoustics.speeches, *acoustics.prepared))


def test_without_a_speaker_the_card_is_still_shown(monkeypatch):
    def unplugged(self, sound, cancel):
        raise SpeakerError("table.microphone_stalled")

    monkeypatch.setattr(Acoustics, "play", unplugged)
    sitting = reach("trunk-kids", reciting(2))

    perform(sitting, [sitting.right])

    assert mentions(sitting.told(), sitting.trunk[-1])
    assert sitting.scenes[-1].notice


def test_the_verdict_that_ended_the_game_can_be_overruled():
    sitting = reach("solo", reciting(1), level=3)

    def script():
        while sitting.history.asks():
            ask = sitting.ask if sitting.history.is_person(sitting.history.asks()[0].seat) else None
            yield {AskKind.RECITE: "λαχανόρυζο", AskKind.NAME: "διάλεξε εσύ"}.get(ask and ask.kind, QUIET)
        assert sitting.score("lives") == 0
        yield "το είπα σωστά"

    perform(sitting, script())

    assert sitting.score("lives") == 1
    assert sitting.history.asks()
