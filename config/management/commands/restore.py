from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from config import backups


class Command(BaseCommand):
    help = "Loads a backup, from this release or an earlier one, into a site that has no data."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file made by `dojo backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rows = backups.restore(file)
        self.stdout.write(f"Restored {rows:,} records from {file}. Start the site with `dojo serve`.")
