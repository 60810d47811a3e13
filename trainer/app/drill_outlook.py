"""What a client's drills would use if they were started now, and why one could not be."""

from collections.abc import Sequence
from typing import Any

from trainer.app.clinic import daily_plan
from trainer.app.clinic_lists import WordList, all_lists, word_list
from trainer.app.clinic_sittings import drill_setup, planned_steps, runs_of
from trainer.app.drill_choices import nameable, runs_on, with_history
from trainer.app.drill_words import Sources, naming_set
from trainer.core.cards import PHOTOGRAPH
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.core.machine import Facts
from trainer.drills.spaced import next_interval
from trainer.drills.steps import NAMING, SPACED, Step
from trainer.reports import wording
from trainer.reports.records import Run
from trainer.store import visits
from trainer.store.clients import Client, client_named
from trainer.store.database import Database

Data = dict[str, Any]


def outlook(database: Database, code: str, steps: Sequence[Step]) -> Data:
    """For each step by itself: where its words would come from, or its problem."""
    with database.reading():
        client = client_named(database, code)
        runs, lists = runs_of(database, client), all_lists(database, code)
        albums = [words for words in lists if any(PHOTOGRAPH.fullmatch(card.picture) for card in words.cards)]
        return {
            "steps": [_step_outlook(database, client, step, runs) for step in steps],
            "lists": [words.title for words in lists],
            "albums": [words.title for words in albums if words.name != client.settings.word_list],
        }


def _step_outlook(database: Database, client: Client, step: Step, runs: Sequence[Run]) -> Data:
    if step.drill == SPACED and not client.settings.questions:
        return {"source": "", "problem": ""}  # It is asked for at the start.
    try:
        (planned,) = planned_steps(drill_setup(database, client, [step], runs, check_words=False))
    except BaouloError as error:
        return {"source": "", "problem": str(error)}
    protocol = planned["protocol"]
    return {"source": source_text(protocol), "problem": "", "from_pool": "pool" in protocol}


def source_text(protocol: Facts) -> str:
    if "question" in protocol:
        return f"«{protocol['question']}»"
    if "form" in protocol:
        return message(
            "drills.from_used_form" if protocol["reused"] else "drills.from_form", form=protocol["form"]
        )
    if "word_length" in protocol:
        return message("drills.from_pool_at", syllables=protocol["word_length"])
    if "pool" in protocol:
        return message("drills.from_pool")
    return message("drills.from_list", name=protocol["word_list"]) if protocol["word_list"] else ""


def practice_outlook(database: Database, code: str) -> Data:
    """All that the client's own screen may know."""
    with database.reading():
        client = client_named(database, code)
        plan, problem = daily_plan(database, client), ""
        steps = [step for step in plan.steps if step.drill != SPACED or client.settings.questions]
        try:
            if steps:
                planned_steps(drill_setup(database, client, steps, (), alone=True))
        except BaouloError as error:
            problem = str(error)
        return {
            "code": client.code,
            "daily_plan": {"steps": [{"drill": step.drill} for step in plan.steps]},
            "begun": visits.unfinished_practice(database, client.id) is not None,
            "problem": problem,
        }


def question_rows(database: Database, code: str) -> list[Data]:
    with database.reading():
        client = client_named(database, code)
        runs = runs_of(database, client)
    rows = []
    for pair in client.settings.questions:
        history = message("drills.question_new")
        if own := runs_on(pair, runs):
            seconds = next_interval(with_history(pair, runs).history)
            history = message("drills.question_history", day=wording.day(own[-1].day), seconds=seconds)
        rows.append({"question": pair[0], "answer": pair[1], "history": history})
    return rows


def picture_rows(database: Database, code: str, list_title: str = "") -> list[Data]:
    """Each picture that naming could use from that source, as `treated`, `untreated` or `unused`."""
    words = naming_list(database, code, list_title)
    cards, untreated = naming_set(client_named(database, code).settings, words)
    roles = {card.text: "untreated" if card.text in untreated else "treated" for card in cards}
    return [
        {"text": card.text, "picture": card.picture, "role": roles.get(card.text, "unused")}
        for card in sorted(nameable(words), key=lambda card: card.text not in roles)
    ]


def naming_list(database: Database, code: str, list_title: str) -> WordList | None:
    """None for the pool."""
    client = client_named(database, code)
    sources = Sources(database, client, word_list(database, client.settings.word_list, code))
    return sources.list_for(Step(NAMING, word_list=list_title))
