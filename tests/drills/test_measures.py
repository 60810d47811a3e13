from dataclasses import replace

import pytest

from tests.support.drilling import drill, up_to
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.machine import INTERRUPTED, RECITE, SILENT, THERAPIST
from trainer.core.verdict import Outcome
from trainer.decks.builtin import builtin_deck
from trainer.drills.pools import syllable_counts
from trainer.drills.trial import Part, Result
from trainer.judge.typed import judge_text


def presented(sitting):
    return [event.facts["card"].text for event in sitting.events if event.kind == "word"]


def test_span_starts_at_two_and_stops_when_both_trials_of_a_length_fail():
    sitting = drill("span")
    assert sitting.follow("++-++---") == "2+ 2+ 3- 3+ 4+ 4- 5- 5-"
    assert not sitting.asks
    assert (sitting.figures()["longest"], sitting.figures()["mean_span"]) == (4, 3.5)


def test_span_presents_one_word_cards_of_like_length_at_the_recorded_pace():
    sitting = drill({"drill": "span", "pace_s": 2}).finish()
    words = {word for trial in sitting.trials for word in trial.target}
    assert [*syllable_counts(words).values()] == [4] * len(words)
    assert {event.seconds for event in sitting.history.events(0) if event.kind == "word"} == {2}
    assert sitting.result["steps"][0]["protocol"]["pace_s"] == 2


def test_span_back_wants_the_words_reversed():
    sitting = drill("span-back")
    sitting.say(*presented(sitting))
    sitting.say(*presented(sitting)[::-1])
    assert [trial.result for trial in sitting.trials] == [Result.WRONG, Result.RIGHT]


@pytest.mark.parametrize(
    ("trials", "mean"),
    [
        ("3+ 4+ 5+ 6- 6+ 7- 7- 6+ 7+ 8- 8- 7+ 8- 8-", 6.667),
        ("3- 3- 2+ 3+ 4- 4- 3+ 4- 4+ 5- 5- 4+ 5+ 6-", 3.733),
    ],
)
def test_the_staircase_gives_the_published_sequences(trials, mean):
    sitting = drill("staircase")
    assert sitting.follow([trial[-1] for trial in trials.split()]) == trials
    assert not sitting.asks
    assert sitting.figures()["mean_span"] == pytest.approx(mean, abs=5e-4)


def test_practice_has_feedback_is_repeated_until_right_and_is_not_scored():
    sitting = drill("span", practice=True)
    sitting.answer(False)
    assert {"correction", "practice-again"} <= set(sitting.kinds)
    sitting.answer()
    assert {"praise", "begin"} <= set(sitting.kinds)
    sitting.follow("--")
    assert sitting.figures()["longest"] == 0
    assert sitting.figures()["trials"] == 2


@pytest.mark.parametrize("name", ["span", "span-back", "list", "sentences"])
def test_a_measure_gives_the_client_no_sign_of_the_verdict(name):
    seen = []
    for right in (True, False):
        sitting = drill(name)
        sitting.answer(right)
        assert sitting.events[0].kind == "marked" and sitting.events[0].audience == (THERAPIST,)
        assert {"cue", "hint"}.isdisjoint(option.action for ask in sitting.asks for option in ask.options)
        seen.append(([event for event in sitting.events if event.audience is None], sitting.history.view(0)))
    assert seen[0] == seen[1]


def test_an_unsure_trial_is_replaced_and_counts_neither_way():
    sitting = drill("staircase")
    sitting.unsure()
    assert sitting.task.level == 3 and sitting.task.items != sitting.trials[0].target
    sitting.finish(up_to(4))
    assert (len(sitting.trials), sitting.figures()["trials"]) == (15, 14)


def test_a_measure_that_is_never_heard_is_given_up_without_a_score():
    sitting = drill("span")
    while sitting.asks:
        sitting.unsure()
    assert "given-up" in sitting.kinds
    assert sitting.figures() == {}


def test_an_unfinished_span_has_no_span():
    sitting = drill("span")
    sitting.follow("++++")
    assert "longest" not in sitting.figures()


