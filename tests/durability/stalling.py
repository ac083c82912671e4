"""Settings for a server that a test can catch half-way through a purchase: charged, but not yet holding the rank."""

import threading

from django.db import connection

from config.settings import DATA_DIR, MIDDLEWARE
from tests.server_settings import *  # noqa: F403

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.stall_when_asked"]


def _stall(execute, sql, *rest):
    if sql.startswith('INSERT INTO "characters_holding"'):
        (DATA_DIR / "stalled").touch()
        threading.Event().wait()
    return execute(sql, *rest)


def stall_when_asked(get_response):
    def middleware(request):
        if "stall" not in request.POST:
            return get_response(request)
        with connection.execute_wrapper(_stall):
            return get_response(request)

    return middleware
