"""Making, copying and showing NPCs."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import membership
from campaigns.errors import RefusedError
from campaigns.forms import OnceForm
from characters.access import find_character
from characters.operations import drafting, npcs
from characters.running_forms import NewNpcForm, VisibilityForm
from styles.games import game_of
from web.campaign.page import campaign_page
from web.forms import first_error, posted, refusals_on


def new_npc(request: HttpRequest, pk: int) -> HttpResponse:
    member = membership(request, pk, gm=True)
    form = NewNpcForm(game_of(member.campaign), posted(request))
    if form.is_valid():
        name, build, npc, token = (form.cleaned_data[key] for key in ("name", "build", "npc", "token"))
        with refusals_on(form):
            made = drafting.create(member.campaign, member.user, name, build, npc=npc.value, token=token)
            messages.success(request, f"{made} is ready.")
            return redirect("new-npc", pk) if "another" in request.POST else redirect("sheet", made.pk)
    return campaign_page(request, member, "running/new_npc.html", "party", form=form)


@require_POST
def change_npc(request: HttpRequest, pk: int) -> HttpResponse:
    character, member = find_character(request, pk, gm=True)
    copying = "copy" in request.POST
    form = OnceForm(request.POST) if copying else VisibilityForm(request.POST)
    if not form.is_valid():
        raise RefusedError(first_error(form))
    if copying:
        twin = npcs.copy(character, member.user, form.cleaned_data["token"])
        messages.success(request, f"{twin} has joined the NPCs on the Party page.")
    else:
        npcs.set_visibility(character, member.user, form.cleaned_data["npc"])
        messages.success(request, f"{character} is {form.cleaned_data['npc'].label.lower()}.")
    return redirect("manage", pk)
