from functools import partial

import pytest

from tests.support.training import set_clock
from trainer.store.database import open_database


@pytest.fixture
def clock(monkeypatch):
    set_clock(monkeypatch)
    return partial(set_clock, monkeypatch)


@pytest.fixture
def database(home, clock):
    with open_database() as database:
        yield database
