"""Plays a drill move by move, as the loop would, with the typed judge."""

from tests.support.played import Played, opened
from trainer.app.clinic_sittings import start_drills
from trainer.core.machine import EDITION, RECITE, TABLE, THERAPIST, TIMEOUT, AskKind, Move, Player, Setup
from trainer.core.verdict import Outcome, Verdict
from trainer.decks.builtin import builtin_deck
from trainer.dialogue.narration import Narration
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.machine import Drill
from trainer.drills.pools import drill_materials
from trainer.drills.steps import Step
from trainer.judge.typed import judge_text
from trainer.table.history import replayed

ANSWER_S = 5.0
UNSURE = Verdict(Outcome.UNSURE, heard=("κάτι",))


class Drilling:
    def __init__(self, history):
        self.history = history
        self.narration = Narration(history.setup, Drill.narration)
        self.clock = history.moves[-1].at_s if history.moves else 0.0
        self.paused_s = 0.0

    @property
    def state(self):
        return self.history.positions[-1].state

    @property
    def asks(self):
        return self.history.asks()

    @property
    def task(self):
        return self.state.posed and self.state.posed.task

    @property
    def trials(self):
        return self.state.trials

    @property
    def key(self):
        return self.history.answer_key(self.asks[0])

    @property
    def target(self):
        return [card.text for card in self.key.cards]

    @property
    def events(self):
        """Those of the last move."""
        return self.history.events(self.history.revision)

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    @property
    def result(self):
        return self.history.machine.result(self.state)

    def figures(self, step=-1):
        index = step % len(self.result["steps"])
        told = self.result["steps"][index]
        own = [trial for trial in self.trials if trial.step == index]
        return PROCEDURES[told["drill"]].score(own, told["protocol"], told["complete"])

    def play(self, seat, action, args=None, verdict=None, first=None, seconds=ANSWER_S):
        self.clock += seconds
        self.history.play(
            Move(seat, action, args or {}, verdict, 0, self.clock, first, paused_s=self.paused_s)
        )

    def judged(self, *words):
        return judge_text(" ".join(words), self.key)

    def say(self, *words):
        self.play(0, RECITE, verdict=self.judged(*words))

    def unsure(self):
        self.play(0, RECITE, verdict=UNSURE)

    def press(self, key, **args):
        self.play(THERAPIST, key, args, seconds=0.5)

    def wait(self, seconds=None):
        self.play(TABLE, TIMEOUT, seconds=self.asks[0].seconds if seconds is None else seconds)

    def answer(self, right=True):
        """Waits as long as is asked, then answers. Returns the task that was answered."""
        while self.asks[0].kind is AskKind.WINDOW:
            self.wait()
        task = self.task
        if self.asks[0].kind is AskKind.CHOOSE:
            self.play(0, "yes" if bool(task.level) == right else "no")
        else:
            self.say(*(self.target if right else ["τζιτζιφιόγκος"]))
        return task

    def follow(self, signs):
        """Answers by a string of + and -, and returns each trial's level with its sign."""
        return " ".join(f"{self.answer(sign == '+').level}{sign}" for sign in signs)

    def finish(self, right=lambda task: True):
        while self.asks:
            if self.task:
                self.answer(right(self.task))
            else:
                self.wait()
        return self


def _steps(steps, practice):
    return [{"practice": practice, **({"drill": step} if isinstance(step, str) else step)} for step in steps]


def drill(*steps, deck=None, seed=1, minutes=None, practice=False, edition=EDITION, **options):
    """Typed unless told otherwise, so that there is no gap between trials."""
    options = {"steps": _steps(steps, practice), "typed": True, **options}
    deck = deck or builtin_deck()
    setup = Setup(
        "drill:plan", (Player("Κ01"),), seed, deck, minutes, None, options, drill_materials(deck), edition
    )
    return Drilling(Played(replayed(Drill(), setup)))


def stored(database, sitting_id):
    sitting = Drilling(opened(database, sitting_id))
    sitting.visit_id, sitting.sitting_id = sitting.history.live.visit_id, sitting_id
    return sitting


def visit(database, code, *steps, seed=1, typed=True, **options):
    """A sitting whose every move is stored."""
    steps = [Step(**step) for step in _steps(steps, False)]
    return stored(database, start_drills(database, code, steps, seed=seed, typed=typed, **options))


def up_to(longest):
    return lambda task: len(task.cards) <= longest
