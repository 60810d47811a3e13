"""The figures that speak for a spare stretch of speech being one thing too many, and not talk."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Outcome, Rules
from trainer.greek.phrases import split_words
from trainer.greek.sounds import edit_cost, phonemes
from trainer.greek.word_classes import WordClass, classes_of, usual_class
from trainer.greek.words import looks_like_a_verb
from trainer.judge.evidence import Figures, tempered
from trainer.judge.mentions import Stance
from trainer.judge.pieces import Piece, misheard_share, nearest_form
from trainer.judge.places import Place
from trainer.judge.reading import Reading
from trainer.judge.rivals import respelled
from trainer.judge.splitting import has_break
from trainer.judge.transcript import Change, Fit
from trainer.judge.vocabulary import all_real, commonness, is_word, words_near
from trainer.judge.words import Role, Word, words_of

UNCLEAR = "unclear"
"""Names the explanation that it is some thing which cannot be made out. That is never enough to be wrong."""

_SHORTLIST = 5
_MOST_WORDS = 5
_CLEAR_SHARE = 0.1
_GARBLED_SHARE, _BADLY_GARBLED_SHARE = 0.18, 0.4
_CHANCE_WORD_SOUNDS = 6
# A wording that has this share of its sounds wrong is no likelier than chance.
_CHANCE_SHARE = 0.45
_TALKING = Role.NEGATING | Role.ASKING | Role.RECEIVER | Role.STALLING | Role.WANTING | Role.LIKENING


@dataclass(frozen=True, slots=True)
class _Suspect:
    """A card of the deck or a thing of the lexicon that some of the words sound like."""

    kind: str
    changes: tuple[Change, Change]
    figures: Figures


@dataclass(frozen=True, slots=True)
class SpareEvidence:
    place: Place
    suspects: tuple[_Suspect, ...] = ()
    unclear: Figures | None = None
    as_typed: Outcome = Outcome.CORRECT
    """If all of it was heard well, what the same words would come to when typed."""
    shows_talk: bool = False
    """Whether it was heard well as talk, or has a verb, a question or a denial."""
    resembles: Card | None = None
    """The card that all of it may be, badly garbled."""

    def changes(self) -> list[Change]:
        return [change for suspect in self.suspects for change in suspect.changes]

    def explanations(self, fits: Mapping[Change, Fit] | None = None) -> list[Figures]:
        found = []
        for suspect in self.suspects:
            ratio = max(fits[change].ratio for change in suspect.changes) if fits else 0.0
            figures = {**suspect.figures, "fit": tempered(ratio)}
            found.append(
                {suspect.kind: 1, **{f"+{suspect.kind}_{name}": value for name, value in figures.items()}}
            )
        return [*found, self.unclear] if self.unclear else found


def examine_spare(reading: Reading, place: Place, key: AnswerKey) -> SpareEvidence:
    words = [
        word
        for whole in reading.all_words
        if place.start <= whole.start < place.end
        for word in _as_plain_words(reading, whole)
    ]
    if key.in_a_sentence:
        return SpareEvidence(place)
    # Where a card may be said again, only the others can be one too many.
    cards = tuple(card for card in key.deck if card not in key.cards) + key.cards * (key.rules is Rules.EXACT)
    cards += tuple(thing.card for thing in place.things if thing.card)
    suspects = tuple(filter(None, (_as_a_card(reading, words, cards), _as_a_thing(reading, words))))
    if _is_plain_talk(reading, words):
        return SpareEvidence(place, tuple(each for each in suspects if each.kind == "card"), shows_talk=True)
    remark = _whole_remark(reading, words)
    talks = any(word.is_verb or _talks(word) for word in remark)
    unclear = _as_unclear(reading, remark) if any(word.is_content for word in words) else None
    garbled = _garbled_card(reading, remark, cards, _GARBLED_SHARE)
    as_typed = Outcome.WRONG if garbled else _as_typed(reading, words)
    alone = len(remark) == len(words) and not talks
    resembles = _garbled_card(reading, remark, cards, _BADLY_GARBLED_SHARE) if alone else None
    return SpareEvidence(place, suspects, unclear, as_typed, talks, resembles)


def _garbled_card(
    reading: Reading, remark: Sequence[Word], cards: Sequence[Card], share: float
) -> Card | None:
    """Talk comes as near to a card only in a word or two of it, or as real words of its own."""
    said = _said(reading, remark)
    if len(phonemes(said)) < _CHANCE_WORD_SOUNDS or all(map(classes_of, split_words(said))):
        return None
    if any(word.has(_TALKING) for word in remark):
        return None
    return next((card for card in _likeliest_cards(said, cards) if misheard_share(said, card) <= share), None)


def _likeliest_cards(said: str, cards: Sequence[Card]) -> list[Card]:
    sounds = [phonemes(card.text) for card in cards]
    found = process.extract(phonemes(said), sounds, scorer=fuzz.ratio, limit=2, score_cutoff=50)
    return [cards[at] for _, _, at in found]


def _whole_remark(reading: Reading, words: Sequence[Word]) -> Sequence[Word]:
    """With the spare words on either side, as far as a punctuation mark or a card."""

    def further(edge: Word, others: Sequence[Word]) -> Iterator[Word]:
        for word in others:
            between = reading.text[min(edge.end, word.end) : max(edge.start, word.start)]
            if has_break(between) or (word.piece and not reading.is_faint(word.piece)):
                return
            yield word
            edge = word

    if not words:
        return words
    before = [word for word in reversed(reading.all_words) if word.end <= words[0].start]
    after = [word for word in reading.all_words if word.start >= words[-1].end]
    whole = (*reversed([*further(words[0], before)]), *words, *further(words[-1], after))
    return [word for each in whole for word in _as_plain_words(reading, each)]


def _as_plain_words(reading: Reading, word: Word) -> list[Word]:
    """What was taken for a card by a faint likeness, and then found no place, may be any words."""
    if word.piece is None or not reading.is_faint(word.piece):
        return [word]
    alone = reading.text[word.start : word.end].rjust(word.end)
    first, *rest = words_of(alone, (), frozenset(), typed=False)
    return [replace(first, opens=word.opens), *rest]


def _as_typed(reading: Reading, words: Sequence[Word]) -> Outcome:
    if len(words) == 1 and any(_is_clearly_a_card(reading, each) for each in _offered_in(reading, words)):
        return Outcome.WRONG
    if not words or not all_real(_said(reading, words)):
        return Outcome.CORRECT
    offered = [
        thing
        for thing in _offered_in(reading, words)
        if not (thing.card and nearest_form(reading.words(thing), thing.card)[0])
    ]
    if any(not thing.doubtful for thing in offered):
        return Outcome.WRONG
    return Outcome.UNSURE if offered and len(words) > 1 else Outcome.CORRECT


def _is_clearly_a_card(reading: Reading, thing: Piece) -> bool:
    return thing.card is not None and misheard_share(reading.words(thing), thing.card) <= _CLEAR_SHARE


def _is_plain_talk(reading: Reading, words: Sequence[Word]) -> bool:
    """Well heard, and read as offering nothing. One word alone may yet be a card written as another word."""
    if not words or _offered_in(reading, words):
        return False
    said = [word for word in words if not word.has(Role.NOISE)]
    well_heard = all(all_real(_said(reading, [word])) for word in said)
    return well_heard and (len(said) != 1 or bool(said[0].roles) or _is_a_long_verb(said[0]))


def _is_a_long_verb(word: Word) -> bool:
    return word.usual is WordClass.VERB and len(phonemes(word.spelling)) > _CHANCE_WORD_SOUNDS


def _offered_in(reading: Reading, words: Sequence[Word]) -> list[Piece]:
    return [
        each.piece
        for each in reading.mentions
        if each.stance is Stance.OFFERED
        and not reading.is_faint(each.piece)
        and each.piece.start < words[-1].end
        and words[0].start < each.piece.end
    ]


def _windows(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    for first in range(len(words)):
        yield from (words[first:end] for end in range(first + 1, min(first + _MOST_WORDS, len(words)) + 1))


def _said(reading: Reading, words: Sequence[Word]) -> str:
    return reading.text[words[0].start : words[-1].end] if words else ""


def _as_a_card(reading: Reading, words: Sequence[Word], cards: Sequence[Card]) -> _Suspect | None:
    options = []
    for window in _windows(words):
        said = _said(reading, window)
        for card in _likeliest_cards(said, cards):
            cost, form = nearest_form(said, card)
            options.append((_CHANCE_SHARE * len(phonemes(form)) - cost, form, window))
    gain, form, window = max(options, key=lambda option: option[0], default=(-1, "", ()))
    return _suspect("card", reading, words, window, form) if gain >= 0 else None


def _as_a_thing(reading: Reading, words: Sequence[Word]) -> _Suspect | None:
    """Either a word that reads as a thing on offer, or all that the clause says, run together."""
    content = [
        at for at, word in enumerate(words) if word.is_content and not word.has(Role.KINDS | Role.EXCLAIMED)
    ]
    if not content:
        return None
    offered = _offered_in(reading, words)
    windows = [
        words[at : at + 1]
        for at in content
        if any(each.start <= words[at].start < each.end for each in offered)
    ]
    windows += [each for each in (words, words[content[0] : content[-1] + 1]) if len(each) < _MOST_WORDS]
    options = []
    for window in windows:
        said = _said(reading, window)
        for thing in words_near(said, _SHORTLIST, only_things=True):
            cost = edit_cost(phonemes(said), phonemes(thing))
            options.append(
                (_CHANCE_SHARE * len(phonemes(thing)) - 1.5 * cost + 0.2 * commonness(thing), thing, window)
            )
    gain, thing, window = max(options, key=lambda option: option[0], default=(-1, "", ()))
    if gain < 0:
        return None
    suspect = _suspect("thing", reading, words, window, thing)
    return _Suspect(suspect.kind, suspect.changes, {**suspect.figures, "common": commonness(thing) - 3})


def _suspect(
    kind: str, reading: Reading, words: Sequence[Word], window: Sequence[Word], wording: str
) -> _Suspect:
    said, wording = _said(reading, window), wording.lower()
    sounds, wanted = phonemes(said), phonemes(wording)
    cost = edit_cost(sounds, wanted)
    rest = [word for word in words if word not in window]
    start, end = window[0].start, window[-1].end
    passing = any(
        each.stance is Stance.PASSING and each.piece.start < end and start < each.piece.end
        for each in reading.mentions
    )
    figures = {
        "near": -10 * cost / len(wanted),
        "long": min(len(wanted), 14) / 3,
        "alone": -min(sum(len(word.spelling) for word in rest if word.is_content), 12) / 4,
        "offered": -float(passing),
        "no_talk_round": -min(sum(map(_talks, rest)), 2),
        "unlike_talk": min(_cost_as_talk(said, window) - cost, 2) if cost else 1,
        "no_verb": -float(cost > 0 and (window[-1].usual is WordClass.VERB or _ends_as_a_verb(window[-1]))),
        "no_real_words": -float(cost > 0 and all(map(is_word, split_words(said)))),
    }
    return _Suspect(kind, ((start, end, wording), (start, end, respelled(said, wording))), figures)


def _talks(word: Word) -> bool:
    verb = word.is_verb and not word.has(Role.HOLDING | Role.LISTING)
    return verb or word.has(_TALKING) or _ends_as_a_verb(word)


def _ends_as_a_verb(word: Word) -> bool:
    """A recogniser's non-words keep their verb's ending."""
    return word.is_unknown and looks_like_a_verb(word.spelling)


def _cost_as_talk(said: str, window: Sequence[Word]) -> float:
    """Of hearing the words as the nearest ones that name nothing."""
    if all(
        word.usual and not word.usual & (WordClass.THING | WordClass.NOUN) and not word.piece
        for word in window
    ):
        return edit_cost(phonemes(said), phonemes(" ".join(word.spelling for word in window))) + 0.5 * (
            len(window) - 1
        )
    talk = (
        word
        for word in words_near(said, 2 * _SHORTLIST)
        if usual_class(word) & (WordClass.VERB | WordClass.ADVERB)
    )
    return min((edit_cost(phonemes(said), phonemes(word)) for word in talk), default=len(said))


def _as_unclear(reading: Reading, words: Sequence[Word]) -> Figures:
    after = next((word for word in reading.all_words if word.start >= words[-1].end), None)
    nouns = [word for word in words if word.is_content and word.usual & (WordClass.THING | WordClass.NOUN)]
    return {
        UNCLEAR: 1,
        "+unclear_offered": bool(_offered_in(reading, words)),
        "+unclear_garbled": -all_real(_said(reading, words)),
        "+unclear_noun": bool(nouns),
        "+unclear_short": -max(len(phonemes(_said(reading, words))) - 10, 0) / 4,
        "+unclear_no_talk": -min(sum(map(_talks, words)), 2),
        "+unclear_no_verb": -any(word.is_verb or _ends_as_a_verb(word) for word in words),
        "+unclear_attached": (not words[0].opens) or (after is not None and not after.opens),
    }
