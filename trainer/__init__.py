"""Baoulo: an offline, voice-driven Greek memory trainer.

The names in `__all__` are the whole public Python interface. Every sub-package is private.
"""

from trainer.api import judge_recital, load_deck
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.verdict import Mark, Mistake, Outcome, Verdict

__all__ = ["BaouloError", "Card", "Mark", "Mistake", "Outcome", "Verdict", "judge_recital", "load_deck"]
