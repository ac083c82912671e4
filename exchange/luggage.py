"""The part of a house list that a character takes with it."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from characters.book import Book
from exchange.archives.secrecy import Censor
from exchange.stock import stock_list
from rules.core.catalogue import Catalogue, Entry, references
from styles.games import game_of


def keys_used(book: Book) -> set[str]:
    """What the character holds, has chosen, or is in training for."""
    build = book.approved
    return build.keys() | {part for key in build.traits for part in key.split("/")}


def reach(catalogue: Catalogue, keys: Iterable[str], settled: Collection[str] = ()) -> list[Entry]:
    """The entries of `keys`, what those point at and what belongs to them, such as a discipline's free techniques.

    The walk goes no further than an entry in `settled`.
    """
    children = defaultdict(list)
    for entry in catalogue:
        children[entry.parent].append(entry.key)
    found: set[str] = set()
    waiting = list(keys)
    while waiting:
        key = waiting.pop()
        if key in catalogue and key not in found:
            found.add(key)
            if key not in settled:
                waiting += [*references(catalogue.entries[key]), *children[key]]
    return [entry for entry in catalogue if entry.key in found]


def luggage(book: Book) -> Catalogue:
    """A list to play on with: the campaign's versions of the stock entries, and the house content in use.

    Of a secret that the character does not know, it holds neither the name nor the key.
    """
    whole, stock = game_of(book.campaign).catalogue, stock_list(book.campaign.system)
    known = Censor(whole, book.game.catalogue.hidden, stock).catalogue()
    used = keys_used(book)
    wanted = known.closure([*stock.entries, *(entry.key for entry in reach(known, used))])
    # What came along retired with the character is its own to use again, once it is its own GM.
    revived = {entry.key for entry in reach(known, used, settled=stock.entries)} & whole.entries.keys()
    kept = (entry for entry in known if entry.key in wanted)
    return Catalogue(replace(entry, retired=False) if entry.key in revived else entry for entry in kept)
