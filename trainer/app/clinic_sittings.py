"""Starting, resuming and steering a client's drills."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from trainer.app import learning, sittings
from trainer.app.clinic import change_settings, daily_plan, open_client, words_of
from trainer.app.clinic_lists import WordList, recordings_of, word_list
from trainer.app.drill_choices import questions_for
from trainer.app.drill_forms import met_in
from trainer.app.drill_words import Sources, stocks_for
from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.hearing import Takes
from trainer.core.lexicon import load
from trainer.core.machine import THERAPIST, Facts, Move, Player, Setup
from trainer.core.plain import plain
from trainer.core.ports import Sound, Voice
from trainer.core.verdict import Decision, Span
from trainer.drills.catalogue import PROCEDURES, check_steps
from trainer.drills.keys import AMEND, CUE, amendment
from trainer.drills.pools import drill_materials, for_training
from trainer.drills.steps import CHECK, GAME_PREFIX, LIST, PLAN, SPACED, Brief, Step, read_brief
from trainer.drills.trial import Marking
from trainer.reports.records import Run
from trainer.store import takes, visits
from trainer.store.clients import Client, ClientWord, client_named
from trainer.store.database import Database
from trainer.store.journal import Journal
from trainer.store.settings import get_setting
from trainer.table.effects import Commit
from trainer.table.scene import Button, Scene, Status


def drill_setup(
    database: Database,
    client: Client,
    steps: Sequence[Step],
    runs: Sequence[Run],
    *,
    minutes: float | None = None,
    alone: bool = False,
    typed: bool = False,
    manual: bool = False,
    check_words: bool = True,
    seed: int = 0,
    words: WordList | None = None,
) -> Setup:
    """Nothing is stored. `runs` are the client's so far, and `words` a list for this sitting only."""
    check_steps(steps)
    own = words or word_list(database, client.settings.word_list, client.code)
    known, names = words_of(database, client), [step.drill for step in steps]
    checking, only_checking = check_words and not typed, names == [CHECK]
    deck = _deck(own.cards, known, only_checking=only_checking)
    brief = Brief(
        tuple(_for_client(step, client, runs) for step in steps),
        attended=not alone,
        typed=typed,
        manual=manual,
        checked=tuple(known) if checking else None,
        set_aside=() if only_checking else tuple(text for text, word in known.items() if not word.usable),
        questions=questions_for(client.settings, steps, runs),
        list_name=own.name,
        alike=learning.alike_pairs(takes.load(database, client.id, audio=False)),
    )
    met = met_in(runs if LIST in names else (), visits.planned_forms(database, client.id))
    sources = Sources(database, client, own, given=words is not None)
    stocks = stocks_for(sources, steps, met, brief.set_aside, seed, checked=checking or CHECK in names)
    accepted = {word.text: word.forms for word in known.values() if word.forms}
    player = Player(client.code, 0, client.settings.patience_s, client.settings.lenient, accepted)
    game = GAME_PREFIX + (names[0] if len(names) == 1 else PLAN)
    options = {name: value for name, value in plain(brief).items() if name != "edition"}
    return Setup(
        game, (player,), seed, deck, minutes, options=options, materials=drill_materials(deck, stocks)
    )


def planned_steps(setup: Setup) -> list[Facts]:
    """Each with its protocol. Raises BaouloError if the drills cannot be run."""
    machine = sittings.machine_for(setup.game)
    return list(machine.result(machine.start(setup)[0])["steps"])


def runs_of(database: Database, client: Client) -> list[Run]:
    return [run for visit in visits.load_visits(database, client.id) for run in visit.runs]


def start_drills(
    database: Database, code: str, steps: Sequence[Step], *, seed: int | None = None, **choices: Any
) -> int:
    """Returns the sitting's id. An unknown code starts a new profile, unless the drills are refused.

    `choices` are those of `drill_setup`.
    """
    check_steps(steps)
    seed = sittings.seed_or_new(seed)
    with database.transaction():
        client = open_client(database, code)
        if any(step.drill == SPACED for step in steps) and not client.settings.questions:
            client = _with_stand_in_question(database, client, choices.get("words"), seed)
        setup = drill_setup(database, client, steps, runs_of(database, client), seed=seed, **choices)
        sitting_id = sittings.begin(database, setup)
        attended = read_brief(setup).attended
        visits.create_visit(database, client.id, sitting_id, attended=attended, steps=planned_steps(setup))
    return sitting_id


