"""The lists that a new campaign starts from."""

from functools import cache
from importlib.resources import files

from exchange.list_file import read_toml
from rules import registry
from rules.core.catalogue import Catalogue
from rules.core.system import Game


@cache
def stock_list(system: str) -> Catalogue:
    name = f"{registry.system(system).key}.toml"
    return read_toml((files(__name__) / name).read_text("utf-8"))[1]


@cache
def stock_game(system: str) -> Game:
    """The stock list under the default options."""
    rules = registry.system(system)
    return rules(stock_list(system), rules.options_type())
