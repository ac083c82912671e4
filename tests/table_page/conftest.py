import pytest

from tests.table import set_table
from tests.table_page.seat import GANGER, RIG, Loaded, Seat


@pytest.fixture
def dice(monkeypatch):
    loaded = Loaded()
    monkeypatch.setattr("characters.table.cup.server_dice", lambda: loaded)
    return loaded


@pytest.fixture
def table(db):
    return set_table("sr3")


@pytest.fixture
def rig(table):
    return Seat(table.enter(RIG), foe=GANGER)
