"""The preview that every change goes through."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.models import Member
from characters.operations import staging
from rules.core.catalogue import Entry
from styles.edits import replacing
from styles.games import game_of


def stage(request: HttpRequest, member: Member, title: str, entries: Sequence[Entry]) -> HttpResponse:
    """Sends a GM to the preview of adding or replacing `entries`. Raises RefusedError if that would be unsound."""
    edits = replacing(game_of(member.campaign).catalogue, entries)
    return redirect(staging.stage(member.campaign, member.user, title, edits))
