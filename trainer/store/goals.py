"""A client's goals. Whether one is met is never stored: it is worked out from the trials."""

from trainer.reports.records import Goal, SetGoal
from trainer.store.codec import dumps, from_json, local_time, now
from trainer.store.database import Database


def load_goals(database: Database, client_id: int) -> tuple[SetGoal, ...]:
    with database.reading() as connection:
        rows = connection.execute("SELECT * FROM goals WHERE client_id = ? ORDER BY id", (client_id,))
        return tuple(
            SetGoal(row["id"], local_time(row["set_at"]), from_json(Goal, row["goal"])) for row in rows
        )


def add_goal(database: Database, client_id: int, goal: Goal, set_at: str | None = None) -> None:
    with database.transaction() as connection:
        connection.execute(
            "INSERT INTO goals (client_id, set_at, goal) VALUES (?, ?, ?)",
            (client_id, set_at or now(), dumps(goal)),
        )


def delete_goal(database: Database, client_id: int, goal_id: int) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM goals WHERE client_id = ? AND id = ?", (client_id, goal_id))
