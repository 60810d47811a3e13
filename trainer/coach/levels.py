"""How many cards a person is given.

Each success adds a little and each miss takes away four times as much, so the size settles where four rounds
in five succeed, whoever plays. A round moves the general level and its own exercise's alike.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from trainer.coach.log import Exercise, Result, Round

AIM = 0.8
_STEP_UP = 0.04
_STEP_DOWN = _STEP_UP * AIM / (1 - AIM)
# Steps start longer, so that a newcomer's level is found within days. An early slip is often nerves.
_FIRST_UP, _FIRST_DOWN, _SETTLING_ROUNDS = 4.5, 2.2, 60
_FIRST_CARDS, _SMOOTHING = 3.2, 0.03
_LOWEST, _HIGHEST, _FURTHEST_APART = 1.0, 12.0, 4.0


@dataclass(frozen=True, slots=True)
class Scale:
    least: int
    most: int
    shift: float
    """From the general level, before anything is known of the person."""


SCALES: Mapping[Exercise, Scale] = {
    Exercise.TRUNK: Scale(2, 14, 0.5),
    Exercise.THIEF: Scale(2, 12, 0.2),
    Exercise.BACKWARD: Scale(2, 10, -0.8),
    Exercise.PILES: Scale(3, 12, 0.0),
    Exercise.MONKEY: Scale(3, 10, -0.6),
    Exercise.FORWARD: Scale(1, 12, 0.0),
    Exercise.LIST: Scale(1, 10, -0.2),
}


@dataclass(frozen=True, slots=True)
class Levels:
    general: float = _FIRST_CARDS
    """About how many cards are held in order."""
    own: Mapping[Exercise, float] = field(default_factory=dict)
    rounds: int = 0
    usual: float = _LOWEST
    """The mean over all exercises and recent rounds, which one slip hardly moves.

    It climbs from the bottom, or finding a weak newcomer's level would look like a decline.
    """

    @property
    def shown(self) -> int:
        """From 1, a step for each half card."""
        return max(1, round(2 * self.usual) - 1)

    def size(self, exercise: Exercise, ease: float = 0.0) -> int:
        scale = SCALES[exercise]
        return max(scale.least, min(round(self._wanted(exercise) - ease), scale.most))

    def strain(self, exercise: Exercise) -> float:
        """By how many cards even its smallest size is too hard."""
        return max(0.0, SCALES[exercise].least - 0.5 - self._wanted(exercise))

    def after(self, rounds: Iterable[Round]) -> "Levels":
        general, own, count, usual = self.general, dict(self.own), self.rounds, self.usual
        for played in rounds:
            if played.exercise not in SCALES or played.result is Result.UNSURE:
                continue
            step, first = (
                (_STEP_UP, _FIRST_UP) if played.result is Result.RIGHT else (-_STEP_DOWN, _FIRST_DOWN)
            )
            step *= 1 + (first - 1) * max(0.0, 1 - count / _SETTLING_ROUNDS)
            general = max(_LOWEST, min(general + step, _HIGHEST))
            apart = own.get(played.exercise, 0.0) + step
            own[played.exercise] = max(-_FURTHEST_APART, min(apart, _FURTHEST_APART))
            usual += _SMOOTHING * (general + sum(own.values()) / len(SCALES) - usual)
            count += 1
        return Levels(general, own, count, usual)

    def _wanted(self, exercise: Exercise) -> float:
        return self.general + SCALES[exercise].shift + self.own.get(exercise, 0.0)
