"""A whole game on the real loop, as a family would hear it. The people have the bots' fallible memories."""

from dataclasses import dataclass, replace

from trainer.bots.bench import Bench
from trainer.bots.bot import Named, Recital
from trainer.core.changes import Bookmark
from trainer.core.clock import Instant
from trainer.core.machine import TABLE, AskKind, Event
from trainer.decks.builtin import builtin_deck
from trainer.games.registry import GAMES, LISTINGS, make_setup
from trainer.table.effects import Say, Show, StartTimer
from trainer.table.history import replayed
from trainer.table.inputs import Arrive, Equipped, Press, Spoken, TimerDone, Typed
from trainer.table.scene import Control, Status
from trainer.table.step import step
from trainer.table.turns import laid

FAMILY = ("Άννα", "Νίκος", "Μαρία", "Γιώργος")


@dataclass(frozen=True)
class Said:
    text: str
    event: Event | None = None
    by: str = ""
    """A person's name; empty for the narrator."""
    aloud: bool = True
    jingle: str = ""
    voice: tuple = (1.0, 1.0)

    def __str__(self):
        if self.by:
            return f"    {self.by}: {self.text}"
        text = f"♪{self.jingle} {self.text}" if self.jingle else self.text
        return text if self.aloud else f"(Κρυφά: {text})"


def family_setup(game, seed, people=3, bots=1, **choices):
    seats = LISTINGS[game].max_seats
    names = FAMILY[: min(people, seats)]
    choices = {"deck": builtin_deck(), "level": 1} | choices
    return make_setup(game, names, bots=min(bots, seats - len(names)), seed=seed, **choices)


def family_game(setup, *, by_touch=False, level=1, screen=lambda scene: None):
    """Everything that is said, from the demonstration to the end."""
    memories = Bench(replace(setup, players=tuple(replace(p, bot_level=level) for p in setup.players)))
    table = laid(replayed(GAMES[setup.game], setup), Bookmark(), timed=False, teach=True)
    said, inputs, observed, told = [], [Arrive(), Equipped(microphone=not by_touch)], 0, None
    while table.history.asks() or table.left_s is None:
        if not inputs:
            memories.observe(table.history.events(observed))
            observed = table.history.revision + 1
            inputs.append(_answer(table, memories, said))
        table, effects = step(table, inputs.pop(0), Instant(0.0, 0.0))
        speech = next((effect.what for effect in effects if isinstance(effect, Say)), None)
        for effect in effects:
            if isinstance(effect, Show):
                screen(effect.scene)
            match effect:
                case Show(_, scene) if scene.status is Status.SPEAKING and scene.task != told:
                    told = scene.task
                    sound = (speech.jingle, (speech.pitch, speech.pace)) if speech else ()
                    said += [Said(scene.caption, scene.event, "", bool(speech), *sound)] * bool(scene.caption)
                case Say(serial):
                    inputs.append(Spoken(serial))
                case StartTimer(serial):
                    inputs.append(TimerDone(serial))
    return said


def _answer(table, memories, said):
    history = table.history
    asks = [ask for ask in history.asks() if history.is_person(ask.seat)]
    chosen = memories.reply(asks, history.view, history.revision)
    if chosen is None:
        return Press(Control.GO_ON, table.serial)
    ask, reply = chosen
    name = history.setup.players[ask.seat].name if ask.seat != TABLE else "Όλοι"
    if isinstance(reply, Recital | Named):
        text = reply.text if ask.kind is AskKind.NAME else ", ".join(reply.said)
        said.append(Said(text, by=name))
        return Typed(text, table.serial)
    said.append(Said(table.narration.forms(ask, reply)[0], by=name))
    choice = next(c for c in table.phase.menu.choices if (c.ask.seat, c.option) == (ask.seat, reply))
    return Press(choice.id, table.serial)
