"""Drills answered aloud: espeak, a virtual microphone, Chromium, the socket and the real recogniser."""

import shutil
import subprocess
import time

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tests.support.own_voice import said
from tests.support.page import LAPTOP, assert_accessible
from tests.support.virtual_audio import virtual_audio
from tests.support.workbench import WORDS, button, link, start
from tests.web.conftest import PATIENCE_MS, QUIET
from trainer.app import clinic, clinic_lists
from trainer.app.clinic_reports import record_of
from trainer.app.drill_choices import choose_pictures
from trainer.app.drill_outlook import naming_list
from trainer.core.cards import Card
from trainer.core.ports import HEARING_RATE, Sound
from trainer.decks.pool import list_forms
from trainer.drills.trial import Cue, Result
from trainer.store import takes


class Client:
    """Says things at the page. The therapist's panel is open, and tells the test what is wanted."""

    def __init__(self, served, page, audio):
        self.served, self.page, self.audio = served, page, audio
        self.database = served.database

    def begin(self, *steps, **choices):
        self.page.goto(
            f"{self.served.url}/#/therapist/client/1/drill/{start(self.served, *steps, **choices)}"
        )
        button(self.page, "Πίνακας θεραπευτή").click()

    def asked(self, number):
        current = self.page.locator(".current")
        expect(current).to_contain_text(f"Δοκιμή {number}:")
        expect(self.page.locator(".room")).to_have_attribute("data-status", "listening")
        return current.locator(".word").all_inner_texts()

    def say(self, *words, after_s=0.3):
        time.sleep(after_s)
        self.audio.say(", ".join(words) + ".")

    def answered(self, number):
        expect(self.page.get_by_role("listitem", name=f"Δοκιμή {number}", exact=True)).to_be_visible()
        runs = record_of(self.database, "Κ01").runs
        return next(trial for run in runs for trial in run.trials if trial.number == number)


@pytest.fixture(scope="module")
def room(launch, tmp_path_factory):
    """A Chromium whose microphone is the virtual one, in a room that is never wholly silent."""
    hum = tmp_path_factory.mktemp("room") / "hum.wav"
    soundfile.write(hum, np.random.default_rng(0).normal(0, 0.0005, 600 * 16_000), 16_000)
    flags = [*QUIET, "--autoplay-policy=no-user-gesture-required"]
    with (
        virtual_audio() as audio,
        subprocess.Popen(["paplay", "--device=mic", hum], env=audio.env) as humming,
    ):
        try:
            # Chromium does not take a sink's monitor for a microphone.
            for command in (
                "load-module module-remap-source master=mic.monitor source_name=voice",
                "set-default-source voice",
            ):
                subprocess.run(["pactl", *command.split()], env=audio.env, check=True, capture_output=True)
            chromium = launch().browser_type
            with chromium.launch(
                executable_path=shutil.which("chromium"), args=flags, env=audio.env
            ) as browser:
                yield browser, audio
        finally:
            humming.terminate()


