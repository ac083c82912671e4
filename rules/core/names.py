"""Matching names as people type them."""

import difflib
import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

SLUG_LENGTH = 60
CLOSE = 0.75  # One wrong letter in four.


def _unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """Letter case, accents, spacing, punctuation and British spelling do not tell names apart."""
    letters = "".join(filter(str.isalnum, _unaccented(text)))
    return letters.replace("defence", "defense").replace("armour", "armor")


def slug(text: str) -> str:
    """A name with no Latin letters still gets a stable slug."""
    plain = re.sub(r"[^a-z0-9]+", "-", _unaccented(text))[:SLUG_LENGTH].strip("-")
    return plain or hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def nearest(text: str, names: Iterable[str], close: float = CLOSE) -> str:
    """The name that `text` is a slip of the pen for, or the first words of. Empty where none is close."""
    by_fold = {folded(name): name for name in names}
    if found := difflib.get_close_matches(folded(text[:80]), by_fold, n=1, cutoff=close):
        return by_fold[found[0]]
    start = " ".join(_unaccented(text[:80]).split()) + " "
    return next((name for name in by_fold.values() if len(start) > 3 and _unaccented(name).startswith(start)), "")


def unknown(text: str, names: Iterable[str]) -> str:
    """The message for a name that matches nothing, with a suggestion if one is close."""
    hint = f' Did you mean "{name}"?' if (name := nearest(text, names)) else ""
    return f'Unknown name "{" ".join(text.split())[:80]}".{hint}'
