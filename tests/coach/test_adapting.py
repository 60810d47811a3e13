"""Difficulty across days, and what is said of a method."""

import pytest
from benchmarks.training import KINDS, success, trained

from tests.support.training import Day, forgetful
from trainer.coach.levels import Levels
from trainer.coach.log import Entry, Exercise, Method, Result, Round, Standing
from trainer.coach.methods import Finding, compared
from trainer.coach.planning import training_setup
from trainer.coach.record import Record
from trainer.core.machine import Player
from trainer.decks.pool import free_words
from trainer.greek.numbers import cardinal

RIGHT, MISSED, UNSURE = (
    Round(Exercise.FORWARD, 4, result) for result in (Result.RIGHT, Result.MISSED, Result.UNSURE)
)


@pytest.mark.parametrize("kind", KINDS)
def test_sixty_days_keep_a_simulated_learner_succeeding_and_within_a_quarter_of_an_hour(kind):
    record = trained(kind, seed=7)

    assert 0.7 <= success(record) <= 0.9
    assert max(entry.standing.seconds for entry in record.entries) <= 15 * 60
    levels = [levels.shown for levels in record.levels_by_entry]
    early, late = sum(levels[5:10]), sum(levels[-5:])
    assert {"improving": late > early, "declining": late < early}.get(kind, True)


def test_four_successes_balance_one_miss_and_doubt_moves_nothing():
    settled = Levels(5.0, rounds=100)

    assert settled.after([RIGHT] * 4 + [MISSED]).general == pytest.approx(5.0)
    assert settled.after([UNSURE] * 9) == settled


@pytest.mark.parametrize(
    ("last", "away", "eased"),
    [([RIGHT] * 4 + [MISSED], 1, False), ([RIGHT] * 4 + [MISSED], 5, True), ([RIGHT, MISSED] * 3, 1, True)],
)
def test_a_break_or_a_bad_day_eases_that_day_only(last, away, eased):
    record = Record((Entry(740_000, Standing(tuple(last))),), 740_000 + away)

    options = training_setup(Player("Νίκος"), record, [word.card for word in free_words()], seed=1).options

    assert (options["ease"] > 0) == eased
    assert options["levels"]["general"] == record.levels.general


def test_after_a_fortnight_the_welcome_is_warm_and_the_lists_are_shorter(database, clock):
    first_sizes = []
    for name, away in (("Άννα", 1), ("Ελένη", 14)):
        clock(day=0)
        Day.begun(database, name, minutes=4).play()
        clock(day=away)
        day = Day.begun(database, name, minutes=1)
        told = day.play(forgetful)
        first_sizes.append(next(each.size for each in day.rounds if each.exercise is not Exercise.KEPT))

    assert first_sizes[1] == first_sizes[0] - 1
    assert "χαλαρά" in told and "μέρες" not in told


def pair(with_it, without, **more):
    aided = Round(Exercise.LIST, 8, Result.RIGHT, with_it, method=Method.STORY, **more)
    return [Round(Exercise.LIST, 8, Result.RIGHT, without), aided]


@pytest.mark.parametrize(
    ("sittings", "finding"),
    [
        ([pair(8, 2)] * 2, Finding.TOO_EARLY),
        ([pair(8, 4)] * 3, Finding.BETTER),
        ([pair(4, 8)] * 3, Finding.WORSE),
        ([pair(6, 5)] * 3, Finding.UNCLEAR),
        ([pair(8, 8)] * 9, Finding.UNCLEAR),
        ([pair(8, 4, reheard=True)] * 3, Finding.TOO_EARLY),
        ([pair(8, 4)[1:]] * 3, Finding.TOO_EARLY),
        ([pair(5, 8, doubtful=3)] * 5, Finding.UNCLEAR),
    ],
)
def test_a_method_is_praised_only_on_enough_like_lists(sittings, finding):
    assert compared(sittings, Method.STORY).finding is finding
    assert compared(sittings, Method.WALK).pairs == 0


def test_the_narrator_gives_the_true_totals_once_there_are_enough():
    lines = []
    record = trained("strong", seed=3, days=9, tell=lines.append)
    told = [line for line in lines if "Το δοκιμάσαμε τρεις φορές" in line]
    totals = record.comparison(Method.STORY)

    assert len(told) == 1 and totals.pairs == 3
    assert f"θυμήθηκες {cardinal(totals.with_it, 'f')} από τις {cardinal(totals.with_it_of, 'f')}" in told[0]
    assert f"χωρίς αυτό {cardinal(totals.without, 'f')} από" in told[0]
