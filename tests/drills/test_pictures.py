"""Picture naming and the pointing span."""

import pytest

from tests.support.clinic import database_fixture  # noqa: F401
from tests.support.drilling import drill, up_to, visit
from trainer.app import clinic, clinic_lists
from trainer.app.clinic_reports import record_of
from trainer.app.drill_choices import choose_pictures
from trainer.app.drill_outlook import naming_list
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.machine import SILENT, TABLE, THERAPIST
from trainer.drills.trial import Cue, ErrorClass, Result

CAT = Card("Γάτα", category="ζώα", picture="🐈")
OTHERS = (
    Card("Λιοντάρι", category="ζώα", picture="🦁"),
    Card("Γίδα", category="ζώα", picture="🐐"),
    Card("Ομπρέλα", category="πράγματα", picture="☂️"),
)


def at_the_cat(**step):
    """The others have been named, so that any of them could linger."""
    for seed in range(40):
        sitting = drill({"drill": "naming", **step}, deck=(CAT, *OTHERS), seed=seed)
        if sitting.follow("+++") and sitting.target == [CAT.text]:
            return sitting
    raise AssertionError("it never came last")


@pytest.mark.parametrize(
    ("said", "error"),
    [
        ("λιοντάρι", ErrorClass.SEMANTIC),
        ("γραβάτα", ErrorClass.PHONOLOGICAL),
        ("ομπρέλα", ErrorClass.PERSEVERATION),
        ("τηλέφωνο", ErrorClass.UNRELATED),
        ("κρασπούλι", ErrorClass.NONWORD),
        ("γάτες", ErrorClass.WORDING),
        (None, ErrorClass.NO_RESPONSE),
    ],
)
def test_a_naming_error_is_classed(said, error):
    sitting = at_the_cat(cues=False)
    sitting.say(said) if said else sitting.play(0, SILENT)
    assert (sitting.trials[-1].result, sitting.trials[-1].errors) == (Result.WRONG, (error,))


def test_a_name_inside_a_sentence_is_right():
    sitting = at_the_cat()
    sitting.say("αυτό είναι μια γάτα")
    assert sitting.trials[-1].result is Result.RIGHT


def test_a_treated_word_climbs_the_ladder_and_a_cued_name_is_not_independent():
    sitting, cues = at_the_cat(), []
    for _ in range(3):
        sitting.say("τηλέφωνο")
        cues.append(sitting.kinds[-1])
    sitting.say("γάτα")
    assert cues == ["cue-category", "cue-sound", "cue-syllable"]
    assert (sitting.trials[-1].result, sitting.trials[-1].cue) == (Result.CUED, Cue.SYLLABLE)
    assert [sitting.figures()[name] for name in ("named_treated", "cued")] == [75, 1]


def test_untreated_words_get_no_help_stay_the_same_and_are_scored_apart(database):
    sets = []
    for seed in (1, 2):
        sitting = visit(database, "Κ01", "naming", seed=seed)
        untreated = set(sitting.state.schedule.words[0].untreated)
        while sitting.asks:
            (word,) = sitting.target
            assert sitting.history.view(TABLE).extra["picture"] == sitting.task.cards[0].picture
            keys = {option.action for ask in sitting.asks for option in ask.options}
            assert bool(keys & {"cue", "hint"}) == (word not in untreated)
            assert not any(
                name in str(sitting.state.cue_ladder(0)[Cue.CHOICE]) for name in untreated - {word}
            )
            sitting.say("τηλέφωνο" if word in untreated else word)
            told = [event.kind for event in sitting.events if event.audience != (THERAPIST,)]
            assert word not in untreated or told in ([], ["finished"])
        sets.append((untreated, {trial.target for trial in sitting.trials}))
        figures = record_of(database, "Κ01").runs[-1].figures
        assert [figures[name] for name in ("named_treated", "named_untreated", "named_all")] == [100, 0, 50]
    assert sets[0] == sets[1] and (len(sets[0][0]), len(sets[0][1])) == (10, 20)


def test_an_unfinished_set_has_no_share():
    sitting = at_the_cat()
    assert sitting.figures()["trials"] == 3 and "named_treated" not in sitting.figures()


def test_the_therapist_chooses_the_pictures_and_classes_an_error(database):
    clinic.open_client(database, "Κ01")
    clinic_lists.save_list(database, "Σπίτι", (CAT, *OTHERS[::2], Card("Ελπίδα")), "Κ01")
    own = naming_list(database, "Κ01", "Σπίτι")
    with pytest.raises(BaouloError, match="Ελπίδα"):
        choose_pictures(database, "Κ01", own, [], ["Ελπίδα"])
    choose_pictures(database, "Κ01", own, [], ["γατα"])
    sitting = visit(database, "Κ01", {"drill": "naming", "word_list": "Σπίτι"}, manual=True)
    sitting.press("wrong")
    sitting.press("classify", trial=1, error="description")
    sitting.press("right")
    sitting.press("right")
    trials = record_of(database, "Κ01").runs[0].trials
    assert {trial.target[0]: trial.level for trial in trials} == {"Γάτα": 0, "Λιοντάρι": 1, "Ομπρέλα": 1}
    assert [trial.errors for trial in trials] == [(ErrorClass.DESCRIPTION,), (), ()]


def test_pointing_starts_at_one_lays_the_pictures_anew_and_needs_no_voice(database):
    sitting, boards = visit(database, "Κ01", "pointing", typed=False, manual=True), []
    assert [step.drill for step in sitting.state.schedule.steps] == ["pointing"]
    while sitting.asks:
        assert sitting.asks[0].by_hand
        boards.append(tuple(card["picture"] for card in sitting.history.view(TABLE).extra["board"]))
        sitting.answer(up_to(2)(sitting.task))
    assert [trial.level for trial in sitting.trials] == [1, 1, 2, 2, 3, 3]
    assert len(set(boards)) == 6 and len({picture for board in boards for picture in board}) == 9
    assert (sitting.figures()["longest"], sitting.figures()["mean_span"]) == (2, 2.5)
