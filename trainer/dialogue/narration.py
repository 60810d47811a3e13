"""Events, asks and options in Greek, from a game's files in `lexicon/narration/`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from trainer.core import chance, lexicon
from trainer.core.cards import Card, Special
from trainer.core.machine import Ask, Event, Facts, Option, Setup
from trainer.core.verdict import Verdict
from trainer.dialogue.blanks import fill, sentence

Entry = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Line:
    text: str = ""
    """Empty for something shown but not spoken."""
    pitch: float = 1.0
    pace: float = 1.0
    again: bool = False
    """Whether a player may have it repeated."""
    replay: bool = False
    """Whether the recital's recording follows it."""


class Narration:
    """`nth` counts how often the same thing has been said, so that variants take turns."""

    def __init__(self, setup: Setup, files: Sequence[str]) -> None:
        self._setup = setup
        self._books = [lexicon.load(f"narration/{name}") for name in (*files, "table")]

    @property
    def title(self) -> str:
        return str(self._top("title", ""))

    def event(self, event: Event, nth: int = 0) -> Line:
        return self._line("events", event.kind, event.facts, nth)

    def prompt(self, ask: Ask, nth: int = 0) -> Line:
        return self._line("asks", ask.topic, _ask_facts(ask), nth)

    def names(self, line: Line, seat: int) -> bool:
        """Whether the line calls that player, or has them as its subject."""
        forms = (fill(f"{{seat:{form}}}", {"seat": seat}, self._setup.players) for form in ("voc", "the"))
        return any(re.search(rf"(?<!\w){re.escape(form)}(?!\w)", line.text, re.IGNORECASE) for form in forms)

    def help(self, ask: Ask) -> str:
        facts = _ask_facts(ask)
        return sentence(self._entry("asks", ask.topic, facts).get("help", ""), facts, self._setup.players)

    def label(self, ask: Ask, option: Option, *, revealed: bool = True) -> str:
        entry, facts = self._option(ask, option)
        hidden = option.secret and not revealed
        return fill(entry["secret_label" if hidden else "label"], facts, self._setup.players)

    def forms(self, ask: Ask, option: Option) -> tuple[str, ...]:
        entry, facts = self._option(ask, option)
        return tuple(fill(form, facts, self._setup.players) for form in entry.get("say", ()))

    def hint(self, ask: Ask, option: Option) -> str:
        """An example of how to say it, which never names a card in a hand."""
        entry, facts = self._option(ask, option)
        if not entry.get("say"):
            return ""
        template = entry.get("hint") or (entry["secret_label"] if option.secret else entry["say"][0])
        return fill(template, facts, self._setup.players)

    def commands(self) -> list[str]:
        """Every fixed phrase that could end a recital."""
        entries = [
            entry
            for book in self._books
            for name in ("controls", "options")
            for entry in book.get(name, {}).values()
        ]
        return [form for entry in entries for form in entry.get("say", ()) if "{" not in form]

    def demo(self) -> list[tuple[Line, Event]]:
        cards = {card.text: card for card in self._setup.deck}
        steps = []
        for step in self._top("demo", ()):
            facts: dict[str, Any] = {"character": step["voice"]} if "voice" in step else {}
            if "card" in step:
                facts["card"] = cards.get(step["card"], Card(step["card"]))
            steps.append((Line(step["line"], *self._voice(step.get("voice"))), Event("demo", facts)))
        return steps

    def bot_line(self, seat: int, text: str) -> Line:
        """Words in a bot's own voice, so that the table can tell the reciters apart."""
        if self._top("narrator_plays", False):
            return Line(text)
        pitches = self._top("bot_pitches", ())
        return Line(text, pitches[seat % len(pitches)])

    def _top(self, name: str, default: Any) -> Any:
        return next((book[name] for book in self._books if name in book), default)

    def _voice(self, name: str | None) -> tuple[float, float]:
        if name is None:
            return 1.0, 1.0
        voice = self._entry("voices", name, {})
        return voice["pitch"], voice["pace"]

    def _option(self, ask: Ask, option: Option) -> tuple[Entry, Facts]:
        facts = {"seat": ask.seat, **option.args, **option.facts}
        return self._entry("options", option.action, facts), facts

    def _entry(self, section: str, name: str, facts: Facts) -> Entry:
        found: list[Entry] = [book[section][name] for book in self._books if name in book.get(section, ())]
        if not found:
            raise KeyError(f"no narration for {section}.{name}")
        entry = found[0]
        while "by" in entry:
            inherited = {
                key: item for key, item in entry.items() if key != "by" and not isinstance(item, dict)
            }
            branch = _branch_name(facts[entry["by"]])
            entry = inherited | entry.get(branch if branch in entry else "other", {})
        return entry

    def _line(self, section: str, name: str, facts: Facts, nth: int) -> Line:
        entry = self._entry(section, name, facts)
        variants = next(
            entry[key] for key in self._variant_keys(facts.get("seat")) if key in entry or key == "lines"
        )
        text = ""
        if variants:
            first = chance.below(len(variants), self._setup.seed, f"wording/{name}")
            text = sentence(variants[(first + nth) % len(variants)], facts, self._setup.players)
        return Line(
            text, *self._voice(entry.get("voice")), entry.get("again", False), entry.get("replay", False)
        )

    def _variant_keys(self, seat: int | None) -> tuple[str, ...]:
        if seat is None or seat < 0 or not self._setup.players[seat].bot_level:
            return ("lines",)
        return ("narrator", "bot", "lines") if self._top("narrator_plays", False) else ("bot", "lines")


def reading_time_s(text: str) -> float:
    return 1.0 + 0.06 * len(text)


def control_forms(control: str) -> tuple[str, ...]:
    return tuple(lexicon.load("narration/table")["controls"][control]["say"])


def _ask_facts(ask: Ask) -> Facts:
    return {"seat": ask.seat, "words": ask.words, **ask.facts}


def _branch_name(value: Any) -> str:
    if isinstance(value, Verdict):
        return value.outcome
    if isinstance(value, Special):
        return value.character
    return str(value)
