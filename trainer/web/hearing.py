"""Fetches and loads the recogniser in the background, so that the page never waits for it."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from trainer.app.better_ear import BetterEar, BetterEarState, set_declined
from trainer.app.hearing import Progress
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.core.ports import Ear
from trainer.web.guards import MEGABYTE

OpenEar = Callable[[Progress], Ear]
SetUpVoice = Callable[[], object]
"""Fetches a better voice if one is needed."""


@dataclass(frozen=True, slots=True)
class HearingState:
    stage: Literal["loading", "downloading", "ready", "failed"] = "loading"
    done_mb: int = 0
    total_mb: int = 0
    error: str = ""
    better: BetterEarState = field(default_factory=BetterEarState)


class EarLoader:
    def __init__(
        self, open_ear: OpenEar, set_up_voice: SetUpVoice, on_change: Callable[[bool], None]
    ) -> None:
        """`on_change` is told whether more has changed than the state of the larger model."""
        self._open_ear = open_ear
        self._set_up_voice = set_up_voice
        self._on_change = on_change
        self._busy = threading.Lock()
        self.state = HearingState()
        self.ear: Ear | None = None
        self._better: BetterEar | None = None

    def load(self) -> None:
        """Starts, or tries again after a failure. Returns at once."""
        if self.ear is None and self._busy.acquire(blocking=False):
            self._report(HearingState())
            threading.Thread(target=self._load, name="hearing", daemon=True).start()

    def _load(self) -> None:
        try:
            self.ear = self._open_ear(self._progress)
            state = HearingState("ready")
        except BaouloError as error:
            state = HearingState("failed", error=str(error))
        except Exception:
            logging.getLogger(__name__).exception("The recogniser did not load")
            state = HearingState("failed", error=message("page.hearing_failed"))
        self._busy.release()
        self._report(state)
        if state.stage == "ready":
            self._set_up_voice()
            self._bring_better()

    def want_better(self, wanted: bool) -> None:
        """Declining stops a download that is under way."""
        set_declined(not wanted)
        self._bring_better()

    def _bring_better(self) -> None:
        if self.ear:
            self._better = self._better or BetterEar(
                self.ear, lambda better: self._report(replace(self.state, better=better))
            )
            self._better.start()

    def _progress(self, _label: str, done: int, total: int) -> None:
        fetching = done < total and total >= MEGABYTE
        self._report(
            HearingState("downloading", done // MEGABYTE, total // MEGABYTE) if fetching else HearingState()
        )

    def _report(self, state: HearingState) -> None:
        if state != self.state:
            before, self.state = self.state, state
            self._on_change(replace(before, better=state.better) != state)
