"""Short ways for a test to get a game, and to find things on its sheets by name."""

from exchange.stock import stock_game, stock_list
from rules import registry


def game(system, *entries, **options):
    """The stock list, with `entries` added or replaced."""
    if not entries and not options:
        return stock_game(system)
    rules = registry.system(system)
    return rules(stock_list(system).with_entries(entries), rules.options_type(**options))


def build(game, line):
    return game.read_line(line)[1]


def only(found):
    assert len(found) == 1, found
    return found[0]


def offer(offers, name, under=...):
    return only([quote for quote in offers if quote.label.name == name and under in (..., quote.label.under)])


def move(sheet, name, under=..., kind=...):
    return only([m for m in sheet.moves if m.name == name and under in (..., m.under) and kind in (..., m.kind)])


def value(sheet, name, under=...):
    return only([each for each in sheet.values if each.name == name and under in (..., each.under)]).value.value


def any_legal(chance, rules, made, terms):
    """One of the legal offers at random, or None. Items are quoted only until one is legal."""
    items = rules.shown(made, terms)
    steps = (rules.next_step(made, item, terms.creation) for item in chance.sample(items, len(items)))
    return next((quote for step in steps if not (quote := rules.quote(made, step, terms)).refusals), None)
