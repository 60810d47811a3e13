"""Everything that can be said or pressed now, and the choice that each stands for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from trainer.core import lexicon
from trainer.core.cards import Card
from trainer.core.hearing import Expectation, Sense
from trainer.core.machine import THERAPIST, Ask, AskKind, Option, Player
from trainer.dialogue.narration import Narration, control_forms
from trainer.greek.numbers import spell_digits
from trainer.greek.sounds import phonemes, sound_distance

# How far one item of «το πρώτο και το τρίτο» may be from a spoken form.
_MAX_ITEM_DISTANCE = 0.15
_MAX_HINTS = 3
_PLACE_ARGS = ("position", "pile", "slot", "first", "second")
_PLAYER_ARGS = ("target", "who")
TIRED = "tired"
"""Said like a control, but with no button: it only brings the offer of a pause."""


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    ask: Ask
    option: Option
    shout: bool
    """Whether it cuts a recital short."""


def choices_of(asks: Iterable[Ask], *, shout: bool = False) -> tuple[Choice, ...]:
    return tuple(
        Choice(_choice_id(ask, option), ask, option, shout) for ask in asks for option in ask.options
    )


class Menu:
    """A phrase that several seats could have said, such as a bare «Μπαμ!», stands for all their choices."""

    def __init__(
        self, narration: Narration, players: Sequence[Player], asks: Sequence[Ask], controls: Iterable[str]
    ) -> None:
        self._narration = narration
        shouts = [ask for ask in asks[0].shouts if not players[ask.seat].bot_level] if asks else []
        self.choices = choices_of(asks) + choices_of(shouts, shout=True)
        self._meanings = {choice.id: [choice] for choice in self.choices}
        self.phrases: dict[str, tuple[str, ...]] = {}
        self._taken: set[str] = set()
        self._senses: dict[str, Sense] = {}
        self._players = tuple(player.name for player in players)
        spoken = [choice for choice in self.choices if choice.ask.seat != THERAPIST]
        for action_id, group in _by_action(spoken).items():
            forms = narration.forms(group[0].ask, group[0].option)
            self._meanings[action_id] = group
            self._offer(action_id, forms)
            self._senses[action_id] = sense = _sense(group[0].option, players)
            for choice in group:
                if choice.ask.seat >= 0 and (len(group) > 1 or choice.shout or choice.ask.seconds):
                    name = players[choice.ask.seat].name
                    self._offer(
                        choice.id, [said for form in forms for said in (f"{form} {name}", f"{name} {form}")]
                    )
                    if choice.ask.kind is AskKind.WINDOW:
                        self._senses[choice.id] = replace(sense, player=name)
        for control in controls:
            self._offer(control, control_forms(control))
            self._senses[control] = Sense(control, control=True)
        if any(
            choice.option.action == "wrong" and choice.ask.seconds and not choice.shout for choice in spoken
        ):
            # While a recital can be challenged, talk of right and wrong is about that one.
            self._senses.pop("said_right", None)
            self._senses.pop("said_wrong", None)
        # With no question open, to go on is to end a pause. Outside a window it means nothing.
        if self._senses.pop("go_on", None) and (not asks or asks[0].kind is AskKind.WINDOW):
            self._senses["go_on"] = Sense("go_on" if asks else "resume", control=True)

    def expectation(self) -> Expectation:
        return Expectation(self.phrases, self.cutting, senses=self._senses, players=self._players)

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


def _sense(option: Option, players: Sequence[Player]) -> Sense:
    face = option.facts.get("card")
    return Sense(
        option.action,
        tuple(option.args[name] for name in _PLACE_ARGS if name in option.args),
        next((players[option.args[name]].name for name in _PLAYER_ARGS if name in option.args), ""),
        face.text if isinstance(face, Card) else str(option.facts.get("kind", "")),
    )


def _action_id(option: Option) -> str:
    return ":".join([option.action, *map(str, option.args.values())])


def _choice_id(ask: Ask, option: Option) -> str:
    return f"{_action_id(option)}@{ask.seat}"


def _by_action(choices: Iterable[Choice]) -> dict[str, list[Choice]]:
    groups: dict[str, list[Choice]] = {}
    for choice in choices:
        groups.setdefault(f"{_action_id(choice.option)}@", []).append(choice)
    return groups
