import json
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.clinic import FAMILY, TONE, database_fixture, full_client, wav  # noqa: F401
from tests.support.drilling import stored, visit
from trainer.app import clinic, clinic_lists, clinic_reports, clinic_sittings
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.hearing import Answer
from trainer.core.machine import THERAPIST
from trainer.core.ports import Speech
from trainer.decks.builtin import themed_lists
from trainer.drills.steps import Step
from trainer.drivers.runner import run
from trainer.drivers.typed import TypedDriver
from trainer.judge.typed import judge_text
from trainer.table.effects import Listen
from trainer.table.inputs import Heard, Leave


def test_a_code_is_the_same_in_any_case_or_alphabet(database):
    assert (
        len({clinic.open_client(database, code).id for code in ("ΚΑ 01", "κά  01", " KA 01", "ka 01")}) == 1
    )


@pytest.mark.parametrize("code", ["", "  ", "x" * 41, "a\x00b", "\ud800"])
def test_an_unfit_code_is_refused(database, code):
    with pytest.raises(BaouloError, match="κωδικός"):
        clinic.open_client(database, code)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"patience_s": 1}, "υπομονή"),
        ({"patience_s": "πολύ"}, "patience_s"),
        ({"pace": 9}, "ταχύτητα"),
        ({"colour": "red"}, "colour"),
        ({"levels": {"trunk": 99}}, "επίπεδο"),
        ({"levels": 3}, "levels"),
        ({"question": "Πού;"}, "απάντησή"),
        ({"question": "Πού;", "answer": "..."}, "απάντηση"),
        ({"word_list": "Άγνωστη"}, "Δεν υπάρχει λίστα"),
        ({"daily_plan": "Άγνωστο"}, "Δεν υπάρχει πρόγραμμα"),
    ],
)
def test_a_bad_setting_names_its_cause_and_changes_nothing(database, changes, cause):
    before = clinic.open_client(database, "Κ01")
    with pytest.raises(BaouloError, match=cause):
        clinic.change_settings(database, "Κ01", {"lenient": True, **changes})
    assert clinic.open_client(database, "Κ01") == before


def test_a_drill_takes_the_clients_settings(database):
    theme = next(iter(themed_lists().values()))
    clinic.open_client(database, "Κ01")
    changes = {"patience_s": 25, "lenient": True, "word_list": theme.title.upper(), "levels": {"trunk": 6}}
    clinic.change_settings(database, "Κ01", changes)
    clinic.set_word(database, "Κ01", theme.cards[0].text.lower(), usable=False)
    sitting = visit(database, "Κ01", "trunk")
    (player,), deck = sitting.history.setup.players, sitting.history.setup.deck
    assert (player.patience_s, player.lenient, sitting.task.level) == (25, True, 6)
    assert [card.text for card in deck] == [card.text for card in theme.cards[1:]]


def test_a_refused_drill_leaves_no_profile_behind(database):
    with pytest.raises(BaouloError, match="τουλάχιστον 5"):
        visit(database, "Κ01", "span", words=clinic_lists.WordList("x", (Card("Γάτα"),)))
    assert clinic_reports.client_list(database) == []


def test_another_card_cannot_be_an_accepted_form(database):
    clinic.open_client(database, "Κ01")
    with pytest.raises(BaouloError, match="Χάρακας"):
        clinic.set_word(database, "Κ01", "Ξύστρα", forms=["χάρακας"])


def test_daily_practice_runs_the_chosen_plan_with_no_therapist(database):
    clinic.open_client(database, "Κ01")
    clinic.save_plan(database, "Κ01", "Πρωί", [{"drill": "updating"}], minutes=1)
    clinic.change_settings(database, "Κ01", {"daily_plan": "Πρωί"})
    sitting = stored(database, clinic_sittings.start_daily(database, "Κ01"))
    assert (sitting.state.step.drill, [ask.seat for ask in sitting.asks]) == ("updating", [0])
    assert sitting.finish().clock == 60
    clinic.delete_plan(database, "Κ01", "Πρωί")
    assert clinic_reports.client_page(database, "Κ01")["daily_plan"]["name"] == "Καθημερινή εξάσκηση"


def test_one_clients_page_and_lists_hold_nothing_of_another(database):
    full_client(database, "ΖΩΗ-77")
    visit(database, "Κ02", "span").answer()
    lists = [(one.name, one.private) for one in clinic_lists.all_lists(database, "Κ02")]
    shown = json.dumps([clinic_reports.client_page(database, "Κ02"), lists], ensure_ascii=False)
    assert not any(trace in shown for trace in ("ΖΩΗ", "Οικογένεια", FAMILY[0], "Κόπωση"))


