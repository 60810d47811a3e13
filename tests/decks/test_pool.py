import math
from collections import Counter
from itertools import combinations
from statistics import fmean, pstdev

import pytest
from wordfreq import word_frequency

from trainer.core.cards import Card
from trainer.decks import pool
from trainer.decks.builtin import builtin_deck, themed_lists
from trainer.decks.checks import keep_good
from trainer.decks.likeness import sounds_alike
from trainer.greek.grammar import accusative, spoken
from trainer.greek.letters import bare, count_vowels
from trainer.greek.sounds import phonemes, sound_distance
from trainer.greek.syllables import needs_stress_mark

WORDS = {word.card.text: word for word in pool.pool_words()}
FORMS = pool.list_forms()
IN_FORMS = [card.text for form in FORMS for card in (*form.targets, *form.foils)]


def test_the_pool_has_500_common_nouns_that_sound_different():
    assert len({phonemes(text) for text in WORDS}) == len(pool.pool_words()) >= 500
    reading = keep_good(enumerate(word.card for word in WORDS.values()))
    assert not reading.problems
    for text, word in WORDS.items():
        frequency = sum(word_frequency(form, "el") for form in {text.lower(), word.card.accusative})
        assert word.zipf == round(math.log10(frequency) + 9, 2) >= 3, text
        assert text.isalpha() and not needs_stress_mark(text) and word.card.category
        assert 0 <= count_vowels(text) - word.syllables <= 2, text


def test_accusatives_agree_with_the_grammar():
    for text, word in WORDS.items():
        if word.card.article:
            assert accusative(Card(text, word.card.article)) == word.card.accusative


@pytest.mark.parametrize(
    ("text", "said", "syllables"),
    [("Βιβλίο", "ένα βιβλίο", 3), ("Καρδιά", "μία καρδιά", 2), ("Τετράδιο", "ένα τετράδιο", 4)],
)
def test_a_word_is_said_and_counted_as_a_greek_would(text, said, syllables):
    assert spoken(WORDS[text].card) == said
    assert pool.syllables_of(text) == pool.syllables_of(text.lower()) == syllables
    assert pool.syllables_of(f"Κόκκινο {text}") is None


def test_no_word_is_in_two_forms_or_is_met_anywhere_else():
    assert len({form.name for form in FORMS}) == len(FORMS) >= 6
    assert len(set(IN_FORMS)) == 30 * len(FORMS)
    elsewhere = [
        *builtin_deck(),
        *(card for theme in themed_lists().values() for card in theme.cards),
        *pool.naming_cards(),
        *(word.card for word in pool.free_words()),
        *(card for syllables in pool.SPAN_SYLLABLES for card in pool.span_cards(syllables)),
    ]
    met = {
        part for card in elsewhere for text in (card.text, *card.accepted) for part in text.lower().split()
    }
    assert not met & {text.lower() for text in IN_FORMS}


@pytest.mark.parametrize("length", [10, 15])
def test_forms_and_foils_are_matched(length):
    sides = [
        [WORDS[card.text] for card in side[:length]] for form in FORMS for side in (form.targets, form.foils)
    ]
    assert {len({word.card.category for word in side}) for side in sides} == {length}
    for side in sides:
        assert [word.card.category for word in side] == [word.card.category for word in sides[0]]
        assert Counter(word.syllables for word in side) == Counter(word.syllables for word in sides[0])
    for measure, within in ((fmean, 0.1), (pstdev, 0.15)):
        values = [measure([word.zipf for word in side]) for side in sides]
        assert max(values) - min(values) <= within


def test_each_foil_is_like_its_target():
    for form in FORMS:
        for target, foil in zip(form.targets, form.foils, strict=True):
            assert WORDS[target.text].syllables == WORDS[foil.text].syllables
            assert abs(WORDS[target.text].zipf - WORDS[foil.text].zipf) <= 0.3


def test_no_two_words_of_a_form_sound_alike():
    for form in FORMS:
        for first, second in combinations((*form.targets, *form.foils), 2):
            assert not sounds_alike(phonemes(first.text), phonemes(second.text))
            assert sound_distance(first.text, second.text) > 1 / 3, (first.text, second.text)


@pytest.mark.parametrize("syllables", pool.SPAN_SYLLABLES)
def test_spans_have_enough_distinct_words_at_each_length(syllables):
    cards, pictured = pool.span_cards(syllables), pool.span_cards(syllables, pictured=True)
    assert len(cards) >= 40
    assert len({card.picture for card in pictured} - {""}) == len(pictured) >= 24
    assert {(WORDS[card.text].syllables, card.accepted) for card in cards} == {(syllables, ())}
    for first, second in combinations(cards, 2):
        assert not sounds_alike(phonemes(first.text), phonemes(second.text)), (first.text, second.text)
        assert first.text.lower() not in WORDS[second.text].names
        assert second.text.lower() not in WORDS[first.text].names


def test_each_picture_to_name_is_its_own_and_has_a_cue_that_keeps_the_word_back():
    cards = pool.naming_cards()
    assert len({card.picture for card in cards}) == len({card.cue for card in cards}) == len(cards) >= 150
    for card in cards:
        assert card.cue.endswith(".")
        said = set(bare(card.cue).replace(",", "").rstrip(".").split())
        assert said.isdisjoint(map(bare, (card.text, card.accusative, *card.accepted))), card.text
    assert "πλοίο" in next(card for card in cards if card.text == "Καράβι").accepted
