import pytest

from trainer.core.cards import Card
from trainer.core.errors import BaouloError
from trainer.core.machine import RECITE, Move, Player, Setup
from trainer.core.verdict import Mark, Mistake, Outcome, Verdict
from trainer.store.database import open_database
from trainer.store.journal import Journal, abandon, create_sitting, list_sittings

SETUP = Setup(
    "solo",
    (Player("Μαρία'); --", patience_s=12.5, accepted={"Ξύστρα": ("ξύστα",)}), Player("Μπαούλο", 2)),
    2**70,
    (Card("Ξύστρα", "μία", "ξύστρα", "σχολείο", "✏️", "για μολύβια", ("ξυστήρι",)),),
    minutes=7.5,
    options={"referee": "silent"},
)
VERDICT = Verdict(
    Outcome.WRONG,
    (Mark(0, "Ξύστρα", "ξύστρες", Outcome.WRONG, Mistake.WORDING), Mark(None, None, "κάτι", Outcome.UNSURE)),
    ("ξύστρες", "κάτι"),
    Outcome.UNSURE,
)
MOVES = [
    Move(0, RECITE, {}, VERDICT, 0, 1.5, Verdict(Outcome.UNSURE)),
    Move(1, "steal", {"position": 2}, None, 1),
]


@pytest.fixture
def database():
    with open_database() as opened:
        yield opened


def journal_with(database, moves, **hooks):
    journal = Journal(database, create_sitting(database, SETUP), **hooks)
    for move in moves:
        journal.append("move", move.revision, [move], {"turns": move.revision}, over=False)
    return journal


def test_set_up_and_moves_come_back_whole(database):
    journal_with(database, MOVES)

    again = Journal(database, 1)

    assert (again.setup, again.moves) == (SETUP, MOVES)
    assert again.moves[0].verdict.marks[0].mistake is Mistake.WORDING


def test_an_undo_adds_a_record_and_removes_none(database):
    journal_with(database, MOVES).append("undo", 1, [], {}, over=False)

    again = Journal(database, 1)

    assert (again.moves, again.records) == (MOVES[:1], 3)


def test_two_processes_cannot_both_play_one_sitting(database):
    first = journal_with(database, MOVES[:1])
    second = Journal(database, 1)
    first.append("move", 1, MOVES[1:], {}, over=False)

    with pytest.raises(BaouloError) as refusal:
        second.append("move", 1, [Move(1, "other")], {}, over=True)

    assert refusal.value.key == "store.played_elsewhere"
    assert Journal(database, 1).moves == MOVES


def test_a_move_and_what_hangs_on_it_are_stored_together_or_not_at_all(database):
    def fail(connection, result):
        raise OSError

    with pytest.raises(OSError):
        journal_with(database, MOVES, on_commit=fail)

    assert Journal(database, 1).moves == []


def test_the_sitting_played_last_is_offered_first_and_an_abandoned_one_not_at_all(database):
    first = journal_with(database, [])
    journal_with(database, [])
    journal_with(database, [])
    abandon(database, 3)
    with database.transaction() as connection:
        connection.execute("UPDATE sittings SET played_at = '2020'")
    first.append("move", 0, MOVES[:1], {"turns": 1}, over=False)

    offered = list_sittings(database, unfinished=True)

    assert [(sitting.id, sitting.result) for sitting in offered] == [(1, {"turns": 1}), (2, None)]
