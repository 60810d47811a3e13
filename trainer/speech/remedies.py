"""What to do about a fault, in the terms of this operating system."""

import sys

from trainer.core.lexicon import message


def remedy(topic: str) -> str:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return message(f"remedies.{topic}_{system}")
