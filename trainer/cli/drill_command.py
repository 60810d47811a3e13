"""`baoulo drill`."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from trainer.cli.options import (
    ClientOption,
    DeckOption,
    ModelOption,
    RecognizerOption,
    SeedOption,
    TypedOption,
    listing,
    step_values,
)
from trainer.core.cards import PHOTOGRAPH
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load, message

if TYPE_CHECKING:
    from trainer.store.database import Database


def register(app: typer.Typer) -> None:
    app.command(cls=listing("Drills", _drills))(drill)


def _drills() -> list[tuple[str, str]]:
    from trainer.drills.catalogue import PROCEDURES

    return [(name, load("reports")["drills"][name]) for name in PROCEDURES]


def drill(
    client: ClientOption,
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...", help="Of the drills below. With settings: trunk:minutes=8,level=4."
        ),
    ] = None,
    plan: Annotated[str | None, typer.Option(metavar="NAME", help="Run a saved plan.")] = None,
    daily: Annotated[bool, typer.Option("--daily", help="The client's own daily practice.")] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the client's unfinished drill.")
    ] = False,
    manual: Annotated[bool, typer.Option("--manual", help="The therapist scores from the start.")] = False,
    check: Annotated[bool, typer.Option(help="Check new words before measuring.")] = True,
    question: Annotated[str | None, typer.Option(help="spaced: a personal question, which is kept.")] = None,
    answer: Annotated[str | None, typer.Option(help="spaced: its answer.")] = None,
    seed: SeedOption = None,
    deck: DeckOption = None,
    typed: TypedOption = False,
    recognizer: RecognizerOption = "whisper",
    model: ModelOption = None,
) -> None:
    """Run one drill, or several in a row. An unknown code starts a new profile."""
    from trainer.app import clinic, clinic_sittings
    from trainer.app.clinic_lists import WordList
    from trainer.app.drill_choices import keep_question
    from trainer.decks.reader import load_deck
    from trainer.drills.steps import SPACED, Step
    from trainer.store.clients import find_client
    from trainer.store.database import open_database

    if sum(map(bool, (names, plan, daily, resume))) != 1:
        raise BaouloError("clinic.name_a_drill", known=", ".join(name for name, _ in _drills()))
    steps = [clinic.checked(Step, step_values(name)) for name in names or ()]
    words = WordList(deck.name, load_deck(deck)) if deck else None
    with open_database() as database:
        known = find_client(database, client)
        with database.transaction():
            if question or answer:
                clinic.open_client(database, client)
                asked, _ = keep_question(database, client, question or "", answer or "")
            if resume:
                sitting_id = _unfinished(database, client, typed)
            elif (
                daily
                and known
                and not (question or deck)
                and (left := _practice_left(database, known.id, typed))
            ):
                sitting_id = left
                print(message("drills.going_on"), file=sys.stderr)
            else:
                saved = clinic.plan_named(database, client, plan) if plan else None
                if daily:
                    saved = clinic.daily_plan(database, clinic.open_client(database, client))
                wanted = list(saved.steps if saved else steps)
                unnamed = [at for at, step in enumerate(wanted) if step.drill == SPACED and not step.question]
                if question and unnamed:
                    wanted[unnamed[0]] = replace(wanted[unnamed[0]], question=asked)
                sitting_id = clinic_sittings.start_drills(
                    database,
                    client,
                    wanted,
                    minutes=saved.minutes if saved else None,
                    alone=daily,
                    typed=typed,
                    manual=manual,
                    check_words=check,
                    seed=seed,
                    words=words,
                )
            _refuse_photographs(database, sitting_id)
        if known is None:
            print(message("clinic.new_client", code=client), file=sys.stderr)
        if any(step.drill == SPACED for step in steps) and not (
            question or (known and known.settings.questions)
        ):
            print(message("clinic.stand_in"), file=sys.stderr)
        _run(database, client, sitting_id, typed, recognizer, model)


def _practice_left(database: "Database", client_id: int, typed: bool) -> int | None:
    from trainer.app.clinic_sittings import brief_of
    from trainer.store.visits import unfinished_practice

    left = unfinished_practice(database, client_id)
    return left if left and brief_of(database, left).typed == typed else None


def _refuse_photographs(database: "Database", sitting_id: int) -> None:
    from trainer.drills.schedule import schedule_for
    from trainer.drills.steps import NAMING, POINTING
    from trainer.store.journal import Journal

    schedule = schedule_for(Journal(database, sitting_id).setup)
    for step, words in zip(schedule.steps, schedule.words, strict=True):
        if (
            step.drill in (NAMING, POINTING)
            and words
            and any(PHOTOGRAPH.fullmatch(card.picture) for card in words.cards)
        ):
            raise BaouloError("drills.needs_the_page")


def _unfinished(database: "Database", client: str, typed: bool) -> int:
    from trainer.app.clinic_sittings import brief_of, unfinished

    sitting_id = unfinished(database, client)
    if sitting_id is None:
        raise BaouloError("clinic.nothing_to_resume", code=client)
    # Typed and spoken answers are different protocols.
    if brief_of(database, sitting_id).typed != typed:
        raise BaouloError("clinic.resume_spoken" if typed else "clinic.resume_typed")
    return sitting_id


def _run(
    database: "Database", client: str, sitting_id: int, typed: bool, recognizer: str, model: str | None
) -> None:
    from trainer.app.clinic_reports import visit_page
    from trainer.app.clinic_sittings import LiveDrill, unfinished
    from trainer.cli.terminal import run_in_terminal

    live = LiveDrill(database, sitting_id)
    run_in_terminal(lambda: live, typed, recognizer, model)
    visit = visit_page(database, client, live.visit_id)
    code = f'"{client}"' if " " in client else client
    if unfinished(database, client) == sitting_id:
        print(message("clinic.saved", code=code))
    if visit and visit["attended"]:
        print("", *(f"{run['title']}. {run['scores']}" for run in visit["runs"]), sep="\n")
        if visit["unsure"]:
            print(message("clinic.to_review", code=code))
