"""One campaign with something behind every route, and who may open each. Every name in it is markup."""

from base64 import b64decode
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import URLResolver, get_resolver, reverse
from msgspec.structs import replace

from announcements import webhooks
from announcements.discord import Address
from campaigns import accounts, invitations
from campaigns.models import User
from characters.operations import approvals, creation, own_entries, plans, proposals, stage_change
from characters.operations.portraits import set_portrait
from characters.operations.sheet_links import share
from exchange.editions import published_lists
from exchange.editions.files import file_of
from exchange.list_file import write_toml
from exchange.operations import following, publishing
from exchange.operations.new_campaign import found_campaign
from exchange.transfers import departures
from rules.planning import goal_choices
from styles.edits import replacing
from styles.store import save_entries
from tests.cast import book, make_cast
from tests.factories import MemberFactory, UserFactory

MARKUP = "<xss a=\"'&>"

NOBODY = frozenset()
GMS = frozenset({"gm", "co-gm"})
PLAYER = frozenset({"player"})
KEEPERS = GMS | PLAYER
MEMBERS = KEEPERS | {"fellow player"}
USERS = MEMBERS | {"other gm", "removed member", "owner"}
ANYONE = USERS | {"visitor"}


class Route(NamedTuple):
    """`args` names things in the world. A POST by anyone in `post` has to be heard, though it may be refused."""

    args: str
    get: frozenset = NOBODY
    post: frozenset = NOBODY
    query: str = ""


