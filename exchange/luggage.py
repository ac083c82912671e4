"""The part of a house list that a character takes with it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from characters.book import Book
from exchange.stock import stock_list
from rules.core.catalogue import MASK, Catalogue, Entry, Part, reference_fields, references
from styles.games import game_of

P = TypeVar("P", bound=Part)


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


def _veiled(part: P, hidden: Collection[str], stand_in: Callable[[str], str]) -> P:
    """Hidden keys drop out of lists. A field that needs its one key gets that of a stand-in."""
    pointing, changes = reference_fields(type(part)), dict[str, Any]()
    for name in part.__struct_fields__:
        value = getattr(part, name)
        if isinstance(value, tuple):
            kept = (each for each in value if not (name in pointing and each in hidden))
            changes[name] = tuple(_veiled(each, hidden, stand_in) if isinstance(each, Part) else each for each in kept)
        elif name in pointing and value in hidden:
            changes[name] = stand_in(value)
    return replace(part, **changes)


def luggage(book: Book) -> Catalogue:
    """A list to play on with: the campaign's versions of the stock entries, and the house content in use.

    Of a secret that the character does not know, it holds neither the name nor the key.
    """
    seen = book.game.catalogue
    used = seen.closure(keys_used(book))
    stock = stock_list(book.campaign.system).entries
    wanted = seen.closure([*stock, *(entry.key for entry in reach(seen, used))])
    waiting = [replace(each, retired=each.retired and each.key not in used) for each in seen if each.key in wanted]
    whole, stand_ins = game_of(book.campaign).catalogue, dict[str, str]()

    def stand_in(key: str) -> str:
        if key not in stand_ins:
            secret = seen.entries[key]
            stand_ins[key] = whole.new_key(secret.kind, MASK, stand_ins.values())
            name = stand_ins[key].partition(".")[2].replace("-", " ").capitalize()
            waiting.append(replace(secret, key=stand_ins[key], name=name, availability="open", retired=True))
        return stand_ins[key]

    # A stand-in joins the end of the list that is being walked, since it may point at secrets too.
    return Catalogue(_veiled(entry, seen.hidden, stand_in) for entry in waiting)
