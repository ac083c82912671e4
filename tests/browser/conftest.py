"""Playwright drives the system's Chromium against a live server. Anything wrong in a page's console fails the test."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.thumb import Thumb

# The headless shell is the same engine without the browser round it, and runs these tests on half the processor time.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
CHROMIUM = os.environ.get("DOJO_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# Fewer processes, one frame for all of a tab's pages, and no optimising of scripts that will not live to repay it.
THRIFTY = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
    "--js-flags=--no-opt --no-maglev",
]

expect.set_options(timeout=20_000)  # Only a failing test waits this long, and a busy machine needs more than 5 s.


@pytest.fixture(scope="session")
def playwright():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium: put it on the PATH, or name it in DOJO_CHROMIUM.")
    # Playwright keeps an event loop on this thread, which Django would mistake for asynchronous code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as driver:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield driver


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": CHROMIUM, "args": QUIET + THRIFTY}


@pytest.fixture(scope="session")
def browser_that_never_paints(launch_browser):
    """It lays pages out but draws no frames, which is quicker. Playwright cannot click in it."""
    browser = launch_browser(args=[*QUIET, *THRIFTY, "--disable-threaded-compositing"])
    yield browser
    browser.close()


@pytest.fixture
def browser_context_args(browser_context_args, live_server):
    """Lets tests say `page.goto("/")`. A service worker would fetch sheets behind every test's back."""
    return browser_context_args | {"base_url": live_server.url, "service_workers": "block"}


class Console:
    """Errors, uncaught exceptions and CSP violations, which Chromium reports as errors."""

    def __init__(self):
        self.errors = []
        # A newer keystroke cancels the request for an older one, and htmx reports that as an error.
        self.expected = ["^htmx:(afterRequest|sendAbort)"]

    def expect(self, pattern):
        """For a test that provokes an error on purpose, such as `console.expect("404")`."""
        self.expected.append(pattern)

    def watch(self, context):
        context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        return context

    def surprises(self):
        return [error for error in self.errors if not any(re.search(pattern, error) for pattern in self.expected)]


@pytest.fixture
def console():
    console = Console()
    yield console
    assert console.surprises() == []


@pytest.fixture
def new_context(transactional_db, console, new_context):
    """Every `page` comes from here, and so does a second person's browser."""
    return lambda **options: console.watch(new_context(**options))


@pytest.fixture
def page_of(new_context, live_server, client, settings):
    """Opens a browser in which a user is signed in. Options go to Playwright: `java_script_enabled=False`."""

    def open_page(user, **options):
        client.cookies.clear()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        context = new_context(**options)
        context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        return context.new_page()

    return open_page


@pytest.fixture
def thumb_of(page_of):
    return lambda user: Thumb(page_of(user))
