"""How well each wording of a deck is heard, when said rightly by several synthetic voices.

python scripts/benchmarks/deck_hearing.py [--deck FILE] [--seed N] [--model NAME]
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from synthetic_speech import VOICES, Player, hear, recording, silence

from trainer.app.hearing import open_ear
from trainer.core.cards import Card
from trainer.core.hearing import Expectation
from trainer.core.ports import Ear
from trainer.core.verdict import AnswerKey, Mark, Outcome
from trainer.decks.builtin import builtin_deck
from trainer.decks.reader import load_deck
from trainer.greek.grammar import spoken


def misses(
    ear: Ear, deck: tuple[Card, ...], seed: int, voices: Sequence[str] = VOICES, together: int = 5
) -> dict[str, list[Mark]]:
    """Each voice says every card once, among others. Gives the marks that were not correct, by card."""
    rng = random.Random(seed)
    missed: dict[str, list[Mark]] = defaultdict(list)
    for voice in voices:
        player = Player(voice, pace=0.9)
        order = rng.sample(deck, len(deck))
        for start in range(0, len(order), together):
            cards = tuple(order[start : start + together])
            parts = (part for card in cards for part in (player.say(spoken(card)), silence(0.2)))
            verdict = hear(ear, Expectation(key=AnswerKey(cards, deck)), recording(parts, rng)).verdict
            marks = {mark.position: mark for mark in verdict.marks} if verdict else {}
            for at, card in enumerate(cards):
                mark = marks.get(at, Mark(at, card.text, None, Outcome.UNSURE))
                if mark.outcome is not Outcome.CORRECT:
                    missed[card.text].append(mark)
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deck", type=Path)
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--model")
    args = parser.parse_args()
    deck = load_deck(args.deck) if args.deck else builtin_deck()
    missed = misses(open_ear(model=args.model), deck, args.seed)
    for text, marks in sorted(missed.items(), key=lambda item: -len(item[1])):
        print(f"{len(marks)}/{len(VOICES)}  {text}: {', '.join(mark.heard or '-' for mark in marks)}")
    said = len(deck) * len(VOICES)
    print(f"{said - sum(map(len, missed.values()))} of {said} cards were marked correct")


if __name__ == "__main__":
    main()
