"""Every game, and the checks that turn what people ask for into a `Setup`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from trainer.core import lexicon
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.machine import Machine, Player, Setup
from trainer.games.game import Game, GameMachine
from trainer.games.key import TreasureKey
from trainer.games.key_memory import MemoryKey
from trainer.games.piles import Piles, PilesKids
from trainer.games.solo import Solo
from trainer.games.trunk import Trunk
from trainer.games.trunk_kids import TrunkKids
from trainer.greek.sounds import phonemes

LEVELS = (1, 2, 3)
MAX_NAME_LETTERS = 30
MAX_MINUTES = 600
MIN_CARDS = 5


@dataclass(frozen=True, slots=True)
class GameOption:
    name: str
    label: str
    choices: Mapping[str, str]
    """Each value with its label."""
    default: str
    hints: Mapping[str, str] = field(default_factory=dict)
    """What each value means, where its label is not enough."""


@dataclass(frozen=True, slots=True)
class Listing:
    """What a set-up screen needs to know about a game."""

    game: type[Game]
    min_seats: int
    max_seats: int
    minutes: float | None = None
    """The time limit when neither a limit nor a shorter deck is asked for."""
    option_names: tuple[str, ...] = ()
    """Its own, besides the `rules` that every game has."""

    @property
    def _narration(self) -> dict[str, Any]:
        return lexicon.load(f"narration/{self.game.narration[0]}")

    @property
    def title(self) -> str:
        return str(self._narration["title"])

    @property
    def blurb(self) -> str:
        return str(self._narration["blurb"])

    @property
    def narrator_plays(self) -> bool:
        """Whether the narrator takes a seat of its own, after the ones counted here."""
        return bool(self._narration.get("narrator_plays"))

    @property
    def options(self) -> tuple[GameOption, ...]:
        words = lexicon.load("games")["options"]
        defaults = {name: next(iter(words[name]["choices"])) for name in self.option_names}
        defaults["rules"] = self.game.usual_rules.value
        return tuple(GameOption(name, default=default, **words[name]) for name, default in defaults.items())


LISTINGS: Mapping[str, Listing] = {
    "solo": Listing(Solo, 1, 1, minutes=15),
    "trunk-kids": Listing(TrunkKids, 1, 15, minutes=15),
    "trunk": Listing(Trunk, 2, 15, option_names=("referee", "hands")),
    "piles-kids": Listing(PilesKids, 2, 15),
    "piles": Listing(Piles, 2, 15),
    "key-memory": Listing(MemoryKey, 2, 4),
    "key": Listing(TreasureKey, 2, 4, option_names=("duels",)),
}
GAMES: Mapping[str, Machine[Any]] = {name: GameMachine(listing.game) for name, listing in LISTINGS.items()}


def level_names() -> dict[int, str]:
    return dict(zip(LEVELS, lexicon.load("games")["levels"], strict=True))


def listing_of(game: str) -> Listing:
    if game not in LISTINGS:
        raise BaouloError("games.unknown", game=game, known=", ".join(LISTINGS))
    return LISTINGS[game]


def memory_version(game: str) -> str:
    """The game that `--memory` stands for."""
    if not issubclass(listing_of(game).game, TreasureKey):
        raise BaouloError("games.no_memory_version", title=listing_of(game).title)
    return "key-memory"


def make_setup(
    game: str,
    people: Sequence[Player | str],
    *,
    seed: int,
    deck: Sequence[Card],
    bots: int = 0,
    level: int = 2,
    minutes: float | None = None,
    cards: int | None = None,
    options: Mapping[str, Any] | None = None,
) -> Setup:
    """Raises BaouloError, naming the cause, for anything that cannot be played."""
    listing = listing_of(game)
    if bots < 0:
        raise BaouloError("games.bots")
    check_seats(game, len(people) + bots)
    if level not in LEVELS:
        raise BaouloError("games.level", level=level)
    if minutes is not None and not 0 < minutes <= MAX_MINUTES:
        raise BaouloError("games.minutes", most=MAX_MINUTES)
    if cards is not None and cards < MIN_CARDS:
        raise BaouloError("games.cards", least=MIN_CARDS)
    players = _checked_people(people)
    taken = {phonemes(player.name) for player in players}
    words = lexicon.load("games")
    free = (name for name in words["bot_names"] if phonemes(name) not in taken)
    players += [Player(next(free), level) for _ in range(bots)]
    if listing.narrator_plays:
        players.append(Player(words["narrator_name"], level))
    if minutes is None and cards is None:
        minutes = listing.minutes
    chosen = _checked_options(listing, options or {})
    setup = Setup(game, tuple(players), seed, tuple(deck), minutes, cards, chosen, listing.game.materials())
    GAMES[game].start(setup)  # Only dealing shows whether the deck is big enough.
    return setup


def check_seats(game: str, seats: int) -> None:
    listing = listing_of(game)
    if not listing.min_seats <= seats <= listing.max_seats:
        key = "games.one_seat" if listing.max_seats == 1 else "games.seats"
        raise BaouloError(
            key, title=listing.title, least=listing.min_seats, most=listing.max_seats, found=seats
        )


def check_name(name: str) -> None:
    if not name.strip():
        raise BaouloError("games.empty_name")
    if len(name) > MAX_NAME_LETTERS:
        raise BaouloError("games.long_name", name=name[:MAX_NAME_LETTERS], most=MAX_NAME_LETTERS)
    if not name.isprintable() or not any(map(str.isalnum, name)):
        raise BaouloError("games.odd_name", name="".join(filter(str.isprintable, name)))


def _checked_people(people: Sequence[Player | str]) -> list[Player]:
    players = [Player(" ".join(person.split())) if isinstance(person, str) else person for person in people]
    heard = set()  # Names are told apart by ear, so «Νίκος» and «ΝΙΚΟΣ» are the same.
    for player in players:
        check_name(player.name)
        if phonemes(player.name) in heard:
            raise BaouloError("games.same_name", name=player.name)
        heard.add(phonemes(player.name))
    return players


def _checked_options(listing: Listing, given: Mapping[str, Any]) -> dict[str, str]:
    for name in given:
        if all(name != option.name for option in listing.options):
            raise BaouloError("games.option", title=listing.title, name=name)
    chosen = {}
    for option in listing.options:
        value = given.get(option.name, option.default)
        if not isinstance(value, str) or value not in option.choices:
            raise BaouloError("games.choice", name=option.name, value=value, known=", ".join(option.choices))
        chosen[option.name] = value
    return chosen
