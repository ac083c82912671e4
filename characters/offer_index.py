"""What is on offer to a character, found and grouped without being priced. Only the rows that are drawn are quoted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from characters import offers
from rules.core.build import Build
from rules.core.catalogue import references
from rules.core.everyday import related, spaced
from rules.core.items import item_parts
from rules.core.names import folded
from rules.core.quote import Quote, Terms
from rules.core.system import Game

EXAMPLES = 4
CHOICES_KEPT = 256
SHORTEST_WORD = 4  # A shorter one is looked for in names only.


class Listed(NamedTuple):
    """What the house list alone says of an item."""

    item: str
    section: str
    row: str
    name: str
    title: str  # Folded.
    name_words: str
    other_words: str
    ties: frozenset[str]  # The keys of the styles and skills that it belongs to.


Line = list[Listed]  # The items of one row.
Shelves = dict[str, list[str]]  # By section, the first few names in it.


@dataclass
class _Memory:
    """What one list offers, at creation or in play. Nothing here depends on a character's ranks."""

    listed: dict[str, Listed] = field(default_factory=dict)
    shelves: dict[frozenset[tuple[str, str]], Shelves] = field(default_factory=dict)  # By a beginner's choices.
    brought: dict[str, tuple[list[Listed], Shelves]] = field(default_factory=dict)  # By style or skill.


_memories: WeakKeyDictionary[Game, dict[bool, _Memory]] = WeakKeyDictionary()


def _shelved(listed: Iterable[Listed]) -> Shelves:
    shelves: Shelves = {}
    for each in listed:
        names = shelves.setdefault(each.section, [])
        if len(names) < EXAMPLES and each.name not in names:
            names.append(each.name)
    return shelves


def lines_of(listed: Iterable[Listed]) -> list[Line]:
    lines: dict[str, Line] = {}
    for each in listed:
        lines.setdefault(each.row, []).append(each)
    return list(lines.values())


class OfferIndex:
    """The offers to one build on one set of terms."""

    def __init__(self, game: Game, build: Build, terms: Terms) -> None:
        self.game, self.build, self.terms = game, build, terms
        self._memory = _memories.setdefault(game, {}).setdefault(terms.creation, _Memory())
        self._known = self._memory.listed

    def quote(self, item: str) -> Quote:
        return self.game.quote(self.build, self.game.next_step(self.build, item, self.terms.creation), self.terms)

    def describe(self, item: str) -> Listed:
        """An item is quoted once for each list, to learn where it goes."""
        if item not in self._known:
            game, quote = self.game, self.quote(item)
            label, lineage = quote.label, game.catalogue.lineage(item)
            own = [entry for entry in lineage if entry.name == label.name or entry.key == item]
            name = (
                own[0].name if own and label.under == own[0].name else label.name
            )  # As in "Style Familiarity (Judo)".
            ties = {*item_parts(item), *(entry.key for entry in lineage)}
            ties.update(key for entry in own if game.kind_of(entry.key).role == "style" for key in references(entry))
            about = " ".join(entry.summary for entry in own) or quote.summary
            words = f"{spaced(name)} ", f"{spaced(about)} "
            row, title = quote.row or item, folded(label.title)
            self._known[item] = Listed(item, label.section, row, name, title, *words, frozenset(ties - {item}))
        return self._known[item]

    @cached_property
    def listed(self) -> list[Listed]:
        known = self._known
        return [known.get(item) or self.describe(item) for item in self.game.shown(self.build, self.terms)]

    def _offered_to(self, build: Build) -> list[Listed]:
        return OfferIndex(self.game, build, self.terms).listed

    def brought_by(self, item: str) -> tuple[list[Listed], Shelves]:
        """What belongs to a style or skill. It is found once, on a beginner who has nothing else."""
        if item not in self._memory.brought:
            blank = self.game.blank()
            beginner = blank.with_rank(*self.game.next_step(blank, item, self.terms.creation))
            tied = [each for each in self._offered_to(beginner) if item in each.ties]
            self._memory.brought[item] = tied, _shelved(tied)
        return self._memory.brought[item]

    def shelves(self, styles: Iterable[str]) -> Shelves:
        """The sections that have something for a character with these choices and styles, however long the list is."""
        remembered, choices = self._memory.shelves, frozenset(self.build.traits.items())
        if (usual := remembered.get(choices)) is None:
            if len(remembered) >= CHOICES_KEPT:
                remembered.clear()
            beginner = self.game.blank().with_traits(self.build.traits)
            # A draft has steppers for what everyone starts with.
            offered = (
                each for each in self._offered_to(beginner) if not (self.terms.creation and beginner.rank(each.item))
            )
            usual = remembered[choices] = _shelved(offered)
        found: Shelves = {}
        for shelves in (*(self.brought_by(item)[1] for item in styles), usual):
            found |= shelves
        return {section: found[section] for section in self.game.sections if section in found}

    def search(self, listed: Sequence[Listed], text: str) -> tuple[list[Listed], list[Listed]]:
        """Those that are called so, and then those that the words suggest."""
        words, order = [folded(word) for word in text.split()], self.game.sections.index
        named = [each for each in listed if all(word in each.title for word in words)]
        named.sort(key=lambda each: (not each.title.startswith(folded(text)), order(each.section)))
        found, stems = {each.row for each in named}, related(text)
        said = [f" {word}" for word in words if len(word) >= SHORTEST_WORD]
        close = [
            each
            for each in listed
            if each.row not in found
            and (
                any(stem in each.name_words for stem in stems)
                or (said and len(said) == len(words) and all(word in each.other_words for word in said))
            )
        ]
        return named, sorted(close, key=lambda each: order(each.section))

    def rows(self, lines: Iterable[Line], *, maxed: bool = False) -> list[offers.Row]:
        """The lines, priced. What is known in full is left out unless `maxed`."""
        rows: list[offers.Row] = []
        for line in lines:
            quotes = (self.quote(each.item) for each in line)
            rows += offers.arrange(self.game, self.build, (quote for quote in quotes if maxed or not quote.maxed))
        for row in (row for row in rows if len(row.quote.refusals) == 1):
            price, funds = row.quote.price, self.terms.funds or {}
            row.too_dear = price > 0 and price > funds.get(row.quote.currency, price)
        offers.mark_samples(self.game, rows)
        offers.mark_styles(self.game, rows)
        return rows
