"""Recitals to be judged outside a game: one from the command line, or a file of many."""

import json
import re
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from trainer.app.hearing import judge_at_speaking_pace, judge_recording
from trainer.app.voice_files import read_voice
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.ports import Ear
from trainer.core.verdict import AnswerKey, Outcome, Rules, Verdict
from trainer.decks.builtin import builtin_deck
from trainer.decks.decoding import text_of
from trainer.decks.reader import load_deck
from trainer.greek.letters import bare
from trainer.greek.sounds import phonemes
from trainer.judge.rulings import check_length
from trainer.judge.typed import judge_text

_LONGEST_CARD = 300
_AT_ONCE = 2


@dataclass(frozen=True, slots=True)
class Case:
    expected: Sequence[str]
    deck: Path | None = None
    audio: Path | None = None
    text: str | None = None
    rules: Rules = Rules.EXACT
    voice: Path | None = None


class NoEarError(Exception):
    """The recogniser cannot be loaded, which is no fault of one case."""


class CaseJudge:
    """Loads the recogniser for the first recording, so typed cases need no model."""

    def __init__(self, open_ear: Callable[[], Ear], *, live: bool = False) -> None:
        self._ear = cache(open_ear)
        self._deck = lru_cache(maxsize=32)(load_deck)
        self._voice = lru_cache(maxsize=32)(read_voice)
        self._live = live
        self._loading = threading.Lock()

    def judge(self, case: Case) -> tuple[Verdict, float]:
        """The verdict and the seconds it took, loading the model and the takes aside."""
        began = time.perf_counter()
        check_length(len(case.expected))
        key = answer_key(case.expected, self._deck(case.deck) if case.deck else builtin_deck(), case.rules)
        if case.audio is None:
            return judge_text(case.text or "", key), time.perf_counter() - began
        from trainer.speech.audio_files import read_audio

        samples = read_audio(case.audio)
        reading_s = time.perf_counter() - began
        takes = self._voice(case.voice) if case.voice else ()
        try:
            with self._loading:
                ear = self._ear()
                if takes:
                    ear.learn(takes, wait=True)
        except BaouloError as error:
            raise NoEarError(error) from error
        if self._live:
            return judge_at_speaking_pace(ear, samples, key, takes)
        began = time.perf_counter()
        return judge_recording(ear, samples, key, takes), reading_s + time.perf_counter() - began

    def answers(
        self, file: Path, deck: Path | None = None, rules: Rules = Rules.EXACT, voice: Path | None = None
    ) -> Iterator[dict[str, Any]]:
        """One for each line of a file of cases. A case that cannot be read fails alone."""
        numbered = [(number, line) for number, line in enumerate(_lines(file), 1) if line.strip()]
        usual = Case((), deck, rules=rules, voice=voice)
        pool = ThreadPoolExecutor(1 if self._live else _AT_ONCE)
        try:
            yield from pool.map(lambda each: self._answer(each[0], each[1], file.parent, usual), numbered)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _answer(self, number: int, line: str, folder: Path, usual: Case) -> dict[str, Any]:
        row: dict[str, Any] = {}
        try:
            row = _object(line, number)
            return {"id": row.get("id"), **as_answer(*self.judge(_case(row, folder, usual)))}
        except BaouloError as error:
            return {"id": row.get("id"), "error": str(error)}


def rules_named(name: object) -> Rules:
    for rules in Rules:
        if rules == str(name).strip().lower():
            return rules
    shown = "".join(filter(str.isprintable, str(name)))[:30]
    raise BaouloError("judge.unknown_rules", name=shown, known=", ".join(Rules))


def answer_key(expected: Sequence[str], deck: Sequence[Card], rules: Rules = Rules.EXACT) -> AnswerKey:
    """A wording that is in the deck brings that card's grammar and accepted forms with it."""
    if not expected:
        raise BaouloError("judge.no_cards")
    known = {bare(card.text): card for card in deck}
    cards = []
    for wording in expected:
        text = " ".join(unicodedata.normalize("NFC", wording).split())
        if len(text) > _LONGEST_CARD:
            raise BaouloError("judge.long_card", text=text[:30])
        if not phonemes(text):
            raise BaouloError("judge.empty_card", text=text)
        card = known.get(bare(text))
        cards.append(
            card if card and card.text == text else Card(text, accepted=card.accepted if card else ())
        )
    own = {bare(card.text) for card in cards}
    others = tuple(card for text, card in known.items() if text not in own)
    return AnswerKey(tuple(cards), others, rules=rules)


def as_answer(verdict: Verdict, seconds: float) -> dict[str, Any]:
    others = {"first_attempt": verdict.first_attempt, "corrected": verdict.corrected}
    return {
        **_findings(verdict),
        "talk": [talk.text for talk in verdict.talk],
        **{name: _findings(other) for name, other in others.items() if other},
        "seconds": round(seconds, 4),
    }


def _findings(verdict: Verdict) -> dict[str, Any]:
    errors = [
        {
            "kind": mark.mistake.value if mark.mistake else mark.outcome.value,
            "position": None if mark.position is None else mark.position + 1,
            "expected": mark.expected,
            "heard": mark.heard,
        }
        for mark in verdict.marks
        if mark.outcome is not Outcome.CORRECT
    ]
    return {"verdict": verdict.outcome.value, "heard": list(verdict.heard), "errors": errors}


def _lines(file: Path) -> list[str]:
    try:
        data = file.read_bytes()
    except (OSError, ValueError) as error:
        raise BaouloError("judge.cases_unreadable", path=file) from error
    return re.split(r"\r\n?|\n", text_of(data))


def _object(line: str, number: int) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise BaouloError("judge.case_not_json", line=number)
    return row


def _case(row: dict[str, Any], folder: Path, usual: Case) -> Case:
    expected, deck, audio, text = (row.get(field) for field in ("expected", "deck", "audio", "text"))
    if not isinstance(expected, list) or not all(isinstance(card, str) for card in expected):
        raise BaouloError("judge.case_expected")
    if {type(audio), type(text)} != {str, type(None)}:
        raise BaouloError("judge.case_source")
    if not isinstance(deck, str | None):
        raise BaouloError("judge.case_deck")
    if not isinstance(voice := row.get("voice"), str | None):
        raise BaouloError("takes.case_voice")
    return Case(
        expected,
        folder / deck if deck else usual.deck,
        None if audio is None else folder / audio,
        text,
        usual.rules if row.get("rules") is None else rules_named(row["rules"]),
        folder / voice if voice else usual.voice,
    )
