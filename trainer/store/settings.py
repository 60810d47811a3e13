"""Settings of the whole laptop, such as the narrator's voice."""

import json
from typing import Any

from trainer.store import codec
from trainer.store.database import Database


def get_setting(database: Database, name: str, default: Any = None) -> Any:
    with database.reading() as connection:
        row = connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return json.loads(row[0]) if row else default


def set_setting(database: Database, name: str, value: Any) -> None:
    with database.transaction() as connection:
        connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, codec.dumps(value)))
