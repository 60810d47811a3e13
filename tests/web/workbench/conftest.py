import pytest

from trainer.table.room import Room


@pytest.fixture
def brisk(monkeypatch):
    """Words follow one another without waiting out the protocol's pace."""
    hold = Room.hold
    monkeypatch.setattr(Room, "hold", lambda room, seconds, urgent: hold(room, min(seconds, 0.03), urgent))
