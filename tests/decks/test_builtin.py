from collections import Counter
from itertools import combinations

import pytest

from trainer.core.cards import Blank, Card, Character, Special
from trainer.decks.builtin import builtin_deck, pack_extras, themed_lists
from trainer.decks.cells import is_picture
from trainer.decks.checks import review
from trainer.decks.likeness import spoken_commands
from trainer.greek.grammar import accepted_forms, spoken
from trainer.greek.sounds import sound_distance

# Well past the distance at which a user's list gets a warning, which is about 0.2.
LEAST_DISTANCE = 0.3


def test_the_pack_has_the_rulebooks_counts():
    pack = (*builtin_deck(), *pack_extras())
    assert len(pack) == 128
    assert Counter(min(len(card.text.split()), 3) for card in builtin_deck()) == {1: 46, 2: 19, 3: 9}
    assert {"Ξύστρα", "Τρία καλαμάκια"} <= {card.text for card in builtin_deck()}
    assert Counter(face for face in pack if not isinstance(face, Card)) == {
        Blank(1): 6,
        Blank(2): 6,
        Special(Character.GIANNIS): 10,
        Special(Character.LENA, 1): 3,
        Special(Character.LENA, 2): 2,
        Special(Character.THIEF, 1): 3,
        Special(Character.THIEF, 2): 2,
        Special(Character.THIEF, 3): 1,
        Special(Character.MONKEY): 5,
        Special(Character.LEFTERAKIS): 6,
        Special(Character.VASOULA): 10,
    }


def test_the_grammar_derived_from_each_bare_wording_is_the_one_written_down():
    for card in builtin_deck():
        assert spoken(Card(card.text)) == f"{card.article} {card.accusative}".strip()


def test_no_two_cards_sound_alike():
    close = [
        (first.text, second.text)
        for first, second in combinations(builtin_deck(), 2)
        if min(sound_distance(a, b) for a in accepted_forms(first) for b in accepted_forms(second))
        < LEAST_DISTANCE
    ]
    assert close == []


def test_no_card_sounds_like_a_command():
    assert {"παύση", "τέλος"} <= set(spoken_commands())
    close = [
        (form, command)
        for card in builtin_deck()
        for form in accepted_forms(card)
        for command in spoken_commands()
        if sound_distance(form, command) < LEAST_DISTANCE
    ]
    assert close == []


@pytest.mark.parametrize("cards", [builtin_deck(), *(theme.cards for theme in themed_lists().values())])
def test_a_shipped_list_is_complete_and_has_no_problem(cards):
    reading = review(enumerate(cards, 1))
    assert reading.problems == ()
    assert reading.cards == cards
    assert all(card.category and is_picture(card.picture) for card in cards)
    assert len({card.picture for card in cards}) == len(cards)


def test_five_themed_lists_are_long_enough_for_any_drill():
    assert [len(theme.cards) >= 20 for theme in themed_lists().values()] == [True] * 5
