"""A day's training from greeting to farewell, as a `Machine`."""

from dataclasses import dataclass, field
from functools import cache, partial

from pydantic import TypeAdapter

from trainer.coach import lessons, tasks
from trainer.coach.asking import PERSON, RoundPlayer
from trainer.coach.briefing import Briefing, Lesson
from trainer.coach.levels import Levels
from trainer.coach.log import Exercise, Result, Round, Standing, successes
from trainer.coach.methods import Comparison, Finding
from trainer.coach.tasks import Task
from trainer.coach.things import Thing
from trainer.core.cards import Card
from trainer.core.machine import Facts, SeatView, View
from trainer.core.materials import Materials
from trainer.core.plain import plain
from trainer.games.game import Game, GameMachine

_ROUNDS_IN_ALL, _MOST_ROUNDS, _MOST_TRUNKS = 24, 9, 4
_MAIN_EXERCISES = 3
"""They share the time. One more is played if they leave some over."""
# What parts take at an ordinary pace, so that time is kept for those still to come.
_LESSON_S, _CLOSING_S, _THING_S, _ROUND_S = 170.0, 45.0, 15.0, 25.0
_OVERTIME_S = 45.0
_DAYS_OF_ADVICE = 3
_WORTH_COUNTING = 0.6
_INSTRUCTION_S = 4.0


@cache
def _briefings() -> TypeAdapter[Briefing]:
    return TypeAdapter(Briefing)


