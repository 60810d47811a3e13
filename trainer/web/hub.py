"""The one table that a server runs, and the windows that look at it.

One window holds the table: it alone gets the scenes and the audio, and it alone may play. Any window may open
the therapist's panel. When the holder goes without a word, the table is kept as it stands for its return.
A drill and its panel go only to a window that the lock admits, which is asked again for every scene.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial

from trainer.app.sittings import LiveSitting
from trainer.coach import TRAINING
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message as greek
from trainer.core.machine import TABLE, THERAPIST, Setup
from trainer.core.ports import Voice
from trainer.drivers.audio import AudioDriver, Connect, Inbox
from trainer.drivers.runner import run
from trainer.games.registry import LISTINGS
from trainer.store.database import Database
from trainer.table.effects import Show
from trainer.table.inputs import Drafted, Input, Leave, OpenReview, Overrule, Press, Typed
from trainer.table.scene import Draft, Scene
from trainer.table.state import Table
from trainer.web import messages
from trainer.web.hearing import EarLoader, OpenEar, SetUpVoice
from trainer.web.lock import Lock
from trainer.web.narrator import VoiceShelf
from trainer.web.window import Window

_LEAVING_S = 5.0


@dataclass(frozen=True, slots=True)
class _Kept:
    wanted: messages.Sit
    sitting: LiveSitting
    table: Table


@dataclass(eq=False)
class Play:
    """A sitting being played. Its thread is reached only through `inbox`."""

    window: Window
    wanted: messages.Sit
    inbox: Inbox = field(default_factory=Inbox)
    sitting: LiveSitting | None = None
    panel: Scene | None = None


class Hub:
    def __init__(
        self,
        database: Database,
        open_ear: OpenEar,
        open_voice: Callable[[str | None], Voice],
        set_up_voice: SetUpVoice = lambda: None,
    ) -> None:
        self.database = database
        self.lock = Lock(database.path.parent, database)
        self.hearing = EarLoader(open_ear, set_up_voice, self._hearing_changed)
        self.narrator = VoiceShelf(database, open_voice)
        self.holder: Window | None = None
        self.play: Play | None = None
        self._windows: list[Window] = []
        self._runner = ThreadPoolExecutor(1, "table")
        self._last: Future[_Kept | None] | None = None
        self._lock = threading.RLock()

    def join(self, window: Window) -> None:
        with self._lock:
            self._windows.append(window)
            window.send(messages.HearingNews(self.hearing.state))
        # Not sooner: loading would slow the serving of the page that shows its progress.
        if self.hearing.state.stage == "loading":
            self.hearing.load()

    def part(self, window: Window) -> None:
        with self._lock:
            self._windows.remove(window)
            self._release(window, returning=True)
            window.close()

    def receive(self, window: Window, message: messages.FromPage) -> None:
        with self._lock:
            self.enforce_lock()
            play = self.play
            match message:
                case messages.Claim():
                    self._claim(window, take=message.take)
                case messages.Release():
                    self._release(window, returning=False)
                case messages.Sit() if not self._admits(window, message):
                    window.send(messages.Left(greek("workbench.locked")))
                case messages.Sit() if window is self.holder:
                    self._leave_table(returning=True)
                    self.play = Play(window, message)
                    self._last = self._runner.submit(self._run, self.play, self._last)
                case messages.Stand() if window is self.holder:
                    self._leave_table(returning=False)
                case messages.Panel():
                    window.has_panel = message.open and self.lock.is_open(window.token)
                    window.send(messages.PanelScene(play.panel if play and window.has_panel else None))
                case messages.MicrophoneState():
                    window.set_microphone(message)
                    self._connect()
                case messages.Played():
                    window.speaker.played(message.number)
                case _ if isinstance(message, messages.ForTable) and play:
                    if window is play.window or (window.has_panel and play.panel):
                        # Whoever is at the keys of a drill is its therapist.
                        play.inbox.put(
                            _as_input(message, THERAPIST if play.wanted.kind == "drill" else TABLE)
                        )

    def stop(self) -> None:
        """Ends the sitting, if any, forgets a table that was kept, and waits for its thread."""
        with self._lock:
            if self.play:
                self.play.window.send(messages.Left())
            self._leave_table(returning=True)
            last, self._last = self._last, None
        wait([last] if last else [], _LEAVING_S)

    def enforce_lock(self) -> None:
        """Takes a drill, and the panel, from a window that may no longer have them."""
        with self._lock:
            play = self.play
            if play and not self._admits(play.window, play.wanted):
                self._leave_table(returning=False)
                play.window.send(messages.Left(greek("workbench.locked")))
            for window in self._windows:
                if window.has_panel and not self.lock.is_open(window.token, using=False):
                    window.has_panel = False
                    window.send(messages.PanelScene(None))

    def _admits(self, window: Window, wanted: messages.Sit) -> bool:
        return wanted.kind != "drill" or self.lock.may_sit(window.token, wanted.sitting)

    def _claim(self, window: Window, *, take: bool) -> None:
        if take and self.holder is not None and self.holder is not window:
            self._leave_table(returning=True)
            self.holder.send(messages.Holding(False))
            self.holder = None
        self.holder = self.holder or window
        window.send(messages.Holding(window is self.holder))

    def _release(self, window: Window, *, returning: bool) -> None:
        if window is self.holder:
            self._leave_table(returning=returning)
            self.holder = None
            self._tell_all(messages.Vacant())

    def _leave_table(self, *, returning: bool) -> None:
        if self.play:
            self.play.inbox.put(Leave(returning))
            self.play, self._last = None, self._last if returning else None
            self._tell_panels(None)

    def _run(self, play: Play, before: "Future[_Kept | None] | None") -> _Kept | None:
        """On the table's thread."""
        kept, error = None, ""
        try:
            kept = self._play(play, before.result() if before else None)
        except BaouloError as fault:
            error = str(fault)
        except Exception:
            logging.getLogger(__name__).exception("The table stopped")
            error = greek("page.table_failed")
        with self._lock:
            if play is not self.play:
                return kept
            self._leave_table(returning=False)
            play.window.send(messages.Left(error))
        return None

    def _play(self, play: Play, kept: _Kept | None) -> _Kept | None:
        if not (kept and kept.wanted == play.wanted and kept.sitting.journal.is_current()):
            sitting = _opened(self.database, play.wanted)
            kept = _Kept(play.wanted, sitting, sitting.table(timed=True, linger=True, keep_pause=True))
        voice, pace = kept.sitting.narrator(self.narrator.voice)
        with self._lock:
            if play is not self.play:
                return kept
            play.sitting, connected = kept.sitting, self._connection(play)
            play.window.send(messages.Seated(_company(play.wanted.sitting, kept.table.history.setup)))
        driver = AudioDriver(
            partial(self._show, play), play.inbox, voice, play.window.speaker, pace, connected
        )
        try:
            return _Kept(play.wanted, kept.sitting, run(kept.table, kept.sitting, driver))
        finally:
            driver.close(wait=False)

    def _show(self, play: Play, effect: Show) -> None:
        with self._lock:
            self.enforce_lock()
            if play is self.play and effect.audience == THERAPIST:
                play.panel = effect.scene
                self._tell_panels(effect.scene)
            elif play is self.play:
                play.window.send(messages.TableScene(effect.scene))

    def _connection(self, play: Play) -> Connect:
        ear = self.hearing.ear
        knowing = play.sitting.knowing(ear) if ear and play.sitting else None
        return Connect(play.window.microphone if play.window.wants_microphone else None, knowing)

    def _connect(self) -> None:
        if self.play and self.play.sitting:
            self.play.inbox.put(self._connection(self.play))

    def _hearing_changed(self, for_the_table: bool) -> None:
        with self._lock:
            if for_the_table:
                self._connect()
            self._tell_all(messages.HearingNews(self.hearing.state))

    def _tell_all(self, message: messages.ToPage) -> None:
        for window in self._windows:
            window.send(message)

    def _tell_panels(self, scene: Scene | None) -> None:
        for window in self._windows:
            if window.has_panel:
                window.send(messages.PanelScene(scene))


