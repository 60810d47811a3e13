import pytest

from trainer.drills import scores
from trainer.drills.spaced import next_interval


def pairs(text):
    return [(int(trial[:-1]), trial[-1] == "+") for trial in text.split()]


@pytest.mark.parametrize(
    ("trials", "mean", "longest"),
    [
        ("3+ 4+ 5+ 6- 6+ 7- 7- 6+ 7+ 8- 8- 7+ 8- 8-", 6.667, 7),
        ("3- 3- 2+ 3+ 4- 4- 3+ 4- 4+ 5- 5- 4+ 5+ 6-", 3.733, 5),
    ],
)
def test_mean_span(trials, mean, longest):
    assert scores.mean_span(pairs(trials)) == pytest.approx(mean, abs=5e-4)
    assert scores.longest_span(pairs(trials)) == longest


def test_a_span_with_no_success_is_0():
    assert scores.mean_span(pairs("3- 3- 2- 2-")) == 0
    assert scores.longest_span(pairs("3- 3- 2- 2-")) == 0


def test_partial_credit():
    credit = scores.partial_credit([(2, 2), (2, 2), (3, 3), (3, 2), (4, 3), (4, 0)])
    assert credit == scores.PartialCredit(pytest.approx(0.7361, abs=5e-5), 12, 18, 3, 6)


@pytest.mark.parametrize(
    ("target", "response", "in_position", "any_order", "edit"),
    [
        ("ABCDE", "BCDE", 0, 4, 4),
        ("ABCDE", "ABDCE", 3, 5, 4),
        ("ABCDE", "AXBCDE", 1, 5, 4),
        ("ABCDE", "ABCDEX", 5, 5, 4),
        ("ABCDE", "EDCBA", 1, 5, 1),
        ("ABC", "CA", 0, 2, 1),
        ("AB", "VWXYZ", 0, 0, 0),
    ],
)
def test_position_order_and_edit_scores_count_cards(target, response, in_position, any_order, edit):
    target, response = ([f"κάρτα {letter}" for letter in text] for text in (target, response))
    assert len(scores.in_position(target, response)) == in_position
    assert scores.in_any_order(target, response) == any_order
    assert scores.edit_score(target, response) == edit


def test_list_learning():
    assert scores.learning([5, 7, 9, 11, 12], 15, delayed=9) == scores.Learning(44, 1.75, 0.70, 0.75)


def test_learning_ratios_with_nothing_to_divide_by_are_not_measurable():
    assert scores.learning([10, 10, 10, 10], 10).ratio is None
    assert scores.learning([1, 0, 0, 0], 10, delayed=0).retention is None


@pytest.mark.parametrize(
    ("history", "following"),
    [
        ("15+ 30+ 60- 30+ 60+ 120+", 240),
        ("", 15),
        ("15-", 15),
        ("15+ 30+ 60-", 30),
        ("15+ 30+ 60- 30-", 15),
        ("480+ 960+", 960),
    ],
)
def test_spaced_intervals(history, following):
    assert next_interval(pairs(history)) == following


def test_serial_position():
    assert scores.serial_position(3, [(0, 2), (0,), (0, 1, 2), ()]) == (0.75, 0.25, 0.5)
