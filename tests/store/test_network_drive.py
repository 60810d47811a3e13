from pathlib import Path

from trainer.store.database import STEPS, check_database, database_path, open_database


def test_a_database_whose_address_has_a_host_opens(monkeypatch):
    """Here `//tmp/x` is `/tmp/x`, so the first folder stands in for the server."""
    open_database().close()
    as_uri = Path.as_uri
    monkeypatch.setattr(Path, "as_uri", lambda path: as_uri(path).replace("file:///", "file://"))
    assert check_database(database_path()) == len(STEPS)
