"""Every game and drill as the first release left it, against what that release showed and recorded."""

import gzip
import json
from pathlib import Path

import pytest

from tests.support.drilling import stored
from tests.support.played import opened
from tests.support.virtual_table import VirtualTable
from trainer.app import clinic_reports
from trainer.core import lexicon
from trainer.core.machine import AskKind
from trainer.core.plain import plain
from trainer.drills import pools
from trainer.games import materials
from trainer.store import transfer
from trainer.store.database import database_path, open_database

FOLDER = Path(__file__).parents[1] / "fixtures" / "midway-1"
THEN = json.loads(gzip.decompress((FOLDER / "expected.json.gz").read_bytes()))


@pytest.fixture
def database(home):
    home.mkdir()
    database_path().write_bytes(gzip.decompress((FOLDER / "baoulo.sqlite3.gz").read_bytes()))
    with open_database() as upgraded:
        upgraded._connection.execute("PRAGMA synchronous = OFF")  # Nothing here loses power.
        yield upgraded


def as_then(now, then):
    """`now`, without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def runs_of(database, code):
    runs = clinic_reports.record_of(database, code).runs
    return [{"trials": plain(run.trials), "figures": plain(run.figures)} for run in runs]


def test_each_sitting_stands_where_it_stood_without_the_lexicon_of_today(database, monkeypatch):
    materials.board.cache_clear()
    materials.card_materials.cache_clear()
    load = lexicon.load
    gone = ("board", "games", "drills")
    for module in (lexicon, pools):
        monkeypatch.setattr(module, "load", lambda name: {} if name in gone else load(name))
    for number, then in THEN["sittings"].items():
        history = opened(database, int(number))
        ask, seats = history.asks()[0], range(len(history.setup.players))
        now = {
            "moves": history.revision,
            "asks": [
                [each.seat, each.topic, [one.action for one in each.options]] for each in history.asks()
            ],
            "cards": [card.text for card in history.answer_key(ask).cards]
            if ask.kind is AskKind.RECITE
            else [],
            "seats": [plain(history.view(seat).seats[seat]) for seat in seats],
            "standing": plain(history.standing),
        }
        assert as_then(now, then) == then, history.setup.game


def test_each_sitting_resumes_and_no_trial_changes(database):
    for number, then in THEN["sittings"].items():
        virtual = VirtualTable(database, int(number)).settle()
        assert virtual.history.revision >= then["moves"] and "Συνεχίζουμε" in virtual.told()
        if virtual.table.is_drill:
            sitting = stored(database, int(number))
            sitting.answer()
            assert sitting.history.revision > virtual.history.revision
    for code, then in THEN["clients"].items():
        now = {trial["number"]: trial for run in runs_of(database, code) for trial in run["trials"]}
        for trial in (trial for run in then for trial in run["trials"]):
            assert as_then(now[trial["number"]], trial) == trial, code


def test_each_record_and_each_export_has_the_trials_and_figures_that_it_had(database):
    for code, then in THEN["clients"].items():
        assert as_then(runs_of(database, code), then) == then, code
        transfer.import_client(database, json.dumps(THEN["exports"][code]).encode(), f"{code}-2")
        assert [run["figures"] for run in runs_of(database, f"{code}-2")] == [
            run["figures"] for run in runs_of(database, code)
        ]
