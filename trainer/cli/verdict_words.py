"""A verdict as lines of a terminal."""

from trainer.core.lexicon import message
from trainer.core.machine import Event
from trainer.core.verdict import Mark, Outcome, Verdict

_SIGNS = {Outcome.CORRECT: "✓", Outcome.WRONG: "✗", Outcome.UNSURE: "?"}


def printable(text: str) -> str:
    """What a player said must not steer the terminal."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def in_words(verdict: Verdict) -> list[str]:
    """Card by card, with talk in its place."""
    placed = [(talk.before, f"· {message('judge.talk', text=talk.text)}") for talk in verdict.talk]
    placed += enumerate(map(_finding, verdict.marks))
    lines = [message(f"judge.{verdict.outcome}")]
    lines += [f"  {printable(line)}" for _, line in sorted(placed, key=lambda entry: entry[0])]
    if not verdict.marks:
        lines.append(message("judge.nothing_heard"))
    for other, note, label in (
        (verdict.first_attempt, "judge.correction_counted", "judge.first_attempt"),
        (verdict.corrected, "judge.correction_late", "judge.corrected"),
    ):
        if other:
            lines += [message(note), printable(message(label, heard=", ".join(other.heard) or "–"))]
    return lines


def asides(event: Event | None) -> list[str]:
    """What goes under the narrator's line on a verdict: its talk, and what became of a correction."""
    if event is None or event.review is None:
        return []
    lines = []
    if texts := [f"«{talk.text}»" for talk in event.review.verdict.talk]:
        lines.append(message("judge.all_talk", texts=", ".join(texts)))
    if event.review.correction:
        lines.append(message(f"judge.correction_{event.review.correction}"))
    return [f"  {printable(line)}" for line in lines]


def _finding(mark: Mark) -> str:
    key = f"judge.mark_{mark.mistake or mark.outcome}"
    return f"{_SIGNS[mark.outcome]} {message(key, expected=mark.expected or mark.heard, heard=mark.heard)}"
