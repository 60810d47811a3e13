"""The words of a recital, each with what the lexicon knows of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import cache, lru_cache
from typing import get_args

from trainer.core.lexicon import load
from trainer.greek.letters import bare
from trainer.greek.numbers import number_value, ordinal
from trainer.greek.sounds import phonemes, with_stress, word_spans
from trainer.greek.word_classes import WordClass, classes_of, usual_class
from trainer.greek.words import Gender
from trainer.judge.pieces import Kind, Piece, is_noise
from trainer.judge.splitting import has_break
from trainer.judge.vocabulary import likeliest_word, well_spelled

UNKNOWN_CLASS = WordClass(0)
_MOST_COUNTED = 20
# Without its stress mark each of these is another word.
_STRESS_MATTERS = ("ή", "πού", "πώς")


class Role(Flag):
    """Each is a list in `lexicon/greek/roles.toml`, which says what it means."""

    DEFINITE = auto()
    INDEFINITE = auto()
    VAGUE = auto()
    ADDING = auto()
    TOGETHER = auto()
    PREPOSITION = auto()
    WITH = auto()
    LIKENING = auto()
    OWNER = auto()
    RECEIVER = auto()
    NEGATING = auto()
    WITHOUT = auto()
    NO = auto()
    WRONG = auto()
    OF_ONESELF = auto()
    YES = auto()
    ASKING = auto()
    RELATIVE = auto()
    EITHER = auto()
    AFTER = auto()
    BEFORE = auto()
    JOINING = auto()
    HOLDING = auto()
    LISTING = auto()
    OCCURRING = auto()
    INSIDE = auto()
    COUNTING = auto()
    KNOWING = auto()
    STALLING = auto()
    WANTING = auto()
    SETTING = auto()
    ABOUT_THE_GAME = auto()
    COMPANY = auto()
    KINDS = auto()
    NARROW_KINDS = auto()
    EXCLAIMED = auto()
    MENDING = auto()
    MEANING = auto()
    CANCELLING = auto()
    RESTARTING = auto()
    NOISE = auto()
    """It says nothing of the things round it: a hesitation, laughter, a pile's name."""
    OPENING = auto()
    """Part of the opening phrase, however it was written."""


NO_ROLE = Role(0)
ARTICLE = Role.DEFINITE | Role.INDEFINITE
LEADS_UP = (
    ARTICLE | Role.ADDING | Role.PREPOSITION | Role.WITH | Role.OWNER | Role.NO | Role.YES | Role.EITHER
    | Role.AFTER | Role.BEFORE | Role.JOINING | Role.HOLDING | Role.LISTING | Role.STALLING | Role.SETTING
    | Role.ABOUT_THE_GAME | Role.COMPANY | Role.MENDING | Role.RESTARTING | Role.NOISE | Role.NEGATING
    | Role.RELATIVE
)  # fmt: skip
_PHRASES = {
    "cancelling": Role.CANCELLING | Role.SETTING,
    "mending": Role.MENDING | Role.LISTING,
    "meaning": Role.MENDING | Role.LISTING | Role.MEANING,
}


@dataclass(frozen=True, slots=True)
class Word:
    """One word, or a whole card or pile's name."""

    start: int
    end: int
    spelling: str
    """The real word that it is taken for, in lower case."""
    opens: bool
    """Whether a break or a pause comes before it."""
    mark: str
    """The punctuation mark that follows it."""
    piece: Piece | None = None
    roles: Role = NO_ROLE
    usual: WordClass = UNKNOWN_CLASS
    classes: WordClass = UNKNOWN_CLASS

    @property
    def asks(self) -> bool:
        return self.mark in (";", "?", "\u037e")

    @property
    def exclaims(self) -> bool:
        return self.mark == "!"

    def has(self, roles: Role) -> bool:
        return bool(self.roles & roles)

    @property
    def is_unknown(self) -> bool:
        return not (self.piece or self.roles or self.classes)

    @property
    def is_verb(self) -> bool:
        return self.usual is WordClass.VERB or self.has(Role.HOLDING | Role.LISTING)

    @property
    def is_content(self) -> bool:
        """Whether it says something of its own, beyond leading up to a card."""
        return not (self.has(LEADS_UP) or self.is_number or self.usual in (WordClass.NAME, WordClass.SMALL))

    @property
    def is_number(self) -> bool:
        return not self.piece and not self.has(Role.INDEFINITE) and number_value(self.spelling) is not None


