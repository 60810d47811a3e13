"""Drill procedures and their scores."""
