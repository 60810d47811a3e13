from collections import Counter
from itertools import combinations

import pytest

from tests.games.rigging import DECK, many_cards
from trainer.core import lexicon
from trainer.core.cards import Blank, Card, Special
from trainer.core.errors import BaouloError
from trainer.core.machine import Player
from trainer.decks.builtin import builtin_deck
from trainer.games.materials import card_materials
from trainer.games.registry import GAMES, LISTINGS, level_names, make_setup
from trainer.greek.sounds import sound_distance

TWO = ("Μαρία", "Νίκος")


def setup(game="trunk", people=TWO, **more):
    return make_setup(game, people, **{"seed": 1, "deck": DECK, **more})


def pack(game, **more):
    state = LISTINGS[game].game(setup(game, TWO[: LISTINGS[game].max_seats], **more))
    state.begin()
    return [*state.draw_pile, *(face for hand in getattr(state, "hands", ()) for face in hand)]


def kinds(faces):
    return Counter(face.character if isinstance(face, Special) else type(face) for face in faces)


@pytest.mark.parametrize(
    ("game", "size", "giannis", "vasoula", "lena", "monkey"),
    [
        ("solo", 128, 10, 10, 5, 5),
        ("trunk", 118, 5, 5, 5, 5),
        ("trunk-kids", 108, 0, 10, 0, 0),
        ("piles", 128, 10, 10, 5, 5),
        ("piles-kids", 128, 10, 10, 5, 5),
    ],
)
def test_each_game_uses_the_rulebooks_cards(game, size, giannis, vasoula, lena, monkey):
    found = kinds(pack(game, deck=builtin_deck()))
    assert (found.total(), found[Card], found[Blank], found["thief"], found["lefterakis"]) == (
        size,
        74,
        12,
        6,
        6,
    )
    assert [found[name] for name in ("giannis", "vasoula", "lena", "monkey")] == [
        giannis,
        vasoula,
        lena,
        monkey,
    ]


@pytest.mark.parametrize("size", [3, 5, 10, 40, 74, 5000])
def test_a_list_of_any_size_gives_a_pack_in_the_boxs_proportions(size):
    faces = pack("piles", deck=many_cards(size))
    found = kinds(faces)
    assert len({face for face in faces if isinstance(face, Card)}) == found[Card] == min(size, 74)
    assert 0.55 < found[Card] / len(faces) < 0.7
    assert found["giannis"] and found["vasoula"]


def test_a_long_list_lends_other_cards_to_each_game():
    assert set(pack("solo", deck=many_cards(500))) != set(pack("solo", deck=many_cards(500), seed=2))


@pytest.mark.parametrize("cards", [5, 12, 40, 127])
def test_a_shorter_deck_has_exactly_that_many_cards_and_mostly_objects(cards):
    found = kinds(pack("piles", deck=builtin_deck(), cards=cards))
    assert found.total() == cards
    assert cards / 2 < found[Card] < cards


def test_bots_sit_after_people_under_names_that_nobody_has():
    players = setup(people=["οδυσσεας"], bots=14, level=3, deck=builtin_deck()).players
    assert [player.bot_level for player in players] == [0] + [3] * 14
    assert "Οδυσσέας" not in {player.name for player in players}


def test_solo_seats_the_narrator_and_keeps_the_players_settings():
    patient = Player("Μαρία", patience_s=20)
    assert setup("solo", [patient], level=1).players == (patient, Player("Αφηγητής", 1))


@pytest.mark.parametrize("game", ["solo", "trunk-kids"])
def test_the_default_is_a_quarter_of_an_hour_unless_a_length_is_agreed(game):
    limits = [setup(game, TWO[:1], **more).minutes for more in ({}, {"minutes": 5}, {"cards": 20})]
    assert limits == [15, 5, None]


def test_options_default_to_their_first_choice():
    assert setup(options={"hands": "open"}).options == {"referee": "calls", "hands": "open", "rules": "game"}


@pytest.mark.parametrize(
    ("given", "key"),
    [
        ({"game": "chess"}, "unknown"),
        ({"people": TWO[:1]}, "seats"),
        ({"bots": 14}, "seats"),
        ({"game": "key", "bots": 3}, "seats"),
        ({"game": "piles", "people": TWO[:1]}, "seats"),
        ({"game": "trunk-kids", "people": ()}, "seats"),
        ({"game": "solo"}, "one_seat"),
        ({"bots": -1}, "bots"),
        ({"people": ["Νίκος", " ΝΙΚΟΣ "]}, "same_name"),
        ({"people": ["Anna", "anna"]}, "same_name"),
        ({"people": ["Νίκος", "  "]}, "empty_name"),
        ({"people": ["Νίκος", "α" * 31]}, "long_name"),
        ({"people": ["Νίκος", "!!"]}, "odd_name"),
        ({"people": ["Νίκος", "Άννα\x1b[2J"]}, "odd_name"),
        ({"level": 4}, "level"),
        ({"minutes": 0}, "minutes"),
        ({"minutes": float("nan")}, "minutes"),
        ({"cards": 4}, "cards"),
        ({"options": {"duels": "dice"}}, "option"),
        ({"options": {"referee": "loud"}}, "choice"),
        ({"options": {"rules": "kind"}}, "choice"),
        ({"options": {"referee": []}}, "choice"),
        ({"deck": DECK[:2]}, "few_objects"),
        ({"cards": 9}, "few_to_deal"),
        ({"game": "key", "deck": DECK[:4], "options": {"duels": "recite"}}, "few_objects"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(given, key):
    with pytest.raises(BaouloError) as refusal:
        setup(**given)
    assert refusal.value.key == f"games.{key}"


def test_numbered_names_are_different_names():
    assert len(setup(people=["Νίκος 1", "Νίκος 2"]).players) == 2


def test_every_game_has_greek_for_a_set_up_screen():
    assert list(GAMES) == list(LISTINGS) and list(level_names()) == [1, 2, 3]
    assert len({listing.title for listing in LISTINGS.values() if listing.blurb}) == len(GAMES)


def test_spare_objects_and_bot_names_are_told_apart_by_ear():
    spares = [card.text for card in card_materials().spare_cards]
    pairs = [(spare, card.text) for spare in spares for card in builtin_deck()]
    pairs += [*combinations(spares, 2), *combinations(lexicon.load("games")["bot_names"], 2)]
    assert [pair for pair in pairs if sound_distance(*pair) < 0.25] == []
