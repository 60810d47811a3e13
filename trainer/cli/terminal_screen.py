"""Scenes in a terminal, or as a transcript when the output is a file or a pipe."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from trainer.cli.verdict_words import asides
from trainer.core.lexicon import message
from trainer.core.machine import AskKind, Player
from trainer.dialogue.blanks import fill
from trainer.table.effects import Show
from trainer.table.scene import Scene, Status

_MAX_LABELS = 16


class Printout:
    def __init__(self) -> None:
        self.players: Sequence[Player] = ()
        self._status: Status | None = None
        self._notice = ""
        self._told = -1

    def __call__(self, effect: Show) -> None:
        self.show(effect.scene)
        self._told = effect.scene.task

    def show(self, scene: Scene) -> None:
        lines = [scene.notice] if scene.notice != self._notice else []
        if scene.status is Status.SPEAKING:
            lines += [self._caption(scene)] * (scene.task != self._told)
        elif scene.status is not self._status or scene.status is Status.WAITING:
            lines += self._waiting_lines(scene)
        self._status, self._notice = scene.status, scene.notice
        for line in filter(None, lines):
            print(line, flush=True)

    def wipe(self) -> None:
        """Hides what has been read, where that is possible."""

    def _caption(self, scene: Scene) -> str:
        if not scene.caption:
            return ""
        if scene.private_to is None:
            return "\n".join([scene.caption, *asides(scene.event)])
        return fill(
            message("terminal.private"), {"seat": scene.private_to, "text": scene.caption}, self.players
        )

    def _waiting_lines(self, scene: Scene) -> list[str]:
        if scene.status not in (Status.LISTENING, Status.WAITING, Status.PAUSED):
            return []
        lines = []
        if scene.private_to is not None:
            facts = {"seat": scene.private_to, "cards": scene.view.seats[scene.private_to].hand or ()}
            lines.append(fill(message("terminal.hand"), facts, self.players))
        # Shouts wait for their window.
        shown = [button for button in scene.buttons if button.seat == scene.asked_seat or scene.seconds]
        labels = list(dict.fromkeys(button.label for button in shown))
        if labels:
            lines.append("  " + " | ".join(labels[:_MAX_LABELS] + ["…"] * (len(labels) > _MAX_LABELS)))
        typed_window = scene.status is Status.WAITING and scene.asking is AskKind.WINDOW
        return [*lines, message("terminal.window" if typed_window else f"terminal.{scene.status}")]


class Display(Printout):
    """Redraws the whole terminal, since lines left to scroll would show the trunk."""

    def __init__(self, console: Console, *, typed: bool) -> None:
        super().__init__()
        self._console = console
        self._typed = typed
        self.lines: list[str] = []
        """Typed play keeps lines until they are answered; spoken play, only while they are said."""

    def show(self, scene: Scene) -> None:
        if not self._typed and scene.status is not Status.OVER:
            self.lines = self.lines[-3:] if scene.view.winners is not None else []
        if scene.caption and (
            (scene.status is Status.SPEAKING and scene.task != self._told) or not self.lines
        ):
            self.lines.append(self._caption(scene))
        self._console.clear()
        self._console.print(Text(self._standing(scene), "dim"), end="\n\n")
        self._console.print(Text("\n".join(self.lines), "bold"))
        if scene.notice:
            self._console.print(Text(scene.notice, "red"))
        self._console.print(Text("\n".join(["", *self._waiting_lines(scene)]), "cyan"))

    def wipe(self) -> None:
        self.lines = []

    def _standing(self, scene: Scene) -> str:
        rows = []
        for seat, (player, seen) in enumerate(zip(self.players, scene.view.seats, strict=False)):
            scores = ", ".join(
                f"{message(f'terminal.{name}')} {count}" for name, count in seen.scores.items()
            )
            rows.append(f"{'▶' if seat == scene.view.turn else ' '} {player.name}  {scores}")
        if scene.view.stacks:
            rows.append(message("terminal.stacks", counts=" | ".join(map(str, scene.view.stacks))))
        return "\n".join(rows)