def words_of(text: str, pieces: Sequence[Piece], pauses: frozenset[int], *, typed: bool) -> list[Word]:
    words: list[Word] = []
    for start, end, piece in _spans(text, pieces):
        opens = not words or start in pauses or has_break(text[words[-1].end : start])
        mark = text[end : end + 3].lstrip(" .…»")[:1]
        said = text[start:end].lower()
        if piece:
            roles = NO_ROLE if piece.kind is Kind.CARD else Role.NOISE
            words.append(Word(start, end, said, opens, mark, piece, roles))
            continue
        spelling, roles = _known_as(said, typed)
        usual, classes = usual_class(spelling), classes_of(spelling)
        under = [each for each in pieces if each.start < end and start < each.end]
        if not classes and _is_no_noun(text, start, end, first=not words):
            usual = classes = WordClass.SMALL
        if any(each.is_opening for each in under):
            roles, usual, classes = roles | Role.OPENING | Role.NOISE, UNKNOWN_CLASS, UNKNOWN_CLASS
        elif (
            under and not (roles or classes_of(said)) and all(each.kind is not Kind.UNKNOWN for each in under)
        ):
            # Articles and fillers that the recogniser ran together.
            roles, usual, classes = Role.NOISE, UNKNOWN_CLASS, UNKNOWN_CLASS
        words.append(Word(start, end, spelling, opens, mark, None, roles, usual, classes))
    return _with_phrases(words)


def _with_phrases(words: list[Word]) -> list[Word]:
    """The words of a set phrase have its role in place of their own."""
    said = [bare(word.spelling) for word in words]
    for name, roles in _PHRASES.items():
        for phrase in (bare(each).split() for each in load("greek/roles")[f"{name}_phrases"]):
            for at in range(len(words)):
                inside = words[at : at + len(phrase)]
                if said[at : at + len(phrase)] == phrase and not any(word.opens for word in inside[1:]):
                    words[at : at + len(phrase)] = [replace(word, roles=roles) for word in inside]
    return words


def _spans(text: str, pieces: Sequence[Piece]) -> Iterator[tuple[int, int, Piece | None]]:
    at = 0
    for piece in (*(each for each in pieces if each.kind in (Kind.CARD, Kind.LABEL)), None):
        between = text[at : piece.start if piece else len(text)]
        yield from ((at + start, at + end, None) for start, end in word_spans(between))
        if piece:
            yield piece.start, piece.end, piece
            at = piece.end


def _is_no_noun(text: str, start: int, end: int, *, first: bool) -> bool:
    """Of a word that is in no dictionary: it is cut short, or is somebody's name."""
    in_mid_sentence = not first and not re.search(r"[.;!?…]\W*$", text[max(start - 4, 0) : start])
    return text[end : end + 1] in ("'", "’") or (in_mid_sentence and text[start:end].istitle())


@lru_cache(maxsize=8192)
def _known_as(said: str, typed: bool) -> tuple[str, Role]:
    # «Καιιι» is «και», drawn out.
    word = re.sub(r"(\D)\1{2,}", r"\1", said)
    roles = _roles(word)
    if is_noise(word) and not roles & ~Role.JOINING:
        return word, roles | Role.NOISE
    if roles or classes_of(word):
        return (word if roles or typed else _commoner_spelling(word)), roles
    word = word if typed else likeliest_word(word)
    return word, _roles(word)


def _commoner_spelling(word: str) -> str:
    """A recogniser's «ανοιχτώ» is a rare verb, and sounds just like the everyday adjective."""
    other = well_spelled(word)
    return other if with_stress(other) == with_stress(word) else word


def _roles(word: str) -> Role:
    listed, by_sound, stems = _listed()
    plain = word if word in _STRESS_MATTERS else bare(word)
    roles = listed.get(plain) or by_sound.get(phonemes(word), NO_ROLE)
    if WordClass.VERB in classes_of(word):
        for stem, role in stems:
            roles |= role if plain.startswith(stem) else NO_ROLE
    return roles


@cache
def _listed() -> tuple[dict[str, Role], dict[str, Role], list[tuple[str, Role]]]:
    """The roles by spelling, by sound where the word is too long to sound like another, and by stem."""
    lists = {
        role: load("greek/roles").get(name.lower(), "").split() for name, role in Role.__members__.items()
    }
    lists[Role.SETTING] += [
        word
        for n in range(1, _MOST_COUNTED + 1)
        for gender in get_args(Gender)
        for word in ordinal(n, gender).split()
    ]
    listed: dict[str, Role] = {}
    by_sound: dict[str, Role] = {}
    stems = []
    for role, words in lists.items():
        for word in words:
            if word.endswith("-"):
                stems.append((bare(word[:-1]), role))
                continue
            plain = word if word in _STRESS_MATTERS else bare(word)
            listed[plain] = listed.get(plain, NO_ROLE) | role
            if len(phonemes(word)) > 2:
                by_sound[phonemes(word)] = by_sound.get(phonemes(word), NO_ROLE) | role
    return listed, by_sound, stems
