import uuid
from decimal import Decimal

import pytest
from msgspec.structs import replace

from campaigns.errors import AlreadyDoneError, RefusedError
from characters.operations import buying, deciding, drafting
from characters.operations.buying import Order
from rules.core.build import Step
from tests.table import balance, book, set_table

AIKIDO, QUICKNESS = "style.aikido", "attribute.quickness"
DEFENSE_DICE = "style.aikido/ability.defense-dice"
AIKIDO_7 = Order(AIKIDO, 6, 7, Decimal(21), 210)


def edit_aikido(table, **changes):
    table.edit(replace(table.game.catalogue.entries[AIKIDO], **changes))


def make_dearer(table):
    edit_aikido(table, multipliers=tuple(map(Decimal, "345")))


def test_request_queue_and_ledger_all_say_21_karma_and_210_days(table, jane):
    purchase = table.ask(jane, AIKIDO)
    assert purchase.terms == "21 karma, 210 days"
    assert book(jane).wallets[0][1:] == (100, 21)
    table.approve(purchase)
    entry = jane.ledger.last()
    assert (entry.text, entry.amount) == ("Aikido 7: 21 karma, 210 days", -21)
    assert book(jane).wallets[0][1:] == (79, 0)


def test_rounding_is_in_the_ledger(table):
    novice = table.enter("Quickness 6, Aikido 4", karma=12)
    assert table.buy(novice, AIKIDO).terms == "12 karma, 120 days"
    assert "12.5, rounded down" in novice.ledger.get(kind="charge").detail


def test_adept_dice_change_no_price(table):
    adept = table.enter("Magic 6, Quickness 6, Aikido 6, Improved Ability (Aikido) 2", karma=21)
    assert table.ask(adept, AIKIDO).price == 21


def test_the_same_order_twice_is_filed_once(table, jane):
    buying.request(jane, table.player, AIKIDO_7)
    with pytest.raises(AlreadyDoneError):
        buying.request(jane, table.player, AIKIDO_7)
    assert len(book(jane).open) == 1


def test_a_request_reserves_its_price(table):
    poor = table.enter("Quickness 6, Aikido 6", karma=25)
    table.ask(poor, AIKIDO)
    with pytest.raises(RefusedError, match="Costs 8 karma; you have 4 karma"):
        table.ask(poor, "attribute.body")


def test_a_stale_price_is_not_charged(table, jane):
    make_dearer(table)
    with pytest.raises(RefusedError, match="now 28 karma, 280 days"):
        buying.request(jane, table.player, AIKIDO_7)


def test_every_reason_is_given_at_once(table):
    poor = table.enter("Quickness 6, Aikido 6")
    edit_aikido(table, availability="banned", taught_to=6)
    with pytest.raises(RefusedError) as refusal:
        buying.request(poor, table.player, AIKIDO_7)
    teacher, ban, price = refusal.value.reasons
    assert ("teacher" in teacher, "banned" in ban, "21 karma" in price) == (True, True, True)


def test_aikido_8_queues_behind_7_and_cannot_pass_it(table, jane):
    seven, eight = table.ask(jane, AIKIDO), table.ask(jane, AIKIDO)
    assert eight.price == 24
    with pytest.raises(RefusedError, match="needs Aikido 7 to be approved first"):
        table.approve(eight)
    table.approve(seven)
    table.approve(eight)
    with pytest.raises(RefusedError, match="needs Aikido 7"):
        buying.train_sooner(jane, table.player, eight.pk)


def test_what_queued_behind_falls_refunded_and_the_rest_stays(table, jane):
    seven, eight, body = (table.approve(table.ask(jane, item)) for item in (AIKIDO, AIKIDO, "attribute.body"))
    assert buying.withdraw(jane, table.player, seven.pk) == [seven, eight]
    assert (book(jane).open, balance(jane)) == ([body], 92)


def test_a_rejection_takes_along_what_was_priced_on_it(table):
    novice = table.enter("Quickness 4, Aikido 4", karma=50)
    quickness, aikido = table.ask(novice, QUICKNESS), table.ask(novice, AIKIDO)
    assert aikido.price == 12
    deciding.reject(novice, table.gm, quickness.pk, "Not this arc.")
    assert (book(novice).open, book(novice).wallets[0].free) == ([], 50)
    assert "Not this arc." in table.player.notices.last().text


