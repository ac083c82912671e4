"""Checks that holdings, purchases and the ledger tell one story. It needs no rules, so no edit can upset it."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from characters.models import Character, LedgerEntry, Purchase
from rules.core.explained import amount, number

Kind, State = Purchase.Kind, Purchase.State


def discrepancies(character: Character) -> list[str]:
    purchases = list(character.purchases.order_by("position"))
    if not purchases and character.in_creation:
        return []
    entries = list(character.ledger.order_by("pk"))
    return [
        *_holdings(character, purchases),
        *_payments(purchases, entries, character.campaign.rules.wallets),
        *_balances(entries),
    ]


def _holdings(character: Character, purchases: list[Purchase]) -> Iterator[str]:
    ranks: dict[str, int] = defaultdict(int)
    for purchase in purchases:
        if purchase.state == State.COMPLETED and purchase.item:
            if ranks[purchase.item] != purchase.from_rank:
                yield f"{purchase} starts from rank {purchase.from_rank}, but rank {ranks[purchase.item]} was held."
            ranks[purchase.item] = purchase.to_rank
    held = dict(character.holdings.values_list("item", "rank"))
    for item in sorted(held.keys() | ranks.keys()):
        if held.get(item, 0) != ranks[item]:
            yield f"{item} is held at rank {held.get(item, 0)}, but its purchases come to rank {ranks[item]}."


def _payments(purchases: list[Purchase], entries: list[LedgerEntry], wallets: tuple[str, ...]) -> Iterator[str]:
    paid: dict[int | None, Decimal] = defaultdict(Decimal)
    for entry in entries:
        paid[entry.purchase_id] -= entry.amount
        if entry.amount and not entry.purchase_id and entry.kind != LedgerEntry.Kind.AWARD:
            yield f'The ledger line "{entry.text}" moves money for no purchase.'
    for purchase in purchases:
        if purchase.kind == Kind.OPENING and purchase.state == State.UNDONE:
            continue  # Its refund is whatever the GM gave.
        stands = purchase.state in (State.TRAINING, State.COMPLETED) and purchase.kind != Kind.UNDO
        due = purchase.price if stands and purchase.currency in wallets else Decimal()
        if paid[purchase.pk] != due:
            yield f"{purchase} should have cost {number(due)}, but the ledger has {number(paid[purchase.pk])}."


def _balances(entries: list[LedgerEntry]) -> Iterator[str]:
    balances: dict[str, Decimal] = defaultdict(Decimal)
    for entry in entries:
        balances[entry.currency] += entry.amount
    yield from (f"The balance is {amount(total, currency)}." for currency, total in balances.items() if total < 0)
