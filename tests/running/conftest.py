import pytest

from characters.models import Character
from characters.verify import discrepancies
from tests.table import set_table


@pytest.fixture(autouse=True)
def sound_books(db):
    yield
    assert [fault for character in Character.objects.all() for fault in discrepancies(character)] == []


@pytest.fixture
def table():
    return set_table()


@pytest.fixture
def jane(table):
    return table.enter("Jane: Quickness 6, Aikido 6", karma=60)
