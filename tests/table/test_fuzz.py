"""Whatever is typed or pressed, the loop goes on and the journal replays to the live state."""

import random

import pytest
from typed_player import next_line

from tests.support.sitting import TWO, Sitting
from trainer.core.verdict import Outcome
from trainer.dialogue.narration import Narration
from trainer.games.registry import GAMES
from trainer.store.journal import Journal
from trainer.table.desk import Desk
from trainer.table.history import History
from trainer.table.screen import Control, Overrule, Press, Typed

ODDITIES = (
    *(
        "",
        " ",
        ",",
        "και",
        "το και το",
        "0",
        "-1",
        "9" * 400,
        "²",
        "٣",
        "{seat:voc}",
        "%s",
        "\x00",
        "\x1b[2J",
    ),
    *("́", "ΐ", "İ", "ß", "🎉", "<b>", "μπαμ " * 300, "α" * 20_000, "το πρώτο και το πρώτο", "peek:²"),
)
INPUTS = 150


class RestlessDesk(Desk):
    def __init__(self, sitting, luck):
        super().__init__(sitting, ())
        self._sitting, self._luck, self._left = sitting, luck, INPUTS
        history = sitting.history
        commands = Narration(history.setup, history.machine.narration).commands()
        self._words = [word for word in commands if not word.startswith(("σταμ", "στοπ", "έξοδ"))]

    def listen(self, expectation, wait_s, report, *, window=False):
        leave = super().listen(expectation, wait_s, report)
        self._left -= 1
        luck, scene = self._luck, self._sitting.scenes[-1]
        pieces = [
            *self._words,
            *ODDITIES,
            *TWO,
            *(form for ways in expectation.phrases.values() for form in ways[:1]),
        ]
        keys = [*(button.id for button in scene.buttons), *ODDITIES, "peek:1", "peek:9"]
        acts = [
            lambda: Typed(" ".join(luck.sample([p for p in pieces if "σταμ" not in p], luck.randint(1, 3)))),
            lambda: Press(luck.choice(keys), scene.revision - luck.randrange(2)),
            lambda: Press(luck.choice([control for control in Control if control is not Control.STOP])),
            lambda: Overrule(
                self._sitting.history.revision - luck.randrange(-1, 4), luck.choice(list(Outcome))
            ),
            *[lambda: Typed(next_line(self._sitting.history) if scene.asking else "")] * 4,
        ]
        return luck.choice(acts)() if self._left else leave


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_no_input_breaks_a_sitting(game, seed):
    sitting = Sitting(game, TWO[:1], seed) if game == "solo" else Sitting(game, TWO, seed, bots=seed % 2)

    sitting.run(RestlessDesk(sitting, random.Random(seed)))

    replayed = History(GAMES[game], Journal(sitting.database, sitting.id))
    assert replayed.ledger.records > 5
    assert (replayed.view(0), replayed.asks()) == (sitting.history.view(0), sitting.history.asks())
