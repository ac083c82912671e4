import os
from pathlib import Path

import dj_database_url

HERE = Path(__file__).resolve().parent
ASSETS = HERE if (HERE / "templates").is_dir() else HERE.parent
DATA_DIR = Path(os.environ["DOJO_DATA_DIR"])
SECRET_KEY = os.environ["DOJO_SECRET_KEY"]
DATABASES = {"default": dj_database_url.config(default=f"sqlite:///{DATA_DIR}/dojo.sqlite3")}
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
    "campaigns",
    "styles",
    "techniques",
    "characters",
    "exchange",
    "web",
]
AUTH_USER_MODEL = "campaigns.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STATIC_URL = "/static/"
