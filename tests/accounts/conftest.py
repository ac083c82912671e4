import pytest

from tests.factories import MemberFactory, UserFactory


@pytest.fixture
def owner(db):
    return UserFactory(username="olga", is_owner=True)


@pytest.fixture
def gm(owner):
    """Runs a campaign, and does not own the site."""
    return MemberFactory(role="gm", user__username="gus", campaign__name="Seattle Nights")
