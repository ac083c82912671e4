import pytest

from characters.models import Character
from characters.verify import discrepancies
from tests.table import set_table


@pytest.fixture
def balanced_books(db):
    yield
    assert [fault for character in Character.objects.all() for fault in discrepancies(character)] == []


@pytest.fixture
def table(balanced_books):
    return set_table()


@pytest.fixture
def mei(table):
    """Aikido 5, 6 and 7 cost her 12, 15 and 21 karma, and ten days a point."""
    return table.enter("Mei: Quickness 6, Aikido 4")
