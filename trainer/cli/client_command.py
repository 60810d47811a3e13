"""`baoulo client`."""

import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from trainer.cli.options import step_values
from trainer.cli.verdict_words import printable
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load, message

if TYPE_CHECKING:
    from trainer.store.database import Database

Code = Annotated[str, typer.Argument(metavar="CODE")]
commands = typer.Typer(
    help="Clients: settings, plans, goals, photographs, notes, review, export and deletion.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


def register(app: typer.Typer) -> None:
    app.add_typer(commands, name="client")


def _database() -> "Database":
    from trainer.store.database import open_database

    return open_database()


@commands.command("list")
def list_clients() -> None:
    """Every code, with the day of its last visit."""
    from trainer.app.clinic_reports import client_list

    with _database() as database:
        rows = [f"{row['code']}\t{row['last_visit'] or '–'}" for row in client_list(database)]
    print("\n".join(rows) or message("clinic.no_clients"))


@commands.command()
def settings(
    code: Code,
    patience: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="How long a pause may last.")
    ] = None,
    lenient: Annotated[
        bool | None, typer.Option("--lenient/--exact", help="Whether near wordings pass.")
    ] = None,
    voice: Annotated[str | None, typer.Option(help="The narrator's voice; empty for the usual one.")] = None,
    pace: Annotated[float | None, typer.Option(help="The narrator's pace, 0.5 to 1.5.")] = None,
    word_list: Annotated[
        str | None, typer.Option("--list", metavar="NAME", help="A themed or saved list.")
    ] = None,
    deck: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save this as the client's own list.")
    ] = None,
    level: Annotated[list[str] | None, typer.Option(metavar="DRILL=N", help="Where training starts.")] = None,
    locked: Annotated[
        bool | None, typer.Option("--lock/--unlock", help="Keep training at its level.")
    ] = None,
    question: Annotated[str | None, typer.Option(help="The question for spaced retrieval.")] = None,
    answer: Annotated[str | None, typer.Option(help="Its answer.")] = None,
    daily_plan: Annotated[
        str | None, typer.Option(metavar="NAME", help="The plan for daily practice.")
    ] = None,
) -> None:
    """Show a client's settings as JSON, or change them. Changing an unknown code starts a profile."""
    from trainer.app import clinic, clinic_lists, clinic_reports
    from trainer.decks.reader import load_deck

    levels = dict(entry.partition("=")[::2] for entry in level) if level else None
    given = {"patience_s": patience, "lenient": lenient, "voice": voice, "pace": pace, "word_list": word_list}
    given_too = {
        "levels": levels,
        "locked": locked,
        "question": question,
        "answer": answer,
        "daily_plan": daily_plan,
    }
    changes: dict[str, Any] = {
        name: value for name, value in (given | given_too).items() if value is not None
    }
    if voice:
        _check_voice(voice)
    cards = load_deck(deck) if deck else None
    with _database() as database:
        if changes or deck:
            with database.transaction():
                clinic.open_client(database, code)
                if deck and cards:
                    changes["word_list"] = word_list or deck.stem[:40]
                    clinic_lists.save_list(database, changes["word_list"], cards, code)
                clinic.change_settings(database, code, changes)
        page = clinic_reports.client_page(database, code)
    shown = {"code": page["code"], **page["settings"], "consent": page["consent"], "plans": page["plans"]}
    shown["words"] = [word for word in page["words"] if word["forms"] or not word["usable"]]
    print(json.dumps(shown, ensure_ascii=False, indent=2))


def _check_voice(name: str) -> None:
    from trainer.app.voices import available_voices

    known = [choice.name for choice in available_voices()]
    if name not in known:
        raise BaouloError("clinic.no_voice", name=name, known=", ".join(known))


@commands.command()
def word(
    code: Code,
    text: Annotated[str, typer.Argument(metavar="WORD")],
    set_aside: Annotated[
        bool, typer.Option("--set-aside", help="Leave it out of the client's drills.")
    ] = False,
    accept: Annotated[list[str] | None, typer.Option(metavar="FORM", help="How the client says it.")] = None,
) -> None:
    """Set a word aside, give it accepted forms, or with no option put it back as it was."""
    from trainer.app.clinic import set_word

    with _database() as database:
        set_word(database, code, text, usable=not set_aside, forms=accept or ())
    print(message("clinic.done"))


