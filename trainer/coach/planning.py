"""From a person's record to today's set-up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from trainer.coach import TRAINING
from trainer.coach.briefing import Briefing, Lesson
from trainer.coach.levels import SCALES
from trainer.coach.log import Exercise, Method, Result, Round, successes
from trainer.coach.record import Record
from trainer.coach.things import Thing
from trainer.core.cards import Card
from trainer.core.chance import fraction, shuffled
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.core.machine import Player, Setup
from trainer.core.materials import Materials
from trainer.core.plain import plain
from trainer.decks.likeness import sounds_alike
from trainer.greek.sounds import phonemes

USUAL_MINUTES = 10
MINUTES = (1, 12)
_LEAST_MINUTES_FOR_A_LESSON = 5
_EXERCISES, _NEARLY = 4, 0.5
_MOST_CARDS, _MOST_OF_A_CATEGORY = 110, 8
_MOST_KEPT, _KEPT_FOR_DAYS = 5, 7
_MOST_DUE, _MOST_NEW = 5, 2
# Days away, and the cards taken off for them.
_BREAKS = ((10, 1.0), (4, 0.6))
_BAD_DAY, _BAD_DAY_EASE, _ROUNDS_THAT_TELL = 0.6, 0.6, 4


def training_setup(
    player: Player,
    record: Record,
    words: Sequence[Card],
    *,
    seed: int,
    minutes: float = USUAL_MINUTES,
    places: Sequence[str] = (),
    solo_best: int = 0,
) -> Setup:
    if not MINUTES[0] <= minutes <= MINUTES[1]:
        raise BaouloError("training.minutes", least=MINUTES[0], most=MINUTES[1])
    # One seed on two days must not bring the same cards.
    seed += len(record.entries)
    kept, kept_days_ago = _kept(record)
    deck = _deck(words, kept, seed)
    to_keep = tuple(deck[: _keeping_size(record)])
    due, new = _things(record, minutes)
    briefing = Briefing(
        _exercises(record, seed),
        record.levels,
        _ease(record),
        to_keep,
        _lesson(record, places) if minutes >= _LEAST_MINUTES_FOR_A_LESSON else None,
        days_since=record.days_since,
        days=len(record.dates | {record.date}),
        highest_level=max(levels.shown for levels in record.levels_by_entry),
        bests=record.bests,
        solo_best=solo_best,
        highlight=_highlight(record, seed),
        kept=kept,
        kept_days_ago=kept_days_ago,
        due=due,
        new=new,
        clock=record.clock_fault,
    )
    materials = Materials(pile_names=tuple(map(tuple, load("drills")["pile_names"])))
    return Setup(TRAINING, (player,), seed, (*deck, *kept), minutes, None, plain(briefing), materials)


def _deck(words: Sequence[Card], kept: Sequence[Card], seed: int) -> list[Card]:
    """Cards with a picture before those without, and no two that sound alike."""
    unfit = load("training")["left_out"]
    words = [card for card in words if card.category not in unfit and card.text not in unfit]
    sounds = [phonemes(card.text) for card in kept]
    by_category: dict[str, list[Card]] = defaultdict(list)
    for card in sorted(shuffled(words, seed, "words"), key=lambda card: not card.picture):
        own, group = phonemes(card.text), by_category[card.category]
        if len(group) < _MOST_OF_A_CATEGORY and not _sounds_like_any(own, sounds):
            group.append(replace(card, accepted=(), cue=""))
            sounds.append(own)
        if len(sounds) == _MOST_CARDS:
            break
    return shuffled([card for group in by_category.values() for card in group], seed, "deck")


def _sounds_like_any(sounds: str, others: Sequence[str]) -> bool:
    nearest = process.extract(sounds, others, scorer=Levenshtein.distance, limit=3)
    return any(sounds_alike(sounds, other) for other, _, _ in nearest)


def _exercises(record: Record, seed: int) -> tuple[Exercise, ...]:
    """Those that were not played last time tend to come first. The first day opens with the trunk."""
    choices = [each for each in SCALES if each is not Exercise.LIST]
    if not record.entries:
        return tuple(choices[:_EXERCISES])
    last = {each.exercise for each in record.entries[-1].rounds}
    choices.sort(key=lambda each: fraction(seed, each) + 0.7 * (each in last))
    choices.sort(key=record.levels.strain)
    suiting = sum(not record.levels.strain(each) for each in choices)
    # For variety, someone whom few of them suit also gets one that nearly does.
    nearly = suiting < _EXERCISES and record.levels.strain(choices[suiting]) < _NEARLY
    return tuple(choices[: max(1, min(suiting + nearly, _EXERCISES))])


def _ease(record: Record) -> float:
    if record.days_since is None:
        return 0.0
    right, settled = successes(record.entries[-1].rounds)
    bad_day = settled >= _ROUNDS_THAT_TELL and right < _BAD_DAY * settled
    for_a_break = next((ease for days, ease in _BREAKS if record.days_since >= days), 0.0)
    return max(for_a_break, _BAD_DAY_EASE * bad_day)


def _lesson(record: Record, places: Sequence[str]) -> Lesson:
    method = min(Method, key=lambda each: record.lessons[each])
    usual = [place for place in load("training")["places"] if place not in places]
    return Lesson(
        method,
        record.lessons[method],
        record.comparison(method),
        (*places, *usual) if method is Method.WALK else (),
        next((each for each in Method if each is not method and not record.lessons[each]), None),
    )


def _highlight(record: Record, seed: int) -> Round | None:
    """The round of the last sitting that came nearest to its best."""
    last = record.entries[-1].rounds if record.entries else ()
    good = [each for each in shuffled(last, seed, "highlight") if each.exercise in SCALES and each.reach > 1]
    return max(good, key=lambda each: each.reach / record.bests[each.exercise], default=None)


def _kept(record: Record) -> tuple[tuple[Card, ...], int]:
    """The last sitting's closing cards, unless it was long ago."""
    if record.days_since is None or record.days_since > _KEPT_FOR_DAYS:
        return (), 0
    return record.entries[-1].standing.kept, record.days_since


def _keeping_size(record: Record) -> int:
    """It follows how the nights have gone, but stays easy enough to end on."""
    size = 3.0
    for each in record.rounds:
        if each.exercise is Exercise.KEPT and each.result is not Result.UNSURE:
            step = 0.34 if each.found == each.size else 0.0 if each.result is Result.RIGHT else -0.6
            size = max(1.0, min(size + step, _MOST_KEPT))
    return max(1, min(round(size), record.levels.size(Exercise.FORWARD)))


def _things(record: Record, minutes: float) -> tuple[tuple[Thing, ...], tuple[Thing, ...]]:
    """The longest overdue, and new ones in the room that those leave."""
    room = max(1, min(_MOST_DUE, round(minutes / 2)))
    waits = {thing: record.due_in[thing.id] for thing in record.things}
    overdue = {thing: wait for thing, wait in waits.items() if wait is not None and wait <= 0}
    due = sorted(overdue, key=overdue.__getitem__)[:room]
    new = [thing for thing, wait in waits.items() if wait is None]
    return tuple(due), tuple(new[: min(_MOST_NEW, room - len(due))])
