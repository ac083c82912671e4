"""Starting a campaign with its own copy of a list."""

import datetime
from collections.abc import Mapping

from django.db import transaction

from campaigns.models import Campaign, Member, User
from campaigns.models.campaign import NAME_LENGTH
from campaigns.writing import log
from exchange.lists.corrections import remember_stock
from exchange.stock import stock_list
from rules.core.catalogue import Catalogue
from styles.store import save_entries


@transaction.atomic
def found_campaign(
    gm: User,
    name: str,
    system: str,
    *,
    catalogue: Catalogue | None = None,
    options: Mapping[str, str] | None = None,
    today: datetime.date | None = None,
    auto_approve: bool = False,
    solo: bool = False,
) -> Campaign:
    campaign = Campaign.objects.create(
        name=name[:NAME_LENGTH],
        system=system,
        options=dict(options or {}),
        today=today or datetime.date.today(),
        auto_approve=auto_approve or solo,
        solo=solo,
    )
    campaign.members.create(user=gm, role=Member.Role.GM)
    save_entries(campaign, stock_list(system) if catalogue is None else catalogue)
    remember_stock(campaign)
    log(campaign, gm, "campaign", "Started the campaign.")
    return campaign
