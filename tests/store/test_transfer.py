import json
from functools import reduce
from operator import getitem
from random import Random

import pytest

from tests.support.clinic import FAMILY, database_fixture, full_client  # noqa: F401
from trainer.app import clinic, clinic_lists, clinic_reports
from trainer.core.errors import BaouloError
from trainer.core.verdict import Decision
from trainer.store import transfer
from trainer.store.database import open_database


@pytest.fixture
def export(database):
    sitting = full_client(database, "Κ01")
    clinic_reports.settle(database, "Κ01", sitting.visit_id, 2, Decision.RIGHT)
    return clinic.export_client(database, "Κ01")


@pytest.fixture
def elsewhere(tmp_path):
    with open_database(tmp_path / "elsewhere.sqlite3") as other:
        yield other


def test_a_client_arrives_whole_on_another_laptop(database, export, elsewhere):
    transfer.import_client(elsewhere, export)
    assert clinic_reports.client_page(elsewhere, "Κ01") == clinic_reports.client_page(database, "Κ01")
    assert clinic_reports.report(elsewhere, "Κ01", "a.csv") == clinic_reports.report(database, "Κ01", "a.csv")
    assert clinic_reports.answer_recording(elsewhere, "Κ01", 1, 2).startswith(b"fLaC")
    own = clinic_lists.word_list(elsewhere, "Οικογένεια", "Κ01")
    assert ([card.text for card in own.cards], list(clinic_lists.recordings_of(elsewhere, own))) == (
        FAMILY,
        FAMILY[:1],
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_still_imports(export, elsewhere, encoding):
    assert transfer.import_client(elsewhere, export.decode().encode(encoding)).code == "Κ01"


def test_an_existing_code_is_never_merged_into(database, export):
    with pytest.raises(BaouloError, match="Υπάρχει ήδη"):
        transfer.import_client(database, export, "k01")
    assert transfer.import_client(database, export, "Κ02").code == "Κ02"


def test_audio_without_consent_is_not_taken_in(export, elsewhere):
    transfer.import_client(elsewhere, json.dumps(json.loads(export) | {"consent": None}).encode())
    assert clinic_reports.answer_recording(elsewhere, "Κ01", 1, 2) is None


def test_an_export_can_leave_the_audio_out(database, export):
    assert b"ZkxhQ" in export and b"ZkxhQ" not in clinic.export_client(database, "Κ01", audio=False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "δεν είναι εξαγωγή"),
        (b"[" * 100_000, "δεν είναι εξαγωγή"),
        (b"\xff\xfe\xfd", "δεν είναι εξαγωγή"),
        (b'{"format": "baoulo-client", "version": 99}', "νεότερη"),
        (b'{"format": "baoulo-client", "version": 1}', "code"),
    ],
    ids=["empty", "nested", "binary", "newer", "incomplete"],
)
def test_other_files_are_refused_with_the_cause(elsewhere, data, cause):
    with pytest.raises(BaouloError, match=cause):
        transfer.import_client(elsewhere, data)


def test_a_file_over_the_limit_is_refused_unread(elsewhere, tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(transfer.MAX_BYTES + 1)
    with pytest.raises(BaouloError, match="256 MB"):
        clinic.import_file(elsewhere, tmp_path / "big.json")


def paths(value, at=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*at, key)
        yield from paths(child, (*at, key))


ODD = [
    None,
    True,
    -1,
    0,
    10**30,
    1e308,
    "",
    "list",
    "delayed",
    "\0\ud800",
    "=1+1",
    [],
    [99],
    {},
    "9999-12-31T23:59-12:00",
]


def fuzz(export, elsewhere, mutations):
    outcomes = set()
    for number, (path, odd) in enumerate(mutations):
        data = json.loads(export)
        parent = reduce(getitem, path[:-1], data)
        if odd is ...:
            del parent[path[-1]]
        else:
            parent[path[-1]] = odd
        code = f"F{number}"
        try:
            transfer.import_client(elsewhere, json.dumps(data).encode(), code)
        except BaouloError:
            assert code not in str(clinic_reports.client_list(elsewhere))
            outcomes.add("refused")
        else:
            assert clinic_reports.client_page(elsewhere, code)["code"] == code
            assert code.encode() in clinic_reports.report(elsewhere, code, "a.txt")
            assert clinic_reports.report(elsewhere, code, "a.csv")
            outcomes.add("readable")
    return outcomes


def test_a_mangled_file_is_refused_whole_or_gives_a_record_that_can_be_read(export, elsewhere):
    chance, places = Random(1), list(paths(json.loads(export)))
    mutations = [(chance.choice(places), chance.choice([*ODD, ...])) for _ in range(40)]
    mutations.append((("settings", "daily_plan"), "gone"))
    mutations.append((("visits", 0, "trials", 2, "trial", "level"), 0))
    assert fuzz(export, elsewhere, mutations) == {"refused", "readable"}