def test_a_saved_list_keeps_its_pictures_and_the_recordings_of_words_that_stay(database):
    clinic_lists.save_list(database, "Σπίτι", [Card("Γάτα", picture="🐈"), Card("Πόρτα"), Card("γάτα")])
    for word in ("Γάτα", "Πόρτα"):
        clinic_lists.record_word(database, "Σπίτι", word, wav(TONE.samples))
    clinic_lists.save_list(database, "Σπίτι", clinic_lists.word_list(database, "Σπίτι").cards[:1])
    saved = clinic_lists.word_list(database, "σπιτι")
    assert (saved.cards, list(clinic_lists.recordings_of(database, saved))) == (
        (Card("Γάτα", picture="🐈"),),
        ["Γάτα"],
    )


def test_a_list_in_use_cannot_be_deleted(database):
    clinic_lists.save_list(database, "Σπίτι", [Card("Γάτα")])
    clinic.open_client(database, "Κ01")
    clinic.change_settings(database, "Κ01", {"word_list": "Σπίτι"})
    with pytest.raises(BaouloError, match="χρησιμοποιείται"):
        clinic_lists.delete_list(database, "Σπίτι")
    clinic.change_settings(database, "Κ01", {"word_list": ""})
    clinic_lists.delete_list(database, "Σπίτι")
    assert "Σπίτι" not in [one.name for one in clinic_lists.all_lists(database)]


@pytest.mark.parametrize(
    "audio", [b"", b"RIFFnot audio", wav(np.zeros(9000)), wav(np.tile(TONE.samples, 70))], ids=len
)
def test_a_recording_that_is_broken_silent_or_long_is_refused(database, audio):
    clinic_lists.save_list(database, "Σπίτι", [Card("Γάτα")])
    with pytest.raises(BaouloError, match="ηχογράφηση"):
        clinic_lists.record_word(database, "Σπίτι", "Γάτα", audio)


def test_a_recorded_word_is_said_in_the_therapists_voice_without_its_silence(database):
    sitting = full_client(database, "Κ01")
    clinic_lists.record_word(database, "Οικογένεια", FAMILY[1], wav(np.pad(TONE.samples, 16_000)), "Κ01")
    narrator = SimpleNamespace(render=lambda speech: "narrator")
    voice, _ = sitting.history.live.narrator(lambda name: narrator)
    assert len(voice.render(Speech(FAMILY[1])).samples) == pytest.approx(4000 + 2 * 1280, abs=20)
    assert voice.render(Speech(FAMILY[2])) == voice.render(Speech(f"Είναι {FAMILY[1]}.")) == "narrator"


class OneAnswer(TypedDriver):
    """Hears the first list repeated rightly, and leaves."""

    def __init__(self):
        self.panels, self._listens = [], []
        super().__init__(lambda shown: shown.audience == THERAPIST and self.panels.append(shown.scene), ())

    def carry_out(self, effect):
        super().carry_out(effect)
        if isinstance(effect, Listen):
            self._listens.append(effect)

    def next_input(self):
        given = super().next_input()
        if not isinstance(given, Leave) or len(self._listens) > 1:
            return given
        key = self._listens[0].expectation.key
        said = " ".join(card.text for card in key.cards)
        return Heard(self._listens[0].serial, Answer(said, verdict=judge_text(said, key)), TONE)


def run_one_answer(database):
    sitting_id = clinic_sittings.start_drills(database, "Κ01", [Step("span", practice=False)], typed=True)
    live, driver = clinic_sittings.LiveDrill(database, sitting_id), OneAnswer()
    run(live.table(timed=True), live, driver)
    return live, driver.panels


@pytest.mark.parametrize("consent", [False, True])
def test_an_answer_can_be_replayed_in_the_drill_but_is_kept_only_with_consent(database, consent):
    clinic.open_client(database, "Κ01")
    if consent:
        clinic.give_consent(database, "Κ01", "Ο ίδιος")
    live, _ = run_one_answer(database)
    kept = clinic_reports.answer_recording(database, "Κ01", live.visit_id, 1)
    assert live.recordings[1].startswith(b"fLaC") and kept == (live.recordings[1] if consent else None)


def test_a_key_means_the_trial_before_until_the_client_is_asked_again(database):
    _, scenes = run_one_answer(database)
    presenting = [scene for scene in scenes if scene.event and scene.event.kind == "word"]
    assert clinic_sittings.button_for(presenting[0], "wrong") is None
    assert clinic_sittings.button_for(presenting[-1], "wrong").id == f"amend:1:wrong@{THERAPIST}"
    assert clinic_sittings.button_for(scenes[-1], "wrong").id == f"wrong@{THERAPIST}"
    assert clinic_sittings.button_for(scenes[-1], "cue") is None
