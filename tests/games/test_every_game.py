"""What must hold for every registered game, under players who do anything that is allowed."""

import json
import pickle
import re
from collections import Counter, defaultdict
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from random import Random

import pytest

from tests.games.rigging import DECK, NAMES
from trainer.core import lexicon
from trainer.core.cards import Blank, Card
from trainer.core.hearing import Expectation
from trainer.core.machine import NAME, RECITE, SILENT, TABLE, TIMEOUT, AskKind, IllegalMoveError, Move
from trainer.core.plain import plain
from trainer.core.verdict import Outcome, Verdict
from trainer.decks.builtin import builtin_deck
from trainer.dialogue.menu import Menu
from trainer.dialogue.narration import Narration
from trainer.games.registry import GAMES, LISTINGS, make_setup
from trainer.judge.marking import mark_cards
from trainer.judge.typed import understand
from trainer.table.scene import Control

SEEDS = 48
MOST_MOVES = 5000
NOT_PLAIN_GREEK = re.compile(r"[A-Za-z{}_]| [.,;!]|^\s")

every_game = pytest.mark.parametrize("game", GAMES)


@dataclass
class Playthrough:
    setup: object
    states: list
    events: list
    moves: list


def some_setup(game, seed):
    listing, luck = LISTINGS[game], Random(seed)
    seats = listing.max_seats if seed == 0 else luck.randint(listing.min_seats, min(4, listing.max_seats))
    people = NAMES[: luck.randint(1, min(4, seats))]
    own = [option for option in listing.options if option.name != "rules"]  # Only the judge reads those.
    combinations = list(product(*([(o.name, value) for value in o.choices] for o in own)))
    return make_setup(
        game,
        people,
        bots=seats - len(people),
        seed=seed,
        deck=DECK if seed % 3 else builtin_deck(),
        minutes=luck.choice([600, 600, 600, 3]),
        cards=luck.choice([None, None, 20]) if seed else None,
        options=dict(combinations[seed % len(combinations)]),
    )


def verdicts(key):
    right = [card.text for card in key.cards]
    wrong = (right[1:], [*right, "Σφυρί"], [*right[:-1], "Σφυρί"], [*right[1:], right[0], right[0]])
    return [mark_cards(right, key), Verdict(Outcome.UNSURE), *(mark_cards(said, key) for said in wrong)]


def offered(machine, state):
    """Every kind of move that the open asks allow. The first is the ordinary one."""
    asks = machine.asks(state)
    lead = asks[0]
    moves = []
    if lead.kind is AskKind.WINDOW:
        moves.append(Move(TABLE, TIMEOUT))
    if lead.kind is AskKind.RECITE:
        moves += [Move(lead.seat, RECITE, verdict=each) for each in verdicts(machine.answer_key(state, lead))]
    if lead.kind is AskKind.NAME:
        moves += [Move(lead.seat, NAME, {"text": text}) for text in ("πινέλο", "ξύστρα", "μικρό πινέλο")]
    moves += [Move(ask.seat, option.action, option.args) for ask in asks for option in ask.options]
    return moves if lead.kind is AskKind.WINDOW else [*moves, Move(lead.seat, SILENT)]


@cache
def playthroughs(game):
    machine, played = GAMES[game], []
    for seed in range(SEEDS):
        setup, luck = some_setup(game, seed), Random(seed)
        state, events = machine.start(setup)
        run = Playthrough(setup, [state], [events], [])
        while machine.asks(state) and len(run.moves) < MOST_MOVES:
            moves = offered(machine, state)
            steady = machine.asks(state)[0].kind is not AskKind.CHOOSE and luck.random() < 0.65
            move = moves[0] if steady else luck.choice(moves)
            run.moves.append(replace(move, revision=len(run.moves), at_s=5.0 * len(run.moves)))
            state, events = machine.apply(state, run.moves[-1])
            run.states.append(state)
            run.events.append(events)
        played.append(run)
    return played


def steps(game, every=1):
    for run in playthroughs(game)[::every]:
        yield from zip(run.states, run.moves, strict=False)


def public(events):
    return [event for event in events if event.audience is None]


