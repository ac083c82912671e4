"""Slows down guessing. Tries are counted in the database, so every worker and server sees the same count."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.errors import RefusedError
from campaigns.models import Attempt, User

WINDOW = timedelta(minutes=15)


@dataclass(frozen=True)
class Limit:
    subject: str
    tries: int

    @property
    def key(self) -> str:
        """Hashed, since a subject holds an address, and sometimes a password typed where the name belongs."""
        return salted_hmac("throttle", self.subject, algorithm="sha256").hexdigest()


class ThrottledError(RefusedError):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = max(1, math.ceil(wait.total_seconds()))
        minutes = math.ceil(self.seconds / 60)
        super().__init__(f"Too many tries. Wait {minutes} minute{'s' * (minutes != 1)}, then try again.")


def passwords(address: str, name: str) -> list[Limit]:
    """A stranger's guesses shut out the stranger long before the account's user. A new password starts afresh."""
    user = User.objects.named(name)
    account = f"{name.casefold()} {user.password if user else ''}"
    return [
        Limit(f"password from {address} for {account}", 5),
        Limit(f"password from {address}", 30),
        Limit(f"password for {account}", 50),
    ]


def links(address: str) -> list[Limit]:
    return [Limit(f"link from {address}", 10)]


def sign_ups(address: str) -> list[Limit]:
    return [Limit(f"sign-up from {address}", 20)]


def charge(limits: list[Limit]) -> list[Attempt]:
    """Counts a try before it is judged, so that a burst cannot slip through. Call it outside any transaction."""
    _check(limits, counted=0)
    now = timezone.now()
    Attempt.objects.filter(expires__lte=now).delete()
    attempts = Attempt.objects.bulk_create(Attempt(key=limit.key, expires=now + WINDOW) for limit in limits)
    try:
        _check(limits, counted=1)
    except ThrottledError:
        forgive(attempts)
        raise
    return attempts


def forgive(attempts: list[Attempt]) -> None:
    """Takes back one try. Earlier misses stand, or signing in to one's own account would buy more guesses."""
    Attempt.objects.filter(pk__in=[attempt.pk for attempt in attempts]).delete()


def _check(limits: list[Limit], counted: int) -> None:
    now = timezone.now()
    waits = []
    for limit in limits:
        recent = Attempt.objects.filter(key=limit.key, expires__gt=now).order_by("-expires")
        if blocking := recent[limit.tries + counted - 1 :].first():
            waits.append(blocking.expires - now)
    if waits:
        raise ThrottledError(max(waits))
