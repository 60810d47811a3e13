"""A game with its cards laid out by hand, and short ways to play it."""

from trainer.core.cards import Blank, Card, Character, Special
from trainer.core.machine import NAME, RECITE, SILENT, TABLE, TIMEOUT, Move, Player, Setup
from trainer.core.verdict import Outcome, Verdict
from trainer.games.registry import GAMES, LISTINGS
from trainer.judge.marking import mark_cards

DECK = tuple(
    Card(text, article, accusative)
    for text, article, accusative in [
        ("Ξύστρα", "μία", "ξύστρα"),
        ("Χάρακας", "έναν", "χάρακα"),
        ("Μπαλόνι", "ένα", "μπαλόνι"),
        ("Κιθάρα", "μία", "κιθάρα"),
        ("Βάτραχος", "έναν", "βάτραχο"),
        ("Ποδήλατο", "ένα", "ποδήλατο"),
        ("Ομπρέλα", "μία", "ομπρέλα"),
        ("Πύραυλος", "έναν", "πύραυλο"),
        ("Καρπούζι", "ένα", "καρπούζι"),
        ("Χελώνα", "μία", "χελώνα"),
        ("Μαγνήτης", "έναν", "μαγνήτη"),
        ("Φανάρι", "ένα", "φανάρι"),
        ("Σοκολάτα", "μία", "σοκολάτα"),
        ("Χαρταετός", "έναν", "χαρταετό"),
        ("Τετράδιο", "ένα", "τετράδιο"),
        ("Χρυσή κορόνα", "μία", "χρυσή κορόνα"),
        ("Μαγικό ραβδί", "ένα", "μαγικό ραβδί"),
        ("Παλιός χάρτης", "έναν", "παλιό χάρτη"),
    ]
)
A, B, C, D, E, F = DECK[:6]
SPARE = DECK[6:]
BLANK = Blank(1)
GIANNIS, VASOULA = Special(Character.GIANNIS), Special(Character.VASOULA)
MONKEY, LEFTERAKIS = Special(Character.MONKEY), Special(Character.LEFTERAKIS)
LENA, LENA_2 = Special(Character.LENA, 1), Special(Character.LENA, 2)
THIEF, THIEF_2, THIEF_3 = (Special(Character.THIEF, amount) for amount in (1, 2, 3))
NAMES = ("Μαρία", "Νίκος", "Ελένη", "Γιώργος")


def many_cards(count):
    return tuple(Card(f"Κάρτα {number}") for number in range(count))


class Rig:
    """`fields` replace what the game dealt, before its first turn."""

    def __init__(self, game, seats=2, *, bots=(), minutes=None, options=None, deck=DECK, seed=1, **fields):
        players = tuple(Player(NAMES[seat % 4], 2 * (seat in bots)) for seat in range(seats))
        self.setup = Setup(
            game, players, seed, deck, minutes, None, options or {}, LISTINGS[game].game.materials()
        )
        self.machine = GAMES[game]
        self.state = LISTINGS[game].game(self.setup)
        self.state.begin()
        self.set(**fields)
        self.events = self.state.run()
        self.revision = 0
        self.at_s = 0.0

    def set(self, **fields):
        for name, value in fields.items():
            assert hasattr(self.state, name), name
            setattr(self.state, name, value)
        return self

    @property
    def asks(self):
        return self.machine.asks(self.state)

    @property
    def ask(self):
        return self.asks[0]

    @property
    def asked(self):
        return self.ask.seat, self.ask.topic

    @property
    def actions(self):
        return {option.action for option in self.ask.options}

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    @property
    def key(self):
        return self.machine.answer_key(self.state, self.ask)

    @property
    def winners(self):
        return self.view().winners

    def view(self, audience=TABLE):
        return self.machine.view(self.state, audience)

    def score(self, name):
        return [seat.scores.get(name) for seat in self.view().seats]

    def event(self, kind):
        return next(event for event in self.events if event.kind == kind)

    def do(self, action, seat=None, verdict=None, **args):
        seat = self.ask.seat if seat is None else seat
        move = Move(seat, action, args, verdict, self.revision, self.at_s)
        self.state, self.events = self.machine.apply(self.state, move)
        self.revision += 1
        return self

    def say(self, *cards):
        return self.do(RECITE, verdict=mark_cards([card.text for card in cards], self.key))

    def right(self):
        return self.say(*self.key.cards)

    def wrong(self):
        return self.say(*self.key.cards[1:])

    def unsure(self):
        return self.do(RECITE, verdict=Verdict(Outcome.UNSURE))

    def silent(self):
        return self.do(SILENT)

    def name(self, text):
        return self.do(NAME, text=text)

    def wait(self):
        return self.do(TIMEOUT, TABLE)

    def play(self, face):
        return self.do("play", slot=self.state.hands[self.ask.seat].index(face) + 1)
