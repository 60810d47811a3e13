"""The three rules reach the judge, and talk is as secret as the cards."""

import json

import pytest

from tests.games.rigging import DECK, A, B, C, Rig
from tests.support.talking import SLIP, self_corrected, spoken
from trainer.core.chance import fraction
from trainer.core.machine import RECITE
from trainer.core.plain import plain
from trainer.core.verdict import Outcome, Verdict
from trainer.games.registry import GAMES, make_setup

USUAL = {
    "solo": "gentle",
    "trunk-kids": "gentle",
    "piles-kids": "gentle",
    "trunk": "game",
    "piles": "game",
    "key": "game",
}
TALK = [("κάτι για το σχολείο ήταν", 0)]


@pytest.mark.parametrize(("game", "usual"), USUAL.items())
def test_the_key_has_the_chosen_rules_or_else_the_games_own(game, usual):
    people = ["Μαρία"] if game == "solo" else ["Μαρία", "Νίκος"]
    assert make_setup(game, people, seed=1, deck=DECK).options["rules"] == usual
    assert Rig(game, options={}).key.rules == usual
    for rules in ("exact", "game", "gentle"):
        setup = make_setup(game, people, seed=1, deck=DECK, options={"rules": rules})
        assert Rig(game, options=setup.options).key.rules == rules


def kids(**options):
    return Rig("trunk-kids", options=options, draw_pile=(A, B, C))


def test_a_secret_verdict_says_only_that_the_correction_counted():
    rig = kids()
    rig.do(RECITE, verdict=self_corrected(rig.key, TALK))
    review = rig.event("verdict").review
    assert plain(review.verdict) == plain(Verdict(Outcome.CORRECT))
    assert review.correction == "counted"


def test_an_open_verdict_has_its_talk_and_the_correction_that_came_too_late():
    rig = kids(rules="game")
    verdict = self_corrected(rig.key, TALK)
    review = rig.do(RECITE, verdict=verdict).event("verdict").review
    assert (plain(review.verdict), review.correction) == (plain(verdict), "late")
    assert rig.score("penalties") == [1, 0]


@pytest.mark.parametrize("game", GAMES)
def test_talk_and_the_other_attempt_travel_only_with_the_marks(game):
    hidden = shown = 0
    for seed in range(10):
        options = {"duels": "recite", "rules": ("game", "gentle")[seed % 2]}
        rig = Rig(game, 2 + (game != "solo"), bots=(1,), seed=seed, options=options)
        while rig.asks and rig.revision < 150:
            luck = fraction(seed, "talk", rig.revision)
            if rig.ask.kind == "recite":
                build = self_corrected if luck < 0.4 else spoken
                rig.do(RECITE, verdict=build(rig.key, talk=TALK))
            elif rig.ask.kind == "name":
                rig.name(f"{'Νέο ' * (rig.ask.words - 1)}πράγμα{rig.revision}")
            elif rig.ask.kind == "window" and (luck < 0.5 or not rig.ask.options):
                rig.wait()
            else:
                option = rig.ask.options[int(luck * 1000) % len(rig.ask.options)]
                rig.do(option.action, **option.args)
            public = [rig.view(), *(rig.view(seat) for seat in rig.state.seats), *rig.asks]
            for event in rig.events:
                if "verdict" in event.facts and event.facts["verdict"].marks:
                    shown += bool(event.facts["verdict"].talk)
                elif event.kind == "said":  # Bots hear the attempt that counted, and nothing else.
                    assert set(event.facts["said"]) <= {SLIP, *(card.text for card in rig.state.remembered())}
                else:
                    hidden += "verdict" in event.facts
                    public.append(event)
            text = json.dumps(plain(public), ensure_ascii=False)
            assert not any(secret in text for secret in (TALK[0][0], SLIP, '"span"'))
    assert shown and (hidden or game.startswith("key"))
