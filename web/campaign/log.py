from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import membership
from web.campaign.page import campaign_page

PER_PAGE = 40


@require_safe
def log(request: HttpRequest, pk: int) -> HttpResponse:
    member = membership(request, pk, gm=True)
    entries = member.campaign.log.order_by("-pk")
    topics = list(entries.order_by("topic").values_list("topic", flat=True).distinct())
    if (topic := request.GET.get("topic")) in topics:
        entries = entries.filter(topic=topic)
    page = Paginator(entries, PER_PAGE).get_page(request.GET.get("page"))
    return campaign_page(request, member, "campaign/log.html", "log", page=page, topics=topics, topic=topic)
