"""The site, with the floor that its pages are measured against."""

import resource
import sys

from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.utils.html import format_html


def floor(request: HttpRequest) -> HttpResponse:
    """Signed in, through every middleware, and as near to empty as a page can be."""
    return HttpResponse(format_html("<!DOCTYPE html><title>Floor</title><p>{}</p>", request.user))


def peak_memory(request: HttpRequest) -> HttpResponse:
    """The most bytes that this worker has ever had resident."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return HttpResponse(str(peak if sys.platform == "darwin" else peak * 1024))


urlpatterns = [
    path("benchmark/floor/", floor, name="floor"),
    path("benchmark/memory/", peak_memory, name="peak-memory"),
    path("", include("config.urls")),
]
