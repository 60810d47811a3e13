"""Microphone, speaker, recognisers and voices."""