ROUTES = {
    "healthz": Route("", ANYONE, ANYONE),
    "rulings": Route("system", ANYONE),
    "sign-in": Route("", ANYONE, ANYONE),
    "sign-out": Route("", post=ANYONE),
    "sign-up": Route("", ANYONE, ANYONE),
    "setup": Route("dead_token"),
    "reset": Route("reset_token", ANYONE, ANYONE),
    "join": Route("invitation", ANYONE, ANYONE),
    "shared-sheet": Route("sheet_link", ANYONE),
    "site": Route("", frozenset({"owner"}), frozenset({"owner"})),
    "home": Route("", USERS),
    "account": Route("", USERS, USERS),
    "delete-account": Route("", USERS, USERS),
    "dismiss-notices": Route("", post=USERS),
    "new-campaign": Route("", USERS, USERS, "system={system}"),
    "sample-campaign": Route("", post=USERS),
    "build-alone": Route("", post=USERS),
    "paste-alone": Route("", USERS, USERS, "system={system}"),
    "import-campaign": Route("", USERS, USERS),
    # A campaign
    "campaign": Route("campaign", MEMBERS),
    "queue": Route("campaign", GMS),
    "decide": Route("campaign", post=GMS),
    "party": Route("campaign", MEMBERS, GMS),
    "turn-back": Route("campaign", post=GMS),
    "new-character": Route("campaign", MEMBERS, MEMBERS),
    "new-npc": Route("campaign", GMS, GMS),
    "log": Route("campaign", GMS),
    "members": Route("campaign", MEMBERS),
    "change-members": Route("campaign", post=GMS),
    "remove-member": Route("campaign member", KEEPERS, KEEPERS),
    "hand-over": Route("campaign member", GMS, GMS),
    "invitations": Route("campaign", GMS, GMS),
    "delete-campaign": Route("campaign", GMS, GMS),
    "export-campaign": Route("campaign", GMS),
    "import-character": Route("campaign", MEMBERS, MEMBERS),
    # Its house list
    "house-list": Route("campaign", MEMBERS, GMS),
    "rules": Route("campaign", MEMBERS, GMS),
    "entry": Route("campaign entry", MEMBERS),
    "new-entry": Route("campaign kind", MEMBERS, MEMBERS),
    "copy-entry": Route("campaign entry", MEMBERS, MEMBERS),
    "edit-entry": Route("campaign entry", GMS, GMS),
    "reveal": Route("campaign entry", post=GMS),
    "changes": Route("campaign", GMS),
    "back-to-stock": Route("campaign", post=GMS),
    "change": Route("campaign change", GMS, GMS),
    "edit-change": Route("campaign change", GMS, GMS),
    "discard-change": Route("campaign change", post=GMS),
    "revert-change": Route("campaign change", post=GMS),
    "proposals": Route("campaign", MEMBERS),
    "proposal": Route("campaign proposal", KEEPERS, GMS),
    "edit-proposal": Route("campaign proposal zero", KEEPERS, KEEPERS),
    "accept-proposal": Route("campaign proposal", post=GMS),
    # To a fellow player another's proposal is as one already withdrawn.
    "withdraw-proposal": Route("campaign proposal", post=PLAYER | {"fellow player"}),
    "import-list": Route("campaign", GMS, GMS),
    "import-preview": Route("campaign upload", GMS, GMS),
    "corrections": Route("campaign", GMS, GMS),
    "export-list": Route("campaign", MEMBERS),
    "list-file": Route("campaign csv", MEMBERS),
    "list-template": Route("campaign csv", MEMBERS),
    # Sharing it
    "discord": Route("campaign", GMS, GMS),
    "publications": Route("campaign", GMS, GMS),
    "publication": Route("campaign publication", GMS, GMS),
    "followings": Route("campaign", GMS, GMS),
    "edition-offer": Route("campaign followed", GMS, GMS),
    "shelf": Route("", USERS),
    "published-list": Route("list_link", ANYONE),
    "edition-file": Route("list_link", ANYONE),
    "use-list": Route("list_link", USERS, USERS),
    "use-edition-file": Route("", post=USERS),
    "balance": Route("campaign", GMS),
    "manifest": Route("", ANYONE),
    "service-worker": Route("", ANYONE),
    "saved-sheets": Route("", USERS),
    "offline-index": Route("", USERS),
    # A character
    "saved-sheet": Route("character", PLAYER),
    "sheet": Route("character", KEEPERS, KEEPERS),
    "portrait": Route("character", MEMBERS),
    "traits": Route("character", post=KEEPERS),
    "build": Route("draft", KEEPERS, KEEPERS),
    "adjust": Route("draft", post=KEEPERS),
    "submit": Route("draft", post=KEEPERS),
    "learn": Route("character", KEEPERS),
    "buy": Route("character", post=KEEPERS),
    "tree": Route("character", KEEPERS),
    "offer": Route("character", KEEPERS, GMS, "item={item}"),
    "compose": Route("character", KEEPERS),
    "own-entries": Route("character", KEEPERS, KEEPERS),
    "new-own-entry": Route("character own_kind", KEEPERS, KEEPERS),
    "edit-own-entry": Route("character own", KEEPERS, KEEPERS),
    "worth": Route("character", KEEPERS, query="item={item}"),
    "training": Route("character", KEEPERS, GMS),
    "change-training": Route("character", post=KEEPERS),
    "history": Route("character", KEEPERS, KEEPERS),
    "undo": Route("character", post=KEEPERS),
    "table": Route("character", KEEPERS, KEEPERS),
    "fight": Route("campaign", MEMBERS, MEMBERS),
    "fight-pulse": Route("campaign", MEMBERS),
    "healing": Route("campaign", GMS, GMS),
    "plan": Route("character", KEEPERS, query="add={item}"),
    "submit-plan": Route("character", post=KEEPERS),
    "steer-plan": Route("character", post=KEEPERS),
    "review-plan": Route("character plan", GMS, GMS),
    "compare": Route("character", KEEPERS),
    "manage": Route("character", KEEPERS, KEEPERS),
    "change-character": Route("character", post=KEEPERS),
    "change-npc": Route("npc", post=GMS),
    "move-character": Route("character elsewhere", PLAYER, PLAYER),
    "take-out": Route("character", KEEPERS, KEEPERS),
    "delete-character": Route("character", PLAYER, PLAYER),
    "take-away": Route("character", KEEPERS),
    "export-character": Route("character", KEEPERS),
    "export-gcs": Route("character", KEEPERS),
    "print-sheet": Route("character", KEEPERS),
    "print-cards": Route("character", KEEPERS),
}


def route_names(patterns=None):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from route_names(pattern.url_patterns)
        else:
            yield pattern.name or str(pattern.pattern)


@dataclass
class World:
    people: dict[str, User | None]
    things: dict[str, object]

    def url(self, name):
        route = ROUTES[name]
        path = reverse(name, args=[self.things[arg] for arg in route.args.split()])
        return f"{path}?{route.query.format(**self.things)}" if route.query else path

    def reader(self, name):
        """The one who sees most of a page."""
        return next(who for who in ("visitor", "gm", "player", "owner") if who in ROUTES[name].get)


def _people(cast):
    removed = MemberFactory(campaign=cast.campaign)
    departures.remove_member(cast.campaign.pk, cast.gm, removed.pk)
    return {
        "player": cast.player,
        "fellow player": MemberFactory(campaign=cast.campaign).user,
        "gm": cast.gm,
        "co-gm": MemberFactory(campaign=cast.campaign, role="gm").user,
        "other gm": UserFactory(),
        "removed member": removed.user,
        "owner": UserFactory(is_owner=True),
        "visitor": None,
    }


