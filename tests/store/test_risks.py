"""A restore under an open drill, a full disk, a read-only folder and a wrong clock. Nothing may be lost."""

import os
import shutil
import subprocess
import sys
from datetime import datetime, timedelta

import pytest

from tests.support.clinic import database_fixture, full_client  # noqa: F401
from tests.support.drilling import stored, up_to, visit
from tests.support.virtual_table import VirtualTable
from trainer.app import clinic, clinic_reports, clinic_sittings
from trainer.app.sittings import new_game, unfinished_game
from trainer.core.errors import BaouloError
from trainer.core.lexicon import message
from trainer.store import backups, codec, journal, transfer
from trainer.store.database import open_database

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It limits a process as only Linux can")


def trials_of(database, code):
    return [trial for run in clinic_reports.record_of(database, code).runs for trial in run.trials]


def baoulo(*arguments, under=(), lines=""):
    command = [*under, sys.executable, "-B", "-m", "trainer", *map(str, arguments)]
    return subprocess.run(command, input=lines, capture_output=True, encoding="utf-8")


def test_an_open_drill_stops_at_a_restore_and_writes_into_nobody_elses_visit(database, tmp_path):
    with open_database(tmp_path / "other.sqlite3") as other:
        theirs = visit(other, "Β", "span")
        theirs.answer()
    ours = visit(database, "Α", "span")
    ours.answer()
    assert (ours.sitting_id, ours.visit_id) == (theirs.sitting_id, theirs.visit_id)
    answered = trials_of(database, "Α")

    aside = backups.restore(database.path, tmp_path / "other.sqlite3")
    with pytest.raises(BaouloError) as refusal:
        ours.answer()

    assert refusal.value.key == "store.replaced"
    assert trials_of(database, "Β") == list(theirs.trials)
    with open_database(aside) as earlier:
        assert trials_of(earlier, "Α") == answered


def test_a_restore_never_hands_out_an_id_again(database, tmp_path):
    backups.back_up(database.path, tmp_path / "empty")
    before = visit(database, "Α", "span")
    backups.restore(database.path, tmp_path / "empty")

    after = visit(database, "Β", "span")

    assert after.sitting_id > before.sitting_id and after.visit_id > before.visit_id
    assert after.history.live.client.id > before.history.live.client.id


@pytest.mark.parametrize("statement", ["UPDATE {} SET number = 9", "DELETE FROM {}"])
@pytest.mark.parametrize("table", ["trials", "rulings"])
def test_the_database_itself_refuses_to_rewrite_clinical_history(database, table, statement):
    sitting = visit(database, "Α", "span")
    sitting.answer()
    sitting.press("amend", trial=1, ruling="wrong")
    with pytest.raises(Exception, match="only appended"), database.transaction() as connection:
        connection.execute(statement.format(table))


@on_linux
def test_with_no_room_at_all_a_client_is_not_half_deleted(database):
    full_client(database, "Α")
    before = clinic_reports.client_page(database, "Α")

    done = baoulo("client", "delete", "Α", under=["prlimit", "--fsize=4096"], lines="Α\n")

    assert done.returncode == 1 and "Δεν διαγράφηκε τίποτα" in done.stderr and "δίσκο" in done.stderr
    assert clinic_reports.client_page(database, "Α") == before


@on_linux
def test_with_no_room_to_rewrite_the_file_that_is_said_and_done_at_the_next_start(database):
    full_client(database, "Β")
    clinic.open_client(database, "ΖΩΗ-77")
    database._connection.execute("VACUUM")  # With no free page in it, rewriting takes more room than it has.
    size = database.path.stat().st_size

    done = baoulo("client", "delete", "ΖΩΗ-77", under=["prlimit", f"--fsize={size}"], lines="ΖΩΗ-77\n")

    assert done.returncode == 0
    assert message("clinic.traces_remain", path=database.path) in done.stdout + done.stderr
    with open_database() as reopened, reopened.reading() as connection:
        assert not connection.execute("SELECT 1 FROM settings WHERE name = 'scrub_owed'").fetchall()
        assert [row["code"] for row in clinic_reports.client_list(reopened)] == ["Β"]
    assert "ΖΩΗ-77".encode() not in database.path.read_bytes()


