import pytest

from trainer.core.cards import Card
from trainer.core.changes import Change, ChangeKind
from trainer.core.errors import BaouloError
from trainer.core.machine import RECITE, Move, Player, Setup
from trainer.core.verdict import Decision, Mark, Mistake, Outcome, Ruling, Verdict
from trainer.games.materials import card_materials
from trainer.store.codec import now
from trainer.store.database import open_database
from trainer.store.journal import Journal, abandon, create_sitting, list_sittings

SETUP = Setup(
    "solo",
    (Player("Μαρία'); --", patience_s=12.5, accepted={"Ξύστρα": ("ξύστα",)}), Player("Μπαούλο", 2)),
    2**70,
    (Card("Ξύστρα", "μία", "ξύστρα", "σχολείο", "✏️", "για μολύβια", ("ξυστήρι",)),),
    minutes=7.5,
    options={"referee": "silent"},
    materials=card_materials(3),
)
VERDICT = Verdict(
    Outcome.WRONG,
    (Mark(0, "Ξύστρα", "ξύστρες", Outcome.WRONG, Mistake.WORDING), Mark(None, None, "κάτι", Outcome.UNSURE)),
    ("ξύστρες", "κάτι"),
)
MOVES = [
    Move(0, RECITE, {}, VERDICT, 0, 1.5, Verdict(Outcome.UNSURE), Ruling(Decision.RIGHT), 2.5),
    Move(1, "steal", {"position": 2}, None, 1),
]


@pytest.fixture
def database():
    with open_database() as opened:
        yield opened


def append(journal, *moves, keep=None, kind=ChangeKind.MOVE, standing=None):
    with journal.appending(
        Change(kind, moves[0].revision if keep is None else keep, moves), standing, over=False
    ):
        pass


def journal_with(database, moves):
    journal = Journal(database, create_sitting(database, SETUP))
    for move in moves:
        append(journal, move)
    return journal


def stored_moves(database):
    return [move for change in Journal(database, 1).changes for move in change.moves]


def test_set_up_and_moves_come_back_whole_and_a_ruling_with_its_time(database):
    journal_with(database, MOVES)

    assert (Journal(database, 1).setup, stored_moves(database)) == (SETUP, MOVES)
    assert stored_moves(database)[0].verdict.marks[0].mistake is Mistake.WORDING
    assert stored_moves(database)[0].ruling.at[:10] == now()[:10]


def test_an_undo_adds_a_record_and_removes_none(database):
    append(journal_with(database, MOVES), keep=1, kind=ChangeKind.UNDO)

    assert (stored_moves(database), Journal(database, 1).changes[2]) == (MOVES, Change(ChangeKind.UNDO, 1))


def test_two_processes_cannot_both_play_one_sitting(database):
    first = journal_with(database, MOVES[:1])
    second = Journal(database, 1)
    append(first, MOVES[1])

    with pytest.raises(BaouloError) as refusal:
        append(second, Move(1, "other", revision=1))

    assert refusal.value.key == "store.played_elsewhere"
    assert stored_moves(database) == MOVES


def test_a_move_and_what_hangs_on_it_are_stored_together_or_not_at_all(database):
    journal = journal_with(database, [])

    with pytest.raises(OSError), journal.appending(Change(ChangeKind.MOVE, 0, (MOVES[0],)), {}, over=False):
        raise OSError

    assert stored_moves(database) == journal.changes == []


def test_the_sitting_played_last_is_offered_first_and_an_abandoned_one_not_at_all(database):
    first = journal_with(database, [])
    journal_with(database, [])
    journal_with(database, [])
    abandon(database, 3)
    with database.transaction() as connection:
        connection.execute("UPDATE sittings SET played_at = '2999'")
    append(first, MOVES[0], standing={"turns": 1})

    offered = list_sittings(database, unfinished=True)

    assert [(sitting.id, sitting.result) for sitting in offered] == [(1, {"turns": 1}), (2, None)]
