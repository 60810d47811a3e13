"""`sentences`: repeating sentences that grow longer."""

from collections.abc import Sequence

from trainer.core.cards import Card
from trainer.core.machine import Event, Facts, Setup
from trainer.core.verdict import Decision
from trainer.drills.pools import by_chance
from trainer.drills.steps import Step
from trainer.drills.task import Context, Figures, Procedure, Task, Words
from trainer.drills.trial import Marking, Part, Trial
from trainer.greek.sounds import phonemes

SENTENCES_ASKED = 10
_LEAST_OWN = 3
_LITTLE_WORD_LETTERS = 3
_PHRASE_SOUNDS = 6


def _length(card: Card) -> int:
    return len(card.text.split())


def _choose_words(cards: Sequence[Card], _: Step, setup: Setup) -> Words:
    """The list's own sentences if it has some; otherwise ours, one of each length. The rest are spares."""
    seed, game_cards = setup.seed, {card.text for card in setup.materials.spare_cards}
    own = by_chance([card for card in cards if _length(card) >= 3 and card.text not in game_cards], seed)
    if len(own) >= _LEAST_OWN:
        return Words(tuple(sorted(own[:SENTENCES_ASKED], key=_length)), tuple(own[SENTENCES_ASKED:][:20]))
    ours = by_chance([Card(text) for text in setup.materials.sentences], seed)
    chosen = sorted({_length(card): card for card in ours}.values(), key=_length)
    return Words(tuple(chosen), tuple(card for card in ours if card not in chosen))


def _phrases(card: Card) -> tuple[Card, ...]:
    """Judged whole, a sentence passes with a word replaced; word by word, its short words are lost."""
    phrases: list[list[str]] = [[]]
    for word in card.text.split():
        phrases[-1].append(word)
        if len(word) > _LITTLE_WORD_LETTERS and len(phonemes(" ".join(phrases[-1]))) >= _PHRASE_SOUNDS:
            phrases.append([])
    if len(phrases) > 1:
        rest = phrases.pop()
        phrases[-1] += rest
    return tuple(Card(text, accusative=text) for text in map(" ".join, phrases))


def _task(card: Card, part: Part, number: int = 0) -> Task:
    shown = (Event("listen"), Event("sentence", {"card": card}))
    return Task(
        part, Marking.WORDS, _length(card), (card,), shown, "sentence", phrases=_phrases(card), round=number
    )


def _practice(context: Context) -> Task:
    sentences = context.materials.practice_sentences
    return _task(Card(sentences[len(context.trials) % len(sentences)]), Part.PRACTICE)


def _next_task(context: Context) -> Task | None:
    tests = context.part(Part.TEST)
    number = tests[-1].round if tests else 0
    if tests and tests[-1].person is Decision.VOID:
        spares = [card for card in context.words.foils if _length(card) == tests[-1].level]
        used = sum(trial.level == tests[-1].level and trial.person is Decision.VOID for trial in tests) - 1
        if used < len(spares):
            return _task(spares[used], Part.TEST, number)
    return (
        _task(context.words.cards[number], Part.TEST, number + 1)
        if number < len(context.words.cards)
        else None
    )


def _score(trials: Sequence[Trial], protocol: Facts, _: bool) -> Figures:
    tests = [trial for trial in trials if trial.part is Part.TEST and trial.settled]
    if not tests:
        return {}
    right = sum(trial.passed for trial in tests)
    figures: dict[str, float | None] = {"trials_right": right, "trials": len(tests)}
    if len(tests) == protocol["sentences"]:
        figures = {"verbatim": right, "sentences": len(tests)}
    counts = [len(trial.recalled) for trial in tests if trial.recalled is not None]
    if len(counts) == len(tests):
        figures |= {"words_right": sum(counts), "words": sum(len(trial.target) for trial in tests)}
    return figures


SENTENCES = Procedure(
    measures=True,
    choose_words=_choose_words,
    next_task=_next_task,
    score_trials=_score,
    headline="verbatim",
    protocol=lambda _, words, __: {"sentences": len(words.cards)},
    practice=_practice,
)