@commands.command()
def plan(
    code: Code,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    drills: Annotated[
        list[str] | None, typer.Argument(metavar="[DRILL]...", help="As for `baoulo drill`.")
    ] = None,
    minutes: Annotated[float | None, typer.Option(help="A time limit for the whole plan.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete the plan instead.")] = False,
) -> None:
    """Save a plan of drills under a name."""
    from trainer.app import clinic

    with _database() as database:
        if delete:
            clinic.delete_plan(database, code, name)
        else:
            clinic.save_plan(database, code, name, [step_values(drill) for drill in drills or ()], minutes)
    print(message("clinic.done"))


@commands.command()
def note(code: Code, text: Annotated[str, typer.Argument(metavar="TEXT")]) -> None:
    """Add a dated note, which the report shows."""
    from trainer.app.clinic import add_note

    with _database() as database:
        add_note(database, code, text)
    print(message("clinic.done"))


@commands.command()
def goal(
    code: Code,
    drill: Annotated[str | None, typer.Argument(metavar="[DRILL]")] = None,
    at_least: Annotated[str | None, typer.Argument(metavar="[VALUE]", help="As 5, 4.5 or 80%.")] = None,
    figure: Annotated[str, typer.Option(metavar="NAME", help="By default the drill's charted one.")] = "",
    visits: Annotated[int, typer.Option(metavar="N", help="In so many visits running.")] = 1,
    question: Annotated[str, typer.Option(help="For `spaced`, the one question meant.")] = "",
    delete: Annotated[int | None, typer.Option(metavar="N", help="Delete the goal listed as N.")] = None,
) -> None:
    """List the goals and whether each is met, or set or delete one."""
    from trainer.app import clinic_goals, clinic_reports
    from trainer.reports.goals import standings

    with _database() as database:
        if drill is not None:
            wanted = clinic_goals.typed_goal(drill, figure, at_least or "", visits, question)
            clinic_goals.add_goal(database, code, wanted)
        elif delete is not None:
            listed = dict(enumerate(clinic_reports.record_of(database, code).goals, 1))
            if delete not in listed:
                raise BaouloError("workbench.no_goal", number=delete)
            clinic_goals.delete_goal(database, code, listed[delete].id)
        goals = standings(clinic_reports.record_of(database, code))
    rows = (
        f"{number}. {each.text}\n   {each.verdict}. {each.detail}" for number, each in enumerate(goals, 1)
    )
    print("\n".join(rows) or message("workbench.no_goals"))


@commands.command()
def photograph(
    code: Code,
    text: Annotated[str, typer.Argument(metavar="WORD", help="What, or whom, it shows.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JPEG, PNG or HEIC.")],
    word_list: Annotated[
        str | None, typer.Option("--list", metavar="NAME", help="An own list; by default the family's.")
    ] = None,
    cue: Annotated[str, typer.Option(help="The first cue, such as who the person is.")] = "",
) -> None:
    """Put a photograph on a card of one of the client's own lists, making either if need be."""
    from trainer.app import clinic, clinic_lists
    from trainer.decks.photographs import MAX_PHOTOGRAPH_BYTES

    data, name = (
        clinic.read_file(file, MAX_PHOTOGRAPH_BYTES),
        word_list or load("page/workbench")["family"]["name"],
    )
    with _database() as database:
        clinic_lists.set_photograph(database, name, text, data, code, cue=cue)
    print(message("clinic.done"))


@commands.command()
def consent(
    code: Code,
    given_by: Annotated[str, typer.Option(metavar="WHO", help="Who consented, and how.")] = "",
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Also erases the audio kept so far.")] = False,
) -> None:
    """Record consent to keeping the audio of answers and takes, or withdraw it."""
    from trainer.app.clinic import give_consent, withdraw_consent

    with _database() as database:
        if withdraw:
            for warning in withdraw_consent(database, code):
                print(warning, file=sys.stderr)
        else:
            give_consent(database, code, given_by)
    print(message("clinic.done"))


