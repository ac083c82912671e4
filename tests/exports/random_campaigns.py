"""Seeded random campaigns, played into being through the real operations."""

import datetime
import random
from contextlib import suppress
from decimal import Decimal

from msgspec.structs import replace

from campaigns.errors import RefusedError
from characters.models import Condition
from characters.operations import (
    apply_change,
    approvals,
    awards,
    calendar,
    creation,
    lifecycle,
    plans,
    proposals,
    purchases,
    stage_change,
)
from rules.core.build import Step
from rules.core.errors import RulesError
from rules.planning import goal_for
from tests.cast import book, make_cast
from tests.pipeline.random_play import legal_quote

ODD_TEXT = 'Åsa’s <b>"notes"</b>\n\t\\u0000 功夫 🥋 =1+1'


def legal_step(chance, character):
    quote = legal_quote(chance, character, again=0)
    return Step(quote.item, quote.rank)


def _as_player(cast, character, chance):
    books = book(character)
    done = list(character.purchases.filter(state="completed", kind="bought").order_by("pk"))
    match chance.choice(["ask"] * 5 + ["withdraw", "undo", "elsewhere", "plan"]):
        case "withdraw" if books.open:
            purchases.withdraw(character, cast.player, chance.choice(books.queue).pk)
        case "undo" if done:
            purchases.undo(character, cast.player, done[-1].pk)
        case "elsewhere" if books.wallets:
            purchases.spend_elsewhere(character, cast.player, Decimal(3), books.wallets[0].currency, ODD_TEXT)
        case "plan":
            goal = goal_for(books.game, books.projected, legal_step(chance, character))
            plan = plans.submit(character, cast.player, [goal])
            if chance.random() < 0.7:
                plans.approve(character, cast.gm, plan.pk)
        case _:
            cast.ask(character, legal_step(chance, character).item)


def _as_gm(cast, character, chance):
    books, last = book(character), calendar.last_advance(cast.campaign)
    match chance.choice(["approve"] * 5 + ["advance"] * 2 + ["reject", "days", "back", "gift", "mistake", "teacher"]):
        case "approve" if books.waiting:
            cast.approve(books.waiting[0])
        case "reject" if books.waiting:
            approvals.reject(character, cast.gm, books.waiting[-1].pk, ODD_TEXT)
        case "advance":
            cast.advance(chance.randint(1, 120))
        case "days":
            calendar.give_days(character, cast.gm, chance.randint(1, 30))
        case "back" if last:
            calendar.reverse_advance(cast.campaign, cast.gm, last.pk)
        case "gift":
            approvals.give(character, cast.gm, legal_step(chance, character), price=Decimal(1), days=2, reason="A boon")
        case "mistake" if books.wallets:
            cast.award(character, **{books.wallets[0].currency: 7})
            awards.reverse_award(character, cast.gm, character.ledger.filter(kind="award").latest("pk").pk)
        case "teacher":
            approvals.set_teacher(character, cast.gm, chance.choice(list(books.game.catalogue)).key, 12)


def _apply(cast, change):
    cast.campaign.refresh_from_db()
    return apply_change.apply_change(cast.campaign, cast.gm, change.pk, str(cast.campaign.revision), {})


def _house_rules(cast, chance):
    entries = chance.sample(list(cast.game.catalogue), 5)
    copy, proposed = (replace(each, key=f"{each.key}-house", name=f"House {each.name}") for each in entries[:2])
    secret, banned, asked = (
        replace(each, availability=word, summary=ODD_TEXT)
        for each, word in zip(entries[2:], ("secret", "banned", "ask"), strict=True)
    )
    cast.edit(secret, banned, asked)
    with suppress(RefusedError):
        accepted = stage_change.stage_acceptance(proposals.propose(cast.campaign, cast.player, [copy]), cast.gm)
        _apply(cast, stage_change.stage_revert(_apply(cast, accepted), cast.gm))
    with suppress(RefusedError):
        proposals.propose(cast.campaign, cast.player, [proposed], ODD_TEXT)


def played(system, seed, turns=40):
    """The table, and its two characters in play. It also has a draft, an NPC and a retired character."""
    chance = random.Random(f"{system} {seed}")
    cast = make_cast(system, today=datetime.date(2055, 3, 1), auto_approve=seed % 3 == 2)
    game = cast.game
    funds = {wallet: 10 ** (3 + 3 * at) for at, wallet in enumerate(game.wallets)}
    party = [cast.enter(game.example, **funds), cast.enter(game.write_line("Novice", game.blank()), **funds)]
    creation.describe(party[0], cast.player, party[0].name, ODD_TEXT)
    creation.create(cast.campaign, cast.player, "Half made", player=cast.player)
    npc = creation.create(cast.campaign, cast.gm, "Lurker", game.read_line(game.example)[1], npc="hidden")
    lifecycle.retire(cast.enter(game.write_line("Old hand", game.blank())), cast.gm)
    for state in game.referee().states[:1]:
        Condition.objects.create(character=party[0], opponent=npc, states={state.key: state.default})
    for turn in range(turns):
        if turn == turns // 2:
            _house_rules(cast, chance)
        character = chance.choice(party)
        for act in (_as_player, _as_gm):
            with suppress(RefusedError, RulesError):
                act(cast, character, chance)
    with suppress(RefusedError):
        cast.ask(party[0], legal_step(chance, party[0]).item)
    cast.campaign.refresh_from_db()
    return cast, party
