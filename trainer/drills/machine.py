"""The one machine behind every drill: a sitting of one step or of a whole plan."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from trainer.core.machine import (
    INTERRUPTED,
    TABLE,
    THERAPIST,
    TIMEOUT,
    Ask,
    AskKind,
    Event,
    Facts,
    Move,
    Option,
    Setup,
    View,
    answered_ask,
)
from trainer.core.verdict import AnswerKey, Rules
from trainer.drills.answering import NO, YES, give_cue, take_answer
from trainer.drills.catalogue import PROCEDURES
from trainer.drills.keys import press, therapist_ask
from trainer.drills.schedule import schedule_for
from trainer.drills.state import CLIENT, GAP_S, State, move_on, restart
from trainer.drills.trial import ITEMISED, Marking, Part
from trainer.drills.views import result_of, view_of

FORGOT, ENOUGH, HINT = "forgot", "enough", "hint"
_MOST_RIVALS = 100


class Drill:
    narration = ("drills",)

    def start(self, setup: Setup) -> tuple[State, Sequence[Event]]:
        schedule = schedule_for(setup)
        return move_on(State(schedule, manual=schedule.brief.manual and schedule.brief.attended), [])

    def asks(self, state: State) -> Sequence[Ask]:
        if state.over:
            return ()
        keys = [therapist_ask(state)] if state.schedule.brief.attended else []
        if state.posed:
            return keys if state.by_hand else [_client_ask(state), *keys]
        if state.due_s is None:
            return [Ask(TABLE, AskKind.WINDOW, "gap", seconds=GAP_S), *keys]
        left_s = max(0.0, state.due_s - state.elapsed_s)
        return [Ask(TABLE, AskKind.WINDOW, "rest", seconds=left_s, due_s=state.due_s), *keys]

    def apply(self, state: State, move: Move) -> tuple[State, Sequence[Event]]:
        ask = answered_ask(self.asks(state), move)
        state = replace(state, clock_s=max(state.clock_s, move.at_s), paused_s=move.paused_s)
        if move.action == TIMEOUT:
            return move_on(state, [], waited=state.due_s is not None)
        if move.action == INTERRUPTED:
            return restart(state, move.args.get("skip", 0)) if state.fleeting else (state, [])
        if ask.seat == THERAPIST:
            return press(state, move)
        return give_cue(state, move) if move.action == HINT else take_answer(state, move)

    def view(self, state: State, audience: int) -> View:
        return view_of(state, audience)

    def answer_key(self, state: State, ask: Ask) -> AnswerKey:
        assert state.posed is not None
        task, words = state.posed.task, state.schedule.words[state.posed.step]
        # Words with a source of their own were not screened against the deck's.
        from_deck = () if words and words.facts else state.schedule.setup.deck[:_MOST_RIVALS]
        rivals = (*(words.cards if words else ()), *from_deck)
        alone = task.marking in (Marking.WORDS, Marking.GIST)
        deck = () if alone else tuple({card.text: card for card in reversed(rivals)}.values())
        key = AnswerKey(
            task.judged_cards(typed=state.schedule.brief.typed),
            deck,
            rules=Rules.EXACT if PROCEDURES[state.step.drill].measures else Rules.GENTLE,
            one_sentence=task.marking is Marking.WORDS,
            in_a_sentence=task.marking is Marking.GIST,
            enrolling=state.enrolling,
        )
        if state.cueing:
            return replace(key, cards=(task.cards[state.cueing.missing[0]],))
        return replace(key, any_order=task.marking is Marking.FREE, labels=task.labels)

    def result(self, state: State) -> Facts:
        return result_of(state)


def _client_ask(state: State) -> Ask:
    assert state.posed is not None
    task = state.posed.task
    alone = not state.schedule.brief.attended
    ask = partial(
        Ask,
        CLIENT,
        facts=task.facts,
        fleeting=state.fleeting,
        pause_on_silence=alone,
        by_hand=bool(task.board),
    )
    if task.marking is Marking.YES_NO:
        return ask(AskKind.CHOOSE, task.topic, (Option(YES), Option(NO)))
    options = [Option(ENOUGH if task.marking is Marking.FREE else FORGOT)]
    if state.may_cue:
        options.append(Option(HINT))
    # "The third one again" means nothing in free recall or a sentence. The word check has its own second try.
    second_ask = task.marking not in ITEMISED and task.part is not Part.CHECK
    topic = "cued" if state.cueing else task.topic
    return ask(AskKind.RECITE, topic, tuple(options), second_ask=second_ask)