@dataclass
class Training(RoundPlayer):
    briefing: Briefing = field(init=False)
    parts: tuple[str, ...] = ()
    rounds: tuple[Round, ...] = ()
    kept: tuple[Card, ...] = ()
    to_repeat: tuple[Thing, ...] = ()
    """Own things that are asked for once more before the end."""

    narration = ("training",)

    @classmethod
    def materials(cls) -> Materials:
        return Materials()

    def begin(self) -> None:
        briefing = self.briefing = _briefings().validate_python(self.setup.options)
        self.stock = tuple(
            card for card in self.setup.deck if card not in (*briefing.kept, *briefing.to_keep)
        )
        self.knows_overruling = briefing.days > _DAYS_OF_ADVICE
        self._greet()
        self.plan(self.play_turn)

    def play_turn(self) -> None:
        briefing = self.briefing
        first, *others = (partial(Training._exercise, index=at) for at in range(len(briefing.exercises)))
        self.parts = (
            *[Exercise.KEPT] * bool(briefing.kept),
            *[Exercise.OWN] * bool(briefing.due or briefing.new),
            briefing.exercises[0],
            *([briefing.lesson.method] if briefing.lesson else []),
            *briefing.exercises[1:],
            Exercise.CLOSING,
        )
        self.turns += 1
        self.plan(
            self._ask_for_kept,
            self._own_things,
            first,
            self._lesson,
            *others,
            self._repeat_things,
            self._closing,
            self._take_leave,
        )

    def scores(self, seat: int) -> dict[str, int]:
        return {}

    def standing(self, seat: int) -> tuple[int, ...]:
        return ()

    def view(self, audience: int) -> View:
        right, settled = successes(self.rounds)
        extra = {
            "parts": self.parts,
            "part": self.part,
            "right": right,
            "settled": settled,
            "level": self.levels.shown,
            "days": self.briefing.days,
            "records": self._records(),
            "wanted": len(self.answer_key().cards),
            "piles": self.open_task.facts.get("piles", 0),
            "any_order": self.open_task.goal is not None,
            "own": self.open_task.exercise is Exercise.OWN,
        }
        return View(self.shown_turn, (SeatView(),), winners=self.winners, extra=extra)

    @property
    def levels(self) -> Levels:
        return self.briefing.levels.after(self.rounds)

    @property
    def _seconds_left(self) -> float:
        assert self.setup.minutes is not None
        return self.setup.minutes * 60 - self.at_s

    def _enter(self, part: str) -> None:
        self.part = self.parts.index(part)

    def _pose(self, task: Task, follow: "partial[None] | None" = None) -> None:
        self.pose(lambda *_: task, follow or Training._log)

    def _log(self, played: Round) -> None:
        before = self._records()
        self.rounds += (played,)
        if self._records() != before:
            self.say("record", count=played.reach)

    def _records(self) -> dict[str, int]:
        """Bests of earlier days that have been beaten today."""
        reached = {
            exercise: max((each.reach for each in self.rounds if each.exercise is exercise), default=0)
            for exercise in self.briefing.bests
        }
        return {
            exercise: reach for exercise, reach in reached.items() if reach > self.briefing.bests[exercise]
        }

    def _greet(self) -> None:
        briefing = self.briefing
        away = briefing.days_since
        when = "first" if away is None else "today" if away == 0 else "lately" if away < 4 else "long_ago"
        self.say("welcome", when=when, minutes=round(self._seconds_left / 60))
        if away is None:
            self.say("how_to", _INSTRUCTION_S)
            if briefing.solo_best > 1:
                self.say("solo_best", count=briefing.solo_best)
        if briefing.clock:
            self.say("clock")
        if briefing.highlight:
            self.say("last_time", exercise=briefing.highlight.exercise, count=briefing.highlight.reach)
        if briefing.ease:
            self.say("gently")

    def _ask_for_kept(self) -> None:
        if self.briefing.kept:
            self._enter(Exercise.KEPT)
            self._pose(tasks.kept(self.briefing.kept, self.briefing.kept_days_ago))

    def _own_things(self) -> None:
        due, new = self.briefing.due, self.briefing.new
        if due or new:
            self._enter(Exercise.OWN)
            self.say("own_opens")
            self.plan(*(partial(Training._own_thing, thing=thing) for thing in (*due, *new)))

    def _own_thing(self, thing: Thing) -> None:
        """They may take half of the time at most. The rest stay due."""
        if self.at_s < self._seconds_left or thing == (*self.briefing.due, *self.briefing.new)[0]:
            task = tasks.own(thing, teaching=thing in self.briefing.new)
            self._pose(task, partial(Training._after_own_thing, thing=thing))

    def _after_own_thing(self, played: Round, thing: Thing) -> None:
        if thing in self.briefing.due:
            self._log(played)
        if thing in self.briefing.new or played.result is Result.MISSED:
            self.to_repeat += (thing,)

    def _repeat_things(self) -> None:
        self.plan(*(partial(Training._repeat_thing, thing=thing) for thing in self.to_repeat))

    def _repeat_thing(self, thing: Thing) -> None:
        if self._seconds_left > -_OVERTIME_S:
            self._enter(Exercise.CLOSING)
            if thing == self.to_repeat[0]:
                self.say("own_returns")
            self._pose(tasks.own(thing), partial(Training._after_repeat, thing=thing))

    def _after_repeat(self, played: Round, thing: Thing) -> None:
        """Only a day's first test of a thing tells how well it was remembered."""
        if thing in self.briefing.new:
            self._log(played)

    def _exercise(self, index: int) -> None:
        exercise, briefing = self.briefing.exercises[index], self.briefing
        spare_s = self._seconds_left - _CLOSING_S - _THING_S * len(self.to_repeat)
        spare_s -= _LESSON_S if briefing.lesson and index == 0 else 0.0
        if index and spare_s < (_ROUND_S if index < _MAIN_EXERCISES else 2 * _ROUND_S):
            return
        self._enter(exercise)
        best = briefing.bests.get(exercise, 0)
        self.say("exercise", _INSTRUCTION_S, exercise=exercise, known=bool(best))
        if best > 1 and self.levels.size(exercise, briefing.ease) >= best:
            self.say("best", count=best)
        sharing = max(1, min(_MAIN_EXERCISES, len(briefing.exercises)) - index)
        self._round(exercise, self.at_s + spare_s / sharing)

    def _round(self, exercise: Exercise, until_s: float) -> None:
        played = sum(each.exercise is exercise for each in self.rounds)
        most = _MOST_TRUNKS if exercise is Exercise.TRUNK else _MOST_ROUNDS
        most = min(most, _ROUNDS_IN_ALL // len(self.briefing.exercises))
        too_hard = self.levels.strain(exercise) and self.rounds and self.rounds[-1].result is Result.MISSED
        if not played or (not too_hard and played < most and self.at_s + _ROUND_S / 2 < until_s):
            self.plan(partial(Training._round, exercise=exercise, until_s=until_s))
            size = self.levels.size(exercise, self.briefing.ease)
            self.pose(partial(tasks.DEALERS[exercise], size), Training._log)

    def _lesson(self) -> None:
        lesson = self.briefing.lesson
        if lesson is None or self._seconds_left < _LESSON_S / 2:
            return
        self._enter(lesson.method)
        goal = self.levels.size(Exercise.LIST, self.briefing.ease)
        plain_list, aided_list = (
            partial(Training._list, lesson=lesson, goal=goal, aided=aided) for aided in (False, True)
        )
        finding = partial(Training._compare, lesson=lesson)
        self.say("lesson", method=lesson.method, new=not lesson.earlier)
        if not lesson.earlier:
            self.plan(plain_list, partial(Training._teach, lesson=lesson), aided_list, finding)
        elif lesson.earlier % 2:
            # Each list is first in turn, so that neither gains from a fresher mind.
            self.plan(aided_list, plain_list, finding)
        else:
            self.plan(plain_list, aided_list, finding)

    def _teach(self, lesson: Lesson) -> None:
        if self._seconds_left > 0:
            self.say("method", _INSTRUCTION_S, method=lesson.method)
            self.pose(partial(lessons.example, lesson), lambda *_: None)

    def _list(self, lesson: Lesson, goal: int, aided: bool) -> None:
        if self._seconds_left > 0:
            first = not any(each.exercise is Exercise.LIST for each in self.rounds)
            if aided:
                self.say("with_method", _INSTRUCTION_S, method=lesson.method)
            else:
                self.say("without_method", first=first)
            self.pose(partial(lessons.word_list, lesson, goal, aided=aided), Training._log)

    def _compare(self, lesson: Lesson) -> None:
        today = Comparison().adding(self.rounds, lesson.method)
        so_far = lesson.comparison.adding(self.rounds, lesson.method)
        if today.pairs:
            early = so_far.finding is Finding.TOO_EARLY
            self.say("today_with" if early else "so_far_with", **plain(today if early else so_far))
            self.say("finding", 2.0, finding=so_far.finding)

    def _closing(self) -> None:
        self._enter(Exercise.CLOSING)
        self.say("closing", count=len(self.briefing.to_keep))
        self._close_on(self.briefing.to_keep)

    def _close_on(self, cards: tuple[Card, ...]) -> None:
        self.kept = cards
        self.pose(partial(tasks.closing, cards), Training._after_closing)

    def _after_closing(self, played: Round) -> None:
        """Until it succeeds, fewer of the same cards. A single one is given twice at most."""
        self._log(played)
        singles = sum(each.exercise is Exercise.CLOSING and each.size == 1 for each in self.rounds)
        if played.result not in (Result.RIGHT, Result.HELPED) and singles < 2:
            self.plan(self._close_on_fewer)

    def _close_on_fewer(self) -> None:
        cards = self.kept[: max(1, len(self.kept) // 2)]
        self.say("fewer", count=len(cards))
        self._close_on(cards)

    def _take_leave(self) -> None:
        briefing, (right, settled) = self.briefing, successes(self.rounds)
        self.say("locked", count=len(self.kept))
        if settled > 2 and right >= _WORTH_COUNTING * settled:
            self.say("tally", right=right, settled=settled, perfect=right == len(self.rounds))
        if briefing.days_since is not None and self.levels.shown > briefing.highest_level:
            self.say("level_up", level=self.levels.shown)
        elif briefing.days_since and briefing.days % 5 == 0:
            self.say("milestone", days=briefing.days)
        learnt = any(each.method for each in self.rounds)
        coming = briefing.lesson.next_new if briefing.lesson and learnt else None
        self.say("farewell", coming=coming or "nothing")
        self.winners, self.agenda = (PERSON,), ()


class TrainingMachine(GameMachine):
    @property
    def narration(self) -> tuple[str, ...]:
        return Training.narration

    def result(self, state: Game) -> Facts:
        assert isinstance(state, Training)
        complete = state.winners is not None
        standing: Facts = plain(Standing(state.rounds, state.kept if complete else (), state.at_s, complete))
        return standing


MACHINE = TrainingMachine(Training)