@on_linux
def test_a_read_only_folder_is_named_and_its_records_can_still_be_read_and_copied(database, home, tmp_path):
    visit(database, "Α", "span").finish(up_to(2))
    before = database.path.read_bytes()
    # Root may write anywhere, unless it gives that up.
    under = [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    home.chmod(0o500)
    try:
        refused = baoulo("drill", "span", "--client", "Α", "--typed", under=under)
        report = baoulo("report", "--client", "Α", "--out", tmp_path / "a.csv", under=under)
        backup = baoulo("backup", tmp_path / "copy", under=under)
    finally:
        home.chmod(0o700)

    assert (refused.returncode, refused.stderr.strip()) == (
        1,
        message("store.unwritable", path=database.path),
    )
    assert (report.returncode, backup.returncode) == (0, 0)
    assert database.path.read_bytes() == before


@pytest.fixture
def set_date(monkeypatch):
    """set_date(days) puts the laptop's date that far from the true one."""

    def set_date(days):
        class Wrong(datetime):
            @classmethod
            def now(cls, tz=None):
                return datetime.now(tz) + timedelta(days=days)

        monkeypatch.setattr(codec, "datetime", Wrong)

    return set_date


def test_a_date_set_back_reorders_neither_visits_nor_games(database, set_date):
    for days, drill in ((0, "span"), (-4000, "span-back"), (-1, "staircase")):
        set_date(days)
        visit(database, "Α", drill).answer()
        game = new_game(database, "solo", ["Μαρία"])
        assert unfinished_game(database).id == game
    exported = clinic.export_client(database, "Α")
    transfer.import_client(database, exported, "Β")

    for code in "ΑΒ":
        runs = clinic_reports.record_of(database, code).runs
        assert [run.drill for run in runs] == ["span", "span-back", "staircase"]


@pytest.mark.parametrize("days", [0, -400])
def test_a_delay_goes_on_while_the_program_is_closed_even_if_the_date_is_set_back(
    database, set_date, monkeypatch, days
):
    monkeypatch.setattr(journal, "uptime_s", lambda: 1000.0)
    sitting = visit(database, "Α", {"drill": "list", "delay_minutes": 20})
    while sitting.task:
        sitting.answer()
    monkeypatch.setattr(journal, "uptime_s", lambda: 1000.0 + 12 * 60)
    set_date(days)

    virtual = VirtualTable(database, sitting.sitting_id).settle()

    assert virtual.scene.seconds == pytest.approx(8 * 60)
    virtual.until(lambda scene: not scene.view.extra["resting"]).settle().type(", ".join(virtual.target))
    assert stored(database, sitting.sitting_id).figures()["delay_minutes"] == pytest.approx(20)


def list_left_in_its_delay(database):
    sitting = visit(database, "Α", {"drill": "list", "delay_minutes": 20})
    while sitting.task:
        sitting.answer()
    return sitting


def test_a_date_set_forward_during_a_delay_is_not_recorded_as_waiting(database, set_date):
    virtual = VirtualTable(database, list_left_in_its_delay(database).sitting_id).settle()

    set_date(400)

    virtual.until(lambda scene: not scene.view.extra["resting"]).settle().type(", ".join(virtual.target))
    assert trials_of(database, "Α")[-1].waited_s == pytest.approx(20 * 60, abs=1)


def test_a_list_in_its_delay_is_still_offered_after_other_drills_until_it_is_recalled(database):
    waiting = list_left_in_its_delay(database)
    visit(database, "Α", "span").finish(up_to(0))
    assert clinic_sittings.unfinished(database, "Α") == waiting.sitting_id
    other = visit(database, "Α", "span-back")
    other.answer()
    assert clinic_sittings.unfinished(database, "Α") == waiting.sitting_id

    waiting.finish()

    assert clinic_sittings.unfinished(database, "Α") == other.sitting_id


def test_a_list_from_another_day_or_half_learnt_gives_way_to_a_later_drill(database, set_date):
    list_left_in_its_delay(database)
    set_date(1)
    visit(database, "Α", "span").finish(up_to(0))
    assert clinic_sittings.unfinished(database, "Α") is None

    visit(database, "Α", "list").answer()
    visit(database, "Α", "span").finish(up_to(0))
    assert clinic_sittings.unfinished(database, "Α") is None
