"""Every route, by GET and POST, as every kind of visitor."""

import re
from contextlib import contextmanager
from html.parser import HTMLParser

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from exchange import balance
from rules.planning.compare import comparable_styles
from rules.registry import SYSTEMS
from tests.access.world import ANYONE, MARKUP, ROUTES, make_world, route_names

NONSENSE = ["", "9" * 30, f"{MARKUP}\x00", "x" * 25_000]
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(char|styl|edit|anno)')


@pytest.fixture(autouse=True)
def one_style_to_weigh(monkeypatch):
    """Weighing a whole list takes seconds. The style that is left is named in markup, if any is, and has one budget."""

    def one_style(game):
        return sorted(comparable_styles(game), key=lambda style: MARKUP not in style.name)[:1]

    monkeypatch.setattr(balance, "comparable_styles", one_style)
    budgets = balance._budgets
    monkeypatch.setattr(balance, "_budgets", lambda *rules: budgets(*rules)[:1])


@contextmanager
def forgotten():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def statements():
    """The SQL that is run meanwhile."""
    seen = []
    with connection.execute_wrapper(lambda execute, sql, *rest: seen.append(sql) or execute(sql, *rest)):
        yield seen


def client_of(user):
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user)
    return client


def send(client, method, url, data=None):
    """Leaves the database and the visitor's cookies as they were."""
    cookies = client.cookies.copy()
    with forgotten():
        response = getattr(client, method)(url, data)
    client.cookies.clear()
    client.cookies.update(cookies)
    return response


def let_in(response):
    to_sign_in = response.status_code == 302 and response["Location"].startswith(f"{reverse('sign-in')}?next=")
    return response.status_code < 400 and not to_sign_in


def test_the_walk_knows_every_route():
    assert sorted(route_names()) == sorted(ROUTES)


class Forms(HTMLParser):
    """Each form on a page: where it goes, the values that it would send, and its buttons."""

    def __init__(self, html):
        super().__init__()
        self.forms, self.current, self.select = {}, None, None
        self.feed(html)

    def form(self, key):
        return self.forms.setdefault(key, {"method": "get", "action": "", "fields": {}, "buttons": {}})

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.current = attrs.get("id") or len(self.forms)
            self.form(self.current).update(method=attrs.get("method", "get"), action=attrs.get("action", ""))
        elif tag == "option" and self.select:
            self.select[0][self.select[1]], self.select = attrs.get("value", ""), None
        elif tag in ("input", "textarea", "select", "button") and "name" in attrs:
            values = self.form(attrs.get("form", self.current))["buttons" if tag == "button" else "fields"]
            values.setdefault(attrs["name"], attrs.get("value") or ("1" if attrs.get("type") == "number" else ""))
            self.select = (values, attrs["name"]) if tag == "select" else None


def spoiled(form):
    """The form with one value made nonsense, for each of its first and last few values and under each button."""
    for button in [dict([pair]) for pair in form["buttons"].items()] or [{}]:
        whole = form["fields"] | button
        names = [name for name in whole if name != "csrfmiddlewaretoken"]
        for name in dict.fromkeys(names[:3] + names[-2:]):
            yield from (whole | {name: nonsense} for nonsense in NONSENSE)


@pytest.mark.parametrize("system", SYSTEMS)
def test_markup_stays_text_and_nothing_is_inline(db, system):
    world = make_world(system)
    clients = {who: client_of(user) for who, user in world.people.items()}
    shown = 0
    for name in (name for name, route in ROUTES.items() if route.get):
        for who in {world.reader(name)} | ({"player"} & ROUTES[name].get):
            response = send(clients[who], "get", world.url(name))
            assert let_in(response), name
            if response["Content-Type"].startswith("text/html"):
                assert "script-src 'self'" in response["Content-Security-Policy"]
                assert not re.search(r"<xss|<style|\sstyle=|\son\w+=|<script(?![^>]*\ssrc=)", response.text), name
                shown += "&lt;xss" in response.text
    assert shown > 40


@pytest.fixture(scope="class")
def world(django_db_setup, django_db_blocker):
    """One for all of a class's tests, each of which rolls back to it."""
    with django_db_blocker.unblock(), forgotten():
        yield make_world("sr3")


@pytest.fixture(scope="class")
def tried():
    """What has been sent already, since forms such as Sign out are on every page."""
    return set()


@pytest.mark.django_db
class TestInOneWorld:
    @pytest.mark.parametrize("who", sorted(ANYONE))
    def test_each_is_let_in_where_they_belong_and_nowhere_else(self, world, who):
        client, wrong = client_of(world.people[who]), []
        for name, route in ROUTES.items():
            for method, allowed in (("get", route.get), ("post", route.post)):
                with statements() as queries:
                    response = send(client, method, world.url(name))
                if let_in(response) != (who in allowed) or response.status_code >= 500:
                    wrong.append((name, method, response.status_code))
                writes = list(filter(WRITE.match, queries))
                if writes and (method == "get" or who not in allowed):
                    wrong.append((name, method, writes[0]))
                if not let_in(response) and who in ("other gm", "removed member", "owner", "visitor"):
                    assert not re.search("Jane|Night", response.text), name
        assert wrong == []

    @pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.get and route.args != "csv"])
    def test_nonsense_in_any_field_gets_an_answer_and_never_a_crash(self, world, tried, name):
        client, url = client_of(world.people[world.reader(name)]), world.url(name)
        page = send(client, "get", url)
        forms = Forms(page.text).forms.values() if page["Content-Type"].startswith("text/html") else []
        tries = [(form["method"], form["action"] or url, data) for form in forms for data in spoiled(form)]
        tries += [
            ("get", url.partition("?")[0], dict.fromkeys(["page", "item", "add"], nonsense)) for nonsense in NONSENSE
        ]
        for method, action, data in tries:
            request = (world.reader(name), method, action, *(data | {"csrfmiddlewaretoken": ""}).items())
            if request in tried:
                continue
            tried.add(request)
            response = send(client, method, action, data)
            assert response.status_code < 500, (action, {key: value[:20] for key, value in data.items()})
            assert b"<xss" not in response.content or "text/html" not in response["Content-Type"]
