"""What every registered system has to keep to, under seeded random play."""

import random
import re
from contextlib import suppress
from decimal import Decimal

import pytest
from django.db import transaction
from django.http import QueryDict

from campaigns.errors import RefusedError
from characters.forms.purchases import PurchaseForm
from characters.operations import purchases
from characters.operations.purchases import Order
from characters.verify import discrepancies
from exchange.stock import stock_game
from rules.core.build import Step
from rules.core.errors import UnknownItemError
from rules.core.quote import Terms
from rules.registry import SYSTEMS
from tests.cast import book, make_cast
from tests.pipeline import random_play
from tests.pipeline.random_play import act, carry_through, legal_item, rich, walk
from web.rulings import rulings_html

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
seeds = pytest.mark.parametrize("seed", range(3))
CREATION = Terms(creation=True, teaching="always")


@seeds
def test_no_legal_sequence_ends_in_a_build_that_audit_faults(system, seed):
    game = stock_game(system)
    for step, (quote, build) in enumerate(walk(game, random.Random(seed), Terms(), 60), 1):
        assert game.audit(build) == [], quote.label
        if step % 15 == 0:
            assert game.offers(build)  # Nothing on the list fails to be quoted, though the walk asks about few.


@seeds
def test_a_stat_line_gives_back_the_build(system, seed):
    game = stock_game(system)
    *_, (_, build) = walk(game, random.Random(seed), Terms(), 30)
    name, read = game.read_line(game.write_line("Åsa", build))
    assert (name, game.sheet(read).moves) == ("Åsa", game.sheet(build).moves)


@seeds
def test_a_draft_costs_the_same_in_any_click_order(system, seed):
    game, chance = stock_game(system), random.Random(seed)

    def pots(build):
        return {(budget.currency, budget.under): budget.spent for budget in game.budgets(build)}

    # A click moves its own pot by its price, and no other, but a higher attribute can make its styles cheaper.
    final = game.blank()
    for quote, build in walk(game, chance, CREATION, 20):
        for pot in pots(game.blank()):
            moved = pots(build)[pot] - pots(final)[pot]
            if pot[0] == quote.currency:
                assert moved == quote.price
            else:
                assert moved == 0 or (moved < 0 and quote.item.startswith("attribute."))
        final = build
    shuffled = game.blank()
    for item in chance.sample(list(final.ranks), len(final.ranks)):
        shuffled = shuffled.with_rank(item, final.rank(item))
    assert pots(shuffled) == pots(final)


def test_every_number_has_its_working_and_every_ruling_its_heading(system):
    game = stock_game(system)
    *_, (_, build) = walk(game, random.Random(0), Terms(), 60, game.read_line(game.example)[1])
    sheet, quotes = game.sheet(build), game.offers(build)
    numbers = [value.value for value in sheet.values]
    numbers += [number for move in sheet.moves for number in (move.roll, move.target, move.damage) if number]
    assert [each for each in numbers + [quote for quote in quotes if quote.price] if not each.working] == []
    cited = {each.ruling for each in (*numbers, *quotes, *sheet.grids, *game.options.fields())} - {""}
    assert cited
    assert cited <= set(re.findall(r'<h2 id="([^"]+)"', rulings_html(system)))
    assert len({move.key for move in sheet.moves}) == len(sheet.moves)


def test_items_made_up_by_hand_are_unknown_or_refused(system):
    game, chance = stock_game(system), random.Random(0)
    build = game.read_line(game.example)[1]
    real = set(game.items(build, False))
    parts = sorted({part for item in real for part in item.split("/")} | set(game.catalogue.entries) | {"", "x.y"})
    for _ in range(1500):
        item = "/".join(chance.choices(parts, k=chance.randint(1, 3)))
        with suppress(UnknownItemError):
            quote = game.quote(build, Step(item, chance.choice([1, 1, 2, 9999])))
            assert quote.refusals or game.audit(build.with_rank(item, quote.rank)) == [], item


