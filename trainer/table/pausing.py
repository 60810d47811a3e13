"""Beginning a pause and ending it. Verdicts can be corrected meanwhile, and it stays a pause."""

from dataclasses import replace

from trainer.table import moves, telling
from trainer.table.questions import to_go_back_to
from trainer.table.state import Asking, Narrating, Over, Paused, Table


def pause(table: Table, remark: str = "paused", notice: str = "", *, reviewing: bool = False) -> None:
    """With a notice of a microphone's fault, it ends by itself once that has mended."""
    if standing := table.pause:
        table.go(replace(standing, until_mended=False, reviewing=standing.reviewing or reviewing))
        return
    paused = Paused(to_go_back_to(table), notice, until_mended=bool(notice), reviewing=reviewing)
    table.close_question()
    table.early = ()
    table.narrate(*([telling.remark(table, remark)] if remark else []), then=paused)


def go_on(table: Table, remark: str = "going_on") -> None:
    paused = table.pause
    assert paused is not None
    table.close_question()
    opening = [telling.remark(table, remark)] if remark else []
    match paused.interrupted:
        case Over():
            table.go(paused.interrupted)
        case Narrating(lines, then):
            table.narrate(*opening, *lines, then=then)
        case Asking() | None:
            table.narrate(*opening, *telling.again(table), then=paused.interrupted)
        case other:
            table.narrate(*opening, then=other)
    moves.renew_fleeting_words(table)
