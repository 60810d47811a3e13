"""Starting, resuming and steering a client's drills."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from trainer.app import sittings
from trainer.app.clinic import change_settings, daily_plan, open_client, words_of
from trainer.app.clinic_lists import WordList, recordings_of, word_list
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.lexicon import load
from trainer.core.machine import Player, Setup
from trainer.core.plain import plain
from trainer.core.ports import Voice
from trainer.core.verdict import Decision
from trainer.drills.catalogue import PROCEDURES, check_steps
from trainer.drills.keys import AMEND, CUE
from trainer.drills.pools import drill_materials, for_training
from trainer.drills.spaced import history_of
from trainer.drills.steps import CHECK, GAME_PREFIX, PLAN, SPACED, Brief, Question, Step, read_brief
from trainer.reports.records import Run
from trainer.store import visits
from trainer.store.clients import Client, ClientWord, client_named
from trainer.store.database import Database
from trainer.store.journal import Journal
from trainer.store.settings import get_setting
from trainer.table.effects import Commit
from trainer.table.scene import Button, Scene, Status


def start_drills(
    database: Database,
    code: str,
    steps: Sequence[Step],
    *,
    minutes: float | None = None,
    alone: bool = False,
    typed: bool = False,
    manual: bool = False,
    check_words: bool = True,
    seed: int | None = None,
    words: WordList | None = None,
) -> int:
    """Returns the sitting's id. An unknown code starts a new profile, unless the drills are refused."""
    check_steps(steps)
    seed = sittings.seed_or_new(seed)
    with database.transaction():
        client = open_client(database, code)
        words = words or word_list(database, client.settings.word_list, client.code)
        known = words_of(database, client)
        names = [step.drill for step in steps]
        deck = _deck(words.cards, known, only_checking=names == [CHECK])
        runs = [run for visit in visits.load_visits(database, client.id) for run in visit.runs]
        brief = Brief(
            tuple(_for_client(step, client, runs) for step in steps),
            attended=not alone,
            typed=typed,
            manual=manual,
            checked=tuple(known) if check_words and not typed else None,
            question=_question(database, client, deck, seed, runs) if SPACED in names else None,
            list_name=words.name,
        )
        accepted = {word.text: word.forms for word in known.values() if word.forms}
        player = Player(client.code, 0, client.settings.patience_s, client.settings.lenient, accepted)
        game = GAME_PREFIX + (names[0] if len(names) == 1 else PLAN)
        options = {name: value for name, value in plain(brief).items() if name != "edition"}
        setup = Setup(game, (player,), seed, deck, minutes, options=options, materials=drill_materials(deck))
        sitting_id = sittings.begin(database, setup)
        visits.create_visit(database, client.id, sitting_id, attended=not alone)
    return sitting_id


def start_daily(database: Database, code: str, *, typed: bool = False, seed: int | None = None) -> int:
    """The client's own practice, with no therapist at the keys."""
    with database.transaction():
        plan = daily_plan(database, open_client(database, code))
        return start_drills(
            database, code, plan.steps, minutes=plan.minutes, alone=True, typed=typed, seed=seed
        )


def unfinished(database: Database, code: str) -> int | None:
    """The id of the sitting that the client can go on with, if any."""
    return visits.unfinished_sitting(database, client_named(database, code).id)


def brief_of(database: Database, sitting_id: int) -> Brief:
    return read_brief(Journal(database, sitting_id).setup)


def _deck(cards: Sequence[Card], known: dict[str, ClientWord], *, only_checking: bool) -> tuple[Card, ...]:
    """A check by itself takes the words not yet checked, or else all of them again."""
    if only_checking:
        return tuple(card for card in cards if card.text not in known) or tuple(cards)
    return tuple(card for card in cards if known.get(card.text, ClientWord(card.text)).usable)


def _for_client(step: Step, client: Client, runs: Sequence[Run]) -> Step:
    procedure, settings = PROCEDURES[step.drill], client.settings
    if procedure.levels:
        step = replace(
            step, level=step.level or settings.levels.get(step.drill), locked=step.locked or settings.locked
        )
    # A measure always has its practice trial, as part of its protocol. Training needs it once.
    familiar = not procedure.measures and any(run.drill == step.drill and run.scored for run in runs)
    return replace(step, practice=False) if familiar else step


def _question(
    database: Database, client: Client, deck: Sequence[Card], seed: int, runs: Sequence[Run]
) -> Question:
    settings = client.settings
    if not settings.question:
        stand_in = {
            "question": load("drills")["stand_in_question"],
            "answer": for_training(deck, seed, 1)[0].text,
        }
        settings = change_settings(database, client.code, stand_in).settings
    asked = (settings.question, settings.answer)
    earlier = [
        trial
        for run in runs
        if run.drill == SPACED and (run.protocol.get("question"), run.protocol.get("answer")) == asked
        for trial in run.trials
    ]
    return Question(*asked, history_of(earlier), taught=bool(earlier))


class LiveDrill(sittings.LiveSitting):
    def __init__(self, database: Database, sitting_id: int) -> None:
        with database.reading():
            self.visit_id, self.client = visits.visit_of(database, sitting_id)
            super().__init__(database, sitting_id)
        self.brief = read_brief(self.journal.setup)
        self.recordings: dict[int, bytes] = {}
        """Each spoken answer as FLAC, by trial number. It is in memory only, and so needs no consent."""

    def narrator(self, open_voice: Callable[[str | None], Voice]) -> tuple[Voice, float]:
        """The client's voice, with the therapist's recordings of the list's words, and the client's pace."""
        from trainer.app.clinic_audio import RecordedVoice

        settings = self.client.settings
        voice = open_voice(settings.voice or get_setting(self.database, "voice"))
        try:
            words = word_list(self.database, self.brief.list_name, self.client.code)
        except BaouloError:  # The words came from a file.
            return voice, settings.pace
        return RecordedVoice(voice, recordings_of(self.database, words)), settings.pace

    def _store_with(self, commit: Commit) -> None:
        (player,), trials = self.journal.setup.players, commit.standing["trials"]
        visits.record_result(self.database, self.visit_id, player, commit.standing_before, commit.standing)
        kept = {number: audio for number, audio in self.recordings.items() if number <= len(trials)}
        for trial in trials:
            if commit.recording and len(commit.recording.samples) and trial["revision"] == commit.change.keep:
                from trainer.app.clinic_audio import as_flac

                kept[trial["number"]] = audio = as_flac(commit.recording)
                visits.keep_recording(self.database, self.visit_id, trial["number"], audio)
        self.recordings = kept


def button_for(panel: Scene, key: str, *, previous: bool = False) -> Button | None:
    """What one of the therapist's keys means now; None if nothing.

    While the next words are being presented, and in a pause, right, wrong and void mean the trial before.
    """
    presenting = panel.status is Status.SPEAKING and panel.asking is None and not panel.view.extra["cue"]
    if key in tuple(Decision) and (previous or presenting or panel.paused):
        amends = [each for each in panel.buttons if each.action == AMEND and each.args["ruling"] == key]
        return amends[-1] if amends else None
    if key == CUE and panel.paused:
        return None
    return next((button for button in panel.buttons if button.action == key), None)
