"""A family's overrule, and the offer to remember how the player says that card."""

import numpy as np
import pytest

from tests.support.own_voice import said
from tests.support.sitting import reach, reciting
from tests.table.test_aloud import QUIET, Acoustics, no_waiting  # noqa: F401
from trainer.app.players import forget_voice, remembered_cards
from trainer.core.hearing import Answer
from trainer.core.ports import HEARING_RATE
from trainer.core.verdict import Mark, Mistake, Outcome, Verdict

OFFER = "Να το κρατήσω;"
OVERRULE = "το είπα σωστά"


class Speaking(Acoustics):
    """A verdict in the script comes with one word of real sound."""

    def read(self, timeout_s):
        samples = super().read(timeout_s)
        speaks = samples is not None and isinstance(self._act, Answer)
        return np.pad(said("ξύστα"), (0, HEARING_RATE)) if speaks else samples


def misheard(sitting, mistake=Mistake.WORDING):
    (card,) = sitting.trunk
    mark = Mark(0, card, "κάτι", Outcome.WRONG, mistake, (0.3, 1.0))
    return Answer(verdict=Verdict(Outcome.WRONG, (mark,), ("κάτι",)))


def play(sitting, *script):
    """How often the offer was made."""
    acoustics = Speaking(sitting, script)
    acoustics.run()
    return sum(OFFER in speech.text for speech in acoustics.speeches)


def known(sitting):
    return remembered_cards(sitting.database, "ΜΑΡΙΑ")


@pytest.fixture
def sitting():
    return reach("solo", reciting(1))


def test_a_yes_keeps_the_take_until_the_voice_is_erased(sitting):
    cards = sitting.trunk
    assert play(sitting, misheard(sitting), OVERRULE, "ναι") == 1
    assert known(sitting) == cards == [text for text, _ in sitting.history.live.takes_of("Μαρία")]
    assert sitting.history.live.takes_of("Νίκος") == () and len(sitting.trunk) == 2
    forget_voice(sitting.database, "Μαρία")
    assert known(sitting) == []


@pytest.mark.parametrize(
    ("reply", "offers", "learnt"), [("όχι", 0, False), ("ναι", 0, True), (QUIET, 1, False)]
)
def test_an_answer_stands_for_later_games_and_an_undo_takes_the_take_back(sitting, reply, offers, learnt):
    wrong = misheard(sitting)
    play(sitting, wrong, OVERRULE, reply, "αναίρεση")
    assert known(sitting) == []
    later = reach("solo", reciting(1))
    assert play(later, wrong, OVERRULE) == offers
    assert bool(known(later)) == learnt


def test_a_mistake_of_order_that_was_let_pass_brings_no_offer(sitting):
    assert play(sitting, misheard(sitting, Mistake.ORDER), OVERRULE) == 0
    assert sitting.moves[-1].ruling
