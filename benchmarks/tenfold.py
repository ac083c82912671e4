"""Ten times the characters, the history, the campaigns or the house list.

A million rows are too many to play into being, so the database copies them, and the books still agree.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max, QuerySet
from msgspec.structs import replace

from benchmarks.usual import Party
from campaigns.models import Campaign, Member
from characters.models import Character, Holding, LedgerEntry, Purchase
from exchange.operations.new_campaign import found_campaign
from exchange.stock import stock_list
from rules.core.catalogue import Part, reference_fields
from styles.games import game_of
from styles.store import save_entries

COPIES = 9
P = TypeVar("P", bound=Part)


def _room(model: Any) -> int:
    """What to add to an id so that it is unused."""
    return int(model.objects.aggregate(top=Max("pk"))["top"] or 0)


def _copy(rows: QuerySet[Any], changes: Mapping[str, str]) -> None:
    """`changes` has SQL, by column. Rows are given new ids unless it says which."""
    meta, quoted = rows.model._meta, connection.ops.quote_name
    columns = [field.column for field in meta.concrete_fields if field.column != "id" or "id" in changes]
    chosen, parameters = rows.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({', '.join(map(quoted, columns))}) "
            f"SELECT {', '.join(changes.get(column, quoted(column)) for column in columns)} "
            f"FROM {meta.db_table} WHERE id IN ({chosen}) ORDER BY id",
            parameters,
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), [rows.model]):
            cursor.execute(statement)


def _copy_books(purchases: QuerySet[Purchase], entries: QuerySet[LedgerEntry], owner: str, **changes: str) -> None:
    first = min(purchases.order_by("pk").values_list("pk", flat=True)[:1])
    shift = _room(Purchase) - first + 1
    _copy(purchases, {"id": f"id + {shift}", "character_id": owner, **changes})
    _copy(entries, {"purchase_id": f"purchase_id + {shift}", "character_id": owner})


def _copy_characters(party: Party, into: Campaign) -> None:
    ids, shift = [each.pk for each in party.characters], _room(Character)
    owner = f"character_id + {shift}"
    _copy(Character.objects.filter(pk__in=ids), {"id": f"id + {shift}", "campaign_id": str(into.pk)})
    _copy(Holding.objects.filter(character__in=ids), {"character_id": owner})
    _copy_books(Purchase.objects.filter(character__in=ids), LedgerEntry.objects.filter(character__in=ids), owner)


def _lengthen_history(party: Party) -> None:
    """Each copy of a career is spent elsewhere, so that the sheets stay the same."""
    mine = {"character__in": [each.pk for each in party.characters]}
    purchases = Purchase.objects.filter(**mine, pk__lte=_room(Purchase)).exclude(state__in=Purchase.OPEN)
    entries = LedgerEntry.objects.filter(**mine, pk__lte=_room(LedgerEntry))
    for _ in range(COPIES):
        _copy_books(purchases, entries, "character_id", item="''", kind=f"'{Purchase.Kind.ELSEWHERE}'")


@transaction.atomic
def grow(parties: Sequence[Party]) -> None:
    """Each campaign gets nine neighbours of the usual size, and then ten times its characters and their history."""
    for party in parties:
        for count in range(COPIES):
            # Each with a list of its own, since campaigns with equal lists would share one in memory.
            stock = stock_list(party.campaign.system)
            house = stock.with_entries([replace(next(iter(stock)), summary=f"As neighbour {count} has it.")])
            neighbour = found_campaign(party.gm, f"Neighbour {count}", party.campaign.system, catalogue=house)
            for member in party.campaign.members.filter(role=Member.Role.PLAYER):
                neighbour.members.create(user_id=member.user_id, role=member.role)
            _copy_characters(party, neighbour)
    for party in parties:
        _lengthen_history(party)
        for _ in range(COPIES):
            _copy_characters(party, party.campaign)


def _repointed(part: P, suffix: str) -> P:
    def moved(name: str, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(moved(name, each) for each in value)
        if isinstance(value, Part):
            return _repointed(value, suffix)
        return value + suffix if value and name in reference_fields(type(part)) else value

    return replace(part, **{name: moved(name, getattr(part, name)) for name in part.__struct_fields__})


@transaction.atomic
def lengthen_list(campaign: Campaign) -> None:
    """Nine more of every entry. Each set refers to its own members, as the stock list does."""
    stock = game_of(campaign).catalogue
    copies = (
        replace(_repointed(entry, f"-{count}"), key=f"{entry.key}-{count}", name=f"{entry.name} {letter}")
        for count, letter in enumerate("BCDEFGHIJ"[:COPIES], 2)
        for entry in stock
    )
    save_entries(campaign, copies)
