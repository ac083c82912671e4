"""A fixed cast round one campaign, and short ways to play a story into being."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.models import Campaign, User
from campaigns.prepared import Prepared, columns, instance
from characters.book import read_book
from characters.models import Character
from characters.operations import approvals, awards, calendar, creation
from exchange.operations.new_campaign import found_campaign
from exchange.samples import ask_for
from styles.games import game_of
from styles.store import save_entries
from tests.factories import MemberFactory, UserFactory


@dataclass
class Cast:
    campaign: Campaign
    gm: User
    player: User

    @property
    def game(self):
        self.campaign.refresh_from_db()
        return game_of(self.campaign)

    def enter(self, line, player=None, **funds):
        """An approved character from a stat line, with awards by wallet."""
        name, build = self.game.read_line(line)
        character = creation.create(self.campaign, self.gm, name or "Someone", build, player=player or self.player)
        if not creation.submit(character, character.player).in_play:
            creation.admit(character, self.gm)
        if funds:
            self.award(character, **funds)
        return book(character).character

    def award(self, character, **funds):
        awards.award(self.campaign, self.gm, [character.pk], {key: Decimal(value) for key, value in funds.items()})

    def ask(self, character, item):
        return ask_for(character, character.player, item)

    def approve(self, purchase, **more):
        return approvals.approve(purchase.character, self.gm, purchase.pk, **more)

    def advance(self, days):
        return calendar.advance_calendar(self.campaign, self.gm, days)

    def buy(self, character, item):
        """Asked for, approved and trained."""
        purchase = self.ask(character, item)
        purchase.refresh_from_db()
        if purchase.waiting:
            purchase = self.approve(purchase)
        if purchase.days:
            self.advance(sum(each.days_left for each in book(character).training))
        purchase.refresh_from_db()
        return purchase

    def edit(self, *entries):
        """Changes the list directly, with no preview or log."""
        save_entries(self.campaign, entries)


def make_cast(system="sr3", **campaign):
    gm = UserFactory()
    made = found_campaign(gm, "Night Market", system, **campaign)
    return Cast(made, gm, MemberFactory(campaign=made).user)


@Prepared
def _with_campaign(pk):
    return Character.objects.filter(pk=pk).values_list(*columns(Character), *columns(Campaign, "campaign"))


def book(character):
    """Freshly read."""
    (row,) = map(iter, _with_campaign(character.pk))
    fresh = instance(Character, row)
    fresh.campaign = instance(Campaign, row)
    return read_book(fresh)


def balance(character, currency=None):
    wallets = book(character).wallets
    return next(wallet.balance for wallet in wallets if currency in (None, wallet.currency))