@commands.command()
def voice(
    code: Code,
    drop: Annotated[int | None, typer.Option(metavar="TAKE", help="Drop the take with this number.")] = None,
    erase: Annotated[bool, typer.Option("--erase", help="Erase them all.")] = False,
) -> None:
    """List the client's own takes of their words, or drop them."""
    from trainer.app import clinic_takes

    with _database() as database:
        if drop is not None:
            clinic_takes.drop_take(database, code, drop)
        for warning in clinic_takes.erase_takes(database, code) if erase else ():
            print(warning, file=sys.stderr)
        page = clinic_takes.voice_page(database, code)
    for each in page["words"]:
        print(f"{each['text']}:", ", ".join(f"{take['id']} ({take['day']})" for take in each["takes"]))
    for one, other in page["alike"]:
        print(message("takes.alike", one=one, other=other))
    if not page["words"]:
        print(message("takes.none"))


@commands.command()
def review(
    code: Code,
    trial: Annotated[str | None, typer.Argument(metavar="[VISIT[:TRIAL]]")] = None,
    ruling: Annotated[str | None, typer.Argument(metavar="[right|wrong|void]")] = None,
    recalled: Annotated[str | None, typer.Option(metavar="1,3,4", help="The places that were said.")] = None,
    error: Annotated[str | None, typer.Option(metavar="CLASS", help="The class of a naming error.")] = None,
) -> None:
    """List the unsure trials or one visit's trials, or rule on a trial."""
    from trainer.app import clinic_reports
    from trainer.core.verdict import Decision

    with _database() as database:
        if trial is None:
            _print_trials(code, clinic_reports.client_page(database, code)["review"])
        elif re.fullmatch(r"\d{1,9}", trial) and ruling is None:
            visit = clinic_reports.visit_page(database, code, int(trial))
            if visit is None:
                raise BaouloError("clinic.no_visit", visit=trial)
            _print_trials(code, visit["trials"])
        else:
            named = re.fullmatch(r"(\d{1,9}):(\d{1,9})", trial)
            by_places = (
                ruling is None and recalled is not None and re.fullmatch(r"(\d{1,3}\b[, ]*)*", recalled)
            )
            if not named or not (by_places or (ruling in tuple(Decision) and recalled is None)):
                raise BaouloError("clinic.bad_trial")
            ticks = None if recalled is None else [int(place) - 1 for place in re.findall(r"\d+", recalled)]
            settled = clinic_reports.settle(
                database, code, int(named[1]), int(named[2]), Decision(ruling or "wrong"), ticks, error
            )
            print(message("clinic.settled", trial=trial, result=load("reports")["results"][settled.result]))


def _print_trials(code: str, rows: list[dict[str, Any]]) -> None:
    if not rows:
        print(message("clinic.nothing_to_review"))
        return
    for row in rows:
        shown = {
            "result": load("reports")["results"][row["result"]],
            "target": ", ".join(f"{place} {text}" for place, text in enumerate(row["target"], 1)),
            "heard": row["said"] or "–",
        }
        print(message("clinic.review_row", **row | shown))
        talk = ", ".join(f"«{text}»" for text in row["talk"])
        for aside in filter(None, (row["correction"], talk and message("judge.all_talk", texts=talk))):
            print(f"    {printable(aside)}")
    print(message("clinic.how_to_settle", code=code, trial=f"{rows[0]['visit']}:{rows[0]['number']}"))


@commands.command()
def export(
    code: Code,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .json file.")],
    audio: Annotated[bool, typer.Option(help="Include the recordings.")] = True,
) -> None:
    """Write one client's whole record to a file."""
    from trainer.app.clinic import export_client, write_private

    with _database() as database:
        write_private(database, out, export_client(database, code, audio=audio))
    print(message("clinic.written", path=out))


@commands.command("import")
def import_client(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    code: Annotated[str | None, typer.Option("--as", metavar="CODE", help="Use another code.")] = None,
) -> None:
    """Add a client from an exported file."""
    from trainer.app.clinic import import_file

    with _database() as database:
        print(message("clinic.imported", code=import_file(database, file, code).code))


@commands.command()
def delete(code: Code, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Erase a client and everything about them, for good."""
    from trainer.app.clinic import delete_client
    from trainer.store.clients import client_named, folded_code

    with _database() as database:
        client = client_named(database, code)
        if not yes:
            print(message("clinic.confirm_delete"), end="", file=sys.stderr, flush=True)
            typed = sys.stdin.readline().strip()
            if not typed or folded_code(typed) != folded_code(code):
                raise BaouloError("clinic.not_confirmed")
        warnings = delete_client(database, code)
    print(message("clinic.deleted", code=client.code))
    for warning in warnings:
        print(warning, file=sys.stderr)
