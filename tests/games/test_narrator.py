"""The narrator as a family hears it: variety, characters, reactions, brevity, and the piles by ear."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from tests.games.rigging import GIANNIS, SPARE, THIEF, A, B, C, D, E, Rig
from tests.support.family import family_game, family_setup
from tests.support.sitting import mentions, reach, reciting
from trainer.app.sittings import new_game
from trainer.core import lexicon
from trainer.core.cards import Character
from trainer.core.machine import Past
from trainer.dialogue.narration import Narration
from trainer.games.registry import GAMES
from trainer.store.journal import Journal

ONCE_A_GAME = {"story", "starts", "ending", "tied", "summary", "photo_finish", "first", "last", "0"}


@cache
def heard(game, seed):
    return [said for said in family_game(family_setup(game, seed, cards=40)) if not said.by]


@pytest.mark.parametrize("game", GAMES)
def test_no_line_comes_twice_running_nor_twice_running_for_its_moment(game):
    for seed in (1, 2):
        lines = heard(game, seed)
        assert [one.text for one, two in pairwise(lines) if one.text == two.text] == []
        for kind in {said.event.kind for said in lines if said.event} - {"bot_says"}:
            alike = [said.text for said in lines if said.event and said.event.kind == kind]
            assert [one for one, two in pairwise(alike) if one == two] == []


def wordings(table, path=()):
    for name, value in table.items():
        if isinstance(value, dict):
            yield from wordings(value, (*path, name))
        elif name in ("lines", "short", "touch", "bot", "narrator") and value:
            yield (*path, name), value


def test_whatever_can_come_again_in_a_game_has_other_words_for_it():
    for file in {name for machine in GAMES.values() for name in machine.narration}:
        for path, variants in wordings(lexicon.load(f"narration/{file}")):
            assert len(set(variants)) == len(variants), (file, path)
            assert len(variants) > 1 or ONCE_A_GAME & set(path), (file, path)


def test_each_character_calls_with_a_voice_and_a_sound_of_its_own():
    lines = (said for seed in (1, 2) for game in ("piles", "trunk") for said in heard(game, seed))
    calls = {
        (said.event.facts["card"].character, said.voice, said.jingle)
        for said in lines
        if said.event and said.event.kind == "call"
    }
    assert (
        [len(set(column)) for column in zip(*calls, strict=True)] == [len(Character)] * 3 == [len(calls)] * 3
    )


def test_a_table_that_knows_the_game_hears_less():
    def letters(past):
        setup = replace(family_setup("trunk-kids", 1, bots=0, cards=12), past=past)
        return sum(len(said.text) for said in family_game(setup)[4:] if not said.by)

    assert letters(Past(games=2)) < 0.75 * letters(Past(games=1))


def test_a_game_knows_its_people_by_name_and_a_guest_gets_the_full_lines():
    for _ in range(2):
        sitting = reach("trunk-kids", lambda sitting, _: sitting.history.standing["turns"] > 9)
    bests = [sitting.score("best", seat) for seat in (1, 0)]

    def past(*names, **options):
        return Journal(
            sitting.database, new_game(sitting.database, "trunk-kids", names, options=options)
        ).setup.past

    assert past("ΝΙΚΟΣ", "μαρια") == Past(2, tuple(bests))
    assert past("Νίκος", "Ζωή") == Past(0, (bests[0], 0))
    assert past("Νίκος", rules="exact") == Past(2)


def reaction(rig):
    found = [
        (e.kind, e.facts.get("how")) for e in rig.events if e.kind in ("record", "comeback", "last_card")
    ]
    return found[0] if found else None


def test_a_personal_record_is_cheered_when_it_falls_and_followed_as_it_rises():
    rig = Rig("trunk-kids", 1, trunk=(A, B, C), draw_pile=SPARE)
    rig.set(setup=replace(rig.setup, past=Past(1, (4,))))
    assert [reaction(rig.right()) for _ in range(3)] == [None, ("record", "personal"), ("record", "higher")]


def test_a_growing_trunk_is_a_record_only_now_and_then():
    rig = Rig("trunk-kids", trunk=(A, B, C), draw_pile=SPARE)
    assert [length for length in range(4, 12) if reaction(rig.right())] == [5, 10]


def test_reciting_the_length_at_which_one_failed_is_a_comeback():
    rig = Rig("trunk-kids", 1, trunk=(A, B, C, D), draw_pile=SPARE).wrong()
    assert [reaction(rig.right()) for _ in range(5)] == [None] * 4 + [("comeback", "made_good")]


def test_reaching_the_front_from_well_behind_is_a_comeback():
    rig = Rig("piles", piles=((A,), (B,), ()), draw_pile=(GIANNIS, *SPARE), successes=(0, 2))
    assert reaction(rig.right()) is None
    rig.set(commentary=replace(rig.state.commentary, lows={0: 0}), turn=1)
    rig.set(piles=((A,), (B,), ()), draw_pile=(GIANNIS, *SPARE))
    assert reaction(rig.wait().right()) == ("comeback", "level")


def test_only_one_slip_in_a_long_list_is_a_near_miss():
    def how(trunk, *said):
        return Rig("trunk-kids", trunk=trunk, draw_pile=(E, *SPARE)).say(*said).event("verdict").facts["how"]

    assert how((A, B, C), A, C, E) == how((A, B, C), B, A, C, E) == "near"
    assert how((A, B, C), A, E) == how((A,), E) == "explained"


def test_the_last_card_is_announced_before_it_is_shown_though_specials_lie_under_it():
    rig = Rig("trunk-kids", draw_pile=(A, B, THIEF))
    assert "last_card" not in rig.kinds
    assert rig.right().kinds[-2:] == ["last_card", "object"]


def test_nothing_is_cheered_while_the_recital_can_be_challenged_or_the_referee_is_silent():
    for referee, cheered in (("calls", ("record", "table")), ("silent", None)):
        hands = ((E, *SPARE[:2]), SPARE[2:5])
        rig = Rig("trunk", options={"referee": referee}, trunk=(A, B, C, D), hands=hands, draw_pile=SPARE[5:])
        assert reaction(rig.play(E).right()) is None
        assert reaction(rig.wait()) == cheered


PILES = {"πρώτη": 1, "δεύτερη": 2, "τρίτη": 3}


@pytest.mark.parametrize("game", ["piles", "piles-kids"])
@pytest.mark.parametrize("past", [Past(), Past(games=9)])
def test_someone_who_only_listens_knows_every_top_and_is_never_reminded_of_one(game, past):
    """The listener has the words that were said aloud, and what kind of thing each line is about."""
    checked = 0
    for seed in (1, 2, 3):
        setup, tops = replace(family_setup(game, seed), past=past), {}
        wordings = [card.text for card in (*setup.deck, *setup.materials.spare_cards)]
        for said in family_game(setup, level=3):
            kind = said.event.kind if said.event else ""
            piles = [PILES[word] for word in re.findall("|".join(PILES), said.text.lower())]
            if said.by and "," in said.text and set(said.text.split(", ")) == set(tops.values()):
                checked += 1
            if not said.aloud or said.by or kind == "demo":
                continue
            if kind == "placed":
                card = said.event.facts["card"]
                assert piles == [said.event.facts["pile"]] and card.text in wordings
                assert card.text in said.text or mentions(said.text, card.text.split()[0])
                tops[piles[0]] = card.text
            elif kind == "piles_swapped":
                one, two = set(piles)
                tops[one], tops[two] = tops[two], tops[one]
            elif kind in ("piles_stolen", "emptied"):
                gone = piles if kind == "piles_stolen" and piles else list(tops)
                tops = {pile: card for pile, card in tops.items() if pile not in gone}
            elif kind == "piles_left":
                assert piles == sorted(tops)
            elif kind == "contents":
                assert re.findall("«(.*?)»", said.text) == [tops[pile] for pile in piles]
                assert piles == sorted(tops)
            elif kind != "bot_says" and kind != "shown" and said.event:
                assert not [top for top in tops.values() if top in said.text], said.text
    assert checked > 5


def test_a_recital_is_told_which_piles_have_cards_and_so_is_a_resumed_table():
    rig = Rig("piles", piles=((A,), (), (B,)), draw_pile=(GIANNIS, *SPARE))
    prompt = Narration(rig.setup, rig.machine.narration).prompt(rig.ask).text
    assert re.findall("|".join(PILES), prompt) == ["πρώτη", "τρίτη"]
    sitting = reach("piles-kids", reciting(2))
    sitting.type([])
    assert "Κάρτες έχουν η πρώτη και η δεύτερη στοίβα." in sitting.told()
