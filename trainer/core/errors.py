"""Faults that a user can understand and mend."""

from trainer.core.lexicon import message


class BaouloError(Exception):
    """Bad input or a missing part. `str(error)` is a plain Greek message naming the cause."""

    def __init__(self, key: str, /, **facts: object) -> None:
        super().__init__(message(key, **facts))
        self.key = key


class MicrophoneError(BaouloError):
    """The microphone is missing, refused or lost. Whatever it gave is never scored."""


class SpeakerError(BaouloError):
    """Sound cannot be played."""
