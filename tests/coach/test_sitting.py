"""One day's training, typed into the real loop."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.training import Day, faultless, forgetful
from tests.support.virtual_table import VirtualTable
from tests.table.test_any_input import shake
from trainer.app import trainees
from trainer.app.training import record_of, todays_training
from trainer.coach.log import Exercise, Method, Result
from trainer.coach.planning import training_setup
from trainer.coach.record import Record
from trainer.coach.sitting import MACHINE
from trainer.coach.things import Thing
from trainer.core.lexicon import load
from trainer.core.machine import INTERRUPTED, RECITE, SILENT, TABLE, AskKind, Move, Player
from trainer.core.plain import plain
from trainer.core.verdict import Outcome, Verdict
from trainer.decks.pool import free_words, list_forms
from trainer.dialogue.narration import Narration
from trainer.judge.marking import mark_cards
from trainer.table.scene import Status

KEYS = Thing("Πού είναι τα κλειδιά;", ("Στο συρτάρι",))
SHOPPING = Thing("Ψώνια", ("Γάλα", "Ντομάτες", "Μακαρόνια"))


def test_a_first_day_greets_varies_teaches_and_closes(database):
    day = Day.begun(database)
    told = day.play()

    assert told.startswith("Καλώς ήρθες, Μαρία!")
    played = list(dict.fromkeys(each.exercise for each in day.rounds))
    assert played == ["trunk", "list", "thief", "backward", "piles", "closing"]
    assert {each.result for each in day.rounds} == {Result.RIGHT}
    assert [each.method for each in day.rounds if each.exercise is Exercise.LIST] == [None, Method.STORY]
    trunks = [each.size for each in day.rounds if each.exercise is Exercise.TRUNK]
    assert trunks == sorted(trunks) and trunks[-1] > trunks[0]
    lines = [scene.caption for scene in day.scenes if scene.status is Status.SPEAKING]
    assert all(first != second for first, second in pairwise(lines))
    measuring = {card.text for form in list_forms() for card in (*form.targets, *form.foils)}
    assert not measuring & {card.text for card in day.history.setup.deck}


def test_the_next_day_remembers_the_person_and_asks_for_yesterdays_cards(database, clock):
    first = Day.begun(database)
    first.play()
    clock(day=1)
    second = Day.begun(database, "ΜΑΡΙΑ")

    told = second.play(until="kept")
    assert "Μαρία" in told and "Την περασμένη φορά" in told and "Χθες" in told
    assert second.trunk == [card.text for card in first.state.kept]
    assert not any(card in told for card in second.trunk)
    told = second.play()
    assert "ρεκόρ" in told
    best = max(each.reach for each in (*first.rounds, *second.rounds) if each.exercise is Exercise.LIST)
    assert record_of(database, "Μαρία").bests[Exercise.LIST] == best


def test_a_forgotten_card_of_yesterday_gets_a_cue_and_is_not_counted_as_recalled(database, clock):
    Day.begun(database, minutes=1).play()
    clock(day=1)
    day = Day.begun(database)

    told = day.answer("kept", lambda cards: cards[0], ", ".join)

    assert told.count("από «") == 2
    assert (day.rounds[0].result, day.rounds[0].found) == (Result.HELPED, 1)


def test_it_ends_on_a_success_by_asking_for_less(database):
    day = Day.begun(database)

    day.play(lambda day: day.right if day.ask.topic == "closing" and len(day.trunk) == 1 else forgetful(day))

    assert [each.result for each in day.rounds[-2:]] == [Result.MISSED, Result.RIGHT]
    assert len(day.state.kept) == 1


def test_someone_who_remembers_nothing_still_reaches_a_kind_end(database):
    told = Day.begun(database).play(forgetful)

    assert "πέτυχες" not in told and "Μαρία" in told[-120:]


def test_it_is_gone_on_with_that_day_with_other_cards_and_no_miss(database, clock):
    day = Day.begun(database)
    day.play(until="backward")
    before, cards = day.rounds, day.trunk
    clock(hours=5)

    again = Day.begun(database)
    told = again.play(until="backward")

    assert again.id == day.id and again.rounds == before
    assert "ανάποδα" in told and not set(cards) & set(again.trunk)
    assert again.play() and again.history.standing["complete"]


def test_one_left_yesterday_counts_but_today_has_its_own(database, clock):
    day = Day.begun(database)
    day.play(until="list")
    clock(day=1)

    assert Day.begun(database).id != day.id
    assert record_of(database, "Μαρία").rounds == list(day.rounds)


def test_hearing_the_cards_again_is_allowed_once_and_sets_no_best(database):
    day = Day.begun(database)

    told = day.answer("backward", "ξανά", ", ".join)

    assert day.rounds[-1].result is Result.HELPED and day.rounds[-1].reach == 0
    assert all(card in told for card in day.moves[-1].verdict.heard)


def test_thinking_aloud_through_the_trunk_finds_what_the_thief_took(database):
    day = Day.begun(database)

    day.answer(
        "thief", lambda _: f"ήταν {', '.join(card.text for card in day.state.task.dealt)}, άρα {day.right}"
    )

    assert day.rounds[-1].result is Result.RIGHT


@pytest.mark.parametrize(
    "spoilt", [lambda cards: cards[::-1], lambda cards: [*cards, "Ελικόπτερο"], lambda cards: cards[1:]]
)
def test_a_wrong_recital_is_missed_and_can_be_overruled(database, spoilt):
    day = Day.begun(database)
    day.answer("backward", lambda cards: ", ".join(spoilt(cards)))
    assert (day.rounds[-1].exercise, day.rounds[-1].result) == (Exercise.BACKWARD, Result.MISSED)

    day.type(["το είπα σωστά", "ναι"])

    assert record_of(database, "Μαρία").rounds[len(day.rounds) - 1].result is Result.RIGHT


def test_a_list_succeeds_at_its_goal_in_any_order(database):
    day = Day.begun(database)

    day.answer("list", lambda cards: ", ".join(cards[day.state.task.goal - 1 :: -1]))

    played = day.rounds[-1]
    assert played.result is Result.RIGHT and played.found < played.size


def test_four_days_teach_four_methods_on_dealt_cards_and_the_walk_is_their_own(database, clock):
    trainees.set_places(database, "Μαρία", "αυλή, αποθήκη")
    for number, method in enumerate(Method):
        clock(day=number)
        day = Day.begun(database, minutes=5)
        told = day.play(
            lambda day: faultless(day) if day.ask.topic == "list" else forgetful(day), until="example"
        )
        shown = [scene.event.facts for scene in day.scenes if scene.event and "example" in scene.event.kind]
        assert {card.text for facts in shown for card in facts.get("cards") or [facts["card"]]} == set(
            day.trunk
        )
        assert any(card in day.history.setup.deck for card in day.state.task.cards)
        told += day.play(forgetful)
        assert [each.method for each in day.rounds if each.method] == [method]
        assert "αν σε βοηθάει" in told
    assert "Πρώτη στάση: Αυλή" in told and "Τρίτη στάση: Εξώπορτα" in told


def test_own_things_are_taught_asked_and_come_back_less_and_less(database, clock):
    trainees.add_things(database, "Μαρία", [KEYS])
    asked = []
    for number in range(12):
        clock(day=number)
        day = Day.begun(database, minutes=1)
        day.play(lambda day: day.right if day.ask.topic in ("own", "repeat", "closing") else forgetful(day))
        asked += [number for each in day.rounds if each.thing]

    gaps = [later - earlier for earlier, later in pairwise(asked)]
    assert asked[:2] == [0, 1] and gaps[-1] > gaps[0] and len(asked) == 3


@pytest.mark.parametrize(
    ("lines", "result"),
    [
        (["είναι μέσα στο συρτάρι"], Result.RIGHT),
        (["στο κομοδίνο", "ναι"], Result.RIGHT),
        (["στο ντουλάπι", "όχι"], Result.MISSED),
        (["πες μου την απάντηση", "όχι"], Result.MISSED),
        (["δώσε μου ένα στοιχείο", "στο συρτάρι"], Result.HELPED),
        (["δε θυμάμαι", "δε θυμάμαι"], Result.MISSED),
    ],
)
def test_only_the_person_can_say_that_other_words_were_their_answer(database, lines, result):
    trainees.add_things(database, "Μαρία", [KEYS])
    day = Day.begun(database, minutes=1)

    day.answer("own", *lines)

    assert [each.result for each in day.rounds if each.thing] == [result]


def test_a_shopping_list_may_be_said_in_any_order_and_number(database):
    trainees.add_things(database, "Μαρία", [SHOPPING])
    day = Day.begun(database, minutes=1)

    day.answer("own", "μακαρόνια, μια ντομάτα και γάλα")

    assert day.rounds[-1].result is Result.RIGHT


def test_a_newcomer_is_told_once_how_to_correct_a_mishearing(database):
    table = VirtualTable(database, todays_training(database, "Μαρία", seed=1))
    told = []
    for _ in range(2):
        table.settle().hear(", ".join(table.target[::-1]))
        told.append(table.settle().told())

    assert ["το είπα σωστά" in each for each in told] == [True, False]


def test_walking_away_pauses_and_costs_nothing(database):
    table = VirtualTable(database, todays_training(database, "Μαρία"))

    table.until(lambda scene: scene.status is Status.PAUSED)

    assert table.history.moves == ()


def test_stale_doubled_and_late_inputs_reloads_and_undos_lose_nothing(database):
    trainees.add_things(database, "Μαρία", [KEYS, SHOPPING])

    shake(database, todays_training(database, "Μαρία", seed=1, minutes=5), seed=1)


WORDS = [word.card for word in free_words()]


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.randoms(use_true_random=False), st.sampled_from([3, 40, 200]))
def test_any_answers_reach_the_end_in_time_with_every_line_worded_and_no_card_in_view(seed, chance, pace_s):
    things = (Thing(KEYS.question, KEYS.answers, 1), Thing(SHOPPING.question, SHOPPING.answers, 2))
    setup = training_setup(Player("Νίκος"), Record((), 740_000, things), WORDS, seed=seed)
    narration, (state, events), at_s = Narration(setup, MACHINE.narration), MACHINE.start(setup), 0.0
    while asks := MACHINE.asks(state):
        ask = asks[0]
        assert all(narration.event(event).text for event in events) and narration.prompt(ask).text
        assert narration.help(ask) and all(narration.label(ask, option) for option in ask.options)
        key = MACHINE.answer_key(state, ask)
        assert not any(card.text in str(plain(MACHINE.view(state, TABLE))) for card in key.cards)
        moves = [Move(0, action) for action in (SILENT, *(option.action for option in ask.options))]
        if ask.kind is AskKind.RECITE:
            said = [card.text for card in key.cards]
            verdicts = (mark_cards(said, key), mark_cards(said[1:], key), Verdict(Outcome.UNSURE))
            moves += [Move(0, RECITE, verdict=verdict) for verdict in verdicts]
        moves += [Move(0, INTERRUPTED)] * (ask.fleeting and at_s < 100)
        move, at_s = chance.choice(moves), at_s + pace_s
        state, events = MACHINE.apply(state, Move(0, move.action, verdict=move.verdict, at_s=at_s))

    assert state.rounds[-1].exercise is Exercise.CLOSING
    assert pace_s > 40 or at_s <= 15 * 60


def test_nothing_that_it_says_blames_or_promises():
    said = str([load("narration/training"), load("page/training")]).lower()

    for word in ("έχασες", "σερί", "έλειψες", "άνοια", "εγκέφαλ", "θεραπε", "βελτιών"):
        assert word not in said