def test_the_player_is_asked_again_when_the_price_has_risen(table, jane):
    purchase = table.ask(jane, AIKIDO)
    make_dearer(table)
    assert (table.approve(purchase).state, balance(jane)) == ("repriced", 100)
    with pytest.raises(RefusedError, match="Look again"):
        buying.accept_price(jane, table.player, purchase.pk, "21 karma, 210 days")
    buying.accept_price(jane, table.player, purchase.pk, "28 karma, 280 days")
    assert balance(jane) == 72


def test_a_higher_price_cannot_be_accepted_without_the_karma(table):
    poor = table.enter("Quickness 6, Aikido 6", karma=21)
    purchase = table.ask(poor, AIKIDO)
    make_dearer(table)
    table.approve(purchase)
    with pytest.raises(RefusedError, match="has 21 karma to spend"):
        buying.accept_price(poor, table.player, purchase.pk, "28 karma, 280 days")


def test_a_lower_price_is_simply_charged(table, jane):
    purchase = table.ask(jane, AIKIDO)
    edit_aikido(table, multipliers=tuple(map(Decimal, "123")))
    table.approve(purchase)
    assert balance(jane) == 86


def test_automatic_approval_leaves_ask_first_to_the_gm(db):
    table = set_table(auto_approve=True)
    jane = table.enter("Quickness 6, Aikido 6", karma=100)
    edit_aikido(table, availability="ask")
    assert [table.ask(jane, item).state for item in (AIKIDO, "attribute.body")] == ["requested", "training"]


def test_a_teacher_of_her_own_goes_past_the_house_list(table, jane):
    edit_aikido(table, taught_to=6)
    deciding.set_teacher(jane, table.gm, AIKIDO, 7)
    assert table.buy(jane, AIKIDO).price == 21
    with pytest.raises(RefusedError, match="teacher"):
        table.ask(jane, AIKIDO)


def test_history_shows_a_waiver_and_undo_takes_it_back(table, jane):
    step = Step("style.astral-combat-system", 1)
    gift = deciding.give(jane, table.gm, step, price=Decimal(3), days=0, reason="A spirit's favour")
    assert (book(jane).build.rank(step.item), book(jane).problems(), balance(jane)) == (1, [], 97)
    assert "A spirit's favour" in jane.ledger.last().detail
    buying.undo(jane, table.gm, gift.pk, by_gm=True)
    assert (book(jane).build.waived, balance(jane)) == (frozenset(), 100)


def test_not_even_the_gm_gives_a_rung_that_does_not_exist(table):
    master = table.enter("Aikido 9, Defense dice (Aikido) 3")
    with pytest.raises(RefusedError):
        deciding.give(master, table.gm, Step(DEFENSE_DICE, 4), price=Decimal(), days=0, reason="Why not")


def test_spending_elsewhere_is_charged_once_and_never_overdraws(table, jane):
    token = uuid.uuid4()
    table.approve(buying.spend_elsewhere(jane, table.player, Decimal(60), "karma", "Pistols 6", token))
    with pytest.raises(AlreadyDoneError):
        buying.spend_elsewhere(jane, table.player, Decimal(60), "karma", "Pistols 6", token)
    with pytest.raises(RefusedError, match="has 40 karma"):
        buying.spend_elsewhere(jane, table.player, Decimal(41), "karma", "Rifles 5")
    assert balance(jane) == 40


def test_an_npc_pays_nothing_and_waits_for_nobody(table):
    thug = drafting.create(table.campaign, table.gm, *table.game.read_line("Thug: Aikido 12"), npc="hidden")
    assert table.ask(thug, AIKIDO).terms == "free"
    assert book(thug).build.rank(AIKIDO) == 13


def test_a_claim_that_saves_time_waits_for_the_gm(db):
    table = set_table("d6", auto_approve=True)
    arnold = table.enter("Brawling 5D", **{"character points": 10})
    books = book(arnold)
    step = books.game.next_step(books.build, "skill.brawling")
    (claim,) = books.game.quote(books.build, step).claims
    order = Order.of(books.game.quote(books.build, step, books.terms([claim.key])), step.rank - 1, [claim.key])
    purchase = buying.request(arnold, table.player, order)
    assert (purchase.state, purchase.days) == ("requested", 0)
    assert table.approve(purchase).state == "completed"
