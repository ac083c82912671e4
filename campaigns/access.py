"""Who may open a campaign. An outsider is told that it does not exist."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Member, User


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def membership(request: HttpRequest, campaign_id: int, *, gm: bool = False) -> Member:
    """The user's place in a campaign, with the campaign loaded."""
    members = Member.objects.select_related("campaign")
    member = get_object_or_404(members, campaign_id=campaign_id, user=signed_in(request))
    if gm and not member.is_gm:
        raise PermissionDenied("Only this campaign's GM can do that.")
    return member
