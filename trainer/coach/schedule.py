"""When each of a person's own things comes back. FSRS replays its reviews, so no schedule is stored."""

from collections.abc import Iterable
from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler

from trainer.coach.log import Result

# Sittings are a day apart, so there are no steps of minutes. Nothing stays away over half a year.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=180, enable_fuzzing=False)
_RATINGS = {Result.RIGHT: Rating.Good, Result.HELPED: Rating.Hard, Result.MISSED: Rating.Again}


def due_day(reviews: Iterable[tuple[int, Result]]) -> int | None:
    """From each day's ordinal and its result, in order. None for a thing that has not been learnt yet."""
    card = None
    for day, result in reviews:
        if result not in _RATINGS:
            continue
        moment, rating = datetime.fromordinal(day).replace(tzinfo=UTC), _RATINGS[result]
        if card is None:
            # Left out, the id and the date would be read from the clock.
            card = Card(card_id=0, due=moment)
            # The first answer comes minutes after being told, and so proves less.
            rating = min(rating, Rating.Hard)
        card, _ = _SCHEDULER.review_card(card, rating, moment)
    return card.due.toordinal() if card else None
