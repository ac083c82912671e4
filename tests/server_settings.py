"""The real settings with a quick password hash, for the tests' own `dojo` processes."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
