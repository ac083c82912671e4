from decimal import Decimal

import pytest
from msgspec.structs import replace

from campaigns.errors import AlreadyDoneError, RefusedError
from characters.operations import awards, buying, drafting
from characters.verify import discrepancies
from tests.table import balance, book, set_table

AIKIDO = "style.aikido"


def undo(table, purchase):
    return table.approve(buying.undo(purchase.character, table.player, purchase.pk))


def test_undo_is_approved_like_a_purchase_and_refunds_the_recorded_price(table, jane):
    seven = table.buy(jane, AIKIDO)
    table.edit(replace(table.game.catalogue.entries[AIKIDO], multipliers=tuple(map(Decimal, "678"))))
    asked = buying.undo(jane, table.player, seven.pk)
    assert (book(jane).build.rank(AIKIDO), balance(jane)) == (7, 79)
    table.approve(asked)
    assert (book(jane).build.rank(AIKIDO), balance(jane)) == (6, 100)


def test_undoing_quickness_would_keep_aikidos_discount(table):
    novice = table.enter("Quickness 4, Aikido 4", karma=50)
    quickness = table.buy(novice, "attribute.quickness")
    table.buy(novice, AIKIDO)
    with pytest.raises(RefusedError, match="Aikido 5 depends on Quickness 5"):
        undo(table, quickness)


def test_an_unrelated_later_purchase_is_no_obstacle(table, jane):
    body = table.buy(jane, "attribute.body")
    table.buy(jane, AIKIDO)
    undo(table, body)
    assert balance(jane) == 79


def test_a_rating_whose_ma_point_is_spent_stays(table):
    jane = table.enter("Quickness 6, Aikido 5, Defense dice (Aikido) 2", karma=30)
    six = table.buy(jane, AIKIDO)
    table.buy(jane, "style.aikido/ability.defense-dice")
    with pytest.raises(RefusedError, match=r"Defense dice \(Aikido\) 3 depends on Aikido 6"):
        undo(table, six)


def test_an_undo_is_checked_again_when_it_is_approved(table, jane):
    asked = buying.undo(jane, table.player, table.buy(jane, AIKIDO).pk)
    table.ask(jane, AIKIDO)
    with pytest.raises(RefusedError, match="Aikido 8 depends on Aikido 7"):
        table.approve(asked)


def test_undoing_both_punches_returns_8_points_once(db):
    table = set_table("d6")
    arnold = table.enter("Brawling 5D, Martial Arts (unarmed) 5D", **{"character points": 8})
    advanced, power = (table.buy(arnold, f"technique.{name}-punch") for name in ("advanced", "power"))
    with pytest.raises(RefusedError, match="Power Punch"):
        undo(table, advanced)
    undo(table, power)
    undo(table, advanced)
    with pytest.raises(AlreadyDoneError):
        undo(table, advanced)
    assert balance(arnold) == 8


def test_refunding_what_she_started_with_takes_an_amount_from_the_gm(table, jane):
    asked = buying.undo(jane, table.player, jane.purchases.get(item=AIKIDO).pk)
    with pytest.raises(RefusedError, match="type the refund"):
        table.approve(asked)
    table.approve(asked, refund=Decimal(30))
    assert (book(jane).build.rank(AIKIDO), balance(jane), discrepancies(jane)) == (0, 130, [])


def test_an_attribute_cannot_be_undone_to_nothing(table, jane):
    with pytest.raises(RefusedError, match="Every character has"):
        undo(table, jane.purchases.get(item="attribute.body"))


def test_a_slotted_chip_is_ejected_before_it_is_returned(db):
    table = set_table("sr2")
    adam = table.enter("Skillwires 3", nuyen=5000)
    chip = table.buy(adam, "chip.rating-1/style.judo")
    drafting.set_traits(adam, table.player, {chip.item: "yes"})
    with pytest.raises(RefusedError, match="Eject"):
        undo(table, chip)


def test_a_mistyped_award_is_reversed_once_and_only_while_unspent(table, jane):
    entry = jane.ledger.get(kind="award")
    purchase = table.ask(jane, AIKIDO)
    with pytest.raises(RefusedError, match="only 79 karma unspent"):
        awards.reverse_award(jane, table.gm, entry.pk)
    buying.withdraw(jane, table.player, purchase.pk)
    awards.reverse_award(jane, table.gm, entry.pk)
    with pytest.raises(AlreadyDoneError):
        awards.reverse_award(jane, table.gm, entry.pk)
    assert balance(jane) == 0