def start_daily(
    database: Database, code: str, *, afresh: bool = False, seed: int | None = None, **choices: Any
) -> int:
    """The client's own practice, with no therapist at the keys. It goes on where it stopped today."""
    with database.transaction():
        client = open_client(database, code)
        if not afresh and (left := visits.unfinished_practice(database, client.id)):
            return left
        plan = daily_plan(database, client)
        return start_drills(
            database, code, plan.steps, minutes=plan.minutes, alone=True, seed=seed, **choices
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


def _with_stand_in_question(database: Database, client: Client, words: WordList | None, seed: int) -> Client:
    cards = (words or word_list(database, client.settings.word_list, client.code)).cards
    deck = _deck(cards, words_of(database, client), only_checking=False)
    question, answer = load("drills")["stand_in_question"], for_training(deck, seed, 1)[0].text
    return change_settings(database, client.code, {"question": question, "answer": answer})


class LiveDrill(sittings.LiveSitting):
    def __init__(self, database: Database, sitting_id: int) -> None:
        with database.reading():
            self.visit_id, self.client = visits.visit_of(database, sitting_id)
            super().__init__(database, sitting_id)
        self.brief = read_brief(self.journal.setup)
        self.recordings: dict[int, bytes] = {}
        """Each spoken answer as FLAC, by trial number. It is in memory only, and so needs no consent."""
        self._cuts: dict[int, dict[str, Span]] = {}
        self._take_in_the_review()

    def narrator(self, open_voice: Callable[[str | None], Voice]) -> tuple[Voice, float]:
        """The client's voice, with the therapist's recordings of the list's words, and the client's pace."""
        from trainer.app.clinic_audio import RecordedVoice

        settings = self.client.settings
        voice = open_voice(settings.voice or get_setting(self.database, "voice"))
        recordings: dict[str, bytes] = {}
        for name in dict.fromkeys((self.brief.list_name, *(step.word_list for step in self.brief.steps))):
            with suppress(BaouloError):  # The words came from a file, or from the pool.
                recordings |= recordings_of(self.database, word_list(self.database, name, self.client.code))
        return RecordedVoice(voice, recordings), settings.pace

    def _take_in_the_review(self) -> None:
        """Rulings made in the review since it was left are made in the sitting too, which follows them."""
        rulings = visits.standing_rulings(self.database, self.visit_id)
        if not rulings or self.brief.edition < 3:
            return
        history, away_s = sittings.history_of(self.journal), self.journal.away_s
        last = history.moves[-1] if history.moves else None
        for number, ruling in rulings.items():
            if last and (key := amendment(history.positions[-1].state, number, ruling)):
                move = Move(THERAPIST, key.action, key.args, None, history.revision, last.at_s, ruling=ruling)
                before = history.standing
                history = history.played(replace(move, paused_s=(last.paused_s or 0.0) + away_s))
                assert history.last_change is not None
                self.commit(Commit(history.last_change, before, history.standing, not history.asks()))
                self.journal.away_s = 0.0

    def _store_with(self, commit: Commit) -> None:
        (player,), trials = self.journal.setup.players, commit.standing["trials"]
        visits.record_result(self.database, self.visit_id, player, commit.standing_before, commit.standing)
        kept = {number: audio for number, audio in self.recordings.items() if number <= len(trials)}
        for trial in trials:
            if commit.recording and len(commit.recording.samples) and trial["revision"] == commit.change.keep:
                kept[trial["number"]] = self._keep_answer(trial, commit.recording, commit.change.moves[0])
        self.recordings = kept
        for number, (old, new) in enumerate(zip_longest(commit.standing_before["trials"], trials), 1):
            if old != new:
                standing = new and visits.load_trial(self.database, self.client.id, self.visit_id, number)
                place = self.visit_id, number
                learning.follow_trial(self.database, self.client.id, place, standing, self.recorded(number))

    def _keep_answer(self, trial: Facts, recording: Sound, move: Move) -> bytes:
        from trainer.app.clinic_audio import as_flac
        from trainer.speech.takes import word_cuts

        audio, number, in_order = as_flac(recording), trial["number"], trial["marking"] != Marking.FREE
        verdict = move.recorded_verdict
        self._cuts[number] = (
            word_cuts(recording, verdict, trial["target"], in_order=in_order) if verdict else {}
        )
        visits.keep_recording(self.database, self.visit_id, number, audio, self._cuts[number])
        return audio

    def recorded(self, number: int) -> tuple[bytes, Mapping[str, Span]] | None:
        """A trial's answer, and where each word lies in it."""
        if number in self.recordings:
            return self.recordings[number], self._cuts[number]
        return visits.load_recording_with_cuts(self.database, self.visit_id, number)

    def takes_of(self, speaker: str) -> Takes:
        return learning.takes_for_the_ear(self.database, self.client.id)


def button_for(panel: Scene, key: str, *, previous: bool = False) -> Button | None:
    """What one of the therapist's keys means now; None if nothing.

    Until the client has been asked, and in a pause, right, wrong and void mean the trial before.
    """
    extra, event = panel.view.extra, panel.event
    # A reminder is no event, and comes only once the question is open.
    presenting = panel.status is Status.SPEAKING and event is not None and event.kind != "prompt"
    if key in tuple(Decision) and (
        previous or (presenting and not extra["cue"]) or panel.paused or not extra["open"]
    ):
        amends = [each for each in panel.buttons if each.action == AMEND and each.args["ruling"] == key]
        return amends[-1] if amends else None
    trial = extra["open"]
    if (
        key == Decision.WRONG
        and trial["marking"] == Marking.FREE
        and len(trial["credited"]) == len(trial["target"])
    ):
        key = Decision.RIGHT  # It is the key that enters the ticks, and all of them are there.
    if key == CUE and panel.paused:
        return None
    return next((button for button in panel.buttons if button.action == key), None)