def as_the_table_sees(machine, state):
    def masked(ask):
        return replace(ask, options=tuple(replace(o, facts={}) if o.secret else o for o in ask.options))

    return machine.view(state, TABLE), [masked(ask) for ask in machine.asks(state)]


def all_cards(state):
    hands = getattr(state, "hands", ()) + getattr(state, "piles", ()) + getattr(state, "items", ())
    loose = [getattr(state, name, ()) for name in ("draw_pile", "discards", "trunk", "pile")]
    held = [state.held] if getattr(state, "held", None) else []
    return Counter(face for group in (*hands, *loose, held) for face in group)


def with_other_hidden_cards(state, luck):
    """The same table, with the pile and the closed hands dealt afresh and the trunk in another order."""
    other = copy(state)
    closed = () if getattr(state, "open_hands", True) else state.hands
    pile = "pile" if hasattr(state, "pile") else "draw_pile"
    faces = [*getattr(state, pile), *(face for hand in closed for face in hand)]
    luck.shuffle(faces)
    if closed:
        other.hands = tuple(tuple(faces.pop() for _ in hand) for hand in closed)
    setattr(other, pile, tuple(faces))
    if hasattr(state, "trunk"):
        other.trunk = tuple(luck.sample(state.trunk, len(state.trunk)))
    if hasattr(state, "piles"):
        other.piles = tuple(pile[::-1] for pile in state.piles)
    return other


def shows_a_card(event):
    return bool({"card", "cards", "item"} & event.facts.keys())


@every_game
def test_it_ends_with_a_winner_and_a_plain_result(game):
    machine = GAMES[game]
    for run in playthroughs(game):
        assert not machine.asks(run.states[-1])
        assert machine.view(run.states[-1], TABLE).winners
        assert all(machine.view(state, TABLE).winners is None for state in run.states[:-1])
        result = machine.result(run.states[-1])
        assert json.loads(json.dumps(result)) == result
        json.dumps(plain([run.events, machine.view(run.states[-1], 0)]))


@every_game
def test_cards_are_conserved(game):
    for run in playthroughs(game):
        dealt = all_cards(run.states[0])
        for state in run.states[1::3] + run.states[-1:]:
            now = all_cards(state)
            assert now.total() == dealt.total()
            assert all(isinstance(face, Blank) for face in dealt - now)
            assert all(isinstance(face, Card) for face in now - dealt)


@every_game
def test_each_offered_move_applies_and_leaves_the_old_state_alone(game):
    machine = GAMES[game]
    for state, _ in steps(game, every=4):
        before = dict(vars(state))
        assert not any(isinstance(value, list | dict | set) for value in before.values())
        for move in offered(machine, state):
            after, _ = machine.apply(state, move)
            assert bool(machine.asks(after)) == (machine.view(after, TABLE).winners is None)
        with pytest.raises(IllegalMoveError):
            machine.apply(state, Move(0, "cheat"))
        assert vars(state) == before


@every_game
def test_replay_equals_live_state(game):
    machine = GAMES[game]
    for run in playthroughs(game)[::2]:
        setup, moves = pickle.loads(pickle.dumps((run.setup, run.moves)))
        state, events = machine.start(setup)
        told = [events]
        for move in moves:
            state, events = machine.apply(state, move)
            told.append(events)
        assert (state, told) == (run.states[-1], run.events)


@every_game
def test_hidden_cards_change_nothing_that_the_table_sees_or_hears_until_one_is_shown(game):
    machine, luck, compared = GAMES[game], Random(0), 0
    for state, move in steps(game, every=2):
        other = with_other_hidden_cards(state, luck)
        assert as_the_table_sees(machine, other) == as_the_table_sees(machine, state)
        if move.action in ("play", "exchange", NAME) or (
            move.action == SILENT and state.asks[0].kind != "recite"
        ):
            continue  # These turn a hidden card over, or are checked against hidden cards by rule.
        (after, events), (other_after, other_events) = machine.apply(state, move), machine.apply(other, move)
        ran_out = any(event.facts.get("why") == "deck" for event in (*events, *other_events))
        for one, two in zip(public(events), public(other_events), strict=False):
            if shows_a_card(one) or shows_a_card(two) or ran_out:
                break
            assert one == two
        if not ran_out and not any(map(shows_a_card, public((*events, *other_events)))):
            assert public(events) == public(other_events)
            assert as_the_table_sees(machine, after) == as_the_table_sees(machine, other_after)
            compared += 1
    assert compared


