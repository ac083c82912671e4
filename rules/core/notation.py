"""How one value is typed and shown. The editors, spreadsheets and handouts all use the same notations."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from rules.core.catalogue import NAME_LENGTH, SUMMARY_LENGTH, Catalogue
from rules.core.errors import RulesError
from rules.core.explained import listing, number
from rules.core.items import key_kind
from rules.core.names import folded

LIST_LENGTH = 200
_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{NON-BREAKING HYPHEN}\N{NO-BREAK SPACE}", "---- ")
_NOTHING = ("", "none", "nothing")


class Scope(NamedTuple):
    """Where names are looked up: in a catalogue, and first among the entries under `parent`."""

    catalogue: Catalogue
    parent: str = ""


@dataclass(frozen=True, slots=True)
class Notation:
    """How a value is written in a cell. `read` undoes `write`, and raises RulesError for what it cannot make out."""

    read: Callable[[str, Scope], Any]
    write: Callable[[Any, Scope], str]
    widget: Literal["line", "prose", "toggle", "choice", "several"] = "line"
    choices: Callable[[Catalogue], list[str]] = lambda catalogue: []  # What `write` can give, for pickers.


def plain_signs(text: str) -> str:
    return text.translate(_SIGNS).strip()


def split_list(text: str, separators: str = ",;\n") -> list[str]:
    """Splits at separators that are outside brackets."""
    pieces, depth, start = [], 0, 0
    for mark in re.finditer(f"[(){re.escape(separators)}]", text):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if mark[0] in separators and not depth:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def read_whole(text: str, low: int, high: int) -> int:
    match = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?", plain_signs(text).replace(" ", ""))
    if not match or not low <= int(match[1]) <= high:
        raise RulesError(f'"{text[:40]}" is not a whole number from {low} to {high}.')
    return int(match[1])


def read_decimal(text: str, low: Decimal | int, high: Decimal | int) -> Decimal:
    figure = plain_signs(text).replace(",", ".")
    if not re.fullmatch(r"[+-]?([0-9]{1,9}(\.[0-9]{1,2})?|\.[0-9]{1,2})", figure) or not low <= Decimal(figure) <= high:
        raise RulesError(f'"{text[:40]}" is not a number from {low} to {high}, with two decimals at most.')
    return Decimal(figure)


def simple(read: Callable[[str], Any], write: Callable[[Any], str] = str) -> Notation:
    """A notation that needs no catalogue."""
    return Notation(lambda text, _: read(text), lambda value, _: write(value))


def _bounded(text: str, length: int) -> str:
    if len(text) > length:
        raise RulesError(f"Keep it to {length} characters; this has {len(text)}.")
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]", text):
        raise RulesError("This holds a character that cannot be stored. Retype it.")
    return text


def line(length: int = NAME_LENGTH) -> Notation:
    return simple(lambda text: _bounded(" ".join(text.split()), length))


def prose(length: int = SUMMARY_LENGTH) -> Notation:
    return Notation(lambda text, _: _bounded(text.replace("\r\n", "\n").strip(), length), lambda v, _: str(v), "prose")


def whole(low: int, high: int) -> Notation:
    return simple(lambda text: read_whole(text, low, high), lambda value: "" if value is None else str(value))


def decimal(low: Decimal | int, high: Decimal | int) -> Notation:
    return simple(lambda text: read_decimal(text, low, high), lambda value: "" if value is None else number(value))


def _read_toggle(text: str, scope: Scope) -> bool:
    if folded(text) in ("yes", "y", "true", "1", "x", "on"):
        return True
    if folded(text) in ("no", "n", "false", "0", "off", ""):
        return False
    raise RulesError(f'"{text[:40]}" is neither yes nor no.')


TOGGLE = Notation(_read_toggle, lambda value, _: "yes" if value else "no", "toggle")


def choice(labels: Mapping[Any, str], aliases: Mapping[str, Any] | None = None) -> Notation:
    """One of a fixed set. The stored value, its label and any alias all read."""
    values = {folded(str(value)): value for value in labels}
    values |= {folded(text): value for text, value in (aliases or {}).items()}
    values |= {folded(label): value for value, label in labels.items()}

    def read(text: str, scope: Scope) -> Any:
        if folded(text) not in values:
            raise RulesError(f'"{text[:40]}" is not {listing(labels.values(), "or")}.')
        return values[folded(text)]

    return Notation(read, lambda value, _: labels[value], "choice", lambda _: list(labels.values()))


def reference(*kinds: str) -> Notation:
    """Another entry, by name."""

    def read(text: str, scope: Scope) -> str:
        try:
            return scope.catalogue.find(kinds, text, scope.parent).key
        except RulesError:
            if folded(text) in _NOTHING:
                return ""
            raise

    def choices(catalogue: Catalogue) -> list[str]:
        return [catalogue.title(entry.key) for entry in catalogue if key_kind(entry.key) in kinds]

    return Notation(read, lambda key, scope: scope.catalogue.title(key) if key else "", "choice", choices)


def several(each: Notation) -> Notation:
    """A tuple, typed with commas or "and" between its elements."""

    def read_piece(piece: str, scope: Scope) -> list[Any]:
        try:
            return [each.read(piece, scope)]
        except RulesError:
            # "and" only separates where it is not part of a name.
            halves = [half for half in re.split(r"(?i)(?:^|\s)(?:and|&)\s", piece) if half.strip()]
            if halves == [piece]:
                raise
            return [each.read(half.strip(), scope) for half in halves]

    def read(text: str, scope: Scope) -> tuple[Any, ...]:
        pieces = [] if folded(text) in _NOTHING else split_list(text)
        if len(pieces) > LIST_LENGTH:
            raise RulesError(f"List at most {LIST_LENGTH}.")
        values = (value for piece in pieces for value in read_piece(piece, scope))
        return tuple(dict.fromkeys(value for value in values if value != ""))

    def write(values: tuple[Any, ...], scope: Scope) -> str:
        # Names match without their punctuation, so one that holds a separator can drop it.
        return ", ".join(" ".join(split_list(each.write(value, scope))) for value in values)

    return Notation(read, write, "several" if each.widget == "choice" else "line", each.choices)
