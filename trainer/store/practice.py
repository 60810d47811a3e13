"""Which sittings a client may open by themselves."""

from trainer.store.database import Database


def is_own_practice(database: Database, client_id: int, sitting_id: int) -> bool:
    with database.reading() as connection:
        query = "SELECT 1 FROM visits WHERE client_id = ? AND sitting_id = ? AND NOT attended"
        return connection.execute(query, (client_id, sitting_id)).fetchone() is not None
