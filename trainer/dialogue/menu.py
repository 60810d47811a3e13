"""Everything that can be said or pressed now, and the choice that each stands for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from trainer.core import lexicon
from trainer.core.machine import THERAPIST, Ask, Option, Player
from trainer.dialogue.narration import Narration, control_forms
from trainer.greek.numbers import spell_digits
from trainer.greek.sounds import phonemes, sound_distance

# How far one item of «το πρώτο και το τρίτο» may be from a spoken form.
_MAX_ITEM_DISTANCE = 0.15
_MAX_HINTS = 3


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    ask: Ask
    option: Option
    shout: bool
    """Whether it cuts a recital short."""


class Menu:
    """A phrase that several seats could have said, such as a bare «Μπαμ!», stands for all their choices."""

    def __init__(
        self, narration: Narration, players: Sequence[Player], asks: Sequence[Ask], controls: Iterable[str]
    ) -> None:
        self._narration = narration
        shouts = [ask for ask in asks[0].shouts if not players[ask.seat].bot_level] if asks else []
        self.choices = tuple(
            Choice(_choice_id(ask, option), ask, option, ask in shouts)
            for ask in (*asks, *shouts)
            for option in ask.options
        )
        self._meanings = {choice.id: [choice] for choice in self.choices}
        self.phrases: dict[str, tuple[str, ...]] = {}
        self._taken: set[str] = set()
        spoken = [choice for choice in self.choices if choice.ask.seat != THERAPIST]
        for action_id, group in _by_action(spoken).items():
            forms = narration.forms(group[0].ask, group[0].option)
            self._meanings[action_id] = group
            self._offer(action_id, forms)
            for choice in group:
                if choice.ask.seat >= 0 and (len(group) > 1 or choice.shout or choice.ask.seconds):
                    name = players[choice.ask.seat].name
                    self._offer(
                        choice.id, [said for form in forms for said in (f"{form} {name}", f"{name} {form}")]
                    )
        for control in controls:
            self._offer(control, control_forms(control))

    def _offer(self, phrase_id: str, forms: Sequence[str]) -> None:
        """A form belongs to its first taker, so a game's own words win over the controls."""
        if free := tuple(form for form in forms if form not in self._taken):
            self.phrases[phrase_id] = free
            self._taken.update(free)

    @property
    def cutting(self) -> frozenset[str]:
        return frozenset(phrase_id for phrase_id, group in self._meanings.items() if group[0].shout)

    def meaning(self, phrase_id: str | None) -> tuple[Choice, ...]:
        return tuple(self._meanings.get(phrase_id or "", ()))

    def labelled(self, text: str) -> tuple[Choice, ...]:
        """The choices whose button reads just as was typed."""
        typed = text.strip().casefold()
        return tuple(c for c in self.choices if self._narration.label(c.ask, c.option).casefold() == typed)

    def listed(self, text: str) -> tuple[Choice, ...]:
        """The picks in «το πρώτο και το τρίτο»; none unless there are several and each is a choice."""
        conjunctions = "|".join(lexicon.load("narration/table")["words"]["conjunctions"])
        parts = re.split(rf",|\b(?:{conjunctions})\b", text.lower())
        items = [item for item in map(spell_digits, parts) if phonemes(item)]
        if len(items) < 2:
            return ()
        picks = [pick for item in items if (pick := self._nearest(item))]
        alike = len({(pick.ask.seat, pick.option.action) for pick in picks}) == 1
        return tuple(picks) if alike and len({pick.id for pick in picks}) == len(items) else ()

    def _nearest(self, text: str) -> Choice | None:
        distance, phrase_id = min(
            ((sound_distance(text, form), key) for key, forms in self.phrases.items() for form in forms),
            default=(1.0, ""),
        )
        meaning = self.meaning(phrase_id)
        return meaning[0] if distance <= _MAX_ITEM_DISTANCE and len(meaning) == 1 else None

    def hints(self) -> list[str]:
        """A few examples of each kind of thing that can be said."""
        by_action: dict[str, dict[str, None]] = {}
        for choice in self.choices:
            if choice.ask.seat != THERAPIST and (hint := self._narration.hint(choice.ask, choice.option)):
                by_action.setdefault(choice.option.action, {})[hint] = None
        return [hint for hints in by_action.values() for hint in list(hints)[:_MAX_HINTS]]


def _action_id(option: Option) -> str:
    return ":".join([option.action, *map(str, option.args.values())])


def _choice_id(ask: Ask, option: Option) -> str:
    return f"{_action_id(option)}@{ask.seat}"


def _by_action(choices: Iterable[Choice]) -> dict[str, list[Choice]]:
    groups: dict[str, list[Choice]] = {}
    for choice in choices:
        groups.setdefault(f"{_action_id(choice.option)}@", []).append(choice)
    return groups