def _opened(database: Database, wanted: messages.Sit) -> LiveSitting:
    if wanted.kind == "drill":
        from trainer.app.clinic_sittings import LiveDrill

        return LiveDrill(database, wanted.sitting)
    sitting = LiveSitting(database, wanted.sitting)
    if sitting.journal.setup.game not in (*LISTINGS, TRAINING):
        raise BaouloError("store.no_sitting")
    return sitting


def _company(sitting_id: int, setup: Setup) -> messages.Company:
    narrator_plays = setup.game in LISTINGS and LISTINGS[setup.game].narrator_plays
    players = tuple(
        messages.SeatedPlayer(each.name, each.bot_level > 0, narrator_plays and each.bot_level > 0)
        for each in setup.players
    )
    return messages.Company(sitting_id, setup.game, players)


def _as_input(message: messages.ForTable, sender: int) -> Input:
    match message:
        case messages.Pressed():
            return Press(message.id, message.serial, sender)
        case messages.Written():
            return Typed(message.text, message.serial, sender)
        case messages.Tapped():
            draft = None if message.picks is None else Draft(tuple(message.picks), message.typed)
            return Drafted(draft, message.serial, sender)
        case messages.Reviewed():
            return OpenReview(message.serial, sender)
        case messages.Overruled():
            return Overrule(message.recital, message.decision, message.serial, sender)
