"""The `dojo` command: manage.py under its own name."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line

# These read files and stock lists only, so they neither need nor create a site.
WITHOUT_A_SITE = ("sheet", "preview")


def main() -> None:
    if len(sys.argv) > 1 and sys.argv[1] in WITHOUT_A_SITE:
        settings.configure(INSTALLED_APPS=["exchange"])
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(["dojo", *sys.argv[1:]])
