"""The real settings, with a throw-away data folder and a quick password hash."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="dojo-tests-")
os.environ["DOJO_DATA_DIR"] = _folder.name
os.environ["DOJO_SECRET_KEY"] = "for-tests-only"
os.environ["DOJO_DISCORD"] = "off"
os.environ.pop("DOJO_PUBLIC_URL", None)
os.environ.pop("DOJO_PROXIES", None)

from config.settings import DATA_DIR, DATABASES, environment  # noqa: E402
from tests.server_settings import *  # noqa: E402, F403

WHITENOISE_AUTOREFRESH = True  # Or every test's client would start by indexing the static files.

if DATABASES["default"]["ENGINE"] == environment.SQLITE:
    # In memory, SQLite locks differently, and tests of races would prove nothing about the real thing.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4096  # Savepoints, each named anew, crowd out the usual 128.
else:
    # A live server's threads must let go of the test database, or PostgreSQL cannot drop it.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