@pytest.mark.parametrize("game", ["solo", "trunk"])
def test_a_sealed_verdict_changes_nothing_that_any_person_sees_or_hears(game):
    machine, sealed = GAMES[game], 0
    for state, move in steps(game, every=2):
        ask = machine.asks(state)[0]
        assert ask.sealed == bool(ask.shouts)
        if ask.sealed:
            people = [TABLE, *(seat for seat, who in enumerate(state.setup.players) if not who.bot_level)]
            seen = []
            for verdict in verdicts(machine.answer_key(state, ask)):
                after, events = machine.apply(state, Move(ask.seat, RECITE, {}, verdict, move.revision))
                heard = [e for e in events if e.audience is None or set(e.audience) & set(people)]
                views = [machine.view(after, seat) for seat in people]
                seen.append((heard, views, machine.asks(after), machine.result(after)))
            assert seen == seen[:1] * len(seen)
            assert machine.asks(after) == ask.shouts
            sealed += 1
    assert sealed


def test_only_the_games_with_challenges_seal_a_verdict():
    assert {game for game in GAMES for state, _ in steps(game) if state.asks[0].sealed} == {"solo", "trunk"}


@every_game
def test_every_event_ask_and_option_renders_in_greek(game):
    machine, texts = GAMES[game], set()
    for run in playthroughs(game):
        narration = Narration(run.setup, machine.narration)
        for nth, (state, events) in enumerate(zip(run.states, run.events, strict=True)):
            for event in events:
                line = narration.event(event, nth)
                texts.add(line.text)
                assert not (line.again and ("cards" in event.facts or "verdict" in event.facts))
            for ask in machine.asks(state)[:1]:
                assert narration.help(ask)
                texts |= {narration.prompt(ask, nth).text, narration.help(ask)}
                for option in ask.options:
                    assert narration.forms(ask, option)
                    hidden = {narration.label(ask, option, revealed=False), narration.hint(ask, option)}
                    assert not option.secret or all(
                        re.fullmatch(r"Κάρτα \d|η \w+ κάρτα", text) for text in hidden
                    )
                    texts |= {narration.label(ask, option), *hidden, *narration.forms(ask, option)}
    assert len(narration.demo()) >= 3
    texts |= {line.text for line, _ in narration.demo()}
    assert [text for text in texts if NOT_PLAIN_GREEK.search(text)] == []


@every_game
def test_every_spoken_form_is_understood_as_its_own_option(game):
    machine, tried = GAMES[game], set()
    for state, _ in steps(game, every=4):
        ask = machine.asks(state)[0]
        shapes = {(ask.topic, o.action, *o.args.values(), o.facts.get("kind")) for o in ask.options}
        if shapes <= tried:
            continue
        tried |= shapes
        narration = Narration(state.setup, machine.narration)
        menu = Menu(narration, state.setup.players, [replace(ask, shouts=())], Control)
        for option in ask.options:
            for form in narration.forms(ask, option):
                meant = menu.meaning(understand(form, Expectation(menu.phrases)).phrase)[0].option
                # Two cards of one kind in a hand answer to the same name.
                assert (
                    meant == option or meant.facts.get("kind", 0) == option.facts.get("kind") != "object"
                ), form
                assert not menu.listed(form), form


def test_the_playthroughs_reach_every_event_and_ask_that_has_a_line():
    reached = defaultdict(set)
    for game, machine in GAMES.items():
        runs = playthroughs(game)
        names = {("events", event.kind) for run in runs for events in run.events for event in events}
        names |= {("asks", ask.topic) for run in runs for state in run.states for ask in state.asks}
        for file in machine.narration:
            reached[file] |= names
    reached["trunk"].add(("events", "dare_void"))  # Too rare for chance: rendered in test_trunk.py.
    for file, names in reached.items():
        names.add(("events", "bot_opens"))  # The loop's own.
        book = lexicon.load(f"narration/{file}")
        assert {(part, name) for part in ("events", "asks") for name in book.get(part, ())} <= names, file
