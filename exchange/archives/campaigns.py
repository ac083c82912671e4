"""A whole campaign out to a file, secrets and all, and from a file into a new campaign. Accounts do not travel."""

import hashlib
import uuid
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from campaigns.models import Campaign, LogEntry, Member, Receipt, User
from campaigns.writing import locked, only_once
from characters.models import Advance, Progress
from characters.operations.restoring import BATCH, Places, Restored, columns, places, records_of, restore, to_record
from exchange.archives.campaign_file import AdvanceRecord, CampaignArchive, CampaignRecord, LogRecord, ProgressRecord
from exchange.archives.envelope import CAMPAIGN, VERSION, encoded, game_in, opened
from exchange.decoding import parse_json
from exchange.list_file import to_tables
from styles.games import game_of
from styles.store import save_entries


def _advances(campaign: Campaign, party: Places, bought: Places) -> tuple[AdvanceRecord, ...]:
    """A character that has left takes its share of them away."""
    progress = defaultdict(list)
    rows = Progress.objects.filter(advance__campaign=campaign, purchase__character__campaign=campaign)
    for row in rows.select_related("purchase").order_by("pk"):
        place = {"character": party[row.purchase.character_id], "purchase": bought[row.purchase_id]}
        progress[row.advance_id].append(to_record(ProgressRecord, row, **place))
    return tuple(
        to_record(AdvanceRecord, row, character=party.get(row.character_id or 0), progress=tuple(progress[row.pk]))
        for row in campaign.advances.order_by("pk")
        if row.character_id is None or row.character_id in party
    )


def export_campaign(campaign: Campaign) -> bytes:
    with locked(campaign.pk, even_archived=True) as fresh:
        game, characters = game_of(fresh), list(fresh.characters.order_by("pk"))
        records, bought = records_of(characters)
        file = CampaignArchive(
            format=CAMPAIGN,
            version=VERSION,
            system=fresh.system,
            options=game.options.answers(),
            house_list=to_tables(game.catalogue),
            campaign=to_record(CampaignRecord, fresh),
            characters=tuple(records),
            advances=_advances(fresh, places(characters), bought),
            log=tuple(to_record(LogRecord, row) for row in fresh.log.order_by("pk")),
        )
    return encoded(file, indent=False)


class ImportedBeforeError(Exception):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(f"You have imported that file already, as {campaign}, so nothing was changed.")
        self.campaign = campaign


def _create_dated(model: Any, rows: Sequence[Any]) -> None:
    """Saving a new row stamps it with the present time, so its own is put back afterwards."""
    moments = [row.created for row in rows]
    model.objects.bulk_create(rows, BATCH)
    for row, moment in zip(rows, moments, strict=True):
        row.created = moment
    model.objects.bulk_update(rows, ["created"], BATCH)


def _restore_advances(campaign: Campaign, records: Sequence[AdvanceRecord], party: Sequence[Restored]) -> None:
    advances = [
        Advance(
            campaign=campaign,
            character=None if each.character is None else party[each.character].character,
            **columns(each, "character", "progress"),
        )
        for each in records
    ]
    Advance.objects.bulk_create(advances, BATCH)
    progress = [
        Progress(
            advance=advance,
            purchase=party[each.character].purchases[each.purchase],
            **columns(each, "character", "purchase"),
        )
        for advance, record in zip(advances, records, strict=True)
        for each in record.progress
    ]
    Progress.objects.bulk_create(progress, BATCH)


def _receipt(gm: User, file: CampaignArchive) -> uuid.UUID:
    """Refuses a file that this GM has imported before. Their account is the lock, as there is no campaign yet."""
    token = uuid.UUID(bytes=hashlib.sha256(encoded(file, indent=False)).digest()[:16])
    User.objects.select_for_update(no_key=True).get(pk=gm.pk)
    run = Campaign.objects.filter(members__user=gm, members__role=Member.Role.GM)
    if earlier := Receipt.objects.filter(token=token, campaign__in=run).first():
        raise ImportedBeforeError(earlier.campaign)
    return token


def import_campaign(gm: User, data: bytes) -> Campaign:
    """Raises RulesError, RefusedError or ImportedBeforeError, having written nothing."""
    file = opened(parse_json(data), CAMPAIGN, CampaignArchive)
    game = game_in(file)
    with transaction.atomic():
        token = _receipt(gm, file)
        campaign = Campaign.objects.create(system=game.key, options=game.options.answers(), **columns(file.campaign))
        campaign.members.create(user=gm, role=Member.Role.GM)
        only_once(campaign, token)
        save_entries(campaign, game.catalogue)
        # A campaign of one has nobody else to hand its characters to.
        party = [restore(campaign, each, gm if campaign.solo and not each.npc else None) for each in file.characters]
        _restore_advances(campaign, file.advances, party)
        _create_dated(LogEntry, [LogEntry(campaign=campaign, **columns(each)) for each in file.log])
    return campaign
