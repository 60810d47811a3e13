"""The reading stage: from a text to the things that it offers, under the rules in force."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import dropwhile, pairwise

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Rules
from trainer.greek.phrases import parse, split_words
from trainer.greek.sounds import phonemes, word_spans
from trainer.judge.attempts import Attempts, Follower, RecitalStep, Things
from trainer.judge.mentions import Mention, Stance, mentions
from trainer.judge.pieces import Kind, Piece, find_pieces, forms, holds_whole, is_start_of, misheard_share
from trainer.judge.signs import Sign, sign_in
from trainer.judge.stumbles import without_stumbles
from trainer.judge.words import LEADS_UP, Role, Word, words_of

# Past this share of its sounds, a card may be a chance likeness in other talk.
_PLAIN_SHARE = 0.3
_SURE_SHARE = 0.2


@dataclass(frozen=True)
class Reading:
    text: str
    typed: bool
    things: Things
    """The attempt that counts: in the order said, or by pile if piles were named."""
    other: Things | None
    """If the player corrected themselves, the attempt that does not count."""
    settled: Things
    """The last attempt, whichever counts."""
    going_back: bool
    """Whether the text ends with the player about to correct something, or going over it again."""
    in_doubt: Things
    """Things that may have been taken back."""
    asides: tuple[Piece, ...]
    """The opening phrase, articles and fillers."""
    all_words: tuple[Word, ...]
    mentions: tuple[Mention, ...]
    spent: Things
    """What is accounted for without being among `things`: repeats, corrections, denials and broken starts."""

    @property
    def opened(self) -> bool:
        """Whether the opening phrase was said."""
        return any(piece.is_opening for piece in self.asides)

    @cached_property
    def plain_cards(self) -> list[Piece]:
        return [thing for thing in self.things if thing.card and not self.is_faint(thing)]

    def is_faint(self, thing: Piece) -> bool:
        """Whether it is a card that was heard badly enough to be a chance likeness in other talk."""
        words, card = self.words(thing), thing.card
        return (
            card is not None and misheard_share(words, card) > _PLAIN_SHARE and not holds_whole(words, card)
        )

    @property
    def firm(self) -> list[Piece]:
        """The things that were surely offered."""
        sure = (*self.plain_cards, *(thing for thing in self.things if not thing.card and not thing.doubtful))
        return [thing for thing in sure if not self.is_passing(thing)]

    def is_passing(self, thing: Piece) -> bool:
        return thing.start in self._passing_starts

    @cached_property
    def _passing_starts(self) -> set[int]:
        return {each.piece.start for each in self.mentions if each.stance is Stance.PASSING}

    @cached_property
    def talk(self) -> list[Word]:
        """The words that nothing accounts for."""
        return self.outside([(piece.start, piece.end) for piece in (*self.things, *self.spent)])

    @cached_property
    def clauses(self) -> list[Piece]:
        return self.stretches(self.all_words)

    def is_in_talk(self, thing: Piece) -> bool:
        """Whether its clause has a verb or a question word besides."""
        clause = next((each for each in self.clauses if each.start <= thing.start < each.end), thing)
        return any(
            (word.is_verb and word.is_content) or word.has(Role.ASKING | Role.NEGATING)
            for word in self.all_words
            if clause.start <= word.start < clause.end and not thing.start <= word.start < thing.end
        )

    def denies(self, card: Card) -> bool:
        return any(
            each.piece.card == card and each.piece not in self.things
            for each in self.mentions
            if each.stance in (Stance.DENIED, Stance.AFTER_NO)
        )

    def is_attempt(self, key: AnswerKey) -> bool:
        """Talk alone is no answer, even if a card comes up in it."""
        whole = [thing.card for thing in self.things] == list(key.cards) and bool(self.plain_cards)
        return bool(self.firm) or whole or self.other is not None

    def is_own_word(self, key: AnswerKey) -> bool:
        """Whether all that came for a lone card is in no dictionary, as a child's word for it is."""
        said = [word for word in self.all_words if not word.has(LEADS_UP)]
        return len(key.cards) == 1 and bool(said) and all(word.is_unknown for word in said)

    def outside(self, spans: Sequence[tuple[int, int]]) -> list[Word]:
        return [
            word
            for word in self.all_words
            if not (word.piece and word.piece.kind is Kind.LABEL)
            and not any(start < word.end and word.start < end for start, end in spans)
        ]

    def stretches(self, words: Sequence[Word], *, by_clause: bool = True) -> list[Piece]:
        """The words in runs, each cut off by any other word, and by a break if `by_clause`."""
        runs: list[Piece] = []
        for word in words:
            joins = (
                runs
                and not (by_clause and word.opens)
                and not word_spans(self.text[runs[-1].end : word.start])
            )
            runs.append(Piece(runs.pop().start if joins else word.start, word.end, Kind.TALK))
        return runs

    def words(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    def name(self, piece: Piece) -> str:
        return piece.card.text if piece.card else self.words(piece)

    def as_other(self) -> "Reading | None":
        """With the attempt that does not count in place of the one that does."""
        if self.other is None:
            return None
        return replace(self, things=self.other, other=None, spent=self.spent + self.things)


# A turn reads its text to see whether it is over, and again to judge it.
@lru_cache(maxsize=4)
def read(text: str, key: AnswerKey, *, typed: bool, pauses: frozenset[int] = frozenset()) -> Reading:
    """`pauses` are where the words start that follow one."""
    text = without_stumbles(text, words_of(text, (), pauses, typed=typed), key, typed=typed)
    pieces = find_pieces(text, key, typed=typed)
    words = words_of(text, pieces, pauses, typed=typed)
    found = _with_piles([_unless_by_chance(text, each) for each in mentions(words, key)], words)
    found, scraps = _without_scraps(text, found, pieces, key)
    labelled = any(mention.piece.pile is not None for mention in found)
    steps = list(_steps(text, found, words, key, typed))
    follower = Follower(key.cards, any_order=key.any_order or labelled, literal=key.rules is Rules.EXACT)
    attempts, going_back = follower.follow(steps)
    things, other = _by_the_rules(text, attempts, key)
    if labelled:
        things, other = _by_pile(things, key), other and _by_pile(other, key)
    denied = (mention.piece for mention in found if mention.stance not in (Stance.OFFERED, Stance.PASSING))
    return Reading(
        text,
        typed,
        things,
        other,
        _merged(attempts.last, attempts.maybe),
        going_back or Sign.MAY_MEND in steps[-1].sign,
        attempts.in_doubt,
        tuple(piece for piece in pieces if piece.kind in (Kind.OPENING, Kind.ARTICLE, Kind.FILLER)),
        tuple(words),
        tuple(found),
        (*attempts.first, *attempts.last, *attempts.repeats, *attempts.maybe, *scraps, *denied),
    )


def _unless_by_chance(text: str, mention: Mention) -> Mention:
    """A word of a denial that faintly sounds like a card does not take that card back."""
    piece = mention.piece
    denied = mention.stance in (Stance.DENIED, Stance.MAYBE_DENIED)
    if denied and piece.card and misheard_share(text[piece.start : piece.end], piece.card) > _SURE_SHARE:
        return replace(mention, stance=Stance.PASSING)
    return mention


def _without_scraps(
    text: str, found: Sequence[Mention], pieces: Sequence[Piece], key: AnswerKey
) -> tuple[list[Mention], list[Piece]]:
    """Sets aside «ξυ… ξύστρα», «πράσινο βάτραχο… βάτραχο», and whatever came before the opening phrase."""
    first_card = next((piece.start for piece in pieces if piece.card), len(text))
    opening = max(
        (piece.start for piece in pieces if piece.is_opening and piece.start < first_card), default=0
    )
    kept: list[Mention] = []
    scraps = []
    for at, mention in enumerate(found):
        piece = mention.piece
        said = text[piece.start : piece.end]
        later = [each.piece.card for each in found[at + 1 :] if each.piece.card]
        following = later if " " in said else later[:1]
        previous = kept[-1].piece.card if kept else None
        # A card that is begun and left may be gone back for from further up.
        broken = any(is_start_of(said, card) for card in following)
        # Much of a card is heard as all of it.
        broken &= not piece.card or (piece.card in following and misheard_share(said, piece.card) > 0)
        echo = previous and piece.card not in key.cards and _is_part_of(said, forms(previous))
        if (
            (piece.start < opening and piece.doubtful)
            or broken
            or (echo and not (piece.card and key.rules is Rules.EXACT))
        ):
            scraps.append(piece)
        else:
            kept.append(replace(mention, piece=replace(piece, sounds=phonemes(said))))
    return kept, scraps


def _is_part_of(said: str, wordings: Sequence[str]) -> bool:
    own = {phonemes(word) for wording in wordings if " " in wording for word in split_words(wording)}
    return all(phonemes(word) in own for word in split_words(said))


def _steps(
    text: str, found: Sequence[Mention], words: Sequence[Word], key: AnswerKey, typed: bool
) -> Iterator[RecitalStep]:
    # A clause that denies a thing, or names one in passing, says nothing of the thing before it.
    taken = {at for mention in found if _has_own_clause(mention, key) for at in mention.clause}
    since, previous = 0, None

    def sign_until(end: int) -> Sign:
        if previous is None or previous.stance is Stance.DENIED:
            return Sign.NONE
        between = [words[at] for at in range(since, end) if at not in taken]
        # «…ήθελα να πω» in the same breath is about the thing before that one.
        between = list(dropwhile(lambda word: word.has(Role.MEANING) and not word.opens, between))
        sign = sign_in(between, after_modifier=" " in text[previous.piece.start : previous.piece.end])
        # «Ή» sounds like «η».
        return sign if typed else sign & ~Sign.AT_ODDS

    for mention in found:
        piece, stance = mention.piece, mention.stance
        if stance is Stance.PASSING and piece.card not in key.cards:
            continue
        share = misheard_share(text[piece.start : piece.end], piece.card) if piece.card and not typed else 0.0
        optional = piece.card in key.cards and (stance is Stance.PASSING or share > _PLAIN_SHARE)
        sign = sign_until(mention.first)
        if previous and _misplaces(previous.piece, words[since : mention.first + 1], piece, key):
            sign |= Sign.AT_ODDS
        meant = any(words[at].has(Role.MEANING) for at in mention.clause)
        if previous and (meant or _rewords(text, previous.piece, piece, key)):
            sign |= Sign.MAY_MEND
        yield RecitalStep(sign, piece, stance, share if optional else None)
        since, previous = mention.last + 1, mention
    yield RecitalStep(sign_until(len(words)))


def _has_own_clause(mention: Mention, key: AnswerKey) -> bool:
    return mention.stance is not Stance.OFFERED and not (
        mention.stance is Stance.PASSING and mention.piece.card in key.cards
    )


def _misplaces(one: Piece, link: Sequence[Word], other: Piece, key: AnswerKey) -> bool:
    """«Η μελιτζάνα πάει πριν από την κιθάρα», when it does not."""
    if any(word.opens for word in link) or one.card not in key.cards or other.card not in key.cards:
        return False
    earlier = key.cards.index(one.card) < key.cards.index(other.card)
    wrong_way = Role.AFTER if earlier else Role.BEFORE
    return (
        any(word.is_verb for word in link)
        and any(
            word.has(wrong_way) and after.has(Role.PREPOSITION | Role.DEFINITE)
            for word, after in pairwise(link)
        )
        and not any(word.has(Role.ADDING) for word in link)
    )


def _rewords(text: str, before: Piece, piece: Piece, key: AnswerKey) -> bool:
    """«Δύο καλαμάκια… τρία καλαμάκια» is a correction, with no word to say so."""
    if before.card in key.cards or piece.card is None or piece.card not in key.cards:
        return False
    nouns = {phonemes(parse(split_words(form) or (form,)).noun) for form in forms(piece.card)}
    return any(phonemes(word) in nouns for word in split_words(text[before.start : before.end]))


def _by_the_rules(text: str, attempts: Attempts, key: AnswerKey) -> tuple[Things, Things | None]:
    """The attempt that counts, and the other if there was a correction."""
    first, last = (_merged(things, attempts.maybe) for things in (attempts.first, attempts.last))
    if key.in_a_sentence:
        answers = [thing for thing in _best_said(text, last, attempts.repeats) if thing.card in key.cards]
        return tuple(answers[-1:]) or last or first, None
    if key.rules is Rules.GENTLE:
        last = _best_said(text, last, attempts.repeats)
    began = [thing.card for thing in first if not thing.doubtful]
    if attempts.changed and began != list(key.cards[: len(began)] if key.partial else key.cards):
        return (last, first) if key.rules is Rules.GENTLE else (first, last)
    return _merged(last, attempts.repeats if key.rules is Rules.EXACT else ()), None


def _best_said(text: str, things: Things, repeats: Things) -> Things:
    """A near wording is heard as its card, so putting it right looks like saying the card again."""

    def best(thing: Piece) -> Piece:
        card = thing.card
        if card is None or sum(other.card == card for other in things) > 1:
            return thing
        again = (other for other in repeats if other.card == card)
        return min((thing, *again), key=lambda each: misheard_share(text[each.start : each.end], card))

    return tuple(map(best, things))


def _merged(things: Things, others: Things) -> Things:
    merged = list(things)
    for other in others:
        merged.insert(sum(thing.start < other.start for thing in merged), other)
    return tuple(merged)


def _with_piles(found: Sequence[Mention], words: Sequence[Word]) -> list[Mention]:
    """A pile is named before its card or after it, whichever the recital does at its ends."""
    labels = [word.piece for word in words if word.piece and word.piece.kind is Kind.LABEL]
    offered = [each.piece for each in found if each.piece.card or each.stance is Stance.OFFERED]
    named = sorted((*labels, *offered), key=lambda piece: piece.start)
    if labels and named[0].kind is not Kind.LABEL and named[-1].kind is Kind.LABEL:
        named.reverse()
    piles = {thing: label.pile for label, thing in pairwise(named) if label.kind is Kind.LABEL}
    return [replace(each, piece=replace(each.piece, pile=piles.get(each.piece))) for each in found]


def _by_pile(things: Things, key: AnswerKey) -> Things:
    unnamed = iter(sorted(set(range(len(key.cards))) - {thing.pile for thing in things}))
    placed: list[Piece] = []
    for thing in things:
        if thing.pile is None:
            thing = replace(thing, pile=next(unnamed, len(key.cards)))
        elif any(other.pile == thing.pile for other in placed):
            # A pile has one top, so a second thing for it takes no other pile's place.
            thing = replace(thing, kind=Kind.ASTRAY, card=None)
        placed.append(thing)
    return tuple(sorted(placed, key=lambda thing: thing.pile or 0))
