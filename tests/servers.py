"""Real `dojo` processes, on loopback and with data of their own, for what the test client cannot show.

with installation(tmp_path) as site, site.serve(workers=2) as server:
    owner = server.claim("gm")
    assert owner.get("/account/").status == 200
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psycopg
from django.core.files import locks

from tests.forking import Forked

ROOT = Path(__file__).resolve().parent.parent
DOJO = [sys.executable, str(ROOT / "manage.py")]
POSTGRESQL = url if (url := os.environ.get("DATABASE_URL", "")).startswith("postgres") else ""
PASSWORD = "a long way to the top"
SHARED_FOLDER = "DOJO_TESTS_FOLDER"  # Names a folder that lasts as long as the run.
PATIENCE = 120  # Seconds. Only a broken server takes this long.


@cache
def migrated_database():
    """The bytes of a SQLite site with nothing in it. Migrating takes seconds, so a run's processes share one."""
    with tempfile.TemporaryDirectory() as own:
        site = Installation(os.environ.get(SHARED_FOLDER, own))
        with (site.folder / "lock").open("ab") as lock:
            locks.lock(lock, locks.LOCK_EX)
            if not site.data.exists():
                done = site.dojo("migrate", "--skip-checks")
                assert done.returncode == 0, done.stderr
            return (site.data / "dojo.sqlite3").read_bytes()


@contextmanager
def installation(folder, *, postgresql=bool(POSTGRESQL), migrated=True, forked=True, **environment):
    """An empty site, on the kind of database that the tests are running on unless told otherwise.

    On SQLite it has its tables already, which saves seconds, unless `migrated` is false.
    """
    environment = {"DJANGO_SETTINGS_MODULE": "tests.server_settings", "forked": forked} | environment
    if not postgresql:
        site = Installation(folder, **environment)
        if migrated:
            site.data.mkdir(mode=0o700, exist_ok=True)
            (site.data / "dojo.sqlite3").write_bytes(migrated_database())
        yield site
        return
    name = f"dojo_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield Installation(folder, DATABASE_URL=urlsplit(POSTGRESQL)._replace(path=name).geturl(), **environment)
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def pull_the_plug(process):
    """On a process and its workers together."""
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.send_signal(signal.SIGKILL)  # It may not have had its own group yet.
        process.wait()


class Installation:
    """Its processes each start Python anew, as a user's do, unless they are `forked`, which is quicker."""

    def __init__(self, folder, *, forked=False, **environment):
        self.forked = forked
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        # The test process's own settings stay out, among them one that the browser tests leave behind.
        settings = ("DOJO_", "DJANGO_", "DATABASE_URL")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(settings)}
        ours = {"DJANGO_SETTINGS_MODULE": "config.settings", "DOJO_DATA_DIR": str(self.data), "DOJO_DISCORD": "off"}
        self.environment = inherited | ours | environment

    def start(self, arguments, environment, streams):
        """A process in a session of its own: with no terminal, a password prompt reads its input."""
        command, environment = [*DOJO, *map(str, arguments)], self.environment | environment
        if self.forked:
            return Forked(command[1:], environment, self.folder, streams)
        with streams[0].open() as given, streams[1].open("a") as out, streams[2].open("a") as errors:
            return subprocess.Popen(
                command,
                env=environment,
                cwd=self.folder,
                stdin=given,
                stdout=out,
                stderr=errors,
                start_new_session=True,
            )

    def dojo(self, *arguments, stdin="", **environment):
        """Runs a command to its end, whether it succeeds or not."""
        with tempfile.TemporaryDirectory() as folder:
            given, out, errors = streams = [Path(folder, name) for name in ("input", "output", "errors")]
            for stream in streams:
                stream.write_text(stdin if stream is given else "")
            process = self.start(arguments, environment, streams)
            try:
                return subprocess.CompletedProcess(
                    arguments, process.wait(PATIENCE), out.read_text(), errors.read_text()
                )
            finally:
                pull_the_plug(process)

    def python(self, code):
        """Runs code against the site, with every model and `tests` importable, and returns what it printed."""
        done = self.dojo("shell", "--verbosity", "0", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def serve(self, *, workers=1, port=0, host="127.0.0.1", **environment):
        """Starts a server at once. Entering it waits until it is ready, and leaving it ends it."""
        return Server(self, ["--host", host, "--port", str(port), "--workers", str(workers)], environment)


class Server:
    def __init__(self, site, arguments, environment):
        self.log = site.folder / f"server-{uuid.uuid4().hex}.log"
        self.log.touch()
        self.process = site.start(["serve", *arguments], environment, [Path(os.devnull), self.log, self.log])

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE
        while "Ctrl+C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.url = re.search(r"running at (\S+)/", self.output)[1]
        self.port = urlsplit(self.url).port
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def output(self):
        return self.log.read_text()

    @property
    def setup_path(self):
        return re.search(r"/setup/\S+", self.output)[0]

    def stop(self, how=signal.SIGTERM):
        """Signals the main process alone, and returns its exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def kill(self):
        pull_the_plug(self.process)

    def visitor(self):
        return Visitor(self.url)

    def claim(self, username):
        """Makes the owner's account, and returns them signed in."""
        visitor = self.visitor()
        visitor.get(self.setup_path)
        page = visitor.post(self.setup_path, username=username, password1=PASSWORD, password2=PASSWORD)
        assert page.path == "/", page.text
        return visitor

    def sign_in(self, username, password=PASSWORD):
        visitor = self.visitor()
        visitor.get("/sign-in/")
        page = visitor.post("/sign-in/", username=username, password=password)
        assert page.path == "/", page.text
        return visitor


@dataclass
class Page:
    status: int
    path: str
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Visitor:
    """Keeps cookies, follows redirects and sends the CSRF token. Set `url` to carry on at another server."""

    def __init__(self, url):
        self.url = url
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, headers=None):
        return self._send(Request(self.url + path, headers=headers or {}))

    def post(self, path, /, **fields):
        token = next((cookie.value for cookie in self.cookies if cookie.name == "csrftoken"), "")
        return self._send(Request(self.url + path, urlencode(fields, doseq=True).encode(), {"X-CSRFToken": token}))

    def _send(self, request):
        try:
            response = self.opener.open(request, timeout=PATIENCE)
        except HTTPError as error:
            response = error
        with response:
            return Page(response.status, urlsplit(response.url).path, response.headers, response.read())
