"""`baoulo train`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from trainer.cli.options import ModelOption, RecognizerOption, SeedOption, TypedOption
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load, message

if TYPE_CHECKING:
    from trainer.store.database import Database


def register(app: typer.Typer) -> None:
    app.command()(train)


def train(
    player: Annotated[str, typer.Option(metavar="NAME", help="Who trains. A new name starts a record.")] = "",
    minutes: Annotated[
        float | None, typer.Option(help="How long a new sitting lasts: 1 to 12, else 10.")
    ] = None,
    seed: SeedOption = None,
    typed: TypedOption = False,
    recognizer: RecognizerOption = "whisper",
    model: ModelOption = None,
    progress: Annotated[bool, typer.Option("--progress", help="Show days, level and bests instead.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the progress as JSON.")] = False,
    add: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Add «question; answer» or «title: item, item».")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Add those in a file.")
    ] = None,
    things: Annotated[bool, typer.Option("--things", help="List them, and when each comes back.")] = False,
    remove: Annotated[int | None, typer.Option(metavar="NUMBER", help="Remove one of them.")] = None,
    places: Annotated[
        str | None, typer.Option(metavar="STOPS", help="The walk through the home, comma-separated.")
    ] = None,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Change the name.")] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the whole record as JSON.")
    ] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Erase the record. Needs --yes.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm --delete.")] = False,
) -> None:
    """About ten minutes of daily training, or go on with today's."""
    from trainer.app import trainees
    from trainer.app.training import checked_name
    from trainer.store.database import open_database

    name = checked_name(player)
    asked = {
        "--progress": progress or as_json,
        "--add/--import": bool(add or file),
        "--things": things,
        "--remove": remove is not None,
        "--places": places is not None,
        "--rename": rename is not None,
        "--export": export is not None,
        "--delete": delete,
    }
    if sum(asked.values()) > 1:
        raise BaouloError("training.one_action", flags=", ".join(flag for flag in asked if asked[flag]))
    with open_database() as database:
        if progress or as_json:
            _show_progress(trainees.overview(database, name), as_json)
        elif add or file:
            _add(database, name, add or [], file)
        elif things:
            print(
                "\n".join(map(_thing_row, trainees.overview(database, name)["things"]))
                or message("training.no_things")
            )
        elif remove is not None:
            trainees.remove_thing(database, name, remove)
            print(message("training.removed"))
        elif places is not None:
            _notice_a_newcomer(database, name)
            stops = trainees.set_places(database, name, places) or load("training")["places"]
            print(message("training.walk", places=", ".join(stops)))
        elif rename is not None:
            print(message("training.renamed", name=trainees.rename(database, name, rename)))
        elif export:
            _export(database, name, export)
        elif delete:
            _delete(database, name, confirmed=yes)
        else:
            _sit(database, name, seed, minutes, typed, recognizer, model)


def _sit(
    database: "Database",
    name: str,
    seed: int | None,
    minutes: float | None,
    typed: bool,
    recognizer: str,
    model: str | None,
) -> None:
    from trainer.app.sittings import LiveSitting
    from trainer.app.training import clock_notice, record_of, todays_training
    from trainer.cli.terminal import run_in_terminal

    _notice_a_newcomer(database, name)
    if notice := clock_notice(record_of(database, name)):
        print(notice, file=sys.stderr)

    def open_sitting() -> LiveSitting:
        return LiveSitting(database, todays_training(database, name, seed=seed, minutes=minutes))

    if not run_in_terminal(open_sitting, typed, recognizer, model):
        print(message("training.saved", name=name), flush=True)


def _notice_a_newcomer(database: "Database", name: str) -> None:
    """A mistyped name would otherwise look like a lost history."""
    from trainer.app.training import known_as, names_listed

    if known_as(database, name) is None and (known := names_listed(database)):
        print(message("training.newcomer", name=name, known=known), file=sys.stderr)


def _add(database: "Database", name: str, lines: list[str], file: Path | None) -> None:
    from trainer.app import trainees
    from trainer.coach.thing_lists import things_in
    from trainer.decks.reader import bytes_of
    from trainer.decks.reading import Row

    things = things_in([Row(number, (line,)) for number, line in enumerate(lines, 1)]) if lines else []
    things += trainees.things_in_file(bytes_of(file), file.name) if file else []
    _notice_a_newcomer(database, name)
    trainees.add_things(database, name, things)
    for thing in things:
        print(message("training.added", question=thing.question, answers=", ".join(thing.answers)))


def _thing_row(thing: dict[str, Any]) -> str:
    days = thing["due_in_days"]
    when = "new" if days is None else "due" if days <= 0 else "tomorrow" if days == 1 else "later"
    facts = thing | {
        "answers": ", ".join(thing["answers"]),
        "when": message(f"training.thing_{when}", days=days),
    }
    return message("training.thing", **facts)


def _show_progress(overview: dict[str, Any], as_json: bool) -> None:
    if overview["clock_notice"]:
        print(overview["clock_notice"], file=sys.stderr)
    if as_json:
        print(json.dumps(overview, ensure_ascii=False))
        return
    words, rules = load("page/training"), load("games")["options"]["rules"]["choices"]
    print(
        message(
            "training.progress",
            name=overview["name"],
            days=len(overview["days"]),
            level=overview["level"] or "–",
        )
    )
    for exercise, best in overview["bests"].items():
        print(message("training.best", title=words["parts"][exercise], best=best))
    for played_by, best in overview["solo_bests"].items():
        print(message("training.solo_best", rules=rules[played_by], best=best))
    for method, own in overview["methods"].items():
        if own["lessons"]:
            figures = words["progress"]["figures"].format(**own["comparison"]) * bool(
                own["comparison"]["pairs"]
            )
            finding = f"{figures} {words['progress']['findings'][own['finding']]}".strip()
            print(message("training.method", title=words["parts"][method], finding=finding))


def _export(database: "Database", name: str, path: Path) -> None:
    from trainer.app.trainees import exported
    from trainer.store.backups import private_file, refuse_live

    data = exported(database, name)
    refuse_live(database.path, path)
    with private_file(path) as partial:
        partial.write_bytes(data)
    print(message("training.exported", path=path))


def _delete(database: "Database", name: str, *, confirmed: bool) -> None:
    from trainer.app.trainees import delete
    from trainer.app.training import existing_name

    name = existing_name(database, name)
    if not confirmed:
        raise BaouloError("training.confirm_delete", name=name)
    for path in delete(database, name):
        print(message("training.traces", path=path), file=sys.stderr)
    print(message("training.deleted", name=name))
