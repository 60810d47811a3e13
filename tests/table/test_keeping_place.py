"""Reloads, corrections, doubled keys and delays: each is a fault that players once met."""

import pytest

from tests.support.drilling import visit
from tests.support.sitting import faultless_move, mentions, reach, reciting
from tests.support.virtual_table import VirtualTable, as_drawn
from trainer.app import clinic
from trainer.app.clinic_sittings import button_for
from trainer.core.cards import Character
from trainer.core.machine import AskKind
from trainer.core.verdict import Decision, Outcome
from trainer.drills.trial import Part
from trainer.store.database import open_database
from trainer.table.effects import Commit, Conclude, Show
from trainer.table.inputs import Drafted, OpenReview, Overrule, Press, Typed
from trainer.table.scene import Control, Draft, Status

WRONG = "λαχανόρυζο"


def at(game, reached, **choices):
    sitting = reach(game, reached, **choices)
    return VirtualTable(sitting.database, sitting.id).settle()


def drilling(*steps, **choices):
    database = open_database()
    choices = {"typed": False, "check_words": False, **choices}
    return VirtualTable(database, visit(database, "K1", *steps, **choices).sitting_id).settle()


def right(virtual):
    return ", ".join(virtual.target)


def lives(virtual):
    return virtual.history.view().seats[0].scores["lives"]


def trials(virtual):
    return virtual.history.positions[-1].state.trials


def overrule(virtual, decision):
    (review, *_) = virtual.history.reviews(virtual.sender)
    return virtual.feed(Overrule(review.recital, decision, virtual.scene.serial, virtual.sender))


def until_recital(virtual):
    return virtual.until(lambda scene: scene.asking is AskKind.RECITE and scene.status is Status.LISTENING)


# Reload


@pytest.mark.parametrize("come_back", [VirtualTable.reload, VirtualTable.restart])
def test_a_pause_outlasts_a_reload_and_costs_no_life(come_back):
    virtual = at("solo", reciting(2))
    moves = virtual.history.moves
    virtual.press(Control.PAUSE)

    come_back(virtual)

    assert virtual.settle().scene.status is Status.PAUSED
    assert virtual.drivers_answer() is None, "no silence is being counted"
    virtual.press(Control.GO_ON)
    assert (virtual.settle().scene.asking, virtual.history.moves) == (AskKind.RECITE, moves)


def leading_to(wanted):
    def reached(sitting, ask):
        history = sitting.history
        return reciting(2)(sitting, ask) and any(
            map(wanted, history.positions[-1].after(faultless_move(history)).events)
        )

    return reached


@pytest.mark.parametrize("come_back", [VirtualTable.reload, VirtualTable.restart])
def test_a_look_into_the_trunk_is_not_given_again(come_back):
    virtual = at("trunk-kids", leading_to(lambda event: event.kind == "peek"))
    first = virtual.target[0]
    virtual.type(right(virtual))
    virtual.until(lambda scene: scene.private_to is not None).until(lambda scene: scene.private_to is None)
    assert mentions(virtual.told(), first)

    come_back(virtual)

    assert not mentions(virtual.settle().told(), first)


def test_a_look_cut_by_a_reload_gets_only_the_time_that_it_had_left():
    virtual = at("trunk-kids", leading_to(lambda event: event.kind == "peek"))
    virtual.type(right(virtual))
    _, ends_s = virtual.until(lambda scene: scene.private_to is not None).timer
    virtual.now_s += 1

    virtual.reload()

    assert virtual.timer[1] == pytest.approx(ends_s)


@pytest.mark.parametrize("come_back", [VirtualTable.reload, VirtualTable.restart])
def test_the_card_that_vasoula_put_in_is_not_shown_again(come_back):
    def vasoula(event):
        return event.kind == "call" and event.facts["card"].character is Character.VASOULA

    virtual = at("trunk-kids", leading_to(vasoula))
    place = len(virtual.target)
    virtual.type(right(virtual))
    hers = virtual.settle().target[place]
    assert mentions(virtual.told(), hers) and hers != virtual.target[-1]

    come_back(virtual)

    assert not mentions(virtual.settle().told(), hers)


def test_a_half_tapped_recital_outlasts_a_pause_and_a_reload_but_not_its_move():
    virtual = at("trunk-kids", reciting(2))
    draft = Draft((virtual.target[0],), "κα")
    virtual.feed(Drafted(draft, virtual.scene.serial))

    virtual.press(Control.PAUSE)
    virtual.reload()
    virtual.press(Control.GO_ON)

    assert virtual.settle().scene.draft == draft
    virtual.type(right(virtual))
    assert virtual.settle().scene.draft is None


