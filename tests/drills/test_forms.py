"""Where a client's words come from, visit after visit."""

from itertools import combinations

import pytest

from tests.support.clinic import FAMILY, database_fixture  # noqa: F401
from tests.support.drilling import stored, visit
from trainer.app import clinic, clinic_lists
from trainer.app.clinic_lists import WordList
from trainer.app.clinic_reports import record_of
from trainer.app.drill_outlook import outlook
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.decks import pool
from trainer.decks.builtin import builtin_deck
from trainer.decks.likeness import sounds_alike
from trainer.drills.steps import Step
from trainer.drills.trial import Part
from trainer.greek.sounds import phonemes
from trainer.reports.progress import series_of

FORMS = pool.list_forms()


def texts(cards):
    return [card.text for card in cards]


def words_of(sitting, drill):
    schedule = sitting.state.schedule
    return next(
        words for step, words in zip(schedule.steps, schedule.words, strict=True) if step.drill == drill
    )


def protocol_of(sitting):
    return next(step["protocol"] for step in sitting.result["steps"] if step["drill"] == "list")


def give_list(database, words):
    clinic.open_client(database, "Κ01")
    clinic_lists.save_list(database, "Δική του", map(Card, words), "Κ01")
    clinic.change_settings(database, "Κ01", {"word_list": "Δική του"})


def test_each_visit_gets_a_new_form_whatever_else_it_holds_until_the_oldest_is_flagged(database):
    company = [(), ("span", "span-back"), ("trunk",), ("naming", "pointing"), ("staircase", "updating")]
    learnt, forms = set(), []
    for number in range(len(FORMS)):
        sitting = visit(
            database, "Κ01", {"drill": "list", "words": 10 + 5 * (number % 2)}, *company[number % 5]
        )
        words = words_of(sitting, "list")
        own, foils = set(texts(words.cards)), set(texts(words.foils))
        others = {text for drill in company[number % 5] for text in texts(words_of(sitting, drill).cards)}
        assert len(own) == len(foils) == 10 + 5 * (number % 2)
        assert not (own & foils or (own | foils) & (learnt | others))
        assert not protocol_of(sitting)["reused"]
        sitting.answer()
        learnt |= own
        forms.append(protocol_of(sitting)["form"])
    assert len(set(forms)) == len(FORMS) >= 6
    assert "έχουν δοθεί" in outlook(database, "Κ01", [Step("list")])["steps"][0]["source"]
    for oldest in forms[:2]:
        again = visit(database, "Κ01", "list")
        again.answer()
        assert (protocol_of(again)["form"], protocol_of(again)["reused"]) == (oldest, True)
    assert protocol_of(visit(database, "Κ02", "list"))["form"] == forms[0]


def test_a_form_that_was_heard_but_never_answered_waits_until_last_and_is_no_reuse(database):
    left = protocol_of(visit(database, "Κ01", "list"))["form"]
    for _ in FORMS:
        last = visit(database, "Κ01", "list")
        last.answer()
    assert (protocol_of(last)["form"], protocol_of(last)["reused"]) == (left, False)


def test_a_foil_that_was_once_a_target_or_is_in_the_sitting_gives_way_to_a_like_word(database):
    (earlier, busy, *_), targets = FORMS[0].foils, FORMS[0].targets
    check = visit(database, "Κ01", "naming", words=WordList("α", (Card(earlier.text, picture="🙂"),)))
    check.answer()
    give_list(database, [busy.text, targets[0].text, *FAMILY])
    sitting = visit(database, "Κ01", "list", "trunk")
    words = words_of(sitting, "list")
    assert texts(words.cards) == texts(targets[:10]) and texts(words.foils[2:]) == texts(FORMS[0].foils[2:10])
    assert not {earlier.text, busy.text} & set(texts(words.foils))
    assert [pool.syllables_of(card.text) for card in words.foils[:2]] == [
        pool.syllables_of(card.text) for card in targets[:2]
    ]
    assert not any(
        sounds_alike(*map(phonemes, pair)) for pair in combinations(texts(words.cards + words.foils), 2)
    )
    assert targets[0].text not in texts(words_of(sitting, "trunk").cards)


