from itertools import pairwise

import pytest

from tests.support.drilling import drill
from trainer.core.cards import Card
from trainer.core.chance import fraction
from trainer.core.machine import INTERRUPTED, THERAPIST
from trainer.drills.cues import ladder
from trainer.drills.training import adapted_level
from trainer.drills.trial import Cue, Part, Result

QUESTION = {"text": "Πώς λένε την εγγονή σας;", "answer": "Μαρίνα"}


def trunk(**step):
    return drill({"drill": "trunk", **step})


def play_round(sitting, right=True):
    level = sitting.task.level
    while len(sitting.answer(right).cards) < level and right:
        continue
    return level


def test_the_trunk_grows_by_one_card_and_only_that_card_is_heard():
    sitting = trunk(level=4)
    before = sitting.answer().items
    assert [event.facts["card"].text for event in sitting.events if event.kind == "word"] == sitting.target[
        2:
    ]
    assert tuple(sitting.target[:2]) == before


def test_two_successes_go_up_and_one_error_goes_down():
    sitting = trunk(level=3, cues=False)
    assert [play_round(sitting, sign == "+") for sign in "++++-+-++"] == [3, 3, 4, 4, 5, 4, 4, 3, 3]
    assert sitting.result["levels"] == {"trunk": 4}


def test_the_rule_settles_near_71_percent_success():
    rounds, level = [], 5
    for turn in range(1500):
        rounds.append((level, fraction(1, "recall", turn) < 1 / (1 + 2 ** (level - 8))))
        level = adapted_level(5, rounds[-40:], range(2, 16))
    assert sum(passed for _, passed in rounds) / len(rounds) == pytest.approx(0.71, abs=0.04)


def test_a_locked_level_stays():
    sitting = trunk(level=3, locked=True, cues=False)
    assert {play_round(sitting, sign == "+") for sign in "+++--+"} == {3}
    assert sitting.result["levels"] == {}


def test_the_level_can_be_locked_midway():
    sitting = drill("updating")
    sitting.follow("++")
    sitting.press("lock")
    assert sitting.follow("+++") == "3+ 3+ 3+"


def test_an_interrupted_trunk_is_heard_again_whole():
    sitting = trunk(level=5)
    sitting.follow("++")
    sitting.play(0, INTERRUPTED)
    assert [event.facts["card"].text for event in sitting.events if event.kind == "word"] == sitting.target


def test_updating_asks_for_the_tops_at_unpredictable_moments():
    sitting, moments = drill("updating"), set()
    while sitting.asks:
        dealt = [event.facts for event in sitting.events if event.kind == "word"]
        assert sitting.target == list({facts["pile"]: facts["card"].text for facts in dealt}.values())
        moments.add(len(dealt) - sitting.answer().level)
    assert {trial.level for trial in sitting.trials} == {2, 3, 4}
    assert len(moments) >= 4


def test_piles_may_be_named_in_any_order():
    sitting = drill("updating")
    first, second = sitting.target
    sitting.say("στη δεύτερη", second, "στην πρώτη", first)
    assert sitting.trials[0].passed


def test_training_stops_on_time():
    sitting = trunk(minutes=1).finish()
    assert sitting.clock == 60


def test_training_stops_on_a_success_however_easy_that_must_be():
    sitting = trunk(minutes=1, cues=False).finish(lambda task: task.part is Part.CLOSING and task.level == 1)
    assert [(trial.part, trial.passed) for trial in sitting.trials[-2:]] == [
        ("closing", False),
        ("closing", True),
    ]
    assert sitting.figures()["trials_right"] == 0


def test_a_plans_time_limit_drops_the_drills_not_begun():
    sitting = drill("trunk", "updating", minutes=1).finish()
    assert {trial.step for trial in sitting.trials} == {0}


def test_alone_there_are_no_keys_and_silence_pauses():
    sitting = drill("trunk", attended=False)
    assert [(ask.seat, ask.pause_on_silence) for ask in sitting.asks] == [(0, True)]