def test_shop_and_form_agree(db, system):
    cast, chance = make_cast(system), random.Random(0)
    character = cast.enter(cast.game.example, **dict.fromkeys(cast.game.wallets, 20))
    cast.ask(character, legal_item(chance, character))
    books = book(character)
    for quote in books.game.offers(books.projected, books.terms()):
        data = QueryDict(mutable=True)
        data["order"] = Order.of(quote, books.projected.rank(quote.item)).text
        assert tuple(PurchaseForm(books, data).non_field_errors()) == quote.refusals


@seeds
def test_buy_then_undo_restores_everything(db, system, seed):
    cast, chance = make_cast(system), random.Random(seed)
    character = rich(cast)
    before = book(character)
    bought = [cast.buy(character, legal_item(chance, character)) for _ in range(8)]
    assert book(character).build != before.build
    for purchase in reversed(bought):
        cast.approve(purchases.undo(character, cast.player, purchase.pk))
    assert (book(character).build, book(character).wallets) == (before.build, before.wallets)


@seeds
def test_any_mix_of_play_keeps_the_books_and_the_rules(db, system, seed):
    cast, chance = make_cast(system, auto_approve=seed % 3 == 2), random.Random(seed)
    character = rich(cast)
    opening = book(character).balances
    for _ in range(60):
        with suppress(RefusedError):
            act(cast, character, chance)
        books = book(character)
        assert books.game.audit(books.build) == books.game.audit(books.approved) == []
    standing = character.purchases.filter(kind="bought", state__in=["training", "completed"])
    assert character.ledger.filter(kind="charge").exists()
    for wallet in books.wallets:
        ledger = sum(entry.amount for entry in character.ledger.filter(currency=wallet.currency))
        spent = sum((each.price for each in standing if each.currency == wallet.currency), Decimal())
        assert wallet.balance == ledger == opening[wallet.currency] - spent
    assert discrepancies(character) == []


def spent_totals(character):
    """In every capacity, and in every currency that it has paid anything in."""
    books = book(character)
    game, build = books.game, books.build
    pots = {(pot.currency, pot.under): pot.spent for pot in game.capacities(game.known(build)) if pot.spent}
    currencies = {payment.currency for payments in build.paid.values() for payment in payments}
    return pots, {currency: game.spent(build, currency) for currency in currencies - {""}}


def check_terms_shown_are_charged(cast, character, chance):
    """Approves all that waits, oldest first or in any order, and then forgets that it did. Returns how many went in."""
    books, charged = book(character), 0
    for wallet in books.wallets:
        asked = (each for each in books.waiting if each.currency == wallet.currency and each.kind != "undo")
        assert wallet.reserved == sum(max(each.price, 0) for each in asked)
    ids = [each.pk for each in books.waiting if each.item]
    with transaction.atomic():
        for pk in chance.choice([ids, chance.sample(ids, len(ids))]):
            shown = character.purchases.get(pk=pk)
            with suppress(RefusedError):
                carry_through(cast, shown)
                line = character.ledger.filter(kind="charge", purchase=pk).latest("pk")
                assert line.text.endswith(f": {shown.terms}")
                assert -line.amount == (shown.price if shown.currency in books.game.wallets else 0)
                charged += 1
        transaction.set_rollback(True)
    return charged


@pytest.mark.parametrize("seed", range(2))
def test_edits_reverts_and_reorderings_keep_terms_true_and_spending_frozen(db, system, seed):
    cast, chance = make_cast(system), random.Random(seed)
    character, changes, charged = rich(cast), 0, 0
    for _ in range(4):
        with suppress(RefusedError):
            cast.buy(character, legal_item(chance, character))
    for _ in range(14):
        for _ in range(2):
            with suppress(RefusedError):
                act(cast, character, chance)
        with suppress(RefusedError):
            if len(book(character).waiting) < 3:
                cast.ask(character, legal_item(chance, character))
        before, ranks = spent_totals(character), book(character).build.ranks
        with suppress(RefusedError):
            match chance.choice(["edit"] * 4 + ["option", "revert"]):
                case "edit":
                    random_play.edit(cast, character, chance)
                case "option":
                    random_play.change_option(cast, chance)
                case "revert":
                    random_play.revert(cast)
            changes += 1
        if book(character).build.ranks == ranks:
            assert spent_totals(character) == before
        charged += check_terms_shown_are_charged(cast, character, chance)
    assert (changes > 0, charged > 0, discrepancies(character)) == (True, True, [])
