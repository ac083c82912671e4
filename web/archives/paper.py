"""The printed sheet, and move cards to cut out. Both fit A4 and Letter alike."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.book import Book
from rules.core.sheet import Move, Sheet
from web.character.drawing import sheet_context
from web.character.page import character_page

CARDS_PER_PAGE = 9
ROOMY_CARD = 420  # Characters that a card holds in its usual type.


class Card(NamedTuple):
    move: Move
    numbers: list[tuple[str, str]]
    working: list[tuple[str, str]]
    dense: bool
    flags: list[str]


def _named(book: Book, item: str) -> set[str]:
    """The first part of an item is what it is; the rest only say what it is learned for."""
    entry = book.game.catalogue.entries.get(item.partition("/")[0])
    return {entry.name} if entry else set()


def _card(move: Move, sheet: Sheet, faults: list[tuple[set[str], str]]) -> Card:
    """`faults` pairs each problem with the names of the entries that it is about."""
    flags = [text for names, text in faults if names & {move.name, move.under}]
    named = zip(sheet.headings, (move.roll, move.target, move.damage), strict=True)
    numbers = [(heading, number) for heading, number in named if number]
    working = [(heading, "; ".join(number.working)) for heading, number in numbers if number.working]
    rules = (
        len(move.note) + sum(map(len, flags)) + sum(len(effect.name) + len(effect.cost) + 5 for effect in move.effects)
    )
    # What a move does matters more at the table than how its numbers come about.
    if rules + sum(len(text) for _, text in working) > ROOMY_CARD:
        working = []
    return Card(move, [(heading, number.value) for heading, number in numbers], working, rules > ROOMY_CARD, flags)


@require_safe
def print_sheet(request: HttpRequest, pk: int) -> HttpResponse:
    page = character_page(request, pk)
    book, untrained = page.book, "untrained" in request.GET
    context = sheet_context(book.game, book.build, book.problems())
    tables = [(group.under, group.moves + (group.minor if untrained else [])) for group in context["move_groups"]]
    return page.render(
        "archives/sheet.html",
        "take-away",
        **context,
        tables=[(under, moves) for under, moves in tables if moves],
        untrained=untrained,
        has_untrained=any(move.minor for move in context["sheet"].moves),
        line=book.game.write_line("", book.build),
    )


@require_safe
def print_cards(request: HttpRequest, pk: int) -> HttpResponse:
    page = character_page(request, pk)
    book = page.book
    sheet = book.game.sheet(book.build)
    moves = [move for move in sheet.moves if not move.minor]
    problems = book.problems()
    faults = [(_named(book, problem.item), problem.text) for problem in problems]
    groups = list(dict.fromkeys(move.under or "General" for move in moves))
    chosen = request.GET.getlist("under") or groups
    cards = [_card(move, sheet, faults) for move in moves if (move.under or "General") in chosen]
    pages = [cards[at : at + CARDS_PER_PAGE] for at in range(0, len(cards), CARDS_PER_PAGE)]
    return page.render("archives/cards.html", "take-away", pages=pages, groups=groups, chosen=chosen, problems=problems)
