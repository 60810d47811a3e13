"""From a reply to its move, by way of the table's own short questions: who said it, a card once more."""

from dataclasses import replace

from trainer.core.machine import NAME, SILENT, TABLE, THERAPIST, Ask, AskKind, Move, Option
from trainer.core.verdict import AnswerKey, Mark, Outcome, Verdict
from trainer.dialogue.naming import object_named, sounds_like_command
from trainer.judge.vocabulary import well_spelled
from trainer.table import bots, moves, telling
from trainer.table.questions import NO, YES, question
from trainer.table.state import (
    Asking,
    BotRecital,
    ConfirmObject,
    Lapsed,
    Reply,
    SecondTry,
    Table,
    Telling,
    WhoSaid,
)

# With more doubtful places than this, the whole recital is quicker to say again.
_MAX_PLACES_ASKED = 2
_NAMING_TRIES = 4


def take(table: Table, asking: Asking, reply: Reply) -> None:
    lead, unsure = asking.lead, reply.verdict is not None and reply.verdict.outcome is Outcome.UNSURE
    table.tired = reply.tired
    match asking.purpose:
        case WhoSaid(asked, shouted):
            who = reply.choices[0].option.args.get("who") if reply.choices else None
            owned = tuple(choice for choice in shouted.choices if choice.ask.seat == who)
            if owned or asked.lead.kind is AskKind.WINDOW:
                _act(table, asked, replace(shouted, choices=owned))
            else:
                table.go(None)
        case SecondTry() as second:
            _take_second_try(table, second, reply)
        case ConfirmObject(asked, wording):
            if reply.choices and reply.choices[0].option == YES:
                _act(table, asked, Reply(text=wording))
            else:
                _name_again(table, asked)
        case None if lead.kind is AskKind.NAME and reply.text:
            _take_name(table, asking, reply)
        case None if unsure and lead.second_ask and not reply.choices:
            _ask_once_more(
                table,
                SecondTry(asking, replace(reply, first_verdict=reply.verdict), _doubtful(asking, reply)),
            )
        case _:
            _act(table, asking, reply)


def _act(table: Table, asking: Asking, reply: Reply) -> None:
    lead, choices = asking.lead, reply.choices
    if len(choices) > 1:
        # One microphone cannot tell who shouted.
        options = (*(Option("it_was", {"who": choice.ask.seat}) for choice in choices), Option("nobody"))
        table.go(
            question(table, [Ask(TABLE, AskKind.CHOOSE, "who_said", options)], purpose=WhoSaid(asking, reply))
        )
    elif isinstance(asking.purpose, BotRecital):
        if choices:
            bots.end_recital(table, asking.purpose, *choices)
        else:
            table.go(asking.purpose)
    elif choices and not choices[0].shout:
        table.later_picks = reply.later
        table.narrate(*moves.choose(table, choices[0], reply.verdict, reply.recording))
    elif lead.kind is AskKind.WINDOW:
        table.typed_ahead = reply.text
        table.go(Lapsed())
    elif reply.verdict:
        table.narrate(*moves.recite(table, lead.seat, reply))
    else:
        move = Move(lead.seat, NAME, {"text": reply.text}) if reply.text else Move(lead.seat, SILENT)
        table.narrate(*moves.play(table, move))


def _doubtful(asking: Asking, reply: Reply) -> tuple[int, ...]:
    key = asking.expectation.key
    assert key and reply.verdict
    doubtful = [mark.position for mark in reply.verdict.marks if mark.outcome is not Outcome.CORRECT]
    places = tuple(place for place in doubtful if place is not None)
    few = len(places) == len(doubtful) <= min(_MAX_PLACES_ASKED, len(key.cards) - 1)
    return places if few and not key.any_order else ()


def _ask_once_more(table: Table, second: SecondTry) -> None:
    asked, key = second.asked, second.asked.expectation.key
    assert key
    ask = replace(asked.lead, topic="all_again", options=(), shouts=(), facts={}, pause_on_silence=False)
    if second.places:
        ask = replace(ask, topic="place_again", facts={"place": second.places[0] + 1})
        key = replace(key, cards=(key.cards[second.places[0]],), deck=(*key.deck, *key.cards), labels=())
    table.go(question(table, [ask, *(each for each in asked.asks if each.seat == THERAPIST)], key, second))


def _take_second_try(table: Table, second: SecondTry, again: Reply) -> None:
    asked, reply, key = second.asked, second.reply, second.asked.expectation.key
    assert key and reply.verdict
    if not second.places:
        verdict, recording = again.verdict or reply.verdict, again.recording or reply.recording
        _act(table, asked, replace(reply, choices=again.choices, verdict=verdict, recording=recording))
    elif again.choices:
        _act(table, asked, replace(reply, choices=again.choices, verdict=reply.first_verdict))
    else:
        reply = replace(reply, verdict=_mended(reply.verdict, second.places[0], again.verdict, key))
        if second.places[1:]:
            _ask_once_more(table, SecondTry(asked, reply, second.places[1:]))
        else:
            _act(table, asked, reply)


def _mended(verdict: Verdict, place: int, again: Verdict | None, key: AnswerKey) -> Verdict:
    """Only the first recording is kept, so a mark from a later one has no span."""
    marks = {mark.position: mark for mark in verdict.marks}
    if again and again.heard == tuple(card.text for card in key.cards):
        marks[place] = Mark(place, marks[place].expected, marks[place].expected, Outcome.CORRECT)
    elif again and len(again.marks) == 1:
        # Anything longer is a player starting from the top, which is no mistake.
        marks[place] = replace(again.marks[0], position=place, span=None)
    outcomes = {mark.outcome for mark in marks.values()}
    outcome = next(found for found in (Outcome.WRONG, Outcome.UNSURE, Outcome.CORRECT) if found in outcomes)
    heard = tuple(mark.heard for mark in marks.values() if mark.heard)
    return replace(verdict, outcome=outcome, marks=tuple(marks.values()), heard=heard)


def _take_name(table: Table, asking: Asking, reply: Reply) -> None:
    """Only a wording fit for a card is taken, and confirmed first if it was spoken."""
    lead, spoken = asking.lead, reply.recording is not None
    asking = replace(asking, naming_tries=asking.naming_tries + spoken)
    said = well_spelled(reply.text) if spoken else reply.text
    wording = object_named(said, lead.words, table.history.setup.deck)
    # A recogniser's word breaks are unreliable, so a player who insists is believed.
    if asking.naming_tries > 1 and lead.words == 1 and wording.count(" ") == 1:
        wording = wording.replace(" ", "")
    if not wording:
        _name_again(table, asking, telling.remark(table, "not_an_object"))
    elif len(wording.split()) != lead.words:
        _name_again(table, asking, telling.remark(table, "word_count", words=lead.words))
    elif sounds_like_command(wording, table.narration.commands()):
        _name_again(table, asking, telling.remark(table, "like_a_command"))
    elif spoken:
        ask = Ask(lead.seat, AskKind.CHOOSE, "confirm_object", (YES, NO), {"text": wording})
        table.go(question(table, [ask], purpose=ConfirmObject(asking, wording)))
    else:
        _act(table, asking, Reply(text=wording))


def _name_again(table: Table, asked: Asking, *why: Telling) -> None:
    if asked.naming_tries < _NAMING_TRIES:
        table.narrate(*why, then=replace(question(table, asked.asks), naming_tries=asked.naming_tries))
    else:
        table.narrate(*why, *moves.play(table, Move(asked.lead.seat, SILENT)))
