import pytest

from tests.table import set_table


@pytest.fixture
def table(db):
    return set_table("sr3")


@pytest.fixture
def jane(table):
    return table.enter("Jane: Quickness 6, Aikido 6", karma=100)
