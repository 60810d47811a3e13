"""Daily training: what to practise today, the sitting itself, and what the log says about a person."""

TRAINING = "training"
"""Its `Setup.game`, and its kind of sitting."""
