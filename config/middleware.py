"""Django limits a form's text but not its files, which it would spool to disk for any visitor."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def limit_uploads(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        # A file that is only somewhat too large gets through to its form, which refuses it beside the field.
        if length.isdecimal() and int(length) > 2 * settings.MAX_UPLOAD_BYTES:
            return render(request, "413.html", {"limit": settings.MAX_UPLOAD_BYTES}, status=413)
        return get_response(request)

    return middleware
