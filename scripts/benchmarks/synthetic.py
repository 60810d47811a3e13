"""Synthetic recitals of the built-in deck, for what the recorded clips lack.

    python scripts/benchmarks/synthetic.py OUT [--seed N] [--count N]
    baoulo judge --batch OUT/cases.jsonl > OUT/verdicts.jsonl
    python scripts/benchmarks/synthetic.py OUT --score OUT/verdicts.jsonl

Half of each style's recitals are right. The voices are espeak-ng's, so the figures show how the
referee copes with grammar, timing and level, not how well it hears people.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from synthetic_speech import CHATTER, VOICES, Player, recording, silence

from trainer.core.cards import Card
from trainer.core.ports import HEARING_RATE, Samples
from trainer.decks.builtin import builtin_deck, themed_lists
from trainer.greek.grammar import accusative, first_syllable, neighbours, spoken

OPENINGS = ("Το Μπαούλο του κυρ Γιάννη έχει", "Το Μπαούλο έχει", "Έχει", "")
# Not «μμμ», which espeak-ng spells out.
FILLERS = ("εεε", "αα", "εμ", "και μετά")
MISTAKES = ("swap", "omit", "replace", "insert", "stranger", "near")
DECK_FILE = "deck.txt"


@dataclass(frozen=True, slots=True)
class Style:
    lengths: tuple[int, ...] = (3, 5, 8)
    gap_s: tuple[float, float] = (0.15, 0.6)
    sentences: bool = False
    hesitation: float = 0.0
    """The chance of a filler or a broken start before each card."""
    long_pause_s: float = 0.0
    gain: float = 1.0
    pitch: float = 1.0
    talk_level: float = 0.0
    """Of someone else talking throughout, against the player's."""


STYLES = {
    "grammar": Style(),
    "fillers": Style(gap_s=(0.3, 1.2), hesitation=0.5),
    "sentences": Style(lengths=(2, 3, 4), sentences=True),
    "chain of 15": Style(lengths=(15,), gap_s=(0.9, 1.6)),
    "chain of 25": Style(lengths=(25,), gap_s=(0.3, 0.9)),
    "12 s pause": Style(lengths=(3, 5), long_pause_s=12.0),
    "quiet": Style(lengths=(3, 5), gain=0.03),
    "clipped": Style(lengths=(3, 5), gain=10.0),
    "raised pitch": Style(lengths=(3, 5), pitch=1.5),
    "background talk": Style(lengths=(3, 5), talk_level=0.18),
}


def make(out: Path, seed: int = 101, count: int = 10) -> None:
    """Writes `count` recitals of each style, `cases.jsonl` for the judge and `truth.jsonl`."""
    rng = random.Random(seed)
    out.mkdir(parents=True, exist_ok=True)
    (out / DECK_FILE).write_text("".join(f"{card.text}\n" for card in builtin_deck()), encoding="utf-8")
    mistakes = cycle(MISTAKES)
    cases, truths = [], []
    for style_name, style in STYLES.items():
        for number in range(count):
            mistake = next(mistakes) if number % 2 else "none"
            pool = [card for card in builtin_deck() if not style.sentences or len(card.text.split()) > 2]
            expected = rng.sample(pool, rng.choice(style.lengths))
            said = with_mistake(expected, mistake, rng)
            name = f"{rng.getrandbits(40):010x}"
            soundfile.write(out / f"{name}.wav", recite(said, style, rng), HEARING_RATE)
            texts = [card.text for card in expected]
            cases.append({"id": name, "audio": f"{name}.wav", "deck": DECK_FILE, "expected": texts})
            truth = {"id": name, "mistake": mistake, "style": style_name, "length": len(expected)}
            truths.append({**truth, "said": [card.text for card in said]})
    rng.shuffle(cases)
    for file, rows in (("cases.jsonl", cases), ("truth.jsonl", truths)):
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        (out / file).write_text("".join(lines), encoding="utf-8")


def with_mistake(expected: list[Card], mistake: str, rng: random.Random) -> list[Card]:
    said = list(expected)
    at = rng.randrange(len(said) - (mistake == "swap"))
    unused = rng.choice([card for card in builtin_deck() if card not in expected])
    match mistake:
        case "swap":
            said[at : at + 2] = said[at + 1], said[at]
        case "omit":
            del said[at]
        case "replace":
            said[at] = unused
        case "insert":
            said.insert(at, unused)
        case "stranger":
            known = {card.text for card in builtin_deck()}
            themed = (card for theme in themed_lists().values() for card in theme.cards)
            said[at] = rng.choice([card for card in themed if card.text not in known])
        case "near":
            at = rng.choice([at for at, card in enumerate(said) if neighbours(card.text)])
            said[at] = Card(rng.choice(_near_wordings(said[at])))
    return said


