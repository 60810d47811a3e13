"""Which recordings become a person's takes, and the ear that is given them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from trainer.core.changes import Change, ChangeKind
from trainer.core.errors import BaouloError
from trainer.core.hearing import Expectation, Takes
from trainer.core.ports import HEARING_RATE, Ear, Listening, Samples
from trainer.core.verdict import Decision, Span
from trainer.drills.enrolment import words_taught
from trainer.drills.trial import Trial
from trainer.store import takes
from trainer.store.database import Database
from trainer.store.takes import Owner, Take
from trainer.table.effects import Remember

_LONGEST_ANSWER_S = 600


@dataclass(frozen=True, slots=True)
class KnowingEar:
    """It looks the takes up for every answer, so that one just made or just erased counts at once."""

    ear: Ear
    takes_of: Callable[[str], Takes]

    def listen(self, expectation: Expectation) -> Listening:
        own = self.takes_of(expectation.speaker) if expectation.key else ()
        return self.ear.listen(replace(expectation, takes=own))

    def learn(self, takes: Takes, *, wait: bool) -> None:
        self.ear.learn(takes, wait=wait)


def takes_for_the_ear(database: Database, owner: Owner) -> Takes:
    return tuple((take.text, take.audio) for take in takes.load(database, owner))


def alike_pairs(own: Sequence[Take]) -> tuple[tuple[str, str], ...]:
    known = {take.text for take in own}
    pairs = {(min(take.text, other), max(take.text, other)) for take in own for other in take.alike}
    return tuple(sorted(pair for pair in pairs if known.issuperset(pair)))


def follow_trial(
    database: Database,
    client_id: int,
    place: tuple[int, int],
    trial: Trial | None,
    recorded: tuple[bytes, Mapping[str, Span]] | None,
) -> None:
    """Brings the takes into line with the trial at that visit and number. None is one that was undone."""
    taught = words_taught(trial) if trial else ()
    own = [
        take for take in takes.load(database, client_id, audio=False) if (take.origin, take.number) == place
    ]
    takes.drop(database, client_id, [take.id for take in own if take.text not in taught])
    new = [word for word in taught if word not in {take.text for take in own}]
    if not (trial and recorded and new and recorded[1]):
        return
    from trainer.speech.audio_files import decode_audio

    samples = decode_audio(recorded[0], _LONGEST_ANSWER_S + 10, HEARING_RATE).samples
    for word in new:
        if word in recorded[1] and (audio := _if_fit(samples, recorded[1][word])):
            alike = trial.take.alike if trial.take else ()
            takes.add(database, client_id, Take(word, audio, trial.take is not None, *place, alike))


def remember(database: Database, sitting_id: int, wanted: Remember) -> None:
    from trainer.speech.takes import word_cuts

    with database.transaction():
        takes.set_consent(database, wanted.player, wanted.card, agreed=wanted.agreed)
        words = {mark.position: mark.expected for mark in wanted.verdict.marks if mark.expected}
        cuts = word_cuts(wanted.recording, wanted.verdict, [words.get(at) or "" for at in range(len(words))])
        if (
            wanted.agreed
            and (span := cuts.get(wanted.card))
            and (audio := _if_fit(wanted.recording.samples, span))
        ):
            takes.add(database, wanted.player, Take(wanted.card, audio, False, sitting_id, wanted.recital))


def follow_game(database: Database, sitting_id: int, players: Sequence[str], change: Change) -> None:
    """A take goes when the ruling that brought it does."""
    if change.kind is ChangeKind.MOVE:
        return
    right = {move.revision for move in change.moves if move.ruling and move.ruling.decision is Decision.RIGHT}
    for player in players:
        own = (take for take in takes.load(database, player, audio=False) if take.origin == sitting_id)
        gone = [take.id for take in own if (take.number or 0) >= change.keep and take.number not in right]
        takes.drop(database, player, gone)


def _if_fit(samples: Samples, span: Span) -> bytes | None:
    from trainer.speech.takes import as_take, cut

    with suppress(BaouloError):
        return as_take(cut(samples, span))
    return None
