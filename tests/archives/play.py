"""Seeded random campaigns, played into being through the real operations."""

import datetime
import random
from contextlib import suppress
from decimal import Decimal

from msgspec.structs import replace

from campaigns.errors import RefusedError
from characters.models import Condition
from characters.operations import (
    awards,
    buying,
    calendar,
    changing,
    deciding,
    drafting,
    managing,
    planning,
    proposing,
    staging,
)
from rules.core.build import Step
from rules.core.errors import RulesError
from rules.planning import goal_for
from tests.table import book, set_table

ODD_TEXT = 'Åsa’s <b>"notes"</b>\n\t\\u0000 功夫 🥋 =1+1'


def legal_step(chance, character):
    books = book(character)
    legal = [quote for quote in books.game.offers(books.projected, books.terms()) if not quote.refusals]
    if not legal:
        raise RefusedError("Nothing is on offer.")
    section = chance.choice(sorted({quote.label.section for quote in legal}))
    quote = chance.choice([quote for quote in legal if quote.label.section == section])
    return Step(quote.item, quote.rank)


def _as_player(table, character, chance):
    books = book(character)
    done = list(character.purchases.filter(state="completed", kind="bought").order_by("pk"))
    match chance.choice(["ask"] * 5 + ["withdraw", "undo", "elsewhere", "plan"]):
        case "withdraw" if books.open:
            buying.withdraw(character, table.player, chance.choice(books.queue).pk)
        case "undo" if done:
            buying.undo(character, table.player, done[-1].pk)
        case "elsewhere" if books.wallets:
            buying.spend_elsewhere(character, table.player, Decimal(3), books.wallets[0].currency, ODD_TEXT)
        case "plan":
            goal = goal_for(books.game, books.projected, legal_step(chance, character))
            plan = planning.submit(character, table.player, [goal])
            if chance.random() < 0.7:
                planning.approve(character, table.gm, plan.pk)
        case _:
            table.ask(character, legal_step(chance, character).item)


def _as_gm(table, character, chance):
    books, last = book(character), calendar.last_advance(table.campaign)
    match chance.choice(["approve"] * 5 + ["advance"] * 2 + ["reject", "days", "back", "gift", "mistake", "teacher"]):
        case "approve" if books.waiting:
            table.approve(books.waiting[0])
        case "reject" if books.waiting:
            deciding.reject(character, table.gm, books.waiting[-1].pk, ODD_TEXT)
        case "advance":
            table.advance(chance.randint(1, 120))
        case "days":
            calendar.give_days(character, table.gm, chance.randint(1, 30))
        case "back" if last:
            calendar.reverse_advance(table.campaign, table.gm, last.pk)
        case "gift":
            deciding.give(character, table.gm, legal_step(chance, character), price=Decimal(1), days=2, reason="A boon")
        case "mistake" if books.wallets:
            table.award(character, **{books.wallets[0].currency: 7})
            awards.reverse_award(character, table.gm, character.ledger.filter(kind="award").latest("pk").pk)
        case "teacher":
            deciding.set_teacher(character, table.gm, chance.choice(list(books.game.catalogue)).key, 12)


def _apply(table, change):
    table.campaign.refresh_from_db()
    return changing.apply_change(table.campaign, table.gm, change.pk, str(table.campaign.revision), {})


def _house_rules(table, chance):
    entries = chance.sample(list(table.game.catalogue), 5)
    copy, proposed = (replace(each, key=f"{each.key}-house", name=f"House {each.name}") for each in entries[:2])
    secret, banned, asked = (
        replace(each, availability=word, summary=ODD_TEXT)
        for each, word in zip(entries[2:], ("secret", "banned", "ask"), strict=True)
    )
    table.edit(secret, banned, asked)
    with suppress(RefusedError):
        accepted = staging.stage_acceptance(proposing.propose(table.campaign, table.player, [copy]), table.gm)
        _apply(table, staging.stage_revert(_apply(table, accepted), table.gm))
    with suppress(RefusedError):
        proposing.propose(table.campaign, table.player, [proposed], ODD_TEXT)


def played(system, seed, turns=40):
    """The table, and its two characters in play. It also has a draft, an NPC and a retired character."""
    chance = random.Random(f"{system} {seed}")
    table = set_table(system, today=datetime.date(2055, 3, 1), auto_approve=seed % 3 == 2)
    game = table.game
    funds = {wallet: 10 ** (3 + 3 * at) for at, wallet in enumerate(game.wallets)}
    party = [table.enter(game.example, **funds), table.enter(game.write_line("Novice", game.blank()), **funds)]
    drafting.describe(party[0], table.player, party[0].name, ODD_TEXT)
    drafting.create(table.campaign, table.player, "Half made", player=table.player)
    npc = drafting.create(table.campaign, table.gm, "Lurker", game.read_line(game.example)[1], npc="hidden")
    managing.retire(table.enter(game.write_line("Old hand", game.blank())), table.gm)
    for state in game.referee().states[:1]:
        Condition.objects.create(character=party[0], opponent=npc, states={state.key: state.default})
    for turn in range(turns):
        if turn == turns // 2:
            _house_rules(table, chance)
        character = chance.choice(party)
        for act in (_as_player, _as_gm):
            with suppress(RefusedError, RulesError):
                act(table, character, chance)
    with suppress(RefusedError):
        table.ask(party[0], legal_step(chance, party[0]).item)
    table.campaign.refresh_from_db()
    return table, party
