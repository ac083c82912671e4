"""The real settings, with a throw-away data folder and a quick password hash."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="dojo-tests-")
os.environ["DOJO_DATA_DIR"] = _folder.name
os.environ["DOJO_SECRET_KEY"] = "for-tests-only"

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