@pytest.mark.parametrize(("word", "sound", "syllable"), [("Μπάλα", "μπ", "μπα"), ("Ουρά", "ου", None)])
def test_the_ladder_goes_by_sounds_and_skips_a_rung_that_adds_nothing(word, sound, syllable):
    rungs = ladder(Card(word, category="πράγματα"), [Card("Γάτα")], 1)
    assert list(rungs) == sorted(rungs)
    assert rungs[Cue.SOUND].facts["text"] == sound
    assert (rungs[Cue.SYLLABLE].facts["text"] if Cue.SYLLABLE in rungs else None) == syllable


def test_cues_come_least_first_and_a_given_word_is_not_recalled():
    sitting = drill(
        "trunk", deck=tuple(Card(word, category="ζώα") for word in ("Γάτα", "Λύκος", "Κότα", "Φίδι", "Ζέβρα"))
    )
    first, second = sitting.target
    sitting.say(first)
    cues = []
    while sitting.state.cueing:
        assert sitting.target == [second]
        cues.append(sitting.kinds[-1])
        sitting.answer(sitting.state.cueing.rung is Cue.WORD)
    assert cues == ["cue-category", "cue-sound", "cue-syllable", "cue-choice", "cue-word"]
    assert (sitting.trials[0].result, sitting.trials[0].cue) == (Result.WRONG, Cue.WORD)


def test_a_cued_answer_is_never_independent():
    sitting = trunk(level=4)
    sitting.say(sitting.target[0])
    sitting.answer()
    assert (sitting.trials[0].result, sitting.task.level) == (Result.CUED, 3)
    sitting.press("amend", trial=1, ruling="right")
    assert sitting.trials[0].result is Result.CUED


def test_a_cue_asked_for_midway_is_for_the_first_card_not_yet_said():
    sitting = trunk(level=5)
    sitting.follow("++")
    target = sitting.target
    sitting.play(THERAPIST, "cue", verdict=sitting.judged(*target[:2]))
    assert sitting.target == [target[2]]
    sitting.answer()
    assert sitting.target == [target[3]] and sitting.kinds[-1] == "focus"
    sitting.answer()
    assert (sitting.trials[2].result, sitting.trials[2].recalled) == (Result.CUED, (0, 1))


def test_spaced_retrieval_follows_the_published_intervals_and_reteaches_after_an_error():
    sitting = drill({"drill": "spaced", "minutes": 20}, question=QUESTION)
    assert sitting.follow("+++-+++++") == "0+ 15+ 30+ 60- 0+ 30+ 60+ 120+ 240+"
    assert all(trial.waited_s == trial.level for trial in sitting.trials)
    assert sitting.figures()["interval_s"] == 240


def test_the_answer_may_come_inside_a_sentence():
    sitting = drill("spaced", question=QUESTION)
    sitting.say("τη λένε Μαρίνα")
    assert sitting.trials[0].passed


def test_a_wait_cut_short_is_no_interval_held():
    sitting = drill("spaced", question=QUESTION)
    sitting.follow("++")
    sitting.wait(4)
    sitting.answer()
    assert (sitting.figures()["interval_s"], sitting.trials[-1].waited_s) == (15, 4)


def test_after_an_unsure_answer_the_right_one_is_heard_and_the_interval_stays():
    sitting = drill("spaced", question=QUESTION)
    sitting.answer()
    sitting.wait()
    sitting.unsure()
    assert "Μαρίνα" in sitting.narration.event(sitting.events[1]).text
    assert sitting.answer().level == 15


@pytest.mark.parametrize(("signs", "levels"), [("++", "120+ 120+"), ("-++", "120- 0+ 60+")])
def test_a_later_day_opens_with_the_question_and_goes_on_from_the_last_interval(signs, levels):
    known = QUESTION | {"history": [[15, True], [30, True], [60, True]], "taught": True}
    sitting = drill("spaced", question=known)
    assert sitting.task.part is Part.PROBE and "teach" not in sitting.kinds
    assert sitting.follow(signs) == levels


def test_spaced_retrieval_runs_between_other_trials_but_never_inside_a_trunk():
    sitting = drill("trunk", "spaced", question=QUESTION).finish()
    asked = [trial for trial in sitting.trials if trial.step == 1 and trial.part is Part.TEST]
    assert [trial.level for trial in asked] == [15, 30, 60, 120]
    assert all(trial.waited_s >= trial.level for trial in asked)
    trunks = [trial for trial in sitting.trials if trial.step == 0]
    assert all(b.number == a.number + 1 for a, b in pairwise(trunks) if a.round == b.round)
