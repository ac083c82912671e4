"""The one place that names the rule systems."""

from functools import cache
from importlib import import_module

from rules.core.errors import RulesError
from rules.core.explained import listing
from rules.core.system import Game

SYSTEMS = ("sr3", "gurps", "d6", "sr2", "jade")


@cache
def system(key: str) -> type[Game]:
    if key not in SYSTEMS:
        raise RulesError(f'Unknown system "{key[:40]}". Choose {listing(SYSTEMS, "or")}.')
    found: type[Game] = import_module(f"rules.{key}.system").SYSTEM
    return found
