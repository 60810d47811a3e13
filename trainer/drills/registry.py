"""The drills as the loop finds them, by `Setup.game`."""

from collections.abc import Mapping
from typing import Any

from trainer.core.machine import Machine
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.machine import Drill
from trainer.drills.steps import GAME_PREFIX, PLAN

DRILLS: Mapping[str, Machine[Any]] = {GAME_PREFIX + name: Drill() for name in (*PROCEDURES, PLAN)}
