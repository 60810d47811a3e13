"""The ruling stage: from a ruling on each place to the verdict on the recital."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.core.cards import MAX_RECITAL_CARDS, Card
from trainer.core.errors import BaouloError
from trainer.core.verdict import AnswerKey, Mark, Mistake, Outcome, Rules, Verdict
from trainer.greek.grammar import neighbours
from trainer.greek.phrases import parse, split_words
from trainer.greek.sounds import edit_cost, phonemes
from trainer.judge.marking import mark_cards
from trainer.judge.pieces import forms, nearest_form
from trainer.judge.places import Place
from trainer.judge.reading import Reading
from trainer.judge.showing import Locate, with_talk_and_spans
from trainer.judge.vocabulary import all_real

_SENTENCE_WORDS = 4


def check_length(count: int) -> None:
    if count > MAX_RECITAL_CARDS:
        raise BaouloError("judge.too_many_cards", count=count, limit=MAX_RECITAL_CARDS)


def verdict_from(
    reading: Reading,
    rulings: Sequence[tuple[Place, Outcome]],
    key: AnswerKey,
    *,
    slack: float,
    locate: Locate,
) -> Verdict:
    """`slack` is the share of a wording's sounds that may have been misheard."""
    said: list[str] = []
    heard: list[str] = []
    amended: dict[int, Mark] = {}
    reworded: set[str] = set()
    doubtful_extras: list[Mark] = []
    counted: list[tuple[Place, Outcome]] = []
    for place, outcome in rulings:
        if _only_sounds_like_a_denied_card(reading, place):
            place, outcome = replace(place, things=(), end=place.start), Outcome.WRONG
        near = outcome is not Outcome.CORRECT and _is_reworded(
            reading.text[place.start : place.end], place, slack
        )
        if place.card and place.is_talk and outcome is Outcome.WRONG and not near:
            # Talk stands in for no card, so the card was left out.
            place = replace(place, things=(), end=place.start)
        elif outcome is Outcome.CORRECT and any(
            thing.start == other.start for thing in place.things for other in reading.in_doubt if place.card
        ):
            outcome = Outcome.UNSURE
        if place.card or outcome is not Outcome.CORRECT:
            counted.append((place, outcome))
        expected = [place.card.text] if place.card else []
        words = reading.text[place.start : place.end]
        names = [reading.name(thing) for thing in place.things]
        if near or place.matched:
            # Words that the judge has ruled against must not be taken for the card's own text.
            names = [f"{words}…" if words in expected else words]
        if outcome is Outcome.WRONG and not (near and key.lenient):
            said += names
            heard += names
            reworded.update(names if near else ())
            continue
        said += expected
        heard += expected if outcome is Outcome.CORRECT else names
        if near and key.lenient:
            amended[place.position] = Mark(place.position, expected[0], names[0], Outcome.CORRECT)
        elif outcome is Outcome.UNSURE and key.any_order and not expected:
            doubtful_extras.append(Mark(None, None, words, Outcome.UNSURE))
        elif outcome is Outcome.UNSURE:
            # A doubtful extra is asked about through the card beside it.
            position = min(place.position, len(key.cards) - 1)
            amended[position] = Mark(position, key.cards[position].text, words or None, Outcome.UNSURE)

    marks = [_amend(mark, amended, reworded) for mark in mark_cards(said, key).marks] + doubtful_extras
    if key.any_order:
        marks = _with_rewordings_paired(marks, rulings, reading, reworded)
    outcomes = {mark.outcome for mark in marks}
    worst = next((each for each in (Outcome.WRONG, Outcome.UNSURE) if each in outcomes), Outcome.CORRECT)
    lone_sentence = len(key.cards) == 1 and len(key.cards[0].text.split()) >= _SENTENCE_WORDS - 1
    if lone_sentence and worst is not Outcome.CORRECT and not reading.plain_cards:
        # It is scored word by word, so its small words must not be set aside.
        heard = [reading.text.strip()]
    return with_talk_and_spans(Verdict(worst, tuple(marks), tuple(heard)), reading, counted, locate)


def _only_sounds_like_a_denied_card(reading: Reading, place: Place) -> bool:
    """«Όχι Ελένη, Μαρία τη λένε» does not say «Ελένη» again."""
    words = reading.text[place.start : place.end]
    card = place.card
    return bool(card and words and reading.denies(card) and all_real(words) and nearest_form(words, card)[0])


def with_other_attempt(verdict: Verdict, other: Verdict, key: AnswerKey) -> Verdict:
    other = replace(other, talk=())
    return (
        replace(verdict, first_attempt=other)
        if key.rules is Rules.GENTLE
        else replace(verdict, corrected=other)
    )


def _amend(mark: Mark, amended: dict[int, Mark], reworded: set[str]) -> Mark:
    if mark.mistake is Mistake.REPLACEMENT and mark.heard in reworded:
        return replace(mark, mistake=Mistake.WORDING)
    return amended.get(mark.position, mark) if mark.position is not None and not mark.mistake else mark


def _with_rewordings_paired(
    marks: list[Mark], rulings: Sequence[tuple[Place, Outcome]], reading: Reading, reworded: set[str]
) -> list[Mark]:
    """In free recall a near wording is one mistake, not an omission and an intrusion."""
    said_for = {place.position: reading.text[place.start : place.end] for place, _ in rulings if place.card}
    paired = []
    for mark in marks:
        if mark.position is not None and mark.mistake and said_for.get(mark.position) in reworded:
            paired.append(replace(mark, heard=said_for[mark.position], mistake=Mistake.WORDING))
        elif mark.position is not None or mark.heard not in reworded:
            paired.append(mark)
    return paired


def _is_reworded(words: str, place: Place, slack: float) -> bool:
    if place.card is None or not place.things:
        return False
    if len(place.things) == 1 and place.things[0].card:
        return place.matched
    known = [thing for thing in place.things if thing.card]
    if len(place.things) > 2 or len(known) > 1:
        return False
    return _keeps_the_thing(words, place.card, slack)


def _keeps_the_thing(words: str, card: Card, slack: float) -> bool:
    """Whether `words` still name the card's thing, or hold most of its sentence."""

    def among(wanted: Sequence[str], said: Sequence[str]) -> bool:
        pairs = ((phonemes(one), phonemes(other)) for one in wanted for other in said)
        return any(edit_cost(one, other) <= slack * len(one) for one, other in pairs)

    said = split_words(words)
    own = split_words(forms(card)[0].lower())
    if among(neighbours(card.text), [words]):
        return True
    if len(own) >= _SENTENCE_WORDS:
        return 2 * sum(among([word], said) for word in own) > len(own)
    noun = parse(own).noun if own else card.text
    return among([*forms(Card(noun)), *neighbours(noun)], said)
