"""Starting a campaign with its own copy of a list."""

import datetime
from collections.abc import Mapping

from django.db import transaction

from campaigns.limits import must_have_room_for_campaign
from campaigns.models import Campaign, Member, User
from campaigns.models.campaign import NAME_LENGTH
from campaigns.transactions import log
from editions.models import Following
from exchange.operations.stock_baseline import remember_stock
from exchange.stock import stock_list
from rules import registry
from rules.core.catalogue import Catalogue
from styles.games import game_of, note_list
from styles.store import save_entries


@transaction.atomic
def found_campaign(
    gm: User,
    name: str,
    system: str,
    *,
    source: Campaign | None = None,
    catalogue: Catalogue | None = None,
    options: Mapping[str, str] | None = None,
    today: datetime.date | None = None,
    auto_approve: bool = False,
    solo: bool = False,
    past_limit: bool = False,
) -> Campaign:
    """Its list is a copy of that of `source`, or else of the stock list. `catalogue` is what to take, if not all.

    `past_limit` is for a character that has to go somewhere, however many campaigns its player has.
    """
    if not past_limit:
        must_have_room_for_campaign(gm)
    copied = source if catalogue is None else None
    if catalogue is None:
        catalogue = game_of(source).catalogue if source else stock_list(system)
    campaign = Campaign.objects.create(
        name=name[:NAME_LENGTH],
        system=system,
        options=registry.system(system).options_type.read(options or {}).answers(),
        today=today or datetime.date.today(),
        auto_approve=auto_approve or solo,
        solo=solo,
    )
    campaign.members.create(user=gm, role=Member.Role.GM)
    save_entries(campaign, catalogue)
    note_list(campaign, catalogue)
    remember_stock(campaign, source)
    for following in Following.objects.filter(campaign=copied) if copied else ():
        following.pk, following.campaign = None, campaign
        following.save(force_insert=True)
    log(campaign, gm, "campaign", "Started the campaign.")
    return campaign
