"""A sitting on the real loop and a real database, with a script for its players."""

from functools import partial

from trainer.app.sittings import new_game, open_table
from trainer.core import chance
from trainer.core.cards import Card
from trainer.core.machine import RECITE, TABLE, TIMEOUT, AskKind, Move
from trainer.games.registry import GAMES
from trainer.greek.sounds import phonemes
from trainer.judge.marking import mark_cards
from trainer.store.database import open_database
from trainer.store.journal import Journal
from trainer.table.desk import Desk
from trainer.table.history import History
from trainer.table.screen import Status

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


class Sitting:
    """It is also the screen, and keeps every scene."""

    def __init__(self, game, names=("Μαρία",), seed=1, deck=DECK, **choices):
        self.database = open_database()
        self.database._connection.execute("PRAGMA synchronous = OFF")  # Nothing here loses power.
        self.id = new_game(self.database, game, names, seed=seed, deck=deck, **choices)
        self.history = History(GAMES[game], Journal(self.database, self.id))
        self.scenes = []
        self._read = 0

    def show(self, scene):
        self.scenes.append(scene)

    def type(self, lines):
        """`lines` may be a generator, which is asked for each line only when the loop wants it."""
        return self.run(Desk(self, lines))

    def run(self, place, **how):
        table = open_table(self.database, self.id, place)
        self.history = table.history
        return table.run(**how)

    @property
    def moves(self):
        return list(self.history.ledger.moves)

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
                    history.ledger.mark_seen()
                    return sitting
                history.play(faultless_move(history))
    raise AssertionError("no seed gets there")


def reciting(length):
    return lambda sitting, ask: ask.kind is AskKind.RECITE and len(sitting.trunk) >= length


def mentions(text, wording):
    return phonemes(wording)[:-1] in phonemes(text)
