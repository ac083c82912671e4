"""Savings in Django's own work, which the tests would otherwise repeat many thousands of times."""

from functools import lru_cache
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db.backends.sqlite3.base import SQLiteCursorWrapper
from django.template import Template
from django.test import Client
from django.test.client import MULTIPART_CONTENT, RequestFactory

from web.forms import Renderer


def post_as_browsers_do(patch):
    """A form without a file is URL-encoded. The test client would send it in parts, which are slow to read."""
    in_parts = RequestFactory.post

    def post(self, path, data=None, content_type=MULTIPART_CONTENT, *more, **options):
        if content_type is MULTIPART_CONTENT and type(data) is dict and all(map(_plain, data.values())):
            data, content_type = urlencode(data, doseq=True), "application/x-www-form-urlencoded"
        return in_parts(self, path, data, content_type, *more, **options)

    patch.setattr(RequestFactory, "post", post)


def _plain(value):
    return all(map(_plain, value)) if isinstance(value, list) else isinstance(value, str | int)


def remember_sqlite_placeholders(patch):
    """Django rewrites each query's placeholders for SQLite, and a stock list's queries have thousands."""
    convert = SQLiteCursorWrapper.convert_query
    plain = lru_cache(4096)(lambda query: convert(None, query))
    patch.setattr(
        SQLiteCursorWrapper,
        "convert_query",
        lambda self, query, *, param_names=None: (
            plain(query) if param_names is None else convert(self, query, param_names=param_names)
        ),
    )


def leave_fields_out_of_responses(patch):
    """The test client copies the context of each template into its response, and every field is drawn by one."""
    noted = Template._render

    def render(self, context):
        return self.nodelist.render(context) if self.name == Renderer.field_template_name else noted(self, context)

    patch.setattr(Template, "_render", render)


def sign_in_with_one_write(patch):
    """`force_login` makes a session, replaces it and saves it twice. Tests of signing in use the page."""
    usual = Client._login

    def log_in(client, user, backend=None):
        if settings.SESSION_COOKIE_NAME in client.cookies:
            return usual(client, user, backend)
        session = SessionStore()
        session[auth.SESSION_KEY] = str(user.pk)
        session[auth.BACKEND_SESSION_KEY] = user.backend
        session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.create()
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
        return None

    patch.setattr(Client, "_login", log_in)
