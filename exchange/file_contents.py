"""Telling what a file holds when nothing else says so, as on Home."""

from contextlib import suppress
from typing import Literal

from exchange import gcs
from exchange.archives.envelope import CAMPAIGN, WHAT_IS_READ
from exchange.decoding import decode, parse_json
from exchange.editions.files import is_edition
from exchange.gcs.contents import is_character
from exchange.lists.reader import read_unpacked, unpacked
from exchange.stock import stock_game
from rules import registry
from rules.core.errors import RulesError
from rules.core.system import Game

Contents = Literal["campaign", "character", "list", "edition"]


def contents_of(data: bytes) -> Contents:
    """Raises RulesError for a file that can hold none of them."""
    if data.startswith(b"SQLite format 3"):
        raise RulesError('This is a backup of a whole site. The site\'s owner restores it with "dojo restore".')
    if data.startswith(b"PK\x03\x04"):
        return "list"
    try:
        start = decode(data).lstrip()[:1]
    except RulesError as error:
        raise RulesError(f"{error} {WHAT_IS_READ}") from None
    if start not in ("{", "<", ""):
        return "list"
    document = None if start == "<" else parse_json(data)
    if isinstance(document, dict) and document.get("format") == CAMPAIGN:
        return "campaign"
    if is_edition(document):
        return "edition"
    return "list" if isinstance(document, dict) and gcs.is_gcs(document) and not is_character(document) else "character"


def systems_of_list(data: bytes, filename: str) -> list[type[Game]]:
    """The systems under which a list reads best. A table of weapons may suit several."""
    scores, contents = {}, unpacked(data)
    for key in registry.SYSTEMS:
        with suppress(RulesError):
            reading = read_unpacked(stock_game(key), contents, filename)
            remarks = reading.remarks
            scores[key] = (len(reading.entries) - len(remarks.faults), -len(remarks.warnings))
    if not scores:
        raise RulesError(f"No campaign, character or list was found in this. {WHAT_IS_READ}")
    return [registry.system(key) for key, score in scores.items() if score == max(scores.values())]
