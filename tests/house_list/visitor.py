"""Someone at the house list's pages, who sends each form as a browser without JavaScript would."""

from functools import cached_property
from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags


class Forms(HTMLParser):
    """The values that each posting form of a page would send untouched."""

    def __init__(self, html):
        super().__init__()
        self.found, self.values, self.open = [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "form":
            self.values = {}
            self.found += [self.values] if attrs.get("method") == "post" else []
        elif tag == "input" and name:
            ticks = attrs.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in attrs:
                self.values.setdefault(name, []).append(attrs.get("value") or ("on" if ticks else ""))
        elif tag in ("select", "textarea"):
            self.open = (tag, name)
            self.values.setdefault(name, []).append(None if tag == "select" else "")
        elif tag == "option" and ("selected" in attrs or self.values[self.open[1]][-1] is None):
            self.values[self.open[1]][-1] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]][-1] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.html = client, response, response.content.decode()
        self.path = response.request["PATH_INFO"]

    @cached_property
    def text(self):
        return " ".join(unescape(strip_tags(self.html.replace("<dd>", " "))).split())

    def values(self, form=0):
        return Forms(self.html).found[form]

    def send(self, changes=(), form=0, to=None, **more):
        data = self.values(form) | dict(changes) | more
        response = self.client.post(to or self.path, data, follow=True, headers={"Referer": self.path})
        return Page(self.client, response)

    def save(self, changes=(), **more):
        return self.send(changes, save="yes", **more)

    def apply(self, changes=()):
        assert "Not applied yet" in self.text, self.text
        return self.send(changes)

    def faults(self):
        """By the name of the field that each stands beside."""
        forms = [self.response.context["form"], *self.response.context["rows"]]
        return {form.add_prefix(name): " ".join(errors) for form in forms for name, errors in form.errors.items()}


class HouseListVisitor:
    def __init__(self, campaign, user):
        self.campaign, self.client = campaign, Client()
        self.client.force_login(user)

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *args])

    def open(self, route, *args, **query):
        return Page(self.client, self.client.get(self.url(route, *args), query, follow=True))

    def press(self, route, *args, **data):
        headers = {"Referer": self.url("house-list")}
        return Page(self.client, self.client.post(self.url(route, *args), data, follow=True, headers=headers))

    def write(self, kind, changes=(), **cells):
        return self.open("new-entry", kind).save(changes, **cells)

    def edit(self, key, changes=(), **cells):
        return self.open("edit-entry", key).save(changes, **cells)

    def mark(self, *keys, **standing):
        return self.press("house-list", keys=keys, **standing)

    def revert_last(self):
        return self.press("revert-change", self.campaign.changes.exclude(applied=None).latest("applied").pk)
