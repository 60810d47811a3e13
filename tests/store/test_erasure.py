from tests.support.clinic import FAMILY, database_fixture, full_client  # noqa: F401
from tests.support.drilling import up_to, visit
from trainer.app import clinic, clinic_reports
from trainer.store import backups, list_drafts

TRACES = [
    "ΖΩΗ-77",
    *FAMILY,
    "Αλιστείδης",
    "Καστελλόριζο",
    "γεννηθήκατε",
    "Κόπωση",
    "γραπτώς",
    "Πρωινό",
    "fLaC",
    "JFIF",
    "at_least",
    "Μισογραμμένη",
]


def traces_in(folder):
    data = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    return [trace for trace in TRACES if trace.encode() in data]


def test_no_byte_of_a_deleted_client_is_left_and_the_others_are_whole(database, home, tmp_path):
    full_client(database, "ΖΩΗ-77")
    list_drafts.keep(database, 1, None, '{"name": "Μισογραμμένη"}')
    visit(database, "Κ02", "span").finish(up_to(2))
    other = clinic_reports.client_page(database, "Κ02")
    backups.back_up(database.path, tmp_path / "backup")
    backups.restore(database.path, tmp_path / "backup")
    assert traces_in(home) == TRACES
    assert clinic.delete_client(database, "ζωή-77") == []
    assert traces_in(home) == []
    assert clinic_reports.client_page(database, "Κ02") == other


def test_a_copy_that_cannot_be_cleaned_is_named(database, home):
    clinic.open_client(database, "Κ01")
    damaged = home / "before-restore-1.sqlite3"
    damaged.write_bytes(b"x" * 5000)
    (warning,) = clinic.delete_client(database, "Κ01")
    assert str(damaged) in warning
