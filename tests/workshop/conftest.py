import pytest

from characters.models import Character
from characters.verify import discrepancies
from tests.factories import MemberFactory
from tests.table import set_table
from tests.workshop.desk import Desk


@pytest.fixture(autouse=True)
def books_balance(db):
    yield
    assert [fault for character in Character.objects.all() for fault in discrepancies(character)] == []


@pytest.fixture
def system():
    return "sr3"


@pytest.fixture
def table(db, system):
    return set_table(system)


@pytest.fixture
def gm(table):
    return Desk(table.campaign, table.gm)


@pytest.fixture
def other_gm(table):
    return Desk(table.campaign, MemberFactory(campaign=table.campaign, role="gm").user)


@pytest.fixture
def player(table):
    return Desk(table.campaign, table.player)


@pytest.fixture
def jane(table):
    return table.enter("Jane: Quickness 6, Aikido 6", karma=100)
