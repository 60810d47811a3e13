from tests.support.drilling import drill, up_to
from trainer.core.machine import THERAPIST
from trainer.core.verdict import Decision
from trainer.drills.trial import Part, Result


def test_a_correction_in_the_gap_corrects_the_staircase_and_keeps_both_verdicts():
    sitting = drill("staircase", typed=False)
    sitting.answer(False)
    sitting.press("right")
    sitting.wait()
    trial = sitting.trials[0]
    assert (sitting.task.level, trial.answer.outcome, trial.person, trial.overruled) == (
        4,
        "wrong",
        "right",
        True,
    )


def test_a_late_correction_replaces_the_list_presented_with_a_fresh_one():
    sitting = drill("staircase")
    sitting.answer(False)
    heard = sitting.target
    sitting.press("amend", trial=1, ruling="right")
    assert sitting.kinds[0] == "withdrawn"
    assert len(sitting.target) == 4 and sitting.target[:3] != heard


def test_a_correction_that_changes_no_length_does_not_disturb_the_client():
    sitting = drill("span")
    sitting.answer(False)
    ask, target = sitting.asks[0], sitting.target
    sitting.press("amend", trial=1, ruling="right")
    assert (sitting.asks[0], sitting.target, sitting.events) == (ask, target, [])


def test_a_correction_reopens_a_span_that_was_about_to_stop():
    sitting = drill("span", typed=False)
    sitting.follow("--")
    sitting.press("right")
    assert sitting.answer().level == 3


def test_the_loops_overrule_corrects_the_staircase_too():
    sitting = drill("staircase")
    sitting.answer(False)
    assert sitting.history.reviews(0) == []
    sitting.history.overrule(sitting.history.reviews(THERAPIST)[0].recital, Decision.RIGHT)
    assert (sitting.task.level, sitting.trials[0].overruled) == (4, True)


def test_a_void_trial_is_given_again():
    sitting = drill("staircase")
    sitting.press("void")
    assert sitting.finish(up_to(4)).figures()["trials"] == 14


def test_settling_an_unsure_trial_is_no_overrule():
    sitting = drill("staircase")
    sitting.unsure()
    sitting.press("amend", trial=1, ruling="right")
    assert (sitting.task.level, sitting.trials[0].overruled) == (4, False)


def test_a_first_attempt_ruled_right_before_any_cued_answer_is_independent():
    sitting = drill("trunk")
    sitting.say(sitting.target[0])
    sitting.press("right")
    assert (sitting.trials[0].result, len(sitting.target)) == (Result.RIGHT, 3)


def test_manual_scoring_can_be_switched_on_and_off_midway():
    sitting = drill("span")
    sitting.follow("++")
    target = sitting.target
    sitting.press("manual")
    assert [ask.seat for ask in sitting.asks] == [THERAPIST]
    assert sitting.history.view(THERAPIST).extra["open"]["target"] == target
    sitting.press("right")
    sitting.press("wrong")
    sitting.press("automatic")
    assert sitting.follow("--") == "4- 4-"
    assert sitting.figures()["longest"] == 3
    # Nobody said which cards the bare "wrong" missed.
    assert "partial_credit" not in sitting.figures()


def test_the_client_still_hears_the_question_in_manual_scoring():
    sitting = drill("spaced", manual=True, question={"text": "Πού μένετε;", "answer": "Στη Νάξο"})
    sitting.press("right")
    sitting.wait()
    assert [sitting.narration.event(event).text for event in sitting.events] == ["Πού μένετε;"]


def test_a_list_is_scored_by_hand_word_by_word():
    sitting = drill("list", manual=True)
    for place in (0, 3, 9, 3, 4):
        sitting.press("tick", trial=1, position=place)
    sitting.press("wrong")
    assert sitting.trials[0].recalled == (0, 4, 9)


def test_a_word_that_the_judge_missed_can_be_credited():
    sitting = drill("list")
    sitting.say(*sitting.target[:2], "τραπέζι")
    sitting.press("tick", trial=1, position=5)
    trial = sitting.trials[0]
    assert (trial.recalled, trial.overruled, trial.errors.count("omission")) == ((0, 1, 5), True, 7)


def test_a_cue_in_manual_scoring_makes_the_answer_cued():
    sitting = drill("trunk", manual=True)
    sitting.press("tick", trial=1, position=0)
    sitting.press("cue")
    assert sitting.events[0].facts == {"position": 2}
    sitting.press("right")
    assert sitting.trials[0].result is Result.CUED


def test_the_check_covers_just_the_unchecked_words_of_the_measure():
    pool = [card.text for card in drill("span").state.schedule.words[0].cards]
    sitting = drill("span", "trunk", checked=pool[3:]).finish(up_to(3))
    assert {trial.target[0] for trial in sitting.trials if trial.part is Part.CHECK} == set(pool[:3])
    assert drill("trunk", checked=[]).task.part is Part.TEST


def test_a_word_missed_twice_is_set_aside_and_another_is_checked_in_its_place():
    sitting = drill("list", checked=[])
    (hard,) = sitting.target
    sitting.finish(lambda task: task.items != (hard,))
    listed = next(trial.target for trial in sitting.trials if trial.part is Part.TEST)
    assert hard not in listed and len(listed) == 10
    assert {word for word, finding in sitting.result["check"].items() if finding["usable"]} == set(listed)


def test_a_way_of_saying_a_word_that_the_therapist_accepts_then_counts():
    sitting = drill("list", checked=[])
    (word,) = sitting.target
    sitting.say("κουκουρούκου")
    sitting.press("amend", trial=1, ruling="right")
    while sitting.task.part is Part.CHECK:
        sitting.answer()
    place = sitting.target.index(word)
    sitting.say("κουκουρούκου")
    assert sitting.trials[-1].recalled == (place,)


def test_another_card_is_never_accepted_as_a_form():
    sitting = drill("check")
    sitting.say("Χάρακας")
    sitting.press("amend", trial=1, ruling="right")
    assert sitting.result["check"] == {"Ξύστρα": {"usable": True, "form": "", "by_voice": False, "alike": []}}


def test_a_measure_left_with_too_few_words_is_skipped_and_says_so():
    sitting = drill("span", deck=drill("span").state.schedule.words[0].cards[:6], checked=[])
    sitting.finish(lambda task: False)
    assert sitting.kinds[-2:] == ["few-words", "finished"]
    assert {trial.part for trial in sitting.trials} == {Part.CHECK}
