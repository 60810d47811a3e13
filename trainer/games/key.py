"""`key`: «Το κλειδί του πιο πολύτιμου θησαυρού», a race round a board."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from trainer.core import chance
from trainer.core.cards import Card
from trainer.core.machine import Ask, AskKind, Move, Option, View
from trainer.core.materials import START, Board, BoardCard, Materials, Square
from trainer.core.verdict import AnswerKey
from trainer.games import duels, heard_lists, reactions
from trainer.games.duels import KEY, SHIELD
from trainer.games.game import Game, with_item
from trainer.games.materials import board_materials

MOST_ROUNDS = 200
_WELL_BEHIND = 12
_ROLL, DECLINE = Option("roll"), Option("decline")
ENTER, _WALK_ON = Option("enter"), Option("walk_on")
_USE_SHIELD, _KEEP_SHIELD = Option("use_shield"), Option("keep_shield")


@dataclass
class TreasureKey(Game):
    pile: tuple[str, ...] = ()
    items: tuple[tuple[str, ...], ...] = ()
    """The cards that each seat keeps, face up."""
    die: int = 0
    rival: int = 0
    totals: tuple[int, ...] = ()
    """The challenger's score in this duel, then the rival's."""
    objects: tuple[Card, ...] = ()
    duel_list: tuple[Card, ...] = ()
    """The list that was read out last."""
    list_kind: str = ""
    lately_heard: tuple[Card, ...] = ()
    places: tuple[int, ...] = ()
    laps: tuple[int, ...] = ()
    castle: tuple[bool, ...] = ()
    """Who has finished the star path."""
    resting: tuple[bool, ...] = ()
    rounds: int = 0
    paces: int = 0
    """Rolls made to move. They are counted apart, so that undoing one and duelling first cannot change it."""
    steps: int = 0
    """How far the pawn has still to go."""
    threat: tuple[str, int] = ("", 0)
    """The bad instruction, with its amount, that a shield may cancel."""

    narration: ClassVar[tuple[str, ...]] = ("key",)
    second_ask = True
    share_without_keys: ClassVar[float] = 1 / 2
    """Of the pile, from its top, so that the game is seldom over in one lap."""

    @classmethod
    def materials(cls) -> Materials:
        return board_materials()

    @property
    def board(self) -> Board:
        assert self.setup.materials.board is not None
        return self.setup.materials.board

    @property
    def duels_by_memory(self) -> bool:
        return self.setup.options.get("duels") == "recite"

    @property
    def round_is_over(self) -> bool:
        return (self.turn + 1) % len(self.seats) == self.first

    def rivals(self) -> tuple[int, ...]:
        return self.others(self.turn)

    def stale_objects(self) -> tuple[Card, ...]:
        """Those that a new list avoids."""
        return self.duel_list

    def begin(self) -> None:
        if self.duels_by_memory:
            heard_lists.gather_objects(self, 2 * heard_lists.DUEL_CARDS)
        self.pile = self._shuffled_pile()
        self.places = self.laps = (START,) * len(self.seats)
        self.castle = self.resting = (False,) * len(self.seats)
        self.items = ((),) * len(self.seats)
        self.tell("story")
        self.turn = self.first = self._highest_roller()
        self.tell("starts", seat=self.first)
        self.plan(self.play_turn)

    def _shuffled_pile(self) -> tuple[str, ...]:
        cards = [name for name, card in self.board.cards.items() for _ in range(card.count)]
        keys = [name for name in cards if name == KEY]
        others = chance.shuffled([name for name in cards if name != KEY], self.setup.seed, "pile")
        if self.setup.cards is not None:
            keys = keys[: ceil(len(keys) * self.setup.cards / len(cards))]
            others = others[: self.setup.cards - len(keys)]
        top = int((len(others) + len(keys)) * self.share_without_keys)
        return (*others[:top], *chance.shuffled(others[top:] + keys, self.setup.seed, "keys"))

    def _highest_roller(self) -> int:
        rollers = list(self.seats)
        while len(rollers) > 1:
            rolls = {seat: duels.roll(self) for seat in rollers}
            for seat, die in rolls.items():
                self.tell("opening_roll", seat=seat, die=die)
            rollers = [seat for seat in rollers if rolls[seat] == max(rolls.values())]
        return rollers[0]

    def scores(self, seat: int) -> dict[str, int]:
        return {"cards": len(self.items[seat])}

    def standing(self, seat: int) -> tuple[int, ...]:
        to_go = self.board.steps_to_start(self.places[seat])
        return KEY in self.items[seat], self.castle[seat], self.laps[seat], -to_go

    def answer_key(self) -> AnswerKey:
        return AnswerKey(self.duel_list, self.objects)

    def view(self, audience: int) -> View:
        extra = {
            "places": self.places,
            "items": self.items,
            "castle": self.castle,
            "resting": self.resting,
            "die": self.die,
        }
        return View(self.shown_turn, self.seat_views(), (), len(self.pile), self.winners, extra)

    # A turn

    def play_turn(self) -> None:
        self.turns += 1
        self.plan(self.settle)
        if self.resting[self.turn]:
            self.resting = with_item(self.resting, self.turn, False)
            self.tell("rests", seat=self.turn)
        else:
            self.take_turn()

    def take_turn(self) -> None:
        self._ask_roll()

    def roll_again(self) -> None:
        self._ask_roll()

    def _ask_roll(self) -> None:
        usable = [item for item in ("duel", "send") if item in self.items[self.turn]]
        uses = [option for item in usable for option in self.against(self.rivals(), item, "card")]
        how = "both" if len(usable) > 1 else "".join(usable) or "plain"
        self.ask(self._on_roll, Ask(self.turn, AskKind.CHOOSE, "roll", (_ROLL, *uses), {"how": how}))

    @staticmethod
    def against(targets: Iterable[int], action: str, how: str) -> list[Option]:
        return [Option(action, {"target": seat}, {"how": how}) for seat in targets]

    def _on_roll(self, move: Move) -> None:
        if move.action == _ROLL.action:
            self.roll()
        else:
            self.plan(self._ask_roll)
            self.use_card(move)

    def roll(self) -> None:
        self.paces += 1
        self.steps = self.die = chance.below(6, self.setup.seed, "pace", self.paces) + 1
        self.tell("rolled", seat=self.turn, die=self.die)
        self.plan(self.walk, self.land)

    def use_card(self, move: Move) -> None:
        duels.spend(self, self.turn, move.action)
        if move.action == "duel":
            duels.duel(self, move.args["target"])
        else:
            self.tell("sent", seat=self.turn, target=move.args["target"])
            self._threaten(move.args["target"], "castle")

    def settle(self) -> None:
        self.rounds += self.round_is_over
        if self.out_of_time or self.rounds >= MOST_ROUNDS:
            self.end("time")
        else:
            self.next_turn()

    def next_turn(self) -> None:
        ring, to_go = self.board.arrow, self.board.steps_to_start
        ridden = [laps * ring - to_go(place) for laps, place in zip(self.laps, self.places, strict=True)]
        reactions.to_standings(self, ridden, _WELL_BEHIND)
        super().next_turn()

    # Moving

    def walk(self) -> None:
        """As far as the next place where something happens in passing."""
        place, path = self.places[self.turn], []
        while self.steps:
            leaving_castle = place == len(self.board.places) - 1
            place = self.board.after(place)
            path.append(place)
            self.steps -= 1
            if leaving_castle or place in (START, self.board.gate):
                break
        if not path:
            return
        self._move(self.turn, tuple(path))
        self.plan(self.walk)
        if leaving_castle:
            self.castle = with_item(self.castle, self.turn, True)
            self.tell("castle_done", seat=self.turn)
        elif place == START:
            self._reach_start()
        elif place == self.board.gate:
            self.reach_gate()

    def reach_gate(self) -> None:
        needed = not self.castle[self.turn]
        options = (ENTER, _WALK_ON) if needed else (_WALK_ON, ENTER)
        self.choose(self.on_gate, self.turn, "gate", options, how="needed" if needed else "again")

    def _move(self, seat: int, path: tuple[int, ...]) -> None:
        if path:
            self.places = with_item(self.places, seat, path[-1])
            self.tell("moved", seat=seat, path=path)

    def _reach_start(self) -> None:
        self.laps = with_item(self.laps, self.turn, self.laps[self.turn] + 1)
        if KEY not in self.items[self.turn]:
            self.tell("lap", seat=self.turn, how="no_key")
        elif not self.castle[self.turn]:
            self.tell("lap", seat=self.turn, how="no_castle")
        else:
            self.bring_key()

    def bring_key(self) -> None:
        self.end("treasure", winner=self.turn)

    def on_gate(self, move: Move) -> None:
        if move.action == ENTER.action:
            self.steps = 0
            self._move(self.turn, (self.board.arrow,))
            self.tell("castle_entered", seat=self.turn)

    # Squares and cards

    def land(self) -> None:
        number = self.places[self.turn]
        place = self.board.places[number]
        if place.story:
            self.tell("square", seat=self.turn, place=number, story=place.story, label=place.label)
        self._obey(place)

    def _obey(self, source: Square | BoardCard) -> None:
        match source.effect:
            case "card":
                self.draw()
            case "duel":
                self._offer_duel()
            case "forward":
                self.steps = source.amount
                self.tell("forward", seat=self.turn, steps=source.amount)
                self.plan(self.walk)
            case "again":
                self.tell("again", seat=self.turn)
                self.plan(self.roll_again)
            case "back" | "rest":
                self._threaten(self.turn, source.effect, source.amount)
            case "lose":
                duels.lose_items(self, self.turn)

    def draw(self) -> None:
        if not self.pile:
            self.end("deck")
            return
        name, self.pile = self.pile[0], self.pile[1:]
        card = self.board.cards[name]
        self.tell("board_card", seat=self.turn, item=name, label=card.label, story=card.story)
        if card.effect == "keep":
            self.items = with_item(self.items, self.turn, (*self.items[self.turn], name))
        else:
            self.pile += (name,)
            self._obey(card)

    def _offer_duel(self) -> None:
        if any(self.items[seat] for seat in self.rivals()):
            self.choose(
                self._on_rival, self.turn, "rival", [DECLINE, *self.against(self.rivals(), "duel", "square")]
            )
        else:
            self.tell("no_duel", seat=self.turn)

    def _on_rival(self, move: Move) -> None:
        if move.action != DECLINE.action:
            duels.duel(self, move.args["target"])

    def _threaten(self, seat: int, threat: str, amount: int = 0) -> None:
        self.threat = (threat, amount)
        options = (_KEEP_SHIELD, _USE_SHIELD) if SHIELD in self.items[seat] else (_KEEP_SHIELD,)
        self.choose(self._on_threat, seat, "shield", options, threat=threat, steps=amount)

    def _on_threat(self, move: Move) -> None:
        seat, (threat, amount) = move.seat, self.threat
        if move.action == _USE_SHIELD.action:
            duels.use_shield(self, seat)
        elif threat == "back":
            self.tell("back", seat=seat, steps=amount)
            self._move(seat, self.board.path_back(self.places[seat], amount))
        elif threat == "rest":
            self.resting = with_item(self.resting, seat, True)
            self.tell("rest", seat=seat)
        else:
            self._move(seat, (self.board.arrow,))