def test_silence_at_a_working_microphone_is_an_omission_of_everything():
    sitting = drill("span")
    sitting.play(0, SILENT)
    assert sitting.trials[0].errors == ("omission", "omission")


def test_words_heard_before_an_interruption_are_not_asked_for_after_it():
    sitting = drill("staircase")
    before = sitting.target
    assert sitting.asks[0].fleeting
    sitting.play(0, INTERRUPTED)
    assert sitting.trials == ()
    assert presented(sitting) == sitting.target != before


@pytest.mark.parametrize(
    ("said", "errors"),
    [
        (lambda t, old: t[1:], ["omission"]),
        (lambda t, old: [t[1], t[0], *t[2:]], ["order"]),
        (lambda t, old: [*t, "τραπέζι"], ["intrusion"]),
        (lambda t, old: [t[0], "τραπέζι", *t[2:]], ["intrusion"]),
        (lambda t, old: [*t, t[0]], ["repetition"]),
        (lambda t, old: [t[0], old[0], *t[2:]], ["previous-list"]),
    ],
)
def test_error_classes(said, errors):
    sitting = drill("staircase")
    old = sitting.answer().items
    sitting.say(*said(sitting.target, old))
    assert list(sitting.trials[1].errors) == errors


def test_a_plural_is_a_wrong_wording():
    deck = tuple(map(Card, ["Μπάλα", "Γάτα", "Κούπα", "Ρόδα", "Σκάλα"]))
    sitting = drill("span", deck=deck)
    sitting.say(sitting.target[0], sitting.target[1][:-1] + "ες")
    assert sitting.trials[0].errors == ("wording",)


def test_giving_up_midway_keeps_what_was_said():
    sitting = drill("staircase")
    key = replace(sitting.history.answer_key(sitting.asks[0]), partial=True)
    sitting.play(0, "forgot", verdict=judge_text(" ".join(sitting.target[:2]), key))
    trial = sitting.trials[0]
    assert (trial.result, trial.recalled, trial.errors) == (Result.WRONG, (0, 1), ("omission",))


def test_the_first_attempt_is_kept_beside_the_second():
    sitting = drill("span")
    first = replace(sitting.judged(sitting.target[0]), outcome=Outcome.UNSURE)
    sitting.play(0, RECITE, verdict=sitting.judged(*sitting.target), first=first)
    trial = sitting.trials[0]
    assert (trial.first.heard, trial.answer.heard, trial.passed) == (trial.target[:1], trial.target, True)


def learn(sitting, counts):
    for count in counts:
        sitting.say(*sitting.target[:count][::-1])


def test_list_learning_with_delayed_recall_and_recognition():
    sitting = drill({"drill": "list", "words": 15})
    learn(sitting, [5, 7, 9, 11, 12])
    assert len({trial.target for trial in sitting.trials}) == 1
    assert sitting.asks[0].seconds == 900
    sitting.wait()
    assert presented(sitting) == []
    learn(sitting, [9])
    mistakes = {1: 2, 0: 1}
    while sitting.asks:
        mistakes[sitting.task.level] -= 1
        sitting.answer(mistakes[sitting.task.level] < 0)
    assert sitting.figures() == {
        "by_trial": (5, 7, 9, 11, 12),
        "total": 44,
        "slope": 1.75,
        "learning_ratio": 0.7,
        "delayed": 9,
        "delay_minutes": 15,
        "retention": 0.75,
        "hits": 13,
        "targets": 15,
        "false_alarms": 1,
        "foils": 15,
    }


def test_a_delay_cut_short_is_said_to_be_outside_the_protocol():
    sitting = drill("list")
    learn(sitting, [4, 5, 6, 8])
    sitting.wait(60)
    learn(sitting, [8])
    assert "retention" not in sitting.figures()
    assert sitting.figures()["retention_untimely"] == 1