def test_a_reload_in_the_review_shows_the_review_again():
    virtual = at("solo", reciting(2))
    virtual.type(WRONG)
    virtual.feed(OpenReview(virtual.scene.serial))
    before = as_drawn(virtual.scene)

    virtual.reload(away_s=30)

    assert as_drawn(virtual.scene) == before and before["reviewing"]


def test_a_resumed_game_opens_with_a_recap_that_names_no_earlier_card():
    virtual = at("trunk-kids", reciting(4))
    virtual.told()
    virtual.restart()

    told = virtual.settle().told()

    assert virtual.table.narration.title in told and "Το μπαούλο έχει" in told
    assert not any(mentions(told, card) for card in virtual.target[:-1])


# Overrule and undo


def test_undo_after_an_overrule_takes_back_only_the_overrule():
    virtual = at("solo", reciting(3))
    before = virtual.history.moves
    virtual.type(WRONG)
    judged = virtual.history.moves
    overrule(virtual, Decision.RIGHT)
    assert lives(virtual) == 3

    virtual.press(Control.UNDO)
    assert (virtual.history.moves, lives(virtual)) == (judged, 2)
    virtual.press(Control.UNDO)
    assert (virtual.history.moves, lives(virtual)) == (before, 3)


def test_each_overrule_stands_beside_the_judges_verdict_and_the_review_shows_the_last():
    virtual = at("solo", reciting(3))
    virtual.type(right(virtual))
    verdict = virtual.history.moves[-1].verdict

    for decision, outcome in [(Decision.WRONG, Outcome.WRONG), (Decision.RIGHT, Outcome.CORRECT)] * 2:
        overrule(virtual, decision)
        review = virtual.scene.review
        assert (review.outcome, review.ruled, review.verdict.outcome) == (outcome, True, Outcome.CORRECT)
        assert virtual.history.moves[review.recital].verdict == verdict


@pytest.mark.parametrize("answer", ["ναι", "όχι"])
def test_an_overrule_that_would_lose_later_turns_asks_first(answer):
    virtual = at("trunk", reciting(3))
    virtual.type(right(virtual))
    virtual.until(lambda scene: scene.asking is AskKind.CHOOSE).settle()
    virtual.type("δε θυμάμαι")
    played = virtual.settle().history.moves

    overrule(virtual, Decision.WRONG)

    assert "θα χαθεί" in virtual.scene.caption
    assert virtual.history.moves == played
    virtual.type(answer)
    assert (virtual.history.moves == played) is (answer == "όχι")
    if answer == "ναι":
        virtual.press(Control.UNDO)
        assert virtual.history.moves == played


def test_the_review_never_shows_a_recital_older_than_the_last_answer():
    virtual = at("trunk-kids", reciting(2))
    virtual.hear(WRONG)
    assert until_recital(virtual).scene.review and Control.REPLAY in virtual.scene.controls

    virtual.type("δε θυμάμαι")

    assert virtual.settle().scene.review is None and Control.REPLAY not in virtual.scene.controls
    virtual.feed(OpenReview(virtual.scene.serial))
    assert not virtual.scene.reviewing
    played = virtual.history.moves
    virtual.press(Control.SAID_RIGHT)
    assert virtual.settle().history.moves == played


def test_undo_in_a_paused_span_takes_back_one_trial_stays_paused_and_then_gives_new_words():
    virtual = drilling("span")
    for _ in range(2):
        heard = virtual.target
        virtual.hear(right(virtual))
        until_recital(virtual)
    virtual.press(Control.PAUSE)

    virtual.press(Control.UNDO)

    assert virtual.settle().scene.status is Status.PAUSED
    assert len(trials(virtual)) == 1
    virtual.told()
    virtual.press(Control.GO_ON)
    told = until_recital(virtual).told()
    assert virtual.target != heard and all(mentions(told, word) for word in virtual.target)
    assert len(trials(virtual)) == 1


def test_undo_after_a_pause_takes_back_a_trial_and_asks_for_no_words_from_before_it():
    virtual = drilling("span")
    for _ in range(2):
        virtual.hear(right(virtual))
        until_recital(virtual)
    virtual.press(Control.PAUSE)
    virtual.settle().press(Control.GO_ON)
    until_recital(virtual).told()

    virtual.press(Control.UNDO)

    told = until_recital(virtual).told()
    assert len(trials(virtual)) == 1
    assert all(mentions(told, word) for word in virtual.target)


