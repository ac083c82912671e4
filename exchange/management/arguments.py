"""What `dojo sheet` and `dojo preview` have in common."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError

from exchange.decoding import read_path, read_upload
from rules.core.errors import RulesError


def source_name(file: str | None) -> str:
    return "standard input" if file in (None, "-") else str(file)


def read_source(file: str | None) -> bytes:
    with blaming(source_name(file)):
        return read_upload(sys.stdin.buffer) if file in (None, "-") else read_path(str(file))


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Turns a fault in the input into the command's one line of complaint."""
    try:
        yield
    except RulesError as error:
        raise complaint(f"{place}: {error}") from None


def complaint(text: str) -> CommandError:
    """What it quotes from a file cannot steer the terminal."""
    return CommandError("".join(char if char.isprintable() else " " for char in text))