def test_other_drills_fill_the_delay_without_the_lists_words():
    sitting = drill("list", {"drill": "updating", "minutes": 30})
    while sitting.task.part is not Part.DELAYED:
        sitting.clock += 20
        sitting.answer()
    sitting.answer()
    words = sitting.state.schedule.words[0]
    listed = {card.text for card in (*words.cards, *words.foils)}
    between = [trial for trial in sitting.trials if trial.step == 1]
    assert between and listed.isdisjoint(word for trial in between for word in trial.target)
    assert 15 <= sitting.figures(0)["delay_minutes"] < 16


def test_a_span_has_the_same_words_with_or_without_a_list_in_the_plan():
    listed, spanned = drill("list", "span").state.schedule.words
    assert spanned == drill("span").state.schedule.words[0]
    assert set(spanned.cards).isdisjoint((*listed.cards, *listed.foils))


def test_a_list_with_an_unsure_trial_has_no_total_until_it_is_settled():
    sitting = drill("list")
    sitting.unsure()
    learn(sitting, [5, 6, 7])
    assert sitting.figures() == {"by_trial": (None, 5, 6, 7)}


def test_a_list_heard_an_extra_time_is_not_compared_with_others():
    sitting = drill("list")
    sitting.press("void")
    learn(sitting, [4, 5, 6, 7])
    assert "total" not in sitting.figures()
    assert sitting.figures()["total_extra_hearing"] == 22


def test_ten_own_words_are_enough_for_a_list_and_the_foils_come_from_the_deck():
    deck = (*builtin_deck()[:5], *map(Card, ["Μπάλα", "Γάτα", "Κούπα", "Ρόδα", "Σκάλα"]))
    sitting = drill("list", deck=deck).finish()
    assert len({trial.target for trial in sitting.trials if trial.part is Part.RECOGNITION}) == 20
    with pytest.raises(BaouloError, match="τουλάχιστον 10"):
        drill("list", deck=deck[:9])


def test_sentences_are_scored_verbatim_and_by_words():
    sitting = drill("sentences")
    sitting.follow("+++++++")
    for change in (lambda w: w[:-1], lambda w: [*w[:3], "καρέκλα", *w[4:]], lambda w: [*w[:2], *w[4:]]):
        sitting.say(*change(list(sitting.task.items)))
    assert [trial.level for trial in sitting.trials] == list(range(3, 13))
    assert sitting.figures() == {"verbatim": 7, "sentences": 10, "words_right": 71, "words": 75}


def test_a_spoken_sentence_is_judged_by_phrases_and_scored_by_words():
    deck = tuple(Card(f"Νωρίς το απόγευμα έφτασε το {thing}") for thing in ("καράβι", "τρένο", "γράμμα"))
    sitting = drill("sentences", deck=deck, typed=False)
    first, second, third = sitting.target
    assert (first, second) == ("Νωρίς το απόγευμα", "έφτασε")
    sitting.say(first, third)
    assert (sitting.trials[0].recalled, sitting.trials[0].errors) == ((0, 1, 2, 4, 5), ("omission",))
    sitting.wait()
    said = sitting.judged(*sitting.target[:2])
    marks = (*said.marks[:2], replace(said.marks[2], outcome=Outcome.UNSURE, mistake=None))
    sitting.play(0, RECITE, verdict=replace(said, outcome=Outcome.UNSURE, marks=marks))
    assert (sitting.trials[1].result, sitting.trials[1].answer.doubtful) == (Result.UNSURE, (4, 5))


def test_a_void_sentence_is_replaced_by_another_of_its_length():
    sitting = drill("sentences")
    sitting.press("void")
    assert sitting.task.level == 3 and sitting.task.items != sitting.trials[0].target
    assert sitting.finish().figures()["verbatim"] == 10


def test_a_lists_own_sentences_are_used():
    own = ["Θέλω λίγο νερό", "Πονάει το αριστερό μου χέρι", "Πάρε τηλέφωνο την κόρη"]
    sitting = drill("sentences", deck=(*builtin_deck(), *map(Card, own))).finish()
    assert [" ".join(trial.target) for trial in sitting.trials] == [own[0], own[2], own[1]]
