"""Playing one round: showing its cards, taking the answer, helping, and saying how it went."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from trainer.coach.log import Exercise, Result, Round
from trainer.coach.tasks import Deal, Task
from trainer.core.cards import Card
from trainer.core.chance import shuffled
from trainer.core.machine import INTERRUPTED, RECITE, Ask, AskKind, Event, Means, Move, Option
from trainer.core.verdict import AnswerKey, Outcome, Review, Rules
from trainer.games.game import Game
from trainer.greek.grammar import first_syllable

PERSON = 0
FORGOT, ENOUGH, REHEAR, HINT, TELL_ME = map(Option, ("forgot", "enough", "again", "hint", "tell_me"))
NO, YES = Option("deny"), Option("confirm")
_MOST_CUES = 3
_SHORTEST_CUED = 4


@dataclass(frozen=True, slots=True)
class Recall:
    """The places of a task's cards that were said, and those that may have been."""

    found: frozenset[int] = frozenset()
    doubtful: frozenset[int] = frozenset()


@dataclass
class RoundPlayer(Game):
    """It keeps the round being played, and hands each finished one to `follow`."""

    stock: tuple[Card, ...] = ()
    task: Task | None = None
    # Steps here carry their arguments, and two such functions are never equal.
    agenda: tuple[Callable[..., None], ...] = field(default=(), compare=False)
    deal: Deal | None = field(default=None, compare=False)
    follow: Callable[[Any, Round], None] | None = field(default=None, compare=False)
    reheard: bool = False
    before_cues: Recall | None = None
    knows_overruling: bool = False
    part: int = 0
    """How far into the sitting, for the page to draw."""

    usual_rules = Rules.GENTLE

    @property
    def open_task(self) -> Task:
        assert self.task is not None
        return self.task

    def say(self, kind: str, seconds: float = 0.0, review: Review | None = None, **facts: Any) -> None:
        self.tell(kind, seconds=seconds, review=review, seat=PERSON, part=self.part, **facts)

    def pose(self, deal: Deal, follow: Callable[[Self, Round], None]) -> None:
        self.deal, self.follow = deal, follow
        self._deal_afresh()

    def answer_key(self) -> AnswerKey:
        task = self.open_task
        own = task.exercise is Exercise.OWN
        return AnswerKey(
            tuple(task.cards[place] for place in self._asked_places()),
            () if own else self.setup.deck,
            any_order=task.goal is not None,
            labels=self.setup.materials.pile_names[: task.facts.get("piles", 0)],
            # A shopping list is remembered whether it says «ντομάτα» or «ντομάτες».
            lenient=own and not task.gist,
            in_a_sentence=task.gist,
        )

    def _deal_afresh(self) -> None:
        assert self.deal is not None
        self.throws += 1
        seed = self.setup.seed * 1000 + self.throws
        task = self.deal(self.stock, seed)
        dealt = {card.text for card in task.dealt}
        used = shuffled([card for card in self.stock if card.text in dealt], seed, "stock")
        self.stock = (*(card for card in self.stock if card.text not in dealt), *used)
        self.reheard, self.before_cues = False, None
        self._present(task)

    def _present(self, task: Task) -> None:
        self.task = task
        self._show(task.shown)
        self._ask_for_cards()

    def _show(self, events: tuple[Event, ...]) -> None:
        for event in events:
            self.say(event.kind, event.seconds, **event.facts)

    def _ask_for_cards(self) -> None:
        task, cued = self.open_task, self.before_cues is not None
        wanted = len(self._asked_places())
        options = [ENOUGH if task.goal is not None and wanted > 1 else FORGOT]
        options += [REHEAR] * bool(task.dealt and not self.reheard)
        options += [HINT] * (task.cued and not cued)
        options += [TELL_ME] * (task.cued and task.gist)
        ask = Ask(
            PERSON,
            AskKind.RECITE,
            "cued" if cued else task.topic,
            tuple(options),
            {**task.facts, "count": wanted} if cued else task.facts,
            second_ask=task.goal is None or wanted == 1,
            fleeting=bool(task.dealt),
            pause_on_silence=True,
        )
        self.ask(self._on_answer, ask)

    def _asked_places(self) -> list[int]:
        given = self.before_cues or Recall()
        return [place for place in range(len(self.open_task.cards)) if place not in given.found]

    def _on_answer(self, move: Move) -> None:
        task = self.open_task
        if move.action == INTERRUPTED:
            self.say("afresh", exercise=task.exercise)
            self._deal_afresh()
            return
        if move.action == REHEAR.action:
            self.reheard = True
            self._show(task.shown)
            self._ask_for_cards()
            return
        recall = self._recall_in(move)
        lacking = len(recall.found) < len(task.cards)
        said_something = move.action == RECITE and move.ruling is None
        if lacking and task.cued and task.gist and (said_something or move.action == TELL_ME.action):
            self._ask_the_person()
        elif not (lacking and task.cued and self.before_cues is None and self._gave_cues(recall)):
            self._conclude(recall, move)

    def _recall_in(self, move: Move) -> Recall:
        asked, earlier = self._asked_places(), self.before_cues or Recall()
        marks = move.verdict.marks if move.verdict else ()

        def places(outcome: Outcome) -> frozenset[int]:
            marked = (mark.position for mark in marks if mark.outcome is outcome)
            return frozenset(asked[position] for position in marked if position is not None)

        found, doubtful = places(Outcome.CORRECT), places(Outcome.UNSURE)
        if move.ruling:
            found, doubtful = frozenset(asked if move.outcome is Outcome.CORRECT else ()), frozenset()
        elif move.outcome is Outcome.UNSURE and not marks:
            doubtful = frozenset(asked)
        return Recall(earlier.found | found, (earlier.doubtful | doubtful) - found)

    def _ask_the_person(self) -> None:
        """Their own answer can be put in many ways, and only they know whether they meant it."""
        self.say("own_answer", card=self.open_task.cards[0])
        self.ask(self._on_own_word, Ask(PERSON, AskKind.CHOOSE, "knew_it", (NO, YES), pause_on_silence=True))

    def _on_own_word(self, move: Move) -> None:
        knew = move.action == YES.action
        self.say("praise" if knew else "will_return")
        self._hand_over(Result.RIGHT if knew else Result.MISSED, Recall(frozenset({0} if knew else ())))

    def _gave_cues(self, recall: Recall) -> bool:
        task = self.open_task
        missing = [card for place, card in enumerate(task.cards) if place not in recall.found]
        words = [max(card.text.split(), key=len) for card in missing]
        cueable = all(
            len(word) >= _SHORTEST_CUED and word.isalpha() and first_syllable(word) for word in words
        )
        if recall.doubtful or len(missing) > _MOST_CUES or not cueable:
            return False
        self.before_cues = recall
        self.say("cues", found=len(recall.found))
        for at, (card, word) in enumerate(zip(missing, words, strict=True)):
            kind = "cue" if card.category else "cue_word" if word == card.text else "cue_phrase"
            self.say(kind, category=card.category, start=first_syllable(word), at=at)
        self._ask_for_cards()
        return True

    def _conclude(self, recall: Recall, move: Move) -> None:
        task = self.open_task
        result = self._result_of(recall, move)
        review = None
        if move.action == RECITE and move.verdict and move.outcome:
            review = Review(move.revision, PERSON, move.verdict, move.outcome, move.ruling is not None)
        if task.then and result is Result.RIGHT:
            self.say("so_far", review=review)
            self.turns += 1
            self._present(task.then)
            return
        missing = tuple(card for place, card in enumerate(task.cards) if place not in recall.found)
        facts = {
            "count": len(task.cards),
            "found": len(recall.found),
            "missing": missing,
            "lost": len(missing),
        }
        if result is Result.RIGHT and not missing:
            self.say("praise", 1.0, review)
        else:
            kind = "unheard" if result is Result.UNSURE else self._kind_of_miss(result, len(missing))
            self.say(kind, 3.0, review, cards=task.cards, **facts)
        misheard_perhaps = (
            result is Result.MISSED and move.means is Means.SPOKEN and review and not review.ruled
        )
        if misheard_perhaps and not self.knows_overruling:
            self.knows_overruling = True
            self.say("may_overrule")
        self._hand_over(result, recall)

    def _result_of(self, recall: Recall, move: Move) -> Result:
        task = self.open_task
        goal = task.goal or len(task.cards)
        # In order, one card too many spoils a recital that has all the others.
        if task.goal is None and move.outcome is Outcome.WRONG and (move.ruling or move.action == RECITE):
            return Result.MISSED
        if len(recall.found) >= goal and (task.goal or move.outcome is Outcome.CORRECT):
            return Result.RIGHT
        return Result.UNSURE if len(recall.found | recall.doubtful) >= goal else Result.MISSED

    def _kind_of_miss(self, result: Result, missing: int) -> str:
        task = self.open_task
        if task.topic == "repeat":
            return "as_written"
        if task.exercise is Exercise.LIST:
            return "goal_met" if result is Result.RIGHT else "goal_missed"
        if task.goal is not None and 0 < missing < len(task.cards):
            return "partly"
        return "nearly" if missing <= 1 and len(task.cards) > 3 else "missed"

    def _hand_over(self, result: Result, recall: Recall) -> None:
        task, unaided = self.open_task, self.before_cues or recall
        needed_cues = len(unaided.found) < (task.goal or len(task.cards))
        played = Round(task.exercise, task.size, result, len(unaided.found), len(unaided.doubtful))
        if result is Result.RIGHT and (self.reheard or needed_cues):
            played = replace(played, result=Result.HELPED)
        assert self.follow is not None
        self.follow(self, replace(played, reheard=self.reheard, method=task.method, thing=task.thing))
        self.turns += 1
