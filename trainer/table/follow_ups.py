"""The loop's own short questions: who shouted, a doubtful card once more, an object's name."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.core.machine import TABLE, THERAPIST, Ask, AskKind, Option
from trainer.core.verdict import AnswerKey, Mark, Outcome, Verdict
from trainer.dialogue.naming import object_named, sounds_like_command
from trainer.judge.vocabulary import well_spelled
from trainer.table.confirming import NO, YES
from trainer.table.controls import Controls
from trainer.table.questions import Question, Reply

# With more doubtful places than this, the whole recital is quicker to say again.
_MAX_PLACES_ASKED = 2
_NAMING_TRIES = 4


def with_one_speaker(controls: Controls, reply: Reply) -> Reply | None:
    """One microphone cannot tell who shouted, so the table is asked. None if nobody owns up."""
    choices = reply.choices
    if len(choices) < 2:
        return reply
    options = (*(Option("it_was", {"who": choice.ask.seat}) for choice in choices), Option("nobody"))
    owned = Question(controls, [Ask(TABLE, AskKind.CHOOSE, "who_said", options)]).put().choices
    who = owned[0].option.args.get("who") if owned else None
    return next((replace(reply, choices=(choice,)) for choice in choices if choice.ask.seat == who), None)


def ask_once_more(controls: Controls, asks: Sequence[Ask], key: AnswerKey, first: Verdict) -> Reply:
    """The verdict after one more try at what was in doubt, or a key that the therapist pressed instead."""
    lead = replace(asks[0], options=(), shouts=(), facts={})
    keys = [ask for ask in asks if ask.seat == THERAPIST]
    doubtful = [mark.position for mark in first.marks if mark.outcome is not Outcome.CORRECT]
    places = [place for place in doubtful if place is not None]
    if (
        key.any_order
        or places != doubtful
        or not 0 < len(places) <= min(_MAX_PLACES_ASKED, len(key.cards) - 1)
    ):
        reply = Question(controls, [replace(lead, topic="all_again"), *keys], key).put()
        return replace(reply, verdict=reply.verdict or first)
    # Only the first recording is kept, so a mark from a later one has no span.
    marks = {mark.position: mark for mark in first.marks}
    for place in places:
        ask = replace(lead, topic="place_again", facts={"place": place + 1})
        alone = replace(key, cards=(key.cards[place],), deck=(*key.deck, *key.cards), labels=())
        reply = Question(controls, [ask, *keys], alone).put()
        if reply.choices:
            return replace(reply, verdict=first, recording=None)
        again = reply.verdict
        if again and again.heard == tuple(card.text for card in key.cards):
            marks[place] = Mark(place, marks[place].expected, marks[place].expected, Outcome.CORRECT)
        elif again and len(again.marks) == 1:
            # Anything longer is a player starting from the top, which is no mistake.
            marks[place] = replace(again.marks[0], position=place, span=None)
    outcomes = {mark.outcome for mark in marks.values()}
    outcome = next(found for found in (Outcome.WRONG, Outcome.UNSURE, Outcome.CORRECT) if found in outcomes)
    heard = tuple(mark.heard for mark in marks.values() if mark.heard)
    return Reply(verdict=replace(first, outcome=outcome, marks=tuple(marks.values()), heard=heard))


def name_object(controls: Controls, asks: Sequence[Ask]) -> Reply:
    """A reply whose text is a wording fit for a card, and confirmed if it was spoken."""
    stage, lead = controls.stage, asks[0]
    spoken_tries = 0
    while spoken_tries < _NAMING_TRIES:
        reply = Question(controls, asks).put()
        if not reply.text:
            return reply
        spoken = reply.recording is not None
        spoken_tries += spoken
        said = well_spelled(reply.text) if spoken else reply.text
        wording = object_named(said, lead.words, stage.history.setup.deck)
        # A recogniser's word breaks are unreliable, so a player who insists is believed.
        if spoken_tries > 1 and lead.words == 1 and wording.count(" ") == 1:
            wording = wording.replace(" ", "")
        if not wording:
            stage.remark("not_an_object")
        elif len(wording.split()) != lead.words:
            stage.remark("word_count", words=lead.words)
        elif sounds_like_command(wording, stage.narration.commands()):
            stage.remark("like_a_command")
        elif not spoken or _confirmed(controls, lead.seat, wording):
            return Reply(text=wording)
    return Reply()


def _confirmed(controls: Controls, seat: int, wording: str) -> bool:
    reply = Question(
        controls, [Ask(seat, AskKind.CHOOSE, "confirm_object", (YES, NO), {"text": wording})]
    ).put()
    return bool(reply.choices) and reply.choices[0].option == YES
