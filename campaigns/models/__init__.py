from campaigns.models.campaign import Campaign, LogEntry, Member, Notice, Receipt
from campaigns.models.user import Attempt, Invitation, OneTimeLink, Site, User

__all__ = [
    "Attempt",
    "Campaign",
    "Invitation",
    "LogEntry",
    "Member",
    "Notice",
    "OneTimeLink",
    "Receipt",
    "Site",
    "User",
]
