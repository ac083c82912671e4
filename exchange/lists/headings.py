"""Finds the row of headings in a table, and with it the kind of entry that the table lists."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from exchange.lists.grids import letters
from rules.core import notation
from rules.core.errors import RulesError
from rules.core.kinds import Column, Kind
from rules.core.names import folded
from rules.core.system import Game

KEY = Column("key", "Key", notation.line())
TITLE, ALIAS, LOOSE = 4, 3, 2  # How well a heading fits a column.


class Slot(NamedTuple):
    field: str
    of_part: bool


@dataclass(frozen=True, slots=True)
class Header:
    kind: Kind
    cells: Sequence[str]
    slots: dict[int, Slot]  # By the column's index.
    score: int
    twins: tuple[int, int] | None  # Two columns with an equal claim to one field.

    def check(self, place: str) -> None:
        if self.twins:
            first, second = self.twins
            raise RulesError(
                f'{place}: columns {letters(first)} and {letters(second)} are both "{self.cells[first][:40]}". '
                "Rename or remove one."
            )


def part_key(kind: Kind) -> Column | None:
    if not kind.parts or "key" not in kind.parts.type.__struct_fields__:
        return None
    return Column("key", f"{kind.parts.noun.capitalize()} key", KEY.notation)


@lru_cache(maxsize=1024)
def _loose(heading: str) -> str:
    """Without plural endings, or a remark in brackets."""
    words = re.findall(r"[^\W_]+", re.sub(r"\([^()]*\)", "", heading).lower())
    return folded("".join(re.sub(r"ies$", "y", word).removesuffix("s") for word in words))


@cache
def _spellings(system: type[Game], key: str) -> tuple[dict[str, tuple[Slot, int]], dict[str, tuple[Slot, int]]]:
    kind = system.kind_of(key)
    columns = [(Slot(column.field, False), column) for column in (*kind.columns, KEY)]
    if kind.parts:
        columns += [(Slot(each.field, True), each) for each in (*kind.parts.columns, part_key(kind)) if each]
    exact: dict[str, tuple[Slot, int]] = {}
    loose: dict[str, tuple[Slot, int]] = {}
    for slot, column in reversed(columns):
        exact |= {folded(alias): (slot, ALIAS) for alias in column.aliases}
        names = [column.field.replace("_", " "), *column.aliases]
        if column.field == "name":
            names += [f"{column.title} name", *[f"Special {column.title}"] * slot.of_part]
        elif slot.of_part and kind.parts:
            names += [f"{kind.parts.noun} {column.title}"]
        loose |= {_loose(name): (slot, LOOSE) for name in names}
    for slot, column in reversed(columns):
        exact[folded(column.title)] = (slot, TITLE)
        loose[_loose(column.title)] = (slot, LOOSE)
    return exact, loose


def _as_header(
    system: type[Game], kind: Kind, cells: Sequence[str], plain: list[tuple[int, str, str]]
) -> Header | None:
    exact, loose = _spellings(system, kind.key)
    best: dict[Slot, tuple[int, int]] = {}
    twins = None
    for at, letters_only, loosened in plain:
        if found := exact.get(letters_only) or loose.get(loosened):
            slot, fit = found
            if slot in best and folded(cells[best[slot][1]]) == letters_only:
                twins = (best[slot][1], at)
            elif slot not in best or fit > best[slot][0]:
                best[slot] = (fit, at)
    if Slot("name", False) not in best or len(best) < 2:
        return None
    slots = {at: slot for slot, (_, at) in best.items()}
    return Header(kind, cells, slots, sum(fit for fit, _ in best.values()), twins)


@cache
def _name_headings(system: type[Game]) -> frozenset[str]:
    name = Slot("name", False)
    tables = (table for kind in system.kinds for table in _spellings(system, kind.key))
    return frozenset(spelling[:4] for table in tables for spelling, (slot, _) in table.items() if slot == name)


def find_header(system: type[Game], cells: Sequence[str], hint: str = "") -> Header | None:
    """`hint`, the name of the sheet or the file, settles a table headed only "Name"."""
    # A spreadsheet that opened a CSV as Windows-1252 shows its byte-order mark as three letters.
    cells = [cell.removeprefix(BOM_UTF8.decode("cp1252")) for cell in cells]
    short = [(at, cell) for at, cell in enumerate(cells) if 0 < len(cell) < 60]
    if not any(folded(cell)[:4] in _name_headings(system) for _, cell in short):
        return None
    plain = [(at, folded(cell), _loose(cell)) for at, cell in short]

    def rank(header: Header) -> tuple[int, bool, bool, bool]:
        kind = header.kind
        return header.score, _loose(kind.noun) in _loose(hint), kind.role == "technique", kind.role == "style"

    return max(filter(None, (_as_header(system, kind, cells, plain) for kind in system.kinds)), key=rank, default=None)
