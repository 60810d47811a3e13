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
Moment = tuple[str, ...]
"""Whatever is worded from the same variants."""

_GAMES_TO_KNOW = 2
_HEARINGS_TO_KNOW = 2
"""Of each full variant, within one sitting."""
_STANDS_FOR = {"short": "lines", "touch": "lines", "touch_help": "help"}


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
    jingle: str = ""
    by_touch: str = ""
    by_voice: str = ""
    """Its own text, once `by_touch` has stood in for it."""
    """What is said instead while no microphone listens, if that differs."""


class Narration:
    """`nth` counts how often that moment has come, so that its variants take turns and then grow short."""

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

    def moment(self, subject: Event | Ask) -> Moment:
        if isinstance(subject, Event):
            name, facts, entry = subject.kind, subject.facts, "events"
        else:
            name, facts, entry = subject.topic, _ask_facts(subject), "asks"
        found = self._entry(entry, name, facts)
        return (name, *found[self._variants_key(found, facts)])

    def names(self, line: Line, seat: int) -> bool:
        """Whether the line calls that player, or has them as its subject."""
        forms = (fill(f"{{seat:{form}}}", {"seat": seat}, self._setup.players) for form in ("voc", "the"))
        return any(re.search(rf"(?<!\w){re.escape(form)}(?!\w)", line.text, re.IGNORECASE) for form in forms)

    def help(self, ask: Ask, *, by_touch: bool = False) -> str:
        facts = _ask_facts(ask)
        entry = self._entry("asks", ask.topic, facts)
        advice = (by_touch and entry.get("touch_help")) or entry.get("help", "")
        return sentence(advice, facts, self._setup.players)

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
            line = Line(step["line"], *self._voice(step.get("voice")), by_touch=step.get("touch", ""))
            steps.append((line, Event("demo", facts)))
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
        # A file that has only some of an entry's branches takes the others from the next.
        entry: Entry = {}
        for each in found:
            entry = each | entry
            if not all(isinstance(item, dict) for item in each.values()):
                break
        while "by" in entry:
            branch = _branch_name(facts[entry["by"]])
            own = entry.get(branch if branch in entry else "other", {})
            # Another wording of the parent's lines is none of the branch's.
            entry = {
                key: item
                for key, item in entry.items()
                if key != "by" and not isinstance(item, dict) and _STANDS_FOR.get(key) not in own
            } | own
        return entry

    def _line(self, section: str, name: str, facts: Facts, nth: int) -> Line:
        entry = self._entry(section, name, facts)
        key = self._variants_key(entry, facts)
        known = self._setup.past.games >= _GAMES_TO_KNOW or nth >= _HEARINGS_TO_KNOW * len(entry[key])
        if key == "lines" and known and "short" in entry:
            key = "short"

        def worded(variants: Sequence[str]) -> str:
            if not variants:
                return ""
            first = chance.below(len(variants), self._setup.seed, f"wording/{name}")
            return sentence(variants[(first + nth) % len(variants)], facts, self._setup.players)

        return Line(
            worded(entry[key]),
            *self._voice(entry.get("voice")),
            again=entry.get("again", False),
            replay=entry.get("replay", False),
            jingle=fill(entry.get("jingle", ""), facts, self._setup.players),
            by_touch=worded(entry.get("touch", ())) if key == "lines" else "",
        )

    def _variants_key(self, entry: Entry, facts: Facts) -> str:
        seat = facts.get("seat")
        if seat is None or seat < 0 or not self._setup.players[seat].bot_level:
            return "lines"
        keys = ("narrator", "bot") if self._top("narrator_plays", False) else ("bot",)
        return next((key for key in keys if key in entry), "lines")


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
