import pytest

from tests.support.clinic import TONE, database_fixture, full_client  # noqa: F401
from tests.support.drilling import stored, up_to, visit
from trainer.app import clinic, clinic_reports
from trainer.app.clinic_audio import as_flac
from trainer.core.errors import BaouloError
from trainer.core.verdict import Decision
from trainer.drills.trial import Part, Result
from trainer.store import visits


def runs(database, code="Κ01"):
    return clinic_reports.record_of(database, code).runs


def test_each_trial_is_stored_as_it_is_answered_and_goes_with_an_undo(database):
    sitting = visit(database, "Κ01", "staircase")
    sitting.follow("+-")
    assert runs(database)[0].trials == sitting.trials
    sitting.history.undo()
    assert [trial.result for trial in runs(database)[0].trials] == [Result.RIGHT]


def test_a_move_whose_trial_cannot_be_written_is_not_journalled_either(database):
    sitting = visit(database, "Κ01", "staircase")
    with database.transaction() as connection:
        connection.execute("CREATE TRIGGER no BEFORE INSERT ON trials BEGIN SELECT RAISE(ABORT, 'no'); END")
    with pytest.raises(Exception, match="no"):
        sitting.answer()
    assert stored(database, sitting.sitting_id).history.revision == 0


def test_a_review_corrects_the_scores_and_outlives_resuming(database):
    sitting = visit(database, "Κ01", "list")
    sitting.unsure()
    sitting.say(*sitting.target[:5])
    (waiting,) = clinic_reports.client_page(database, "Κ01")["review"]
    clinic_reports.settle(database, "Κ01", waiting["visit"], waiting["number"], ticks=[0, 2, 9])
    stored(database, sitting.sitting_id).follow("++")
    assert runs(database)[0].figures["total"] == 3 + 5 + 10 + 10
    assert clinic_reports.client_page(database, "Κ01")["review"] == []


def test_one_clients_trials_are_out_of_anothers_reach(database):
    sitting = full_client(database, "Κ01")
    clinic.open_client(database, "Κ02")
    for reach in (clinic_reports.settle, clinic_reports.answer_recording):
        with pytest.raises(BaouloError, match="Δεν υπάρχει δοκιμή"):
            reach(database, "Κ02", sitting.visit_id, 2)
    assert clinic_reports.visit_page(database, "Κ02", sitting.visit_id) is None
    with pytest.raises(BaouloError, match="Δεν υπάρχει δοκιμή"):
        clinic_reports.settle(database, "Κ01", 10**30, 1, Decision.RIGHT)


def test_a_lists_delay_goes_on_through_a_pause(database):
    sitting = visit(database, "Κ01", "list")
    sitting.follow("++++")
    sitting.paused_s = 17 * 60
    sitting.wait(1)
    sitting.answer()
    assert round(runs(database)[0].figures["delay_minutes"]) == 17
    assert runs(database)[0].figures["retention"] == 1


def test_what_the_word_check_found_holds_for_later_visits(database):
    first = visit(database, "Κ01", "span", typed=False)
    (hard,) = first.target
    first.follow("--")
    first.wait()
    (slurred,) = first.target
    first.say("κουκουρούκου")
    first.press("right")
    first.finish(up_to(1))
    later = visit(database, "Κ01", "span", typed=False)
    setup = later.history.setup
    assert later.task.part is Part.TEST
    assert hard not in [card.text for card in setup.deck]
    assert setup.players[0].accepted == {slurred: ("κουκουρούκου",)}


def test_the_level_reached_is_where_the_next_day_starts_unless_it_is_locked(database):
    visit(database, "Κ01", "updating").follow("++")
    clinic.change_settings(database, "Κ01", {"locked": True})
    assert visit(database, "Κ01", "updating").follow("+++") == "3+ 3+ 3+"


def test_spaced_retrieval_is_remembered_across_days_for_the_same_question(database):
    visit(database, "Κ01", "spaced").follow("+++")
    later = visit(database, "Κ01", "spaced", seed=2)
    assert (later.task.part, later.follow("++")) == (Part.PROBE, "60+ 60+")
    clinic.change_settings(database, "Κ01", {"question": "Πού μένετε;", "answer": "Στη Νάξο"})
    assert visit(database, "Κ01", "spaced").follow("++") == "0+ 15+"


def test_audio_is_kept_only_while_consent_stands(database):
    sitting, audio = visit(database, "Κ01", "span"), as_flac(TONE)
    sitting.answer()

    def kept():
        return clinic_reports.answer_recording(database, "Κ01", sitting.visit_id, 1)

    visits.keep_recording(database, sitting.visit_id, 1, audio)
    assert kept() is None
    clinic.give_consent(database, "Κ01", "Ο ίδιος")
    visits.keep_recording(database, sitting.visit_id, 1, audio)
    assert kept() == audio
    clinic.withdraw_consent(database, "Κ01")
    assert kept() is None and b"fLaC" not in database.path.read_bytes()
