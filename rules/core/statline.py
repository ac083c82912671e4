"""The grammar that all stat lines share: `Name: Word (bracket) rating, Word rating, Word`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.catalogue import NAME_LENGTH
from rules.core.errors import RulesError
from rules.core.names import folded, unknown
from rules.core.notation import plain_signs, read_whole, split_list

LINE_LENGTH = 8000
TERM_LENGTH = 300
_RATING = r"[+-]?\s*[0-9]+(?:\s*/\s*[0-9]+|\s*[dD](?:\s*[+-]\s*[0-9]+)?)?"
_RATED_LAST = re.compile(rf"(?P<name>.*?)(?P<rating>{_RATING})")
_RATED_BEFORE_BRACKET = re.compile(rf"(?P<name>.*?)(?P<rating>{_RATING})\s*(?P<bracket>\(.*\))")


class Word(NamedTuple):
    """One thing that a stat line can name. Several words may share a key, as spellings of it."""

    key: str
    name: str
    under: str = ""  # What its bracket holds.
    beside: str = ""  # The key whose presence makes this the reading when the bracket is left out.

    @property
    def title(self) -> str:
        return f"{self.name} ({self.under})" if self.under else self.name


class Term(NamedTuple):
    word: Word
    rating: str  # Without spaces, in capitals: "6", "+3", "3D+2", "18/76" or "".

    def whole(self, low: int, high: int, default: int | None = None) -> int:
        if not self.rating and default is not None:
            return default
        if not self.rating:
            raise RulesError(f"{self.word.title} needs a rating.")
        try:
            return read_whole(self.rating, low, high)
        except RulesError as error:
            raise RulesError(f"{self.word.title}: {error}") from None

    def unrated(self) -> None:
        if self.rating:
            raise RulesError(f'{self.word.title} takes no rating, but has "{self.rating[:20]}".')


class Vocabulary:
    def __init__(self, words: Iterable[Word]) -> None:
        self.words = list(words)
        exact: dict[str, dict[str, Word]] = defaultdict(dict)
        bare: dict[str, dict[str, Word]] = defaultdict(dict)
        for word in self.words:
            exact[folded(word.name) + folded(word.under)].setdefault(word.key, word)
            bare[folded(word.name)].setdefault(word.key, word)
        self._readings = {**bare, **exact}

    def read(self, line: str, beside: Iterable[str] = ()) -> tuple[str, list[Term]]:
        """The name and the terms. `beside` adds to the keys that settle a missing bracket."""
        if len(line) > LINE_LENGTH:
            raise RulesError(f"A stat line holds at most {LINE_LENGTH} characters; this has {len(line)}.")
        name, _, rest = line.rpartition(":")
        name = " ".join(name.split())
        if len(name) > NAME_LENGTH or not name.isprintable():
            raise RulesError(f"The name before the colon must be plain text of at most {NAME_LENGTH} characters.")
        matches = [self._match(text) for text in split_list(plain_signs(rest).removesuffix("."), ",;\t\n")]
        present = {*beside, *(words[0].key for words, _ in matches if len(words) == 1)}
        terms: dict[str, Term] = {}
        for words, rating in matches:
            word = _one_reading(words, present)
            if word.key in terms:
                raise RulesError(f"{word.title} is listed twice.")
            terms[word.key] = Term(word, rating)
        return name, list(terms.values())

    def _match(self, text: str) -> tuple[list[Word], str]:
        if len(text) > TERM_LENGTH:
            raise RulesError(f'"{text[:40]}..." is too long for one item. Is a comma or a closing bracket missing?')
        splits = [(text, "")]
        if match := _RATED_LAST.fullmatch(text):
            # A name may end in a number itself, so the whole text stays as the second reading.
            splits.insert(0, (match["name"], match["rating"]))
        if match := _RATED_BEFORE_BRACKET.fullmatch(text):
            splits.append((match["name"] + match["bracket"], match["rating"]))
        for name, rating in splits:
            if readings := self._readings.get(folded(name)):
                return list(readings.values()), "".join(rating.split()).upper()
        spellings = (spelling for word in self.words for spelling in (word.title, word.name))
        raise RulesError(unknown(splits[0][0] or text, spellings))


def _one_reading(words: list[Word], present: set[str]) -> Word:
    likely = [word for word in words if word.beside in present] or words
    if len(likely) > 1:
        titles = " or ".join(word.title for word in likely[:4])
        raise RulesError(f'"{words[0].name}" could be {titles}{" or others" if likely[4:] else ""}. Say which.')
    return likely[0]


def write_line(name: str, terms: Iterable[str]) -> str:
    """Names match without their punctuation, so whatever would end a term early is dropped from it."""

    def safe(term: str) -> str:
        marks = ",;:" if term.count("(") == term.count(")") else ",;:()"
        return " ".join(term.translate(str.maketrans(marks, " " * len(marks))).split())

    return (f"{name}: " if name else "") + ", ".join(map(safe, terms))
