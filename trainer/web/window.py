"""One browser window's end of the socket."""

from collections.abc import Callable

from trainer.web.audio import SocketMicrophone, SocketSpeaker
from trainer.web.messages import MicrophoneState, ToPage

Outgoing = bytes | ToPage


class Window:
    def __init__(self, send: Callable[[Outgoing], None], token: str = "") -> None:
        self.token = token
        """From its cookie, when the socket was opened."""
        self.send = send
        """Thread-safe, and never blocks."""
        self.microphone = SocketMicrophone()
        self.speaker = SocketSpeaker(send)
        self.wants_microphone = False
        self.has_panel = False

    def set_microphone(self, message: MicrophoneState) -> None:
        # A refused or lost microphone stays wanted, so that the game pauses and says how to mend it.
        self.wants_microphone = message.state != "off"
        if message.state == "on":
            self.microphone.open(message.rate)
        elif message.state != "off":
            self.microphone.close(f"page.microphone_{message.state}")

    def close(self) -> None:
        self.microphone.close()
        self.speaker.close()
