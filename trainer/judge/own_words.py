"""What a person's own takes say of their speech, and when they have a say at all."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Outcome
from trainer.greek.letters import bare
from trainer.greek.sounds import edit_cost, phonemes
from trainer.judge.calibration import Calibration
from trainer.judge.evidence import log_odds
from trainer.judge.examining import examine
from trainer.judge.likeness import Likeness
from trainer.judge.soundtrack import Soundtrack, sounds_of
from trainer.judge.templates import Stretch
from trainer.judge.transcript import OwnOpinion

# Log odds against a word, under which it is: surely said; passed if expected; the text; not ruled out.
_SURE, _PASSES, _WORTH_WRITING, _POSSIBLE = -1.0, 1.0, 2.0, 4.5
# Under this, the nearest word is more often not the one that was said, however far it leads.
_LEAST_LIKENESS = 0.45
_FOR_BEING_EXPECTED = 1.0
_RUN_IN_ROWS = 10
_FAR_SHARE = 0.5
_FEWEST_TO_TELL = 3
_RIVAL_LEAD, _RIVAL_MISFIT = 0.5, 4.0


class Diction:
    """How well the recogniser follows each word as this person says it."""

    def __init__(self, takes: Sequence[tuple[str, Soundtrack]], calibration: Calibration) -> None:
        self._calibration = calibration
        self._tracks: dict[str, list[Soundtrack]] = defaultdict(list)
        near = set()
        for text, track in takes:
            self._tracks[bare(text)].append(track)
            if edit_cost(track.heard.lower(), phonemes(text)) <= _FAR_SHARE * len(phonemes(text)):
                near.add(bare(text))
        self._near = near
        self.is_hard = len(self._tracks) >= _FEWEST_TO_TELL and 2 * len(near) < len(self._tracks)
        """Whether the recogniser follows hardly any of their words."""
        self._needs: dict[str, bool] = {}

    def needs_takes(self, card: Card) -> bool:
        """A word that the recogniser hears well in a take is left to it: it tells near words apart best."""
        word = bare(card.text)
        if word in self._tracks and word not in self._needs:
            clear = (self._is_clear(track, Card(card.text)) for track in self._tracks[word])
            self._needs[word] = self.is_hard or word not in self._near or not any(clear)
        return self._needs.get(word, False)

    def _is_clear(self, track: Soundtrack, card: Card) -> bool:
        explanations = examine(track, (0, len(track.heard)), card, ()).explanations
        return log_odds(explanations, self._calibration.sounds) < self._calibration.correct_below

    def is_another_word(self, track: Soundtrack, span: tuple[int, int], card: Card, key: AnswerKey) -> bool:
        """Whether the sounds are those of a near word, and not of the card as this person says it."""
        word = bare(card.text)
        if self.is_hard or span[0] == span[1]:
            return False
        rival = examine(track, span, card, key.cards + key.deck).rival
        if rival is None:
            return False
        theirs = [each.heard for each in self._tracks[word]]
        free, other, *own = track.scores(
            *span, [track.heard[slice(*span)], sounds_of(rival), sounds_of(card.text), *theirs]
        )
        return bool(other - max(own) > _RIVAL_LEAD and free - other < _RIVAL_MISFIT)


def opinion_of(
    likeness: Likeness,
    track: Soundtrack,
    cards: Mapping[str, Card],
    key: AnswerKey,
    diction: Diction,
    calibration: Calibration,
) -> OwnOpinion:
    """`cards` has the card of each of the person's words."""
    expected = {bare(card.text) for card in key.cards} & set(likeness.words)
    nearest = max(likeness.words, key=likeness.words.__getitem__)
    doubts = {
        word: log_odds([likeness.figures_for(word)], calibration.own) for word in sorted({nearest, *expected})
    }
    word = min(doubts, key=lambda word: doubts[word] - _FOR_BEING_EXPECTED * (word in expected))
    card, doubt = cards[word], doubts[word]
    if likeness.is_clear and likeness.words[word] < _LEAST_LIKENESS:
        doubt = max(doubt, _PASSES)
    worth_writing = _WORTH_WRITING
    if not (diction.is_hard and all(map(diction.needs_takes, key.cards))):
        # It may as well be talk or a card that the recogniser can hear, and must then be left whole for it.
        worth_writing = _PASSES if word in expected else _SURE
    if doubt < _POSSIBLE and (
        not diction.needs_takes(card)
        or diction.is_another_word(track, track.sounds_in(*likeness.stretch), card, key)
    ):
        return OwnOpinion(None, {})
    possible = {
        cards[each]: Outcome.UNSURE
        for each in expected
        if doubts[each] < _POSSIBLE and diction.needs_takes(cards[each])
    }
    if doubt >= worth_writing:
        return OwnOpinion(None, possible)
    if doubt >= _SURE:
        possible |= {each: Outcome.UNSURE for each in key.cards if not diction.needs_takes(each)}
    passed = {card: Outcome.CORRECT} if doubt < _PASSES else {}
    return OwnOpinion(card.text, possible | passed, Outcome.WRONG if doubt < _SURE else Outcome.UNSURE)


def with_halves_joined(words: Sequence[tuple[Stretch, OwnOpinion]]) -> list[tuple[Stretch, OwnOpinion]]:
    """A drawn-out word may be found twice running. It is a repeat only if both are sure."""
    joined: list[tuple[Stretch, OwnOpinion]] = []
    for (first, last), own in words:
        if joined:
            (start, end), before = joined[-1]
            both_sure = before.as_extra is own.as_extra is Outcome.WRONG
            if before.word == own.word and first - end < _RUN_IN_ROWS and not both_sure:
                joined[-1] = (start, last), before if Outcome.CORRECT in before.cards.values() else own
                continue
        joined.append(((first, last), own))
    return joined