@pytest.fixture
def client(room, served_with_ear, brisk):
    browser, audio = room
    served = served_with_ear.settle(microphone=True)
    clinic.open_client(served.database, "Κ01")
    context = browser.new_context(viewport=LAPTOP, permissions=["microphone"], reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    yield Client(served, context.new_page(), audio)
    context.close()


def six_words(client, unchecked):
    clinic_lists.save_list(client.database, "Έξι", map(Card, WORDS), "Κ01")
    clinic.change_settings(client.database, "Κ01", {"word_list": "Έξι"})
    for word in WORDS[unchecked:]:
        clinic.set_word(client.database, "Κ01", word)


def test_the_word_check_and_then_a_span(client):
    """The check is of the one word that the client is not yet known to say."""
    six_words(client, unchecked=1)
    client.begin({"drill": "span"}, check_words=True)
    for number in (1, 2):
        assert client.asked(number) == WORDS[:1]
        client.say(WORDS[0])
    first, second = client.asked(3)
    client.say(first, after_s=1.0)
    client.say(second, after_s=1.0)
    trial = client.answered(3)
    assert (trial.result, trial.means) == (Result.RIGHT, "spoken")
    assert trial.onset_s > 0.9 and len(trial.gaps_s) == 1 and trial.gaps_s[0] > 0.7
    client.say(*client.asked(4)[::-1])
    trial = client.answered(4)
    assert (trial.result, trial.errors) == (Result.WRONG, ("order",))


@pytest.mark.long
def test_a_voice_is_enrolled_passes_a_span_that_the_recogniser_fails_and_is_erased(client):
    def say_their_way(*words, pace=0.85):
        time.sleep(0.3)
        client.audio.say(Sound(said(*words, pace=pace), HEARING_RATE))

    page = client.page
    six_words(client, unchecked=6)
    client.begin({"drill": "span"}, check_words=True)
    for number in range(1, 13):
        say_their_way(*client.asked(number), pace=0.8 + number % 2 / 5)
    say_their_way(*client.asked(13))
    assert client.answered(13).passed and client.answered(13).own_voice
    say_their_way(*client.asked(14)[::-1])
    assert (client.answered(14).result, client.answered(14).errors) == (Result.WRONG, ("order",))

    link(page, "Έξοδος").click()
    link(page, "Λέξεις").click()
    expect(page.get_by_text("μόνο για σήμερα")).to_be_visible()
    page.get_by_role("button", name=f"{WORDS[0]} 2 δείγματα").click()
    with page.expect_response("**/takes/*") as heard:
        button(page, "Ακρόαση του δείγματος 1").click()
    assert heard.value.ok
    button(page, "Νέα λήψη του δείγματος 1").click()
    expect(page.get_by_text("Μιλήστε τώρα")).to_be_visible()
    say_their_way(WORDS[0])
    expect(page.get_by_text("Για νέα λήψη")).to_be_visible()
    assert takes.load(client.database, 1)[-1].origin is None
    assert_accessible(page)
    button(page, "Διαγραφή του δείγματος 1").dblclick()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(1)
    page.keyboard.press("Escape")
    button(page, "Διαγραφή όλων των δειγμάτων").click()
    button(page, "Διαγραφή").click()
    expect(page.get_by_text("Χωρίς έλεγχο: 6")).to_be_visible()
    assert takes.load(client.database, 1) == []

    client.begin({"drill": "span"})
    say_their_way(*client.asked(1))
    button(page, "Τέλος").click()
    expect(page.locator(".room")).not_to_have_attribute("data-status", "listening")
    assert not any(trial.passed for run in record_of(client.database, "Κ01").runs[2:] for trial in run.trials)


@pytest.mark.long
def test_list_learning_on_a_form(client):
    client.begin({"drill": "list"})
    words = client.asked(1)
    some = sorted(words, key=len)[-3:]
    client.say(*some)
    client.say("Τέλος")
    trial = client.answered(1)
    assert words == [card.text for card in list_forms()[0].targets[:10]]
    assert {words[place] for place in trial.recalled} == set(some) and len(trial.gaps_s) == 2
    client.asked(2)
    client.say("Δε θυμάμαι")
    assert client.answered(2).recalled == ()
    for number in (3, 4, 5):  # `brisk` cuts the delay short.
        client.asked(number)
        client.page.keyboard.press("2")
    (offered,) = client.asked(6)
    client.say("Μάλιστα" if offered in words else "Όχι")  # espeak's «ναι» is heard as «λέει».
    assert (client.answered(6).result, client.answered(6).means) == (Result.RIGHT, "spoken")


@pytest.mark.long
def test_naming_with_a_cue_and_an_untreated_word(client):
    pictures = {"Πεταλούδα": "🦋", "Λεωφορείο": "🚌", "Τηλεόραση": "📺"}
    cards = [Card(text, category="πράγματα", picture=picture) for text, picture in pictures.items()]
    clinic_lists.save_list(client.database, "Τρεις", cards, "Κ01")
    choose_pictures(client.database, "Κ01", naming_list(client.database, "Κ01", "Τρεις"), [], ["Τηλεόραση"])
    client.begin({"drill": "naming", "word_list": "Τρεις"})
    trials = {}
    for number in (1, 2, 3):
        (word,) = client.asked(number)
        expect(client.page.locator(".to-name img")).to_have_attribute(
            "src", f"pictures/{ord(pictures[word]):x}.svg"
        )
        expect(client.page.locator(".to-name")).to_be_visible()
        assert word not in client.page.locator(".room").inner_html()
        if word == "Πεταλούδα":
            client.say("Δώσε μου ένα στοιχείο")
            expect(client.page.locator(".current")).to_contain_text("βοήθημα: κατηγορία")
            client.asked(number)
        client.say("Λεωφορείο" if word == "Τηλεόραση" else word)
        trials[word] = client.answered(number)
    assert [(trials[word].result, trials[word].cue) for word in pictures] == [
        (Result.CUED, Cue.CATEGORY),
        (Result.RIGHT, Cue.NONE),
        (Result.WRONG, Cue.NONE),
    ]
    assert trials["Τηλεόραση"].errors == ("semantic",) and trials["Λεωφορείο"].onset_s > 0
    link(client.page, "Στα αποτελέσματα").click()
    expect(client.page.locator(".figures")).to_contain_text("50% (1/2)")
    expect(client.page.locator(".figures")).to_contain_text("0% (0/1)")
