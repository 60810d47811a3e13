import threading

import numpy as np
import pytest

from trainer.core.errors import SpeakerError
from trainer.core.ports import Sound, Speech
from trainer.speech.voices.narrator import Narrator, pronounceable

RATE = 8000
PATIENCE_S = 30


class Hum:
    """A second of sound between two of silence."""

    def __init__(self, fails_on=()):
        self.asked, self.fails_on = [], fails_on
        self.called, self.go_on = threading.Semaphore(0), threading.Event()
        self.go_on.set()

    def __call__(self, text, pace):
        self.asked.append(text)
        self.called.release()
        self.go_on.wait(PATIENCE_S)
        if text in self.fails_on:
            raise RuntimeError(text)
        return Sound(np.pad(np.full(RATE, 0.5, "float32"), RATE), RATE)

    def await_calls(self, count):
        assert all(self.called.acquire(timeout=PATIENCE_S) for _ in range(count))


def say(narrator, texts):
    return [narrator.render(Speech(text)) for text in texts]


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("3 μπάλες", "τρεις μπάλες"),
        ("Ποιος παίζει;", "Ποιος παίζει?"),
        ("Ποιος\u037e Εσύ\u0387 πες", "Ποιος? Εσύ, πες"),
        ("<silence/> [[Νίκο]]\x01\nσειρά σου", "silence/ Νίκο σειρά σου"),
    ],
)
def test_text_is_made_pronounceable_and_never_a_command(text, spoken):
    assert pronounceable(text) == spoken


def test_silence_around_a_line_is_trimmed_and_an_empty_line_troubles_no_synthesiser():
    hum = Hum()
    line, empty = say(Narrator([hum]), ["α", "…"])
    assert 1 < len(line.samples) / RATE < 1.2
    assert not empty.samples.any()
    assert hum.asked == ["α"]


def test_the_cache_drops_the_line_unused_for_longest():
    hum = Hum()
    say(Narrator([hum], cache_bytes=RATE * 4 * 5 // 2), "αβαγαβ")
    assert hum.asked == list("αβγβ")


def test_the_latest_lines_are_prepared_first_and_only_once():
    hum = Hum()
    hum.go_on.clear()
    narrator = Narrator([hum])
    narrator.prepare(map(Speech, "αβγ"))
    hum.await_calls(1)
    narrator.prepare(map(Speech, "δγ"))
    hum.go_on.set()
    hum.await_calls(3)
    say(narrator, "αβγδ")
    assert hum.asked == list("αδγβ")


def test_a_voice_is_forgiven_one_failure_but_not_two_in_a_row():
    best, spare = Hum(fails_on="βδε"), Hum()
    say(Narrator([best, spare]), "αβγδεζ")
    assert (best.asked, spare.asked) == (list("αβγδε"), list("βδεζ"))


def test_a_voice_that_gives_silence_has_failed():
    spare = Hum()
    say(Narrator([lambda *_: Sound(np.zeros(RATE, "float32"), RATE), spare]), "α")
    assert spare.asked == ["α"]


def test_when_no_voice_works_it_says_so_and_still_tries_the_next_line():
    narrator = Narrator([Hum(fails_on="αβ")])
    for text in "αβ":
        with pytest.raises(SpeakerError):
            say(narrator, text)
    assert say(narrator, "γ")[0].samples.any()
