"""A campaign's rules, bound to its list and options.

They are cached under a fingerprint of both, so campaigns that play by the same rules share one copy. The fingerprint is
remembered by revision, so no copy is ever stale.
"""

import hashlib
import threading
import uuid
from collections import OrderedDict
from collections.abc import Collection, Hashable

import msgspec

from campaigns.models import Campaign
from rules.core.catalogue import Catalogue
from rules.core.memo import forget_builds
from rules.core.system import Game
from styles.store import load_catalogue

KEPT = 48
MOST_ENTRIES = 15_000  # In all the kept lists, at about 2 kB each. A single list that is longer stays by itself.
REVISIONS_KEPT = 4096
_games: OrderedDict[Hashable, Game] = OrderedDict()
_fingerprints: OrderedDict[uuid.UUID, str] = OrderedDict()
_guard = threading.Lock()


def _recall(key: Hashable) -> Game | None:
    with _guard:
        if key in _games:
            _games.move_to_end(key)
        return _games.get(key)


def _weight() -> int:
    """Each list counts once, since its players' views of it share its entries."""
    return sum(len(game.catalogue.entries) for game in _games.values() if not game.catalogue.hidden)


def _keep(key: Hashable, game: Game) -> Game:
    with _guard:
        game = _games.setdefault(key, game)
        _games.move_to_end(key)
        while _weight() > MOST_ENTRIES and (others := [each for each in _games if _whole(each) != _whole(key)]):
            _forget(others[0])
            forget_builds()
        if len(_games) > KEPT:
            _forget(next(iter(_games)))
    return game


def _whole(key: Hashable) -> Hashable:
    """The key of the list that a key's game is, or is a view of."""
    return key[0] if isinstance(key, tuple) else key


def _forget(oldest: Hashable) -> None:
    """A list goes with the views of it, which would otherwise keep its entries alive."""
    for key in [each for each in _games if oldest in (each, _whole(each))]:
        del _games[key]


def note_list(campaign: Campaign, catalogue: Catalogue) -> str:
    """Notes what the campaign's revision holds, and returns the fingerprint. A list that is kept is then not read."""
    rules = msgspec.json.encode([campaign.system, campaign.options, list(catalogue)], order="deterministic")
    with _guard:
        fingerprint = _fingerprints.setdefault(campaign.revision, hashlib.sha256(rules).hexdigest())
        if len(_fingerprints) > REVISIONS_KEPT:
            _fingerprints.popitem(last=False)
    return fingerprint


def fingerprinted_game(campaign: Campaign) -> tuple[str, Game]:
    """The fingerprint of the campaign's rules, and the rules."""
    while (game := _recall(fingerprint := _fingerprints.get(campaign.revision, ""))) is None:
        revision = campaign.revision
        game = campaign.rules(load_catalogue(campaign), campaign.rules.options_type.read_stored(campaign.options))
        # The list takes several queries to read, and an edit may have landed between them.
        campaign.refresh_from_db(fields=["revision", "options"])
        if campaign.revision == revision:
            fingerprint = note_list(campaign, game.catalogue)
            return fingerprint, _keep(fingerprint, game)
    return fingerprint, game


def game_of(campaign: Campaign) -> Game:
    """With every secret in it: for GMs and for audits."""
    return fingerprinted_game(campaign)[1]


def game_knowing(campaign: Campaign, known: Collection[str]) -> Game:
    """As shown to someone who has been let in on the secrets in `known` and no others."""
    fingerprint, game = fingerprinted_game(campaign)
    kept = game.catalogue.secrets.difference(known)
    if not kept:
        return game
    key = (fingerprint, kept)
    return _recall(key) or _keep(key, game.rebound(game.catalogue.seen_with(known)))
