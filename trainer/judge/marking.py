"""Marking a list of things said against the cards expected, once the words are settled."""

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from trainer.core.verdict import AnswerKey, Mark, Mistake, Outcome, Verdict


def mark_cards(said: Sequence[str], key: AnswerKey) -> Verdict:
    """The verdict on wordings that are either a card's exact text or something else."""
    expected = [card.text for card in key.cards]
    heard = list(said)
    marks = _in_any_order(heard, expected) if key.any_order else _in_order(heard, expected, key.partial)
    right = all(mark.mistake is None for mark in marks)
    return Verdict(Outcome.CORRECT if right else Outcome.WRONG, tuple(marks), tuple(heard))


def _right(position: int, text: str) -> Mark:
    return Mark(position, text, text, Outcome.CORRECT)


def _extra(text: str, expected: Sequence[str]) -> Mark:
    return Mark(
        None, None, text, Outcome.WRONG, Mistake.REPETITION if text in expected else Mistake.INTRUSION
    )


def _in_any_order(said: list[str], expected: list[str]) -> list[Mark]:
    left = list(said)
    marks = []
    for position, text in enumerate(expected):
        if text in left:
            left.remove(text)
            marks.append(_right(position, text))
        else:
            marks.append(Mark(position, text, None, Outcome.WRONG, Mistake.OMISSION))
    return marks + [_extra(text, expected) for text in left]


def _in_order(said: list[str], expected: list[str], partial: bool) -> list[Mark]:
    if said == (expected[: len(said)] if partial else expected):
        return [_right(position, text) for position, text in enumerate(said)]
    blocks = LCSseq.editops(expected, said).as_matching_blocks()
    unplaced = list(said)
    missing = list(expected)
    for block in blocks:
        for text in expected[block.a : block.a + block.size]:
            unplaced.remove(text)
            missing.remove(text)
    moved = set(unplaced) & set(missing)
    marks = []
    at_expected = at_said = 0
    for block in blocks:
        extras = [text for text in said[at_said : block.b] if text not in moved]
        for position in range(at_expected, block.a):
            text = expected[position]
            if text in moved:
                marks.append(Mark(position, text, text, Outcome.WRONG, Mistake.ORDER))
            elif extras:
                marks.append(Mark(position, text, extras.pop(0), Outcome.WRONG, Mistake.REPLACEMENT))
            elif not (partial and block.size == 0):
                marks.append(Mark(position, text, None, Outcome.WRONG, Mistake.OMISSION))
        marks += [_extra(text, expected) for text in extras]
        at_expected, at_said = block.a + block.size, block.b + block.size
        marks += [_right(position, expected[position]) for position in range(block.a, at_expected)]
    return marks
