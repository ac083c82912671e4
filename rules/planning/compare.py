"""What one style would cost a character, rating by rating."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from rules.core.build import MAX_RANK, Build
from rules.core.catalogue import Entry
from rules.core.errors import UnknownItemError
from rules.core.quote import Terms
from rules.core.sheet import Move
from rules.core.system import IN_PLAY, Game
from rules.planning.goals import check_item, guide_for

SHOWCASE = 4  # The place among the ratings compared at which moves are shown: 5, 5D, or skills at 14.


class Rung(NamedTuple):
    """Totals from where the character stands now, so a rating already held costs 0."""

    rating: str  # "7", "5D" or "Skills at 14". Every style of a system has the same ones.
    price: Decimal  # In the main currency.
    days: int
    refusals: tuple[str, ...] = ()  # What first stands in the way at this rating. The totals assume it is overcome.


def comparable_styles(game: Game) -> list[Entry]:
    """Empty in a system that has no styles to train in."""
    if not guide_for(game).compares_styles:
        return []
    return [entry for kind in game.kinds if kind.role == "style" for entry in game.catalogue.all(kind.type)]


def style_ladder(game: Game, build: Build, key: str, terms: Terms = IN_PLAY) -> list[Rung]:
    """The style alone, with no attribute raised on the way. Raises UnknownItemError for what is not a style."""
    if key not in {entry.key for entry in comparable_styles(game)}:
        raise UnknownItemError
    check_item(game, build, key)
    guide, terms = guide_for(game), replace(terms, creation=False, funds=None)
    rungs, price, days, told = list[Rung](), Decimal(0), 0, set[str]()
    for rating, targets in guide.milestones(build, key):
        refusals: list[str] = []
        for item, target in targets.items():
            while guide.rating(build, item) < target:
                quote = game.quote(build, game.next_step(build, item), terms)
                if quote.maxed:
                    return rungs
                price, days, build = price + quote.price, days + quote.days, build.with_rank(item, quote.rank)
                refusals += [text for text in quote.refusals if text not in told]
                told.update(quote.refusals)
        rungs.append(Rung(rating, price, days, tuple(refusals)))
    return rungs


def style_moves(game: Game, build: Build, key: str) -> tuple[str, list[Move]]:
    """A middling rating, and the moves that the style gives a character who has at least that."""
    guide = guide_for(game)
    rating, targets = list(guide.milestones(build, key))[SHOWCASE]
    for item, target in targets.items():
        while guide.rating(build, item) < target and build.rank(item) < MAX_RANK:
            build = build.with_rank(*game.next_step(build, item))
    names = {game.label(build, item, build.rank(item)).name for item in targets}
    return rating, [move for move in game.sheet(build).moves if move.under in names]
