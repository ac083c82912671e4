"""Seeded random moves by a player and a GM. They know no system, so any registered one can be played."""

from collections import defaultdict
from contextlib import suppress
from decimal import Decimal
from typing import Literal, get_args, get_origin, get_type_hints

from msgspec import ValidationError
from msgspec.structs import replace

from campaigns.errors import RefusedError
from characters.offer_index import OfferIndex
from characters.operations import apply_change, approvals, calendar, purchases, stage_change
from rules.core.catalogue import Entry, Part
from styles.edits import Edit
from tests.cast import book


def pick(chance, game, build, terms, *, again=0.4):
    """A legal quote, or None. By section, so that a long list of techniques does not crowd out attributes.

    `again` is the chance of something that is held already. Items are quoted only until one is legal.
    """
    game = game.including(build)
    offers, sections = OfferIndex(game, game.known(build), terms), defaultdict(list)
    for each in offers.listed:
        sections[each.section].append(each.item)
    groups = chance.sample(list(sections.values()), len(sections))
    if chance.random() < again:
        groups.insert(0, [each.item for each in offers.listed if build.rank(each.item)])
    quotes = (offers.quote(item) for group in groups for item in chance.sample(group, len(group)))
    return next((quote for quote in quotes if not quote.refusals), None)


def walk(game, chance, terms, steps, build=None):
    build = build or game.blank()
    for _ in range(steps):
        if quote := pick(chance, game, build, terms):
            build = build.with_rank(quote.item, quote.rank)
            yield quote, build


def rich(cast):
    return cast.enter(cast.game.example, **dict.fromkeys(cast.game.wallets, 10**7))


def legal_quote(chance, character, **how):
    books = book(character)
    if not (quote := pick(chance, books.game, books.projected, books.terms(), **how)):
        raise RefusedError("Nothing is on offer.")
    return quote


def legal_item(chance, character):
    return legal_quote(chance, character).item


def act(cast, character, chance):
    """One move of the player's, or one answer or advance of the GM's."""
    books = book(character)
    done = list(character.purchases.filter(state="completed", kind="bought").order_by("pk"))
    match chance.choice(["ask"] * 4 + ["approve"] * 4 + ["reject", "withdraw", "sooner", "undo", "advance", "back"]):
        case "ask":
            cast.ask(character, legal_item(chance, character))
        case "approve" if books.waiting:
            carry_through(cast, chance.choice(books.waiting))
        case "reject" if books.waiting:
            approvals.reject(character, cast.gm, chance.choice(books.waiting).pk, "")
        case "withdraw" if books.open:
            purchases.withdraw(character, cast.player, chance.choice(books.queue).pk)
        case "sooner" if books.training:
            purchases.train_sooner(character, cast.player, chance.choice(books.training).pk)
        case "undo" if done:
            purchases.undo(character, cast.player, chance.choice(done).pk)
        case "advance":
            cast.advance(chance.choice([5, 60, 400]))
        case "back" if advance := calendar.last_advance(cast.campaign):
            calendar.reverse_advance(cast.campaign, cast.gm, advance.pk)


def carry_through(cast, purchase):
    """The GM approves, and the player accepts a higher price."""
    if purchase.state == "requested":
        purchase = cast.approve(purchase)
    if purchase.state == "repriced":
        purchase = purchases.accept_price(purchase.character, cast.player, purchase.pk, purchase.terms)
    return purchase


def _varied(value, hint, chance, rise):
    if isinstance(value, Part):
        return varied(value, chance, rise)
    if isinstance(value, tuple):
        return tuple(_varied(each, None, chance, rise) for each in value)
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        return value + rise if value > 0 and value + rise > 0 else value
    return chance.choice(get_args(hint)) if get_origin(hint) is Literal and chance.random() < 0.5 else value


def varied(part, chance, rise):
    """With about half of its own fields changed: numbers move by `rise`, and choices are drawn again."""
    hints = get_type_hints(type(part))
    own = [name for name in part.__struct_fields__ if name not in Entry.__struct_fields__ and chance.random() < 0.5]
    return replace(part, **{name: _varied(getattr(part, name), hints[name], chance, rise) for name in own})


def _apply(cast, change):
    cast.campaign.refresh_from_db()
    apply_change.apply_change(cast.campaign, cast.gm, change.pk, str(cast.campaign.revision), {})


def edit(cast, character, chance):
    """The GM changes an entry that the character has or has asked for, and lets it keep what it has."""
    catalogue = cast.game.catalogue
    used = {entry.key for item in book(character).projected.ranks for entry in catalogue.lineage(item)}
    if not used:
        raise RefusedError("There is nothing to edit.")
    entry = catalogue.entries[chance.choice(sorted(used))]
    changed = varied(entry, chance, chance.choice([1, 1, -1]))
    with suppress(ValidationError):  # A number has left its bounds.
        _apply(cast, stage_change.stage(cast.campaign, cast.gm, "Edit", [Edit(entry, changed)]))


def change_option(cast, chance):
    fields = [each for each in cast.game.options.fields() if each.kind in ("toggle", "choice")]
    if not fields:
        raise RefusedError("There is no option to change.")
    field = chance.choice(fields)
    answer = chance.choice([key for key, _ in field.choices] or ["", "yes"])
    _apply(cast, stage_change.stage(cast.campaign, cast.gm, "Option", options={field.key: (field.default, answer)}))


def revert(cast):
    if not (last := cast.campaign.changes.exclude(applied=None).order_by("pk").last()):
        raise RefusedError("There is nothing to revert.")
    _apply(cast, stage_change.stage_revert(last, cast.gm))
