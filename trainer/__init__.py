"""Baoulo: an offline, voice-driven Greek memory trainer."""
