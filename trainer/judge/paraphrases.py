"""A command in the player's own words: alone, or, if it is unmistakable, at the tail of a recital."""

from dataclasses import replace

from trainer.core.hearing import Expectation
from trainer.greek.phrases import split_words
from trainer.judge.commands import Candidate, candidates
from trainer.judge.intents import Intent, intent_of
from trainer.judge.meanings import meaning_of
from trainer.judge.pieces import Piece, nearest_form
from trainer.judge.reading import Reading
from trainer.judge.wording import Leeway, is_real

# A thinker who says «δεν θυμάμαι» often goes on with «α, ναι».
_THINKER_MAY_GO_ON_S = 2.5
_SENTENCE_MAY_GO_ON_S = 0.8


def typed_command(line: str, expectation: Expectation, reading: Reading | None) -> Candidate | None:
    exact = candidates(line, expectation, reading, slack=0)
    return exact[0] if exact else paraphrase(line, expectation, reading, Leeway.TYPED)


def paraphrase(
    text: str, expectation: Expectation, reading: Reading | None, leeway: Leeway
) -> Candidate | None:
    found = _intent(text, expectation, reading, leeway)
    if found is None:
        return None
    things = reading.things if reading else ()
    if not found.whole and reading and any(_follows(thing, found, reading) for thing in things):
        return None
    return Candidate(
        found.doubt,
        found.start,
        found.end,
        0,
        found.phrases[0],
        found.mended,
        recital_end=found.start if any(thing.end <= found.start for thing in things) else 0,
        more=found.phrases[1:],
        unconfirmed=found.unsure,
        least_pause_s=_THINKER_MAY_GO_ON_S if reading and found.action != "bam" else _SENTENCE_MAY_GO_ON_S,
    )


def with_time_to_go_on(found: Candidate, expectation: Expectation) -> Candidate:
    """For fixed forms that are also said by someone who is still trying."""
    sense = expectation.senses.get(found.phrase)
    meaning = meaning_of(sense.action) if sense else None
    thinking = meaning is not None and meaning.while_thinking and expectation.key is not None
    return replace(found, least_pause_s=_THINKER_MAY_GO_ON_S) if thinking else found


def _follows(thing: Piece, found: Intent, reading: Reading) -> bool:
    return thing.card is not None and thing.start >= found.end and not _is_by_chance(thing, reading)


def _is_by_chance(thing: Piece, reading: Reading) -> bool:
    """Real words that only sound somewhat like a card, as «μα καλά τα» does like «σοκολάτα»."""
    words = reading.words(thing)
    return (
        thing.card is not None
        and nearest_form(words, thing.card)[0] > 0
        and all(map(is_real, split_words(words)))
    )


def _intent(text: str, expectation: Expectation, reading: Reading | None, leeway: Leeway) -> Intent | None:
    cards = reading.plain_cards if reading else []
    due = expectation.key.cards if expectation.key else ()
    if reading is None or not any(thing.card in due and not _is_by_chance(thing, reading) for thing in cards):
        alone = intent_of(text, expectation, leeway)
        if not cards or (alone and alone.whole and not alone.doubt):
            return alone
    start = max(thing.end for thing in cards)
    tail = intent_of(text[start:], expectation, leeway, after_cards=True)
    return tail and replace(tail, start=start + tail.start, end=start + tail.end)
