"""A campaign's styles, weighed a second's work at a time and kept under the fingerprint of its rules."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from campaigns.models import Campaign
from exchange.stock import stock_game
from rules.core.catalogue import Entry
from rules.core.options import Options
from rules.core.system import Game
from rules.planning.balance import Weighed, budgets_for, weigh
from rules.planning.compare import comparable_styles
from styles.games import fingerprinted_game

SLICE = 1.0  # Seconds. A request starts on no further style after this long.
KEPT = 32


@dataclass
class Survey:
    """The styles that have been weighed so far, out of `total`."""

    budgets: tuple[int, ...] = ()
    styles: list[Weighed] = field(default_factory=list)
    total: int = 0
    edits: dict[tuple[Entry, ...], list[Weighed]] = field(default_factory=dict)  # By the entries that differ.
    turn: threading.Lock = field(default_factory=threading.Lock)

    @property
    def finished(self) -> bool:
        return len(self.styles) == self.total


@lru_cache(KEPT)
def _kept(fingerprint: str) -> Survey:
    return Survey()


@lru_cache(KEPT)
def _budgets(system: str, options: Options) -> tuple[int, ...]:
    return budgets_for(stock_game(system).rebound(options=options))


def survey(campaign: Campaign) -> Survey:
    """Carries the campaign's survey on. Ask again until it is finished."""
    until, (fingerprint, game) = time.monotonic() + SLICE, fingerprinted_game(campaign)
    found, keys = _kept(fingerprint), [style.key for style in comparable_styles(game) if not style.retired]
    found.total = len(keys)
    # A second GM waits for the first one's work, and does not repeat it.
    if not found.finished and found.turn.acquire(timeout=SLICE):
        try:
            found.budgets = found.budgets or _budgets(game.key, game.options)
            for key in keys[len(found.styles) :]:
                found.styles.append(weigh(game, key, found.budgets))
                if time.monotonic() >= until:
                    break
        finally:
            found.turn.release()
    return found


def weigh_edit(campaign: Campaign, edited: Game, keys: Sequence[str]) -> list[Weighed]:
    """Styles as an unsaved edit would leave them. The editor asks again each time that it is drawn."""
    fingerprint, game = fingerprinted_game(campaign)
    found, today = _kept(fingerprint), game.catalogue.entries
    differing = tuple(entry for entry in edited.catalogue if today.get(entry.key) != entry)
    asked = (*(edited.catalogue.entries[key] for key in keys), *differing)
    if (styles := found.edits.get(asked)) is None:
        styles = [weigh(edited, key, found.budgets) for key in keys]
        found.edits = dict([*found.edits.items(), (asked, styles)][-KEPT:])
    return styles