def test_an_overrule_in_the_word_check_changes_that_word_alone_and_undo_gives_it_back():
    virtual = drilling("check")

    def words():
        known = clinic.words_of(virtual.database, virtual.live.client)
        return {text: (word.usable, word.forms) for text, word in known.items()}

    (first,) = virtual.target
    virtual.hear(first)
    until_recital(virtual).hear(first)
    (second,) = until_recital(virtual).target
    virtual.hear(second)
    until_recital(virtual).hear(WRONG)
    assert until_recital(virtual).target == [second]

    overrule(virtual, Decision.RIGHT)

    assert words() == {first: (True, ()), second: (True, (WRONG,))}
    assert until_recital(virtual).target not in ([first], [second])
    virtual.press(Control.UNDO)
    assert words() == {first: (True, ())}
    assert until_recital(virtual).target == [second]


# Doubled and late input


def test_a_double_click_on_undo_takes_back_one_move():
    virtual = at("trunk-kids", reciting(3))
    revision, click = virtual.history.revision, Press(Control.UNDO, virtual.scene.serial)

    virtual.feed(click)

    assert virtual.feed(click) == ()
    assert virtual.history.revision == revision - 1


def test_an_answer_to_the_question_before_is_not_taken_for_this_one():
    virtual = at("trunk-kids", reciting(2))
    asked = virtual.scene.serial
    virtual.type(right(virtual))

    assert virtual.settle().feed(Typed(WRONG, asked)) == ()


def test_a_claim_counts_while_the_race_is_still_being_called():
    def before_a_race(sitting, ask):
        history = sitting.history
        after = history.positions[-1].after(faultless_move(history))
        return ask.topic == "beat" and after.asks and after.asks[0].topic == "claim"

    virtual = at("piles", before_a_race)
    offered = virtual.until(lambda scene: scene.buttons).scene
    claims = offered.buttons
    assert offered.status is Status.SPEAKING and offered.asking is None, "before the question is put"
    virtual.tick()  # The key crosses the next scene on its way.

    virtual.feed(Press(claims[0].id, offered.serial))

    assert (virtual.history.moves[-1].seat, virtual.history.moves[-1].action) == (claims[0].seat, "bam")


def test_a_key_is_answered_while_a_recital_is_being_decoded():
    virtual = at("trunk-kids", reciting(2))
    assert Conclude(partial=False) in virtual.press(Control.DONE)
    decoding, said = virtual.listening, right(virtual)

    assert any(isinstance(effect, Show) and effect.scene.paused for effect in virtual.press(Control.PAUSE))

    virtual.listening = decoding
    assert virtual.hear(said) == ()


def test_a_therapists_key_counts_at_once_while_the_narrator_speaks():
    virtual = drilling("span")
    virtual.hear(right(virtual))
    virtual.until(lambda scene: scene.event and scene.event.kind == "word")

    effects = virtual.press(button_for(virtual.panel, Decision.VOID).id)

    assert any(isinstance(effect, Commit) for effect in effects)
    assert trials(virtual)[0].person is Decision.VOID


# Timers


def pause_for_a_while(virtual):
    virtual.press(Control.PAUSE)
    virtual.settle().now_s += 120
    virtual.press(Control.GO_ON)


def correct_a_trial(virtual):
    virtual.press(next(button.id for button in virtual.panel.buttons if button.action == "tick"))


def correct_and_undo(virtual):
    correct_a_trial(virtual)
    virtual.press(Control.UNDO)


@pytest.mark.parametrize(
    "meanwhile",
    [
        pause_for_a_while,
        correct_a_trial,
        correct_and_undo,
        lambda virtual: virtual.reload(away_s=120),
        lambda virtual: virtual.hear("βοήθεια"),
        lambda virtual: virtual.type("πόση ώρα μένει"),
        lambda virtual: virtual.press("manual@-2"),
    ],
)
def test_a_lists_delay_runs_from_its_start_whatever_happens_meanwhile(meanwhile):
    virtual = drilling({"drill": "list", "delay_minutes": 20})
    while not virtual.settle().scene.view.extra["resting"]:
        answered_s = virtual.now_s
        virtual.hear(right(virtual))
        virtual.until(lambda scene: scene.asking is AskKind.RECITE or scene.view.extra["resting"])
    virtual.now_s += 300

    meanwhile(virtual)

    virtual.until(lambda scene: not scene.view.extra["resting"])
    assert virtual.now_s == pytest.approx(answered_s + 20 * 60, abs=0.01)
    assert virtual.history.positions[-1].state.posed.task.part is Part.DELAYED
