"""What a therapist chooses for one client's drills: the spaced questions, and the pictures to name."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.app.clinic import change_settings
from trainer.app.clinic_lists import WordList, card_named
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.decks.pool import naming_cards
from trainer.drills.naming import MOST_PICTURES
from trainer.drills.spaced import history_of
from trainer.drills.steps import SPACED, Question, Step
from trainer.greek.sounds import phonemes
from trainer.reports.records import Run
from trainer.store.clients import Settings, client_named, save_settings, tidy_name
from trainer.store.database import Database

Pair = tuple[str, str]
"""A question and its answer. A history belongs to the two together."""


def _key(question: str) -> str:
    return phonemes(question) or question.casefold()


def question_named(settings: Settings, name: str) -> Pair:
    """By its words, or by its number from 1."""
    for number, pair in enumerate(settings.questions, 1):
        if name.strip() == str(number) or (not name.strip().isdecimal() and _key(name) == _key(pair[0])):
            return pair
    raise BaouloError("drills.unknown_question", name=name)


def keep_question(database: Database, code: str, question: str, answer: str, instead_of: str = "") -> Pair:
    """A question that the client already has gets the new answer. The stand-in makes way."""
    if not (question.strip() and answer.strip()):
        raise BaouloError("drills.no_question")
    question = tidy_name(question, "question", 200)
    pair = (
        question if question[-1] in ".!" else question.rstrip("?; ") + ";",
        tidy_name(answer, "answer", 100),
    )
    with database.transaction():
        settings = client_named(database, code).settings
        gone = [pair[0], load("drills")["stand_in_question"]]
        gone += [question_named(settings, instead_of)[0]] if instead_of else []
        kept = [pair if _key(each[0]) in map(_key, gone) else each for each in settings.questions]
        _save_questions(database, code, list(dict.fromkeys((*kept, pair))))
    return pair


def drop_question(database: Database, code: str, name: str) -> None:
    """Its trials stay, and are its history again if it is set once more."""
    with database.transaction():
        settings = client_named(database, code).settings
        doomed = question_named(settings, name)
        _save_questions(database, code, [pair for pair in settings.questions if pair != doomed])


def _save_questions(database: Database, code: str, pairs: Sequence[Pair]) -> None:
    question, answer = pairs[0] if pairs else ("", "")
    with database.transaction() as connection:
        client = client_named(database, code)
        settings = replace(client.settings, question=question, answer=answer, more_questions=tuple(pairs[1:]))
        save_settings(connection, client.id, settings)


def runs_on(pair: Pair, runs: Sequence[Run]) -> list[Run]:
    asked = (run for run in runs if run.drill == SPACED)
    return [run for run in asked if (run.protocol.get("question"), run.protocol.get("answer")) == pair]


def with_history(pair: Pair, runs: Sequence[Run]) -> Question:
    earlier = [trial for run in runs_on(pair, runs) for trial in run.trials]
    return Question(*pair, history_of(earlier), taught=bool(earlier))


def questions_for(settings: Settings, steps: Sequence[Step], runs: Sequence[Run]) -> tuple[Question, ...]:
    """One for each `spaced` step. A step that names none gets the one that has waited longest."""
    named = [
        step.question and question_named(settings, step.question) for step in steps if step.drill == SPACED
    ]
    last_asked = {
        (run.protocol.get("question"), run.protocol.get("answer")): at for at, run in enumerate(runs)
    }
    waiting = sorted(
        (pair for pair in settings.questions if pair not in named), key=lambda pair: last_asked.get(pair, -1)
    )
    pairs = [pair or waiting.pop(0) for pair in named if pair or waiting]
    if len(set(pairs)) < len(named):
        raise BaouloError("drills.few_questions", needed=len(named), found=len(set(pairs)))
    return tuple(with_history(pair, runs) for pair in pairs)


def nameable(words: WordList | None) -> Sequence[Card]:
    """The pool's pictures, or a list's."""
    return naming_cards() if words is None else [card for card in words.cards if card.picture][:MOST_PICTURES]


def choose_pictures(
    database: Database, code: str, words: WordList | None, treated: Sequence[str], untreated: Sequence[str]
) -> None:
    """Of the pool, only these are named; with none, the usual ones. Of a list, all the rest are treated."""
    cards = nameable(words)
    treated, untreated = ([card_named(cards, text).text for text in some] for some in (treated, untreated))
    if both := set(treated) & set(untreated):
        raise BaouloError("drills.treated_and_not", text=min(both))
    chosen = list(dict.fromkeys((*treated, *untreated)))
    if len(chosen) > MOST_PICTURES:
        raise BaouloError("drills.many_pictures", most=MOST_PICTURES)
    with database.transaction():
        settings, own = client_named(database, code).settings, {card.text for card in cards}
        changes = {
            "untreated": [
                *(text for text in settings.untreated if text not in own),
                *dict.fromkeys(untreated),
            ]
        }
        change_settings(database, code, changes | ({"naming_words": chosen} if words is None else {}))
