"""Deciding what was said, and whether it was right."""
