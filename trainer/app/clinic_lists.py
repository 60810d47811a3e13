"""Word lists by name: the game's deck, the themed lists, saved lists and a client's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load, message
from trainer.decks.builtin import builtin_deck, themed_lists
from trainer.decks.checks import review
from trainer.decks.reading import ListReading
from trainer.greek.letters import bare
from trainer.store import photographs, word_lists
from trainer.store.clients import client_named, list_clients, tidy_name
from trainer.store.database import Database


@dataclass(frozen=True, slots=True)
class WordList:
    name: str
    """As `Settings.word_list` holds it: empty for the game's deck."""
    cards: tuple[Card, ...]
    saved_id: int | None = None
    """None for a list that comes with the program, and cannot be changed."""
    private: bool = False

    @property
    def title(self) -> str:
        return self.name or message("clinic.builtin_list")


def _shipped() -> list[WordList]:
    return [
        WordList("", builtin_deck()),
        *(WordList(theme.title, theme.cards) for theme in themed_lists().values()),
    ]


def _owner(database: Database, code: str | None) -> int | None:
    return None if code is None else client_named(database, code).id


def all_lists(database: Database, code: str | None = None) -> list[WordList]:
    """Those that this client can use, their own first. With no code, those that are everyone's."""
    saved = word_lists.saved_lists(database, _owner(database, code))
    own = {bare(one.name) for one in saved if one.client_id is not None}
    saved = [one for one in saved if one.client_id is not None or bare(one.name) not in own]
    return [*(WordList(one.name, one.cards, one.id, one.client_id is not None) for one in saved), *_shipped()]


def word_list(database: Database, name: str, code: str | None = None) -> WordList:
    lists = all_lists(database, code)
    alike = [one for one in lists if bare(name) in (bare(one.name), bare(one.title))]
    if not alike:
        raise BaouloError("clinic.no_list", name=name, known=", ".join(f"«{one.title}»" for one in lists))
    return max(alike, key=lambda one: one.name == name)


def card_named(cards: Sequence[Card], text: str) -> Card:
    alike = [card for card in cards if bare(card.text) == bare(text.strip())]
    if not alike:
        raise BaouloError("clinic.no_word", text=text)
    return max(alike, key=lambda card: card.text == text)


def save_list(database: Database, name: str, cards: Iterable[Card], code: str | None = None) -> ListReading:
    """Saves the good cards, replacing a list of that name. With a code, the list is that client's alone."""
    name = tidy_name(name, "list_name")
    if bare(name) in (bare(one.title) for one in _shipped()):
        raise BaouloError("clinic.list_is_ours", name=name)
    reading = review(enumerate(cards, 1))
    if not reading.cards:
        raise BaouloError("clinic.list_is_empty")
    with database.transaction():
        owner = _owner(database, code)
        namesakes = [
            one.name for one in word_lists.saved_lists(database, owner) if bare(one.name) == bare(name)
        ]
        name = name if name in namesakes else next(iter(namesakes), name)
        word_lists.save_list(database, owner, name, reading.cards)
    return reading


def set_private(database: Database, name: str, code: str, private: bool) -> None:
    """Makes a saved list this client's alone, or everyone's. It stays the one list."""
    with database.transaction():
        list_id, found = _saved(database, name, code)
        if found.private == private:
            return
        client_id = client_named(database, code).id
        if private and _users(database, found) - {client_id}:
            raise BaouloError("workbench.list_used_by_others", name=found.name)
        if not private and bare(found.name) in (bare(one.name) for one in all_lists(database)):
            raise BaouloError("workbench.shared_list_exists", name=found.name)
        (saved,) = (one for one in word_lists.saved_lists(database, client_id) if one.id == list_id)
        word_lists.move_list(database, saved, client_id if private else None)


def _users(database: Database, found: WordList) -> set[int]:
    """The clients whose settings or plans name this list."""
    return {
        client.id
        for client, _ in list_clients(database)
        if bare(found.name) in map(bare, word_lists.names_used_by(database, client))
        and word_list(database, found.name, client.code).saved_id == found.saved_id
    }


def add_photograph(database: Database, data: bytes, code: str | None = None) -> str:
    """From a phone's file. Returns a card's `picture`; unless a list takes it up, it is deleted again."""
    from trainer.decks.photographs import prepare_photograph

    return photographs.add(database, _owner(database, code), prepare_photograph(data).jpeg)


def set_photograph(
    database: Database, name: str, text: str, data: bytes, code: str, *, cue: str = ""
) -> None:
    """On a card of one of the client's own lists. The card and the list are made if need be."""
    from trainer.decks.photographs import prepare_photograph

    jpeg, text = prepare_photograph(data).jpeg, text.strip()
    with database.transaction():
        picture = photographs.add(database, _owner(database, code), jpeg)
        named = [one for one in all_lists(database, code) if bare(one.title) == bare(name)]
        if named and not named[0].private:
            raise BaouloError("workbench.list_is_not_own", name=named[0].title)
        cards = list(named[0].cards if named else ())
        if not any(bare(card.text) == bare(text) for card in cards):
            family = load("page/workbench")["family"]
            cards.append(
                Card(text, category=family["category"] if bare(name) == bare(family["name"]) else "")
            )
        meant = card_named(cards, text)
        cards[cards.index(meant)] = replace(meant, picture=picture, cue=cue or meant.cue)
        if refused := [one for one in review(enumerate(cards, 1)).problems if not one.kept]:
            raise BaouloError("workbench.card_refused", reason=refused[0].message)
        save_list(database, name, cards, code)


def _saved(database: Database, name: str, code: str | None) -> tuple[int, WordList]:
    found = word_list(database, name, code)
    if found.saved_id is None:
        raise BaouloError("clinic.list_is_ours", name=found.title)
    return found.saved_id, found


def delete_list(database: Database, name: str, code: str | None = None) -> None:
    with database.transaction():
        list_id, found = _saved(database, name, code)
        if _users(database, found):
            raise BaouloError("clinic.list_in_use", name=found.name)
        word_lists.delete_list(database, list_id)


def record_word(
    database: Database, name: str, text: str, audio: bytes | None, code: str | None = None
) -> None:
    """Keeps an audio file for a word of a saved list. None removes it."""
    from trainer.app.clinic_audio import as_flac, word_sound

    list_id, found = _saved(database, name, code)
    flac = None if audio is None else as_flac(word_sound(audio))
    word_lists.save_recording(database, list_id, card_named(found.cards, text).text, flac)


def recordings_of(database: Database, found: WordList) -> dict[str, bytes]:
    """FLAC, by card text."""
    return {} if found.saved_id is None else word_lists.load_recordings(database, found.saved_id)
