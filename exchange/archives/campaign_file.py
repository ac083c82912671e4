"""The shape of a whole campaign's file. Rows point at each other by place, counted from 0."""

import datetime
from typing import Annotated

from msgspec import Meta

from characters.records import MAX_LINES, Author, CharacterRecord, Count, Record, check_place
from exchange.archives.envelope import Envelope
from rules.core.catalogue import Name

MAX_CHARACTERS = 2_000

LongText = Annotated[str, Meta(max_length=5_000_000)]
Moment = Annotated[datetime.datetime, Meta(tz=True)]
Many = Meta(max_length=MAX_LINES)


def _check_moment(moment: datetime.datetime | None) -> None:
    """Near either end of the calendar, a change of time zone overflows."""
    if moment and not 1970 <= moment.year < 9000:
        raise ValueError("That time is out of range")


class CampaignRecord(Record, frozen=True, kw_only=True):
    name: Name
    today: datetime.date
    auto_approve: bool = False
    open_sheets: bool = False
    solo: bool = False
    archived: bool = False


class LogRecord(Record, frozen=True, kw_only=True):
    created: Moment
    day: datetime.date
    author: Author = ""
    topic: Annotated[str, Meta(max_length=20)]
    text: LongText
    detail: LongText = ""

    def __post_init__(self) -> None:
        _check_moment(self.created)


class ProgressRecord(Record, frozen=True, kw_only=True):
    character: Count
    purchase: Count
    days: Count
    completed: bool


class AdvanceRecord(Record, frozen=True, kw_only=True):
    days: Count
    character: Count | None = None
    reversed: bool = False
    progress: Annotated[tuple[ProgressRecord, ...], Many] = ()


class CampaignArchive(Envelope, frozen=True, kw_only=True):
    campaign: CampaignRecord
    characters: Annotated[tuple[CharacterRecord, ...], Meta(max_length=MAX_CHARACTERS)] = ()
    advances: Annotated[tuple[AdvanceRecord, ...], Many] = ()
    log: Annotated[tuple[LogRecord, ...], Many] = ()

    def __post_init__(self) -> None:
        for advance in self.advances:
            check_place(advance.character, len(self.characters), "a character")
            for progress in advance.progress:
                check_place(progress.character, len(self.characters), "a character")
                purchases = self.characters[progress.character].purchases
                check_place(progress.purchase, len(purchases), "a purchase")
                if not purchases[progress.purchase].item:
                    raise ValueError("Days were spent on a purchase that needs no training")
