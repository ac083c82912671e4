from campaigns.models.campaign import Campaign, LogEntry, Member, Notice
from campaigns.models.user import User

__all__ = ["Campaign", "LogEntry", "Member", "Notice", "User"]
