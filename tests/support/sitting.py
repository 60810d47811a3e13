"""A sitting on the real loop and a real database, with a script for its players."""

from dataclasses import replace
from functools import partial

from tests.support.played import opened
from trainer.app.sittings import new_game
from trainer.core import chance
from trainer.core.cards import Card
from trainer.core.machine import RECITE, TABLE, THERAPIST, TIMEOUT, AskKind, Move
from trainer.drivers.runner import run
from trainer.drivers.typed import TypedDriver
from trainer.greek.sounds import phonemes
from trainer.judge.marking import mark_cards
from trainer.store.database import open_database
from trainer.table.inputs import Typed
from trainer.table.scene import Status

TWO = ("Μαρία", "Νίκος")
DECK = tuple(
    map(
        Card,
        [
            *("Ομπρέλα", "Χάρακας", "Καρπούζι", "Ποδήλατο", "Ελέφαντας", "Κιθάρα", "Σοκολάτα", "Φεγγάρι"),
            *("Τηλέφωνο", "Πεταλούδα", "Μανιτάρι", "Αεροπλάνο", "Σαλιγκάρι", "Βαλίτσα", "Τρία καλαμάκια"),
            *("Ντομάτα", "Κουκουβάγια", "Λεωφορείο", "Παγωτό", "Δεινόσαυρος", "Μολύβι", "Καμήλα", "Ρολόι"),
        ],
    )
)


class AtTheKeys(TypedDriver):
    """Whoever types in a drill is its therapist."""

    def next_input(self):
        given = super().next_input()
        return replace(given, sender=THERAPIST) if isinstance(given, Typed) else given


class Sitting:
    """It is also the screen, and keeps every scene."""

    def __init__(self, game, names=("Μαρία",), seed=1, deck=DECK, **choices):
        database = open_database()
        self._open(database, new_game(database, game, names, seed=seed, deck=deck, **choices))

    @classmethod
    def stored(cls, database, sitting_id):
        sitting = cls.__new__(cls)
        sitting._open(database, sitting_id)
        return sitting

    def _open(self, database, sitting_id):
        self.database, self.id = database, sitting_id
        database._connection.execute("PRAGMA synchronous = OFF")  # Nothing here loses power.
        self.history = opened(database, sitting_id)
        self.scenes, self.panels = [], []
        self._read = 0

    def show(self, effect):
        (self.panels if effect.audience == THERAPIST else self.scenes).append(effect.scene)

    def type(self, lines):
        """`lines` may be a generator, which is asked for each line only when the loop wants it."""
        driver = AtTheKeys if self.history.setup.game.startswith("drill:") else TypedDriver
        return self.run(driver(lambda effect: self.show(effect), lines), timed=False)

    def run(self, driver, *, timed):
        """True if it ended."""
        self.history = opened(self.database, self.id)
        return not run(self.history.live.table(timed=timed), self.history, driver).history.asks()

    @property
    def moves(self):
        return list(self.history.moves)

    @property
    def ask(self):
        history = self.history
        return next(ask for ask in history.asks() if history.is_person(ask.seat))

    @property
    def trunk(self):
        """The wordings that are to be recited now."""
        history = self.history
        return [card.text for card in history.answer_key(history.asks()[0]).cards]

    @property
    def right(self):
        return ", ".join(self.trunk)

    def score(self, name, seat=0):
        return self.history.view().seats[seat].scores[name]

    def told(self):
        """What the narrator has said since this was last called."""
        scenes, self._read = self.scenes[self._read :], len(self.scenes)
        return " ".join(scene.caption for scene in scenes if scene.status is Status.SPEAKING)


def faultless_move(history):
    """Everyone recites rightly and nobody challenges; other choices fall to chance."""
    ask = history.asks()[0]
    move = partial(Move, ask.seat, revision=history.revision)
    if ask.kind is AskKind.RECITE:
        key = history.answer_key(ask)
        return move(RECITE, verdict=mark_cards([card.text for card in key.cards], key))
    if ask.kind is AskKind.WINDOW and ask.topic != "claim":
        return Move(TABLE, TIMEOUT, revision=history.revision)
    options = [option for option in ask.options if option.action != "forgot"]
    option = options[chance.below(len(options), history.setup.seed, "test", history.revision)]
    return move(option.action, option.args)


def reach(game, reached, names=None, **choices):
    """A sitting played up to where `reached(sitting, ask)` holds, from the first seed that gets there."""
    names = names or (TWO[:1] if game == "solo" else TWO)
    options = {"duels": "recite"} if game == "key" else {}
    for seed in range(1, 60):
        sitting = Sitting(game, names, seed, options=options, **choices)
        history = sitting.history
        with sitting.database.transaction():
            while asks := history.asks():
                if history.is_person(asks[0].seat) and reached(sitting, asks[0]):
                    history.mark_seen()
                    return sitting
                history.play(faultless_move(history))
    raise AssertionError("no seed gets there")


def reciting(length):
    return lambda sitting, ask: ask.kind is AskKind.RECITE and len(sitting.trunk) >= length


def mentions(text, wording):
    return phonemes(wording)[:-1] in phonemes(text)