def _next_item(character):
    books = book(character)
    return next(quote.item for quote in books.game.offers(books.projected, books.terms()) if not quote.refusals)


def _sharing(cast, elsewhere, their_gm, entry):
    """The campaign publishes a list, follows another with a conflict in it, and has a webhook."""
    imprint = published_lists.Imprint(f"Styles {MARKUP}", f"By {MARKUP}", f"For {MARKUP}")
    ours = publishing.publish(cast.campaign, cast.gm, imprint, [entry.key]).publication
    publishing.show_shelf(True)
    publishing.set_shelved(ours, cast.gm, True)
    save_entries(elsewhere, [replace(entry, summary=f"Their {MARKUP}")])
    theirs = publishing.publish(elsewhere, their_gm, imprint, [entry.key])
    followed = following.follow(cast.campaign, cast.gm, file_of(theirs), theirs.publication)
    webhooks.connect(cast.campaign, cast.gm, Address("1", "made-up"), ["requests"], "")
    return {"publication": ours.pk, "list_link": ours.token, "followed": followed.identity}


def make_world(system):
    cast = make_cast(system)
    campaign, gm, player = cast.campaign, cast.gm, cast.player
    campaign.name = f"Night {MARKUP}"
    campaign.save()
    people = _people(cast)
    accounts.set_admission(open_sign_up=True, any_gm_invites=True, inviters=[])
    elsewhere = found_campaign(people["other gm"], f"Day {MARKUP}", system)
    MemberFactory(campaign=elsewhere, user=player)

    line = cast.game.example.partition(":")[2]
    character = cast.enter(f"Jane {MARKUP}: {line}", **dict.fromkeys(cast.game.wallets, 900))
    creation.describe(character, player, character.name, f"Notes {MARKUP}")
    set_portrait(character, player, b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"))
    cast.buy(character, _next_item(character))
    approvals.reject(character, gm, cast.ask(character, _next_item(character)).pk, f"No {MARKUP}")
    cast.approve(cast.ask(character, _next_item(character)))
    cast.ask(character, _next_item(character))
    held = (e for key in sorted(book(character).build.keys(), reverse=True) for e in cast.game.catalogue.lineage(key))
    entry = next(e for e in held if cast.game.kind_of(e.key).role != "other")
    entry = replace(entry, name=f"Way {MARKUP}", summary=f"Of {MARKUP}")
    cast.edit(entry)
    books, item = book(character), _next_item(character)
    plan = plans.submit(character, player, [goal_choices(books.game, books.projected, item)[0][0]])
    creation.submit(creation.create(campaign, player, f"New {MARKUP}", player=player), player)

    copy = replace(entry, key=f"{entry.key}-copy", name=f"Copy {MARKUP}")
    if parts := cast.game.kind_of(copy.key).parts:  # One row shows as much as many, and its editor is drawn often.
        copy = replace(copy, **{parts.field: getattr(copy, parts.field)[:1]})
    ban = replacing(cast.game.catalogue, [replace(entry, availability="banned")])
    upload = write_toml(campaign.rules, [copy]).encode()
    model = cast.game.catalogue.all(own_entries.writable_kinds(character, by_gm=False)[0].type)[0]
    own = own_entries.add(character, player, replace(model, name=f"Own {MARKUP}"))
    own_entries.keep_text(character, player, [f"Kept {MARKUP}"], [])
    things = {
        "own": own.key,
        "own_kind": own.kind,
        "system": system,
        "campaign": campaign.pk,
        "elsewhere": elsewhere.pk,
        "member": campaign.members.get(user=player).pk,
        "character": character.pk,
        "draft": creation.create(campaign, player, f"Draft {MARKUP}", player=player).pk,
        "npc": creation.create(campaign, gm, f"Thug {MARKUP}", npc="named").pk,
        "item": item,
        "entry": entry.key,
        "kind": entry.kind,
        "plan": plan.pk,
        "proposal": proposals.propose(campaign, player, [copy], f"Please {MARKUP}").pk,
        "change": stage_change.stage(campaign, gm, f"Ban {MARKUP}", ban).pk,
        "upload": campaign.list_uploads.create(filename=f"{MARKUP}.toml", data=upload).pk,
        "invitation": invitations.invite(campaign.pk, gm, 7).token,
        "sheet_link": share(character, player).token,
        "reset_token": accounts.issue_reset_token(UserFactory()),
        "dead_token": "no-such-link",
        "csv": "csv",
        "zero": 0,
    }
    return World(people, things | _sharing(cast, elsewhere, people["other gm"], entry))
