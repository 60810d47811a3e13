"""Screens the word pool for being easy to hear, with the real judge and a synthetic voice.

python scripts/benchmarks/pool_hearing.py [--voice NAME] [--part I N] [--forms] [--seed N]

Each word is said once, in a recital of ten. Those that are not marked correct are listed.
"""

import argparse
import random

from deck_hearing import misses
from synthetic_speech import VOICES

from trainer.app.hearing import open_ear
from trainer.decks.pool import list_forms, pool_words

_TOGETHER = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--voice", choices=VOICES, default=VOICES[0])
    parser.add_argument("--part", type=int, nargs=2, default=(1, 1), metavar=("I", "N"))
    parser.add_argument("--forms", action="store_true", help="only the words to be learnt in the list forms")
    parser.add_argument("--seed", type=int, default=101)
    args = parser.parse_args()
    cards = [word.card for word in pool_words()]
    if args.forms:
        cards = [card for form in list_forms() for card in form.targets]
    random.Random(args.seed).shuffle(cards)
    part, parts = args.part
    cards = cards[part - 1 :: parts]
    ear, missed = open_ear(), 0
    for start in range(0, len(cards), _TOGETHER):
        recital = tuple(cards[start : start + _TOGETHER])
        for text, (mark,) in misses(ear, recital, args.seed, [args.voice], _TOGETHER).items():
            print(f"{text}: {mark.outcome}, heard {mark.heard or '-'}", flush=True)
            missed += 1
    print(f"{len(cards) - missed} of {len(cards)} words were marked correct")


if __name__ == "__main__":
    main()