def test_a_word_that_the_check_sets_aside_is_replaced_in_its_place_and_recorded(database):
    sitting, hard = visit(database, "Κ01", "list", typed=False), FORMS[0].targets[3].text
    while not sitting.task or sitting.task.part is Part.CHECK:
        sitting.answer(sitting.target != [hard]) if sitting.task else sitting.wait()
    expected = texts(FORMS[0].targets[:10])
    (changed,) = [place for place, text in enumerate(sitting.target) if text != expected[place]]
    assert changed == 3 and pool.syllables_of(sitting.target[3]) == pool.syllables_of(hard)
    assert (protocol_of(sitting)["replaced"], protocol_of(sitting)["prechecked"]) == (1, True)
    assert (sitting.target[3],) in [trial.target for trial in sitting.trials]


def test_an_own_list_is_learnt_when_asked_for_new_words_first_and_repeats_are_counted(database):
    own = [card.text for card in builtin_deck() if " " not in card.text][:14]
    give_list(database, own)
    assert "form" in protocol_of(visit(database, "Κ01", "list"))
    seen = set()
    for repeated in (None, 6):
        sitting = visit(database, "Κ01", {"drill": "list", "word_list": "δική του"})
        words = words_of(sitting, "list")
        assert protocol_of(sitting).get("repeated") == repeated
        assert len(words.foils) == 10 and not set(texts(words.foils)) & (seen | set(sitting.target))
        seen |= set(sitting.target)
        sitting.answer()
    assert seen == set(own)


@pytest.mark.parametrize("syllables", pool.SPAN_SYLLABLES)
def test_spans_draw_on_the_same_pool_words_of_the_stated_length(database, syllables):
    step = {"drill": "span", "syllables": syllables}
    first, second = visit(database, "Κ01", step), visit(database, "Κ01", step, "list", seed=2)
    cards = words_of(first, "span").cards
    assert cards == words_of(second, "span").cards
    assert [pool.syllables_of(card.text) for card in cards] == [syllables] * 16
    assert first.result["steps"][0]["protocol"]["word_length"] == syllables


def test_the_pool_the_old_deck_and_an_own_list_are_three_protocols(database):
    visit(database, "Κ01", "span").follow("--")
    visit(database, "Κ01", "span", words=WordList("", builtin_deck())).follow("--")
    give_list(database, FAMILY)
    sitting = visit(database, "Κ01", "span")
    assert set(sitting.target) < set(FAMILY)
    sitting.follow("--")
    visit(database, "Κ01", {"drill": "span", "word_list": "pool"}).follow("--")
    series = series_of(record_of(database, "Κ01"))
    assert sorted([run.figures["longest"] for run in one.runs] for one in series) == [[0], [0], [0, 0]]


def test_a_stored_sitting_keeps_its_words_when_the_pool_changes(database, monkeypatch):
    sitting = visit(database, "Κ01", "list", "span", "pointing")
    sitting.answer()
    monkeypatch.setattr(pool, "load", lambda _: {})
    assert stored(database, sitting.sitting_id).state == sitting.state


@pytest.mark.parametrize(
    ("step", "needed"),
    [
        (Step("span"), "5 κάρτες της μίας λέξης"),
        (Step("trunk"), "5 κάρτες"),
        (Step("list", word_list="Δική του"), "10 κάρτες"),
        (Step("pointing", word_list="Δική του"), "5 κάρτες της μίας λέξης, καθεμία με δική της εικόνα"),
        (Step("naming", word_list="Δική του"), "1 κάρτα με εικόνα"),
    ],
)
def test_a_list_of_three_words_is_refused_beforehand_with_the_number_needed(database, step, needed):
    give_list(database, FAMILY[:3])
    assert f"τουλάχιστον {needed}" in outlook(database, "Κ01", [step])["steps"][0]["problem"]
    with pytest.raises(BaouloError, match=needed):
        visit(database, "Κ01", {"drill": step.drill, "word_list": step.word_list})
