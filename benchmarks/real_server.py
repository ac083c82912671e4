"""What only a real server shows: bytes on the wire, a worker's memory, and many clients at once."""

import gzip
import html
import re
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.http import urlencode

from benchmarks.pages import Pages
from benchmarks.sites import Site
from benchmarks.timing import FORM, BenchmarkError, Browser
from campaigns.models import Campaign
from characters.models import Character
from tests.servers import PATIENCE, Installation, installation

CLIENTS = 16
WORKERS = 2
LAPS = 10  # For each client. A lap is four requests.
MOST_SECONDS = 60
OURS = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "DOJO_SECRET_KEY": settings.SECRET_KEY}
_ORDER = re.compile(r'value="([^"|]+(?:\|[\d.]+){4})"')


class Line:
    """One browser's kept-alive connection to our own server."""

    def __init__(self, port: int, browser: Browser) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.browser = browser
        self.requests = self.received = 0

    def send(self, path: str, form: Mapping[str, str] | None = None) -> str:
        headers = self.browser.headers | ({"Content-Type": FORM} if form else {})
        self.connection.request("POST" if form else "GET", path, urlencode(form) if form else None, headers)
        response = self.connection.getresponse()
        body = response.read()
        self.requests += 1
        self.received += len(body) + len(str(response.headers))
        if response.status != (302 if form else 200):
            raise BenchmarkError(f"{path} answered {response.status}.")
        return (gzip.decompress(body) if response.headers["Content-Encoding"] else body).decode(errors="replace")

    def close(self) -> None:
        self.connection.close()


class Weights(NamedTuple):
    first_view: int  # Bytes, of the heaviest page with all that it links to.
    memory: int  # Bytes.


def _first_view(port: int, browser: Browser, path: str) -> int:
    with closing(Line(port, browser)) as line:
        for file in set(re.findall(r'"(/static/[^"]+)"', line.send(path))):
            line.send(html.unescape(file))
        return line.received


def weigh(site: Site, everyone: Sequence[Pages], visits: Sequence[tuple[Browser, str]]) -> Weights:
    """One worker serves `visits`, and then the queue and the party of every campaign on the site."""
    with site.in_use():
        rounds = [
            (pages.gm, reverse(route, args=[campaign.pk]))
            for pages in everyone
            for campaign in Campaign.objects.filter(members__user=pages.party.gm)
            for route in ("queue", "party")
        ]
    with Installation(site.file.parent, DOJO_DATA_DIR=str(site.file.parent), **OURS).serve() as server:
        heaviest = max(_first_view(server.port, browser, path) for browser, path in visits)

        def visit(browser: Browser, path: str) -> str:
            with closing(Line(server.port, browser)) as line:
                return line.send(path)

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(visit, *zip(*rounds, strict=True)))
        return Weights(heaviest, int(visit(everyone[0].gm, reverse("peak-memory"))))


@dataclass
class Crowd:
    requests: int
    seconds: float
    errors: list[str]

    @property
    def rate(self) -> float:
        return self.requests / self.seconds


Seat = tuple[Browser, Character]


def _crowd(port: int, seats: Sequence[Seat], lap: Callable[[Line, Character], None], laps: int) -> Crowd:
    errors: list[str] = []
    start = time.perf_counter()

    def play(seat: Seat) -> int:
        with closing(Line(port, seat[0])) as line:
            for _ in range(laps):
                if time.perf_counter() - start > MOST_SECONDS:
                    break
                try:
                    lap(line, seat[1])
                except (BenchmarkError, HTTPException, OSError) as error:
                    errors.append(str(error))
                    line.close()
            return line.requests

    with ThreadPoolExecutor(len(seats)) as pool:
        requests = sum(pool.map(play, seats))
    return Crowd(requests, time.perf_counter() - start, errors)


def _idle(line: Line, character: Character) -> None:
    for _ in range(4):
        line.send(reverse("floor"))


def _shop(line: Line, character: Character) -> None:
    """Reads the sheet and Learn, and buys the first offer: from the whole list, once its styles are at their top."""
    sheet, learn, buy = (reverse(route, args=[character.pk]) for route in ("sheet", "learn", "buy"))
    line.send(sheet)
    order = _ORDER.search(line.send(learn)) or _ORDER.search(line.send(f"{learn}?show=open"))
    if not order:
        raise BenchmarkError(f"{character} was offered nothing.")
    line.send(buy, {"order": order[1]})
    if order[0] in line.send(learn):
        raise BenchmarkError(f"{character} did not buy {order[1]}.")


_READY = """
from decimal import Decimal
from characters.operations.awards import award
for campaign in Campaign.objects.all():
    if wallets := campaign.rules.wallets:
        in_play = campaign.characters.filter(status="active").values_list("pk", flat=True)
        award(campaign, None, in_play, dict.fromkeys(wallets, Decimal(10**7)))
Campaign.objects.update(auto_approve=True)
"""


def load(site: Site, everyone: Sequence[Pages], folder: Path) -> tuple[Crowd, Crowd]:
    """The floor's crowd and the shoppers', on a copy of `site` in a throw-away PostgreSQL database."""
    seated = [(pages, pages.character(turn)) for turn in range(CLIENTS) for pages in everyone][:CLIENTS]
    backup = folder / "site.dojo"
    source = Installation(site.file.parent, DOJO_DATA_DIR=str(site.file.parent), **OURS)
    with installation(folder / "load", postgresql=True, forked=False, **OURS) as copy:
        for done in (source.dojo("backup", backup), copy.dojo("restore", backup)):
            if done.returncode:
                raise BenchmarkError(done.stderr.strip())
        # A backup signs nobody in.
        names = [character.player.username for _, character in seated if character.player]
        sessions = copy.python(
            f"{_READY}\nfrom benchmarks.timing import sign_in\n"
            f"for name in {names}: print(sign_in(User.objects.get(username=name)))"
        )
        seats = [(Browser(session), each) for session, (_, each) in zip(sessions.split(), seated, strict=True)]
        with copy.serve(workers=WORKERS) as server:
            warming = _crowd(server.port, seats, _shop, 1)
            floor = _crowd(server.port, seats, _idle, LAPS * 4)
            shoppers = _crowd(server.port, seats, _shop, LAPS)
            shoppers.errors += warming.errors + re.findall(r".* ERROR .*", server.output)
        if (verified := copy.dojo("verify")).returncode:
            shoppers.errors.append(verified.stderr.strip())
    return floor, shoppers
