"""Narrating events and putting scenes on the screen. Only what the audience may know gets here."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from trainer.core.errors import BaouloError
from trainer.core.machine import TABLE, THERAPIST, Ask, AskKind, Event
from trainer.core.ports import Sound, Speech
from trainer.dialogue.menu import Menu
from trainer.dialogue.narration import Line, Narration
from trainer.drills.steps import GAME_PREFIX
from trainer.table.history import History
from trainer.table.inbox import Test
from trainer.table.place import Place, reading_time_s
from trainer.table.screen import Button, Control, Input, Leave, Overrule, Press, Scene, Status

_KEPT_RECORDINGS = 4
_URGENT = {
    Control.PAUSE,
    Control.GO_ON,
    Control.STOP,
    Control.UNDO,
    Control.SAID_RIGHT,
    Control.SAID_WRONG,
    Control.REPLAY,
}


def _is_urgent(given: Input) -> bool:
    """Anything else waits until the narrator has finished, so that no card goes unheard."""
    return isinstance(given, Leave | Overrule) or (isinstance(given, Press) and given.id in _URGENT)


class Stage:
    def __init__(self, history: History, place: Place, on_interruption: Callable[[Input], None]) -> None:
        self.history = history
        self.place = place
        self.narration = Narration(history.setup, history.machine.narration)
        self.people = [seat for seat, player in enumerate(history.setup.players) if not player.bot_level]
        self.peeking: int | None = None
        self._is_drill = history.setup.game.startswith(GAME_PREFIX)
        self._on_interruption = on_interruption
        self._said = Counter[str]()
        self._recordings: dict[int, Sound] = {}
        self._sound_fault = ""

    def menu(self, asks: Sequence[Ask], controls: Iterable[str] = ()) -> Menu:
        return Menu(self.narration, self.history.setup.players, asks, controls)

    def therapist_keys(self) -> Menu:
        return self.menu([ask for ask in self.history.asks() if ask.seat == THERAPIST])

    def controls(self) -> tuple[Control, ...]:
        """Those that would do something now."""
        history = self.history
        reviewable = history.open_to_review(TABLE)
        asks = history.asks()
        useful = {
            Control.UNDO: history.last_undoable() is not None,
            Control.SAID_RIGHT: bool(reviewable),
            Control.SAID_WRONG: bool(reviewable),
            Control.REPLAY: self.last_recording(THERAPIST) is not None,
            Control.PEEK: any(self.has_hidden_hand(seat) for seat in self.people),
            Control.SCORE: any(seat.scores for seat in history.view().seats),
            Control.DONE: bool(asks) and asks[0].kind is AskKind.RECITE,
        }
        return tuple(control for control in Control if useful.get(control, True))

    def has_hidden_hand(self, seat: int) -> bool:
        return bool(self.history.view(seat).seats[seat].hand) and self.history.view().seats[seat].hand is None

    def keep_recording(self, revision: int, sound: Sound | None) -> None:
        """Called for every recital, so that an undone one's recording cannot stand in for it."""
        self._recordings.pop(revision, None)
        if sound:
            self._recordings = dict([*self._recordings.items(), (revision, sound)][-_KEPT_RECORDINGS:])

    def last_recording(self, audience: int) -> Sound | None:
        """None while the verdict's cards are secret: hearing them would be a free replay of the trunk."""
        review = self._review(audience)
        if review is None or not (
            review.facts["verdict"].marks or (self._is_drill and audience == THERAPIST)
        ):
            return None
        return self._recordings.get(review.facts["revision"])

    def _review(self, audience: int) -> Event | None:
        recitals = self.history.open_to_review(audience)
        return self.history.revelation(recitals[0], audience) if recitals else None

    def show(
        self, status: Status, *, menu: Menu | None = None, lead: Ask | None = None, **details: Any
    ) -> None:
        """Without a menu, only the therapist's keys are offered."""
        history = self.history
        buttons = tuple(
            Button(
                choice.id,
                self.narration.label(choice.ask, choice.option, revealed=choice.ask.seat == self.peeking),
                choice.ask.seat,
                choice.option.action,
                choice.option.args,
            )
            for choice in (menu or self.therapist_keys()).choices
        )
        view = history.view(TABLE if self.peeking is None else self.peeking)
        scene = Scene(
            history.ledger.records,
            status,
            view,
            private_to=self.peeking,
            buttons=buttons,
            controls=self.controls(),
            notice=self._sound_fault,
            review=self._review(TABLE),
            therapist_view=history.view(THERAPIST) if self._is_drill else None,
        )
        if lead:
            scene = replace(scene, asking=lead.kind, asked_seat=lead.seat, seconds=lead.seconds)
        self.place.show(replace(scene, **details))

    def tell(self, events: Iterable[Event]) -> None:
        told = [(event, self._next_line(event, self._said)) for event in events if self.is_told(event)]
        self._prepare(line for event, line in told if not self._is_private(event))
        for event, line in told:
            if not self._is_private(event):
                self.say(line, event)
            elif line.text:
                self._show_privately(event, line)

    def tell_again(self) -> None:
        """Repeats those of the latest events that may be repeated."""
        latest = filter(self.is_told, self.history.events(self.history.revision))
        self.take_up([event for event in latest if self.narration.event(event).again])

    def take_up(self, events: Sequence[Event]) -> None:
        """As `tell`, after a break, when the table may no longer know who «you» is."""
        asks = self.history.asks()
        if len(self.people) > 1 and asks and asks[0].kind is not AskKind.WINDOW:
            lead = asks[0]
            if lead.seat in self.people and not self._will_name(lead, events):
                self.remark("turn", seat=lead.seat)
        self.tell(events)

    def _will_name(self, ask: Ask, events: Sequence[Event]) -> bool:
        said = self._said.copy()
        lines = [self._next_line(event, said) for event in events if event.audience is None]
        lines.append(self.narration.prompt(ask, said[f"ask {ask.topic}"]))
        return any(self.narration.names(line, ask.seat) for line in lines)

    def prepare(self, events: Iterable[Event]) -> None:
        """Has the voice render what may be told next."""
        said = self._said.copy()
        self._prepare(self._next_line(event, said) for event in events if event.audience is None)

    def remark(self, kind: str, **facts: Any) -> None:
        """One of the loop's own lines."""
        self.say(self._next_line(Event(kind, facts), self._said))

    def prompt_line(self, ask: Ask) -> Line:
        line = self.narration.prompt(ask, self._said[f"ask {ask.topic}"])
        self._said[f"ask {ask.topic}"] += 1
        return line

    def prompt(self, line: Line, ask: Ask, menu: Menu) -> None:
        """A player's key cuts a prompt short, and is left waiting as the answer."""
        if line.text:
            self.show(Status.SPEAKING, menu=menu, lead=ask, caption=line.text)
            keys = {choice.id for choice in menu.choices if choice.ask.seat == THERAPIST}
            self._speak(line, lambda given: not (isinstance(given, Press) and given.id in keys))

    def say(self, line: Line, event: Event | None = None, **details: Any) -> bool:
        """False if it was skipped. After any other interruption that changes nothing, it starts over."""
        while True:
            self.show(Status.SPEAKING, caption=line.text, event=event, **details)
            self._perform(line, event, aloud="private_to" not in details)
            given = self.place.take(_is_urgent)
            if given is None:
                return True
            if isinstance(given, Press) and given.id == Control.GO_ON:
                return False
            self._on_interruption(given)

    def play(self, sound: Sound) -> None:
        try:
            self.place.play(sound, _is_urgent)
        except BaouloError as error:
            self._sound_fault = str(error)

    def next_input(self) -> Input:
        """Waits for a key, without listening."""
        while (given := self.place.take(lambda _: True)) is None:
            self.place.hold(1.0, lambda _: True)
        return given

    def is_told(self, event: Event) -> bool:
        return event.audience is None or any(seat in event.audience for seat in (TABLE, *self.people))

    def _is_private(self, event: Event) -> bool:
        audience = event.audience
        return (
            audience is not None
            and TABLE not in audience
            and any(seat not in audience for seat in self.people)
        )

    def _next_line(self, event: Event, said: Counter[str]) -> Line:
        said[event.kind] += 1
        return self.narration.event(event, said[event.kind] - 1)

    def _prepare(self, lines: Iterable[Line]) -> None:
        self.place.prepare([Speech(line.text, line.pitch, line.pace) for line in lines if line.text])

    def _show_privately(self, event: Event, line: Line) -> None:
        seat = next(seat for seat in self.people if seat in (event.audience or ()))
        self.remark("look_away", seat=seat)
        seconds = event.facts.get("seconds", reading_time_s(line.text))
        self.say(line, replace(event, facts={**event.facts, "seconds": seconds}), private_to=seat)

    def _perform(self, line: Line, event: Event | None, *, aloud: bool) -> None:
        facts = event.facts if event else {}
        began = time.monotonic()
        if aloud and line.text:
            self._speak(line, _is_urgent)
        if line.replay and (recording := self._recordings.get(facts["revision"])):
            self.play(recording)
        left_s = facts.get("seconds", 0.0) - (time.monotonic() - began)
        if left_s > 0:
            self.place.hold(left_s, _is_urgent)

    def _speak(self, line: Line, urgent: Test) -> None:
        try:
            self.place.speak(Speech(line.text, line.pitch, line.pace), urgent)
            self._sound_fault = ""
        except BaouloError as error:
            # The caption stands in for the voice, so no card is lost.
            self._sound_fault = str(error)
            self.place.hold(reading_time_s(line.text), urgent)