def _near_wordings(card: Card) -> list[str]:
    """The other number, or a word changed or lost. Most diminutives made by rule are not real words."""
    other_number, *others = neighbours(card.text)
    noun = card.text.lower().split()[-1 if len(card.text.split()) == 2 else 0]
    return [other_number, *(wording for wording in others if noun in wording.split())]


def recite(cards: list[Card], style: Style, rng: random.Random) -> Samples:
    player = Player.drawn(rng)
    player = replace(player, pitch=player.pitch * style.pitch)
    parts = [part for words in _breaths(cards, style, rng) for part in _voiced(words, player, style, rng)]
    samples = np.concatenate(parts)
    if style.talk_level:
        samples = samples + style.talk_level * _talk(len(samples), player, rng)
    return np.clip(recording([samples * style.gain], rng), -1, 1)


def _breaths(cards: list[Card], style: Style, rng: random.Random) -> Iterator[str | None]:
    """What is said between pauses. None is the long pause."""
    if opening := rng.choice(OPENINGS):
        yield opening
    long_pause_at = rng.randint(1, max(1, len(cards) - 1)) if style.long_pause_s else None
    for at, card in enumerate(cards):
        if at == long_pause_at:
            yield None
        if rng.random() < style.hesitation:
            yield rng.choice((rng.choice(FILLERS), _broken_start(card)))
        wording = rng.choices((spoken(card), accusative(card), card.text), weights=(6, 1, 1))[0]
        yield f"και {wording}" if 0 < at == len(cards) - 1 and rng.random() < 0.7 else wording


def _broken_start(card: Card) -> str:
    """A lone vowel is drawn out, or espeak-ng would say the letter's name."""
    syllable = first_syllable(card.text)
    return syllable * 2 if len(syllable) == 1 else syllable


def _voiced(words: str | None, player: Player, style: Style, rng: random.Random) -> list[Samples]:
    if words is None:
        return [silence(style.long_pause_s)]
    return [player.say(words), silence(rng.uniform(*style.gap_s))]


def _talk(length: int, player: Player, rng: random.Random) -> Samples:
    other = Player(rng.choice([voice for voice in VOICES if voice != player.voice]))
    parts: list[Samples] = []
    while sum(map(len, parts)) < length:
        parts += [other.say(rng.choice(CHATTER[3:])), silence(rng.uniform(0.2, 1.0))]
    return np.concatenate(parts)[:length]


@dataclass(frozen=True, slots=True)
class Tally:
    """How many recitals got each verdict."""

    right: Counter[str]
    mistaken: Counter[str]


def score(out: Path, verdicts: Mapping[str, str]) -> dict[str, Tally]:
    """By style, then `all`. `verdicts` maps each case's id to correct, wrong or unsure."""
    tallies: dict[str, Tally] = defaultdict(lambda: Tally(Counter(), Counter()))
    for truth in _read_lines(out / "truth.jsonl"):
        for group in (truth["style"], "all"):
            tally = tallies[group]
            (tally.right if truth["mistake"] == "none" else tally.mistaken)[verdicts[truth["id"]]] += 1
    return {group: tallies[group] for group in (*STYLES, "all") if group in tallies}


def table(tallies: Mapping[str, Tally]) -> str:
    lines = [f"{'synthetic':18}{'false rejects':>15}{'false accepts':>15}{'unsure':>9}"]
    for group, tally in tallies.items():
        both = tally.right + tally.mistaken
        rejects = f"{tally.right['wrong']}/{tally.right.total()}"
        accepts = f"{tally.mistaken['correct']}/{tally.mistaken.total()}"
        unsure = f"{both['unsure']}/{both.total()}"
        lines.append(f"{group:18}{rejects:>15}{accepts:>15}{unsure:>9}")
    return "\n".join(lines)


def _read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--count", type=int, default=10, help="recitals of each style")
    parser.add_argument("--score", type=Path, metavar="VERDICTS", help="score the judge's answers instead")
    args = parser.parse_args()
    if args.score:
        print(table(score(args.out, {row["id"]: row["verdict"] for row in _read_lines(args.score)})))
    else:
        make(args.out, args.seed, args.count)


if __name__ == "__main__":
    main()
