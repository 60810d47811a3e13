"""Whatever is said and pressed, in any plan."""

import json
from random import Random

import pytest

from tests.support.drilling import drill
from trainer.core.changes import Change, ChangeKind
from trainer.core.errors import BaouloError
from trainer.core.machine import (
    INTERRUPTED,
    SILENT,
    TABLE,
    THERAPIST,
    AskKind,
    IllegalMoveError,
    Player,
    Setup,
)
from trainer.core.plain import plain
from trainer.decks.builtin import builtin_deck
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.machine import Drill
from trainer.drills.pools import drill_materials
from trainer.drills.registry import DRILLS
from trainer.reports import wording
from trainer.table.history import replayed

QUESTION = {"text": "Πού είναι τα κλειδιά;", "answer": "Στο συρτάρι"}


def any_move(sitting, chance):
    lead, roll = sitting.asks[0], chance.random()
    ask = chance.choice(sitting.asks)
    if lead.seat == THERAPIST or (roll < 0.3 and ask.options):
        # By action first, or the many corrections would crowd out the other keys.
        action = chance.choice([*{option.action: None for option in ask.options}])
        option = chance.choice([option for option in ask.options if option.action == action])
        begun = sitting.judged(sitting.target[0]) if lead.kind is AskKind.RECITE and roll < 0.1 else None
        sitting.narration.label(ask, option)
        sitting.play(ask.seat, option.action, option.args, begun)
    elif lead.kind is AskKind.WINDOW:
        sitting.wait()
    elif roll < 0.4:
        sitting.play(0, INTERRUPTED if roll < 0.35 else SILENT)
    elif roll < 0.5 and lead.kind is AskKind.RECITE:
        sitting.unsure()
    else:
        sitting.answer(roll > 0.65)


@pytest.mark.parametrize("seed", range(22))
def test_any_sitting_ends_is_narrated_keeps_its_answers_secret_and_replays(seed):
    chance, names = Random(seed), list(PROCEDURES)
    plan = dict.fromkeys([names[seed % len(names)], *chance.sample(names, seed % 3)])
    sitting = drill(
        *({"drill": name, "minutes": 2} for name in plan),
        deck=builtin_deck()[:24],
        seed=seed,
        practice=True,
        typed=seed % 2 == 0,
        attended=seed % 5 != 0,
        checked=[] if seed % 4 == 1 else None,
        question=QUESTION,
    )
    while True:
        for event in sitting.events:
            sitting.narration.event(event, sitting.history.revision)
        if not sitting.asks:
            break
        assert sitting.history.revision < 1500
        sitting.narration.prompt(sitting.asks[0])
        public = json.dumps(
            plain([sitting.history.view(0), sitting.history.view(TABLE), sitting.asks]), ensure_ascii=False
        )
        # Pointing shows all its pictures, whichever were asked for.
        secret = sitting.task.cards if sitting.task and not sitting.task.board else ()
        assert not any(card.text in public for card in secret)
        any_move(sitting, chance)
    whole = Change(ChangeKind.MOVE, 0, sitting.history.moves)
    assert replayed(Drill(), sitting.history.setup, [whole]).positions[-1].state == sitting.state
    assert [trial.number for trial in sitting.trials] == list(range(1, len(sitting.trials) + 1))
    for step in range(len(sitting.result["steps"])):
        figures = sitting.figures(step)
        assert {blank for name in wording.labelled(figures) for blank in wording.blanks(name)} == set(figures)


@pytest.mark.parametrize("name", PROCEDURES)
def test_every_drill_is_registered_named_and_starts_from_a_bare_setup(name):
    setup = Setup(
        f"drill:{name}",
        (Player("Κ01"),),
        1,
        builtin_deck(),
        options={"question": QUESTION},
        materials=drill_materials(builtin_deck()),
    )
    state, events = DRILLS[setup.game].start(setup)
    assert events[0].facts == {"drill": name} and state.posed
    assert wording.words("drills")[name] and wording.words("blurbs")[name]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (["chess"], "chess"),
        (["list", "list"], "μόνο μία φορά"),
        (["span"] * 13, "12"),
        (["spaced"], "ερώτηση"),
        ([{"drill": "updating", "level": 5}], "από 2 έως 4"),
        ([{"drill": "span", "level": 3}], "δεν έχει επίπεδα"),
        ([{"drill": "list", "words": 12}], "10 ή με 15"),
        ([{"drill": "list", "delay_minutes": 5}], "15 έως 20"),
        ([{"drill": "span", "pace_s": float("nan")}], "ρυθμός"),
    ],
)
def test_a_plan_that_cannot_run_is_refused_with_its_cause(steps, cause):
    with pytest.raises(BaouloError, match=cause):
        drill(*steps)


def test_the_client_cannot_press_the_therapists_keys():
    with pytest.raises(IllegalMoveError):
        drill("span").play(0, "right")
