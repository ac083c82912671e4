"""What a reading would do to the list, row by row, and what picking some of its rows brings along."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from exchange.lists.reading import Reading
from rules.core.catalogue import Catalogue, Entry, references
from rules.core.kinds import Column, Kind
from rules.core.system import Game

Difference = tuple[str, str, str]  # What, before and after.


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    kind: Kind
    title: str
    place: str
    state: Literal["new", "changed", "unchanged"]
    differences: list[Difference]
    needs: list[str]  # The new entries of the file that it cannot go in without.


def preview(game: Game, reading: Reading) -> list[Line]:
    before, after = game.catalogue, game.catalogue.with_entries(reading.entries.values())
    lines = []
    for key, entry in reading.entries.items():
        kind, old = game.kind_of(key), before.entries.get(key)
        needs = [after.title(other) for other in dict.fromkeys(references(entry)) if other not in before.entries]
        lines.append(
            Line(
                entry,
                kind,
                after.title(key),
                reading.drafts[key].row.place if key in reading.drafts else "",
                "new" if old is None else "unchanged" if old == entry else "changed",
                list(_differences(kind, old, entry, after)) if old and old != entry else [],
                needs,
            )
        )
    return lines


def _differences(kind: Kind, old: Entry, new: Entry, catalogue: Catalogue) -> Iterator[Difference]:
    (was, old_parts), (now, new_parts) = kind.write(old, catalogue), kind.write(new, catalogue)
    yield from _changed(kind.columns, was, now, "")
    if not kind.parts:
        return
    noun = kind.parts.noun.capitalize()
    before, after = ({part.get("key") or part["name"]: part for part in parts} for parts in (old_parts, new_parts))
    for key in before | after:
        if key in before and key in after:
            yield from _changed(kind.parts.columns, before[key], after[key], f"{before[key]['name']}: ")
        else:
            yield noun, before.get(key, {}).get("name", ""), after.get(key, {}).get("name", "")
    if before.keys() == after.keys() and list(before) != list(after):
        yield f"{noun} order", *(", ".join(part["name"] for part in parts) for parts in (old_parts, new_parts))  # type: ignore[misc]


def _changed(columns: Collection[Column], was: dict[str, str], now: dict[str, str], of: str) -> Iterator[Difference]:
    return (
        (of + each.title, was[each.field], now[each.field]) for each in columns if was[each.field] != now[each.field]
    )


def pick(game: Game, reading: Reading, keys: Collection[str]) -> tuple[list[Entry], list[Entry]]:
    """The picked entries that change anything with all that they need, and those among them that were not picked."""
    listed, keys = game.catalogue.entries, set(keys)
    chosen: set[str] = set()
    waiting = [key for key, entry in reading.entries.items() if key in keys and listed.get(key) != entry]
    while waiting:
        if (key := waiting.pop()) not in chosen:
            chosen.add(key)
            waiting += [other for other in references(reading.entries[key]) if other not in listed]
    entries = [entry for key, entry in reading.entries.items() if key in chosen]
    return entries, [entry for entry in entries if entry.key not in keys]
