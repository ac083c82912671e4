"""Reads a list in whatever form it comes, against the campaign's own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import PureWindowsPath
from typing import Any

from msgspec.structs import replace

from exchange import gcs
from exchange.decoding import MAX_LINES, decode, parse_json, tidy
from exchange.list_file import from_tables, toml_tables
from exchange.lists.grids import Grid
from exchange.lists.resolver import MAX_FAULTS, Claim, check_fault_count, placed, resolve, settle_keys
from exchange.lists.spreadsheet_rows import csv_grid, read_grid
from exchange.lists.twins import match_twins
from rules import registry
from rules.core.catalogue import Entry, references, rekeyed
from rules.core.errors import RulesError
from rules.core.explained import listing
from rules.core.importing import Fault, ListedEntry, Published, Remarks, Row
from rules.core.items import key_slug
from rules.core.soundness import check_list
from rules.core.system import Game

MAX_ENTRIES = 5000
_TOML = re.compile(r"""(?m)^[ \t]*(?:format *= *[0-9]|system *= *["']|\[\[[a-z-]+\]\])""")
_JSON_SUFFIXES = (".json", ".skl", ".gct", ".gcs", ".adq", ".eqp")


@dataclass(slots=True)
class Reading:
    """The entries read from a file, those that the list already has among them. The list stays sound with them."""

    entries: dict[str, Entry] = field(default_factory=dict)
    drafts: dict[str, ListedEntry] = field(default_factory=dict)  # By key, for those with a place in the file.
    remarks: Remarks = field(default_factory=Remarks)


def published(system: type[Game]) -> Published:
    """How the system's lists are written outside spreadsheets."""
    return registry.part(system.key, "published", "PUBLISHED") or Published()


def read_list(game: Game, data: bytes, filename: str = "") -> Reading:
    """Reads a file, whose content decides its format. Raises RulesError if nothing can be made of it."""
    return read_unpacked(game, unpacked(data), filename)


def unpacked(data: bytes) -> list[Grid] | bytes:
    """A workbook's sheets, which are the same whatever the game, or any other file as it is."""
    if not data.startswith(b"PK\x03\x04"):
        return data
    from exchange.lists.workbooks import read_workbook  # openpyxl is slow to import.

    return [grid for grid in read_workbook(data) if grid.rows or grid.hidden]


def read_unpacked(game: Game, contents: list[Grid] | bytes, filename: str) -> Reading:
    reading = Reading()
    if isinstance(contents, list):
        _read_grids(game, contents, filename, reading)
    else:
        _read_text(game, contents, filename, reading)
    _check_count(len(reading.entries))
    drop_unsound(game, reading)
    if not reading.entries and not reading.remarks.faults:
        hidden = " Its hidden sheets were skipped." * any("is hidden" in each for each in reading.remarks.warnings)
        raise RulesError(f"No {_listed(game)} were found in it.{hidden} {_expected(game)}")
    return reading


def _read_text(game: Game, data: bytes, filename: str, reading: Reading) -> None:
    text = decode(data)
    if text.count("\n") > MAX_LINES:
        raise RulesError(f"This file is too long: the limit is {MAX_LINES:,} lines.")
    start = text.lstrip()[:10_000]
    if not start:
        raise RulesError("There is nothing in it.")
    suffix = PureWindowsPath(filename).suffix.lower()
    if re.match(r'\{\s*["}]|\[\s*[\[{]\s*[\[{"]', start) or (suffix in _JSON_SUFFIXES and start[0] != "<"):
        _read_gcs(game, parse_json(data), filename, reading)
    elif re.match(r"(?i)<(\?xml|!doctype|html|skill_list|template|character)", start):
        raise RulesError(
            "This is XML or a web page. A GCS file in XML is too old: open it in a current GCS and save it again. "
            "Files of GURPS Character Assistant cannot be read. From a web page, copy the text and paste it."
        )
    elif suffix == ".toml" or (_TOML.match(re.sub(r"(?m)^#.*\n\s*", "", start))):
        _read_toml(game, text, reading)
    else:
        grid, remarks = csv_grid(type(game), text), Remarks()
        # A line of wrapped prose can pass for a row of headings, so the notation is tried first.
        tabular = grid and suffix in (".csv", ".tsv", ".tab")
        drafts = [] if tabular else published(type(game)).read(tidy(text), game.catalogue, remarks)
        if grid and not drafts:
            _read_grids(game, [grid], filename, reading)
        else:
            reading.remarks = remarks
            _read_drafts(game, drafts, reading)


def _listed(game: Game) -> str:
    return listing((kind.plural for kind in game.kinds if kind.role != "other"), "or")


def _expected(game: Game) -> str:
    kind = max(game.kinds, key=lambda each: (each.role == "technique", each.role == "style"))
    headings = ", ".join(column.title for column in kind.columns[:3])
    example = published(type(game)).example.partition("\n")[0]
    notation = f' In text, a style starts with a line like "{example}".' if example else ""
    return f"A {game.title} table needs a row of headings, such as {headings}, with its entries below.{notation}"


def _check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise RulesError(f"This list is too long: the limit is {MAX_ENTRIES:,} entries at a time.")


def _read_grids(game: Game, grids: list[Grid], filename: str, reading: Reading) -> None:
    drafts = [
        draft for grid in grids for draft in read_grid(type(game), grid, filename, reading.remarks, game.catalogue)
    ]
    _read_drafts(game, drafts, reading)


def _read_drafts(game: Game, drafts: list[ListedEntry], reading: Reading) -> None:
    _check_count(len(drafts))
    check_fault_count(reading.remarks)
    match_twins(game, drafts, reading.remarks)
    drafts = published(type(game)).supply(drafts, game.catalogue, reading.remarks)
    _check_count(len(drafts))
    for key, (entry, draft) in resolve(game, drafts, reading.remarks).items():
        reading.entries[key], reading.drafts[key] = entry, draft


def _read_gcs(game: Game, document: object, filename: str, reading: Reading) -> None:
    if not gcs.is_gcs(document):
        raise RulesError("This JSON is not a GCS library or template. A character or a campaign has its own import.")
    if game.key != gcs.SYSTEM_KEY:
        raise RulesError(f"This is a GCS file, for GURPS. It cannot go into a {game.title} list.")
    found = gcs.read_list(document, filename or "Pasted style", game.catalogue)
    reading.entries = {entry.key: entry for entry in found.entries}
    reading.remarks = Remarks(found.warnings, [Fault(*pair) for pair in found.not_understood])


def _read_toml(game: Game, text: str, reading: Reading) -> None:
    system, tables = toml_tables(text)
    if system is not type(game):
        raise RulesError(f"This is a {system.title} list. It cannot go into a {game.title} one.")
    _check_count(sum(len(rows) for rows in tables.values() if isinstance(rows, list)))
    entries = list(from_tables(system, tables))
    said: dict[str, Mapping[str, Any]] = {row["key"]: row for rows in tables.values() for row in rows}
    keys = own_keys(entries, game)
    for entry in entries:
        ours = rekeyed(entry, lambda key: keys.get(key, key))
        ours = replace(ours, key=keys[entry.key])
        if old := game.catalogue.entries.get(ours.key):
            unsaid = (name for name in ("availability", "retired") if name not in said[entry.key])
            ours = replace(ours, **{name: getattr(old, name) for name in unsaid})
        reading.entries[ours.key] = ours


def own_keys(entries: Iterable[Entry], game: Game) -> dict[str, str]:
    """For each key of another list, the one that its entry has, or will have, in this one."""
    entries = list(entries)
    keys: dict[str, str] = {}
    taken: set[str] = set()
    for group in ([e for e in entries if not e.parent], [e for e in entries if e.parent]):
        claims = [Claim(each.kind, each.name, keys.get(each.parent, each.parent), each.key) for each in group]
        keys |= zip((each.key for each in group), settle_keys(claims, game.catalogue, taken), strict=True)
    return keys


def drop_unsound(game: Game, reading: Reading) -> None:
    """Moves to the faults each entry that would not hold in the list, and each that needs one of those."""
    listed = game.catalogue.entries
    names = {key: entry.name for key, entry in reading.entries.items()}
    needed_by = defaultdict(list)
    for key, entry in reading.entries.items():
        for other in references(entry):
            needed_by[other].append(key)

    def drop(key: str, faults: dict[str, str]) -> None:
        entry = reading.entries.pop(key)
        unplaced = ListedEntry(entry.kind, Row(game.kind_of(key).noun.capitalize(), {"name": entry.name}))
        reading.remarks.faults += placed(faults, reading.drafts.get(key, unplaced))
        check_fault_count(reading.remarks)
        gone.append(key)

    gone = [key for key in needed_by if key not in reading.entries]
    while True:
        while gone:
            missing = gone.pop()
            name = names.get(missing) or key_slug(missing).replace("-", " ").title()
            for key in needed_by[missing] if missing not in listed else ():
                if key in reading.entries:
                    drop(key, {"": f'It needs "{name}", which is neither on the list nor read from this file.'})
        after = game.rebound(game.catalogue.with_entries(reading.entries.values()))
        _check_tangle(after)
        found = check_list(after, [key for key, entry in reading.entries.items() if listed.get(key) != entry])
        if not found:
            return
        for key, faults in found.items():
            drop(key, faults)


def _check_tangle(game: Game) -> None:
    """Refuses a list with hundreds of cycles, since telling them one by one would take too long."""
    waiting = {key: entry.needs for key, entry in game.catalogue.entries.items()}
    sorter = TopologicalSorter(waiting)
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        sorter.done(*ready)
        for key in ready:
            waiting.pop(key, None)
    if len(waiting) > MAX_FAULTS:
        first = game.catalogue.title(next(iter(waiting)))
        raise RulesError(f'More than {MAX_FAULTS} entries, "{first}" among them, need each other in a cycle.')
