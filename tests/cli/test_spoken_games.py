"""Whole games by voice: the real command, sound devices, recogniser and narrator. No key is pressed."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import numpy as np
import pytest
import soundfile
from typed_player import read_history

from tests.support.virtual_audio import virtual_audio
from trainer.app.sittings import new_game
from trainer.core.cards import Card, Character, Special
from trainer.core.lexicon import message
from trainer.core.machine import RECITE, AskKind
from trainer.core.ports import Sound
from trainer.core.verdict import Outcome
from trainer.dialogue.narration import Narration
from trainer.games.registry import GAMES, make_setup
from trainer.speech.models import ensure_model
from trainer.store.database import open_database
from trainer.store.journal import abandon
from trainer.store.settings import set_setting

# Whisper hears espeak-ng's Greek far worse than a person's, so these are words that it voices clearly.
WORDS = ("Τηλεόραση", "Μικρόφωνο", "Πασχαλίτσα", "Λεωφορείο", "Πεταλούδα", "Λουκάνικο")
LONGEST_GAME_S = 240
VOICES = ("el", "el+f3", "el+m3")
HISS = Sound(np.random.default_rng(1).normal(0, 0.003, 8000).astype(np.float32), 16_000)


class SpokenGame:
    def __init__(self, audio, process, home):
        self.audio = audio
        self.process = process
        self.home = home
        self.transcript = []

    def await_line(self, key):
        """False if the game ended first."""
        for line in self.process.stdout:
            self.transcript.append(line.strip())
            if line.strip() == message(key):
                return True
        assert self.process.wait() == 0, self.transcript
        return False

    def turns(self):
        """Each time the table is listened to: the game so far, and how often this has been asked."""
        revision, tries = None, 0
        while self.await_line("terminal.listening"):
            history = read_history(self.home, 2)
            tries = tries + 1 if history.revision == revision else 0
            revision = history.revision
            if history.asks():
                yield history, tries

    def say(self, text, tries=0):
        self.transcript.append(f"    «{text}»")
        self.audio.say(text, voice=VOICES[tries % len(VOICES)])

    def recite(self, history, tries, *, wrong=False):
        cards = [card.text for card in history.answer_key(history.asks()[0]).cards]
        self.say(", ".join(cards[::-1] if wrong else cards), tries)

    def choose(self, history, option, tries):
        forms = Narration(history.setup, history.machine.narration).forms(history.asks()[0], option)
        self.say(forms[tries % len(forms)], tries)

    @property
    def recitals(self):
        moves = read_history(self.home, 2).moves
        return [move.verdict.outcome for move in moves if move.action == RECITE]


@contextmanager
def spoken_game(home, game, words, *arguments, echo=False, launcher=(sys.executable, "-m", "trainer")):
    ensure_model(None)
    with open_database() as database:
        abandon(
            database, new_game(database, game, ["Α", "Β"][: 1 + (game != "solo")])
        )  # So no demonstration.
        set_setting(database, "pace", 1.5)
    deck = home / "deck.txt"
    deck.write_text("\n".join(words), encoding="utf-8")
    command = [*launcher, "play", game, "--deck", deck, *map(str, arguments)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with virtual_audio(echo=echo) as audio, subprocess.Popen(command, env=audio.env, **pipes) as process:
        watchdog = threading.Timer(LONGEST_GAME_S, process.kill)
        watchdog.start()
        spoken = SpokenGame(audio, process, home)
        try:
            yield spoken
        finally:
            watchdog.cancel()
            process.kill()
            print(*spoken.transcript, sep="\n")


def seed_where(game, words, fits, **choices):
    """The first seed whose opening state fits, so that a change of shuffle does not break a test."""
    for seed in range(2000):
        setup = make_setup(game, ["Μαρία", "Νίκος"], seed=seed, deck=tuple(map(Card, words)), **choices)
        if fits(GAMES[game].start(setup)[0]):
            return seed
    raise AssertionError("no seed fits")


@pytest.mark.long
def test_a_whole_game_with_a_right_recital_a_wrong_one_and_a_special(home, tmp_path):
    def special_comes_third(state):
        return state.draw_pile[1] == Special(Character.VASOULA) and isinstance(state.draw_pile[0], Card)

    seed = seed_where("trunk-kids", WORDS, special_comes_third)
    speaker = tmp_path / "speaker.wav"
    meant = {}
    with (
        spoken_game(home, "trunk-kids", WORDS, "--players", "Μαρία,Νίκος", "--seed", seed) as game,
        game.audio.recording(speaker),
    ):
        for history, tries in game.turns():
            ask = history.asks()[0]
            if ask.kind is AskKind.RECITE:
                wrong = meant[history.revision] = len(history.answer_key(ask).cards) == 4
                game.recite(history, tries, wrong=wrong)
            else:
                game.choose(history, ask.options[0], tries)

    history = read_history(home, 2)
    assert history.view().winners is not None
    outcomes = {(wrong, history.moves[revision].verdict.outcome) for revision, wrong in meant.items()}
    assert outcomes - {(False, Outcome.UNSURE)} == {(False, Outcome.CORRECT), (True, Outcome.WRONG)}
    assert any("Τη γλιτώσαμε" in line for line in game.transcript)
    samples, rate = soundfile.read(speaker)
    assert np.count_nonzero(np.abs(samples) > 0.02) > 5 * rate


@pytest.mark.long
def test_the_narrator_never_scores_its_own_echo(home):
    """It reads out the one card that makes a right recital, then and on every «ξανά»."""
    with spoken_game(home, "solo", WORDS, "--seed", 1, echo=True) as game:
        assert game.await_line("terminal.paused")
        history = read_history(home, 2)
        [card] = history.answer_key(history.asks()[0]).cards

        assert any(card.text.lower() in line.lower() for line in game.transcript)
        assert game.transcript.count(message("terminal.listening")) >= 2
        assert history.moves == ()

        with ThreadPoolExecutor(1) as pool:
            # The pause shows while the narrator's echo is still being dropped, so once may be too soon.
            resumed = pool.submit(game.await_line, "terminal.listening")
            while not resumed.done():
                game.say("συνέχεια")
                wait([resumed], timeout=10)
        assert resumed.result()
        game.recite(read_history(home, 2), 0)
        for history, tries in game.turns():
            if history.revision:
                break
            game.recite(history, tries + 1)
        assert game.recitals[0] is Outcome.CORRECT


@pytest.mark.long
def test_an_unplugged_microphone_pauses_the_game_until_it_is_back(home):
    with spoken_game(home, "trunk-kids", WORDS, "--seed", 1) as game:
        assert game.await_line("terminal.listening")
        game.audio.unplug()
        assert game.await_line("terminal.paused")
        game.audio.replug()
        with ThreadPoolExecutor(1) as pool:
            # A virtual microphone gives exact zeros, which pass for muting, so hiss is played into it.
            resumed = pool.submit(game.await_line, "terminal.listening")
            while not resumed.done():
                game.audio.say(HISS)
        assert resumed.result()
        game.recite(read_history(home, 2), 0)
        for history, tries in game.turns():
            if history.revision:
                break
            game.recite(history, tries + 1)

    assert game.recitals == [Outcome.CORRECT]


@pytest.mark.long
def test_a_trunk_game_with_a_bam_and_a_special(home):
    words = (*WORDS, "Ελικόπτερο", "Καρπούζι", "Μικρό αστέρι", "Πειρατική σημαία")
    special = Special(Character.LEFTERAKIS)

    def opener_holds_the_special(state):
        return [[face for face in hand if not isinstance(face, Card)] for hand in state.hands] == [
            [special],
            [],
        ]

    seed = seed_where("trunk", words, opener_holds_the_special)
    slipped = None
    with spoken_game(home, "trunk", words, "--players", "Μαρία,Νίκος", "--seed", seed) as game:
        for history, tries in game.turns():
            ask = history.asks()[0]
            told = [event.kind for event in history.events(0)]
            if "shout" in told and ask.kind is not AskKind.RECITE:
                break
            if ask.kind is AskKind.RECITE:
                if slipped is None and "call" in told:
                    slipped = history.revision
                game.recite(history, tries, wrong=slipped == history.revision)
            elif ask.kind is AskKind.WINDOW:
                if slipped == history.revision - 1:
                    game.say("Μπαμ!")
            else:
                faces = {
                    option.facts.get("card"): option for option in ask.options if option.facts.get("playable")
                }
                objects = [option for face, option in faces.items() if isinstance(face, Card)]
                game.choose(history, faces.get(special) or (objects or ask.options)[0], tries)

    assert history.moves[slipped].verdict.outcome is Outcome.WRONG
    assert told.index("call") < told.index("shout") < told.index("card_taken")
