import pytest
from django.test import Client
from django.urls import reverse

from campaigns import accounts
from campaigns.models import Site, User
from tests.accounts.steps import all_at_once, browser_of, sign_up
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def setup_path():
    return reverse("setup", args=[accounts.issue_setup_token()])


@pytest.fixture
def open_site(owner):
    browser_of(owner).post("/site/", {"do": "admission", "open_sign_up": "on"})


def test_the_first_page_points_to_the_setup_link_until_there_is_an_owner_and_never_shows_it(client):
    path = setup_path()
    page = client.get("/", follow=True).text
    assert "setup link" in page
    assert path not in page
    sign_up(Client(), path, "olga")
    assert "setup link" not in client.get("/", follow=True).text


def test_the_setup_link_makes_the_owner_and_then_every_setup_link_is_dead(client):
    first, second = setup_path(), setup_path()
    assert sign_up(client, first, "olga").url == "/"
    assert client.get("/site/").status_code == 200
    assert [sign_up(Client(), path, "late").status_code for path in (first, second)] == [404, 404]
    assert list(User.objects.values_list("username", "is_owner")) == [("olga", True)]


def test_a_passer_by_cannot_claim_the_site(client):
    setup_path()
    assert sign_up(client, "/setup/a-guess/", "eve").status_code == 404
    assert sign_up(client, "/sign-up/", "eve").status_code == 403
    assert not User.objects.exists()


def test_a_reset_link_is_no_setup_link_nor_the_other_way_round(client):
    assert client.get(reverse("setup", args=[accounts.issue_reset_token(UserFactory())])).status_code == 404
    assert client.get(reverse("reset", args=[accounts.issue_setup_token()])).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_eight_people_racing_for_the_setup_link_make_one_account():
    path = setup_path()
    answers = all_at_once(8, lambda n: sign_up(Client(), path, f"racer{n}").status_code)
    assert answers.count(302) == 1
    assert User.objects.get().is_owner


@pytest.mark.django_db(transaction=True)
def test_racing_sign_ups_for_one_name_make_one_account(open_site):
    answers = all_at_once(6, lambda n: sign_up(Client(), "/sign-up/", ["jane", "Jane"][n % 2]).status_code)
    assert sorted(answers) == [200, 200, 200, 200, 200, 302]


def test_open_sign_up_makes_an_ordinary_account(client, open_site):
    assert "Make an account" in client.get("/sign-in/").text
    assert sign_up(client, "/sign-up/", "jane").url == "/"
    assert client.get("/site/").status_code == 403


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("ÉMILE", "a long way to the top", "That name is taken."),
        ("<b>jane</b>", "a long way to the top", "with no spaces"),
        ("j" * 31, "a long way to the top", "at most 30 characters"),
        ("ja\0ne", "a long way to the top", "Null characters"),
        ("jane", "k3-x", "at least 8 characters"),
        ("jane", "password", "too common"),
        ("jane-the-adept", "jane-the-adept", "too similar to the username"),
    ],
)
def test_a_bad_sign_up_is_refused_with_its_reason(client, open_site, name, password, reason):
    UserFactory(username="émile")
    page = sign_up(client, "/sign-up/", name, password).text
    assert reason in page
    assert "<b>jane" not in page
    assert User.objects.count() == 2


def test_a_mistyped_second_password_keeps_the_name(client, open_site):
    page = client.post("/sign-up/", {"username": "jane", "password1": "one long phrase", "password2": "another"}).text
    assert "The two passwords differ." in page
    assert 'value="jane"' in page


def test_only_the_owner_changes_the_site(gm):
    assert browser_of(gm.user).post("/site/", {"do": "admission", "open_sign_up": "on"}).status_code == 403
    assert not Site.current().open_sign_up
