"""What character files and campaign files share: a format, a version, a system, its options and a house list."""

from typing import Any, TypeVar

import msgspec

from characters.records import Answers, Record, Word
from exchange.list_file import from_tables
from rules import registry
from rules.core.catalogue import Catalogue
from rules.core.errors import RulesError
from rules.core.soundness import check_list
from rules.core.system import Game

VERSION = 1
CHARACTER = "dojo-ledger character"
CAMPAIGN = "dojo-ledger campaign"
MAX_ENTRIES = 20_000
MISPLACED = {
    CHARACTER: "This file holds one character, not a campaign. Import it from a campaign's New character page.",
    CAMPAIGN: "This file holds a whole campaign, not one character. Import it from the home page.",
}

Tables = dict[str, list[dict[str, Any]]]


class Envelope(Record, frozen=True, kw_only=True):
    format: Word
    version: int
    system: Word
    options: Answers
    house_list: Tables


E = TypeVar("E", bound=Envelope)


def opened(document: object, format: str, shape: type[E]) -> E:
    found = document.get("format") if isinstance(document, dict) else None
    if not isinstance(document, dict) or found != format:
        other = MISPLACED.get(found) if isinstance(found, str) else None
        raise RulesError(other or f"This is not a {format.split()[-1]} file that Dojo Ledger can read.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise RulesError("This file does not say which version of the format it is in.")
    if version > VERSION:
        raise RulesError("This file is from a later release of Dojo Ledger. Ask the site's owner to upgrade.")
    # PostgreSQL stores no such character. An escaped backslash is taken out first, as "u0000" may follow it.
    if rb"\u0000" in msgspec.json.encode(document).replace(rb"\\", b""):
        raise RulesError("This file is damaged: its text holds a null character.")
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        raise RulesError(f"This file is damaged: {str(error)[:300]}.") from None


def sound_list(system: type[Game], tables: Tables, options: Any) -> Catalogue:
    if sum(map(len, tables.values())) > MAX_ENTRIES:
        raise RulesError(f"This file's house list is too long: the limit is {MAX_ENTRIES:,} entries.")
    try:
        catalogue = from_tables(system, tables)
    except RulesError as error:
        raise RulesError(f"This file's house list is damaged: {str(error)[:300]}") from None
    for key, faults in check_list(system(catalogue, options)).items():
        raise RulesError(f'In this file, "{catalogue.entries[key].name}" makes no sense. {" ".join(faults.values())}')
    return catalogue


def game_in(file: Envelope) -> Game:
    """The file's own list and options, which hang together."""
    system = registry.system(file.system)
    options = system.options_type.read(file.options)
    return system(sound_list(system, file.house_list, options), options)


def encoded(file: Envelope, *, indent: bool) -> bytes:
    data = msgspec.json.encode(file)
    return (msgspec.json.format(data, indent=1) if indent else data) + b"\n"
