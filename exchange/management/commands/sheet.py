import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from exchange.sheet_json import sheet_json
from exchange.stock import stock_game
from rules.core.errors import RulesError
from rules.core.quote import Terms


class Command(BaseCommand):
    help = "Prints a JSON sheet for each stat line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="stat lines, one character a line (default: standard input)")
        parser.add_argument("--system", required=True)
        parser.add_argument("--untaught", action="store_true", help="prices without a teacher")
        parser.add_argument("--creation", action="store_true", help="prices and limits of character creation")
        parser.add_argument("--against", action="append", default=[], metavar="LINE", help="adds each attack's chance")

    def handle(self, *args: Any, **options: Any) -> None:
        terms = Terms(creation=options["creation"], teaching="never" if options["untaught"] else "always")
        text = Path(options["file"]).read_text("utf-8") if options["file"] else sys.stdin.read()
        try:
            game = stock_game(options["system"])
            foes = [game.read_line(line)[1] for line in options["against"]]
            for line in filter(str.strip, text.splitlines()):
                self.stdout.write(json.dumps(sheet_json(game, *game.read_line(line), terms, foes)))
        except RulesError as error:
            raise CommandError(error) from None
