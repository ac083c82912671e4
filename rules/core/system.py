"""The protocol that every rule system fills in, and the checks that are the same for all of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from rules.core.build import MAX_RANK, Build, Step
from rules.core.catalogue import Catalogue, Entry
from rules.core.errors import RulesError, UnknownItemError
from rules.core.explained import Explained, amount
from rules.core.fields import Field
from rules.core.kinds import Kind
from rules.core.options import Options
from rules.core.quote import Budget, Label, Problem, Quote, Terms
from rules.core.referee import Referee
from rules.core.sheet import Branch, Sheet
from rules.core.statline import Term, Vocabulary, Word, write_line

OptionsT = TypeVar("OptionsT", bound=Options)
IN_PLAY = Terms()


class System(ABC, Generic[OptionsT]):
    """A rule system bound to one house list and one set of options.

    Instances are immutable and shared between requests and threads, so whatever follows from the list alone may be a
    `cached_property`. No method may fail on a build that an edit of the list has made illegal: `faults` reports it.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]  # One line, for choosing among systems.
    example: ClassVar[str]  # A stat line.
    wallets: ClassVar[tuple[str, ...]]  # What the GM awards, the main currency first.
    kinds: ClassVar[tuple[Kind, ...]]
    sections: ClassVar[tuple[str, ...]]  # Every `Label.section`, in the order that Learn shows them.
    options_type: ClassVar[type[Options]]
    has_calendar: ClassVar[bool] = False  # Whether anything takes time to train.
    do_not_call_in_templates = True  # Pages read the attributes above off the class.

    def __init__(self, catalogue: Catalogue, options: OptionsT) -> None:
        self.catalogue = catalogue
        self.options = options
        self._holdable: set[str] = set()

    # What a system fills in.

    @abstractmethod
    def blank(self) -> Build:
        """An average character: where a draft starts."""

    @abstractmethod
    def traits(self, build: Build, creation: bool) -> list[Field]:
        """What is chosen and not bought. `faults` reports choices that do not fit together."""

    @abstractmethod
    def items(self, build: Build, creation: bool) -> Iterable[str]:
        """What is worth showing on Learn, held or not, locked or not."""

    @abstractmethod
    def label(self, build: Build, item: str, rank: int) -> Label:
        """Raises UnknownItemError for an item that this list does not have.

        For an item that the build holds, whether it raises depends on the list alone.
        """

    @abstractmethod
    def appraise(self, build: Build, step: Step, terms: Terms) -> Quote:
        """The game's own price and refusals for a step that `ranks` allows. Raises as `label` does."""

    @abstractmethod
    def faults(self, build: Build, creation: bool) -> Iterable[Problem]:
        """What the game's own rules find wrong. Every item in the build is one that `label` knows."""

    @abstractmethod
    def budgets(self, build: Build) -> list[Budget]:
        """The creation pots, priced from the whole build."""

    @abstractmethod
    def draw(self, build: Build) -> Sheet:
        """The sheet. Every item in the build is one that `label` knows."""

    @abstractmethod
    def words(self) -> Iterable[Word]:
        """All that a stat line can name."""

    @abstractmethod
    def assemble(self, terms: Sequence[Term]) -> Build: ...

    @abstractmethod
    def terms(self, build: Build) -> Iterable[str]:
        """The items of the stat line that `assemble` turns back into this build."""

    @abstractmethod
    def referee(self) -> Referee: ...

    # What a system may refine.

    def ranks(self, build: Build, item: str, creation: bool) -> Sequence[int]:
        """The ranks that one purchase can reach, the usual one first. Never empty."""
        return (build.rank(item) + 1,)

    def alternatives(self, build: Build, item: str, creation: bool) -> list[Step]:
        """What an offer's own page lays side by side, such as each rating of a chip."""
        return [Step(item, rank) for rank in self.ranks(build, item, creation)]

    def lower(self, build: Build, item: str) -> int | None:
        """The rank one step down in a draft, or None at the bottom."""
        return build.rank(item) - 1 if build.rank(item) else None

    def capacities(self, build: Build) -> list[Budget]:
        """What is derived and spent but never awarded: MA points, slots."""
        return []

    def opening_funds(self, build: Build) -> dict[str, Decimal]:
        """By wallet, what a character made under the creation rules takes into play."""
        return {}

    def combine(self, build: Build, moves: Sequence[str]) -> Explained[str]:
        """The one roll for several moves used together."""
        raise RulesError(f"Moves are not combined in {self.title}.")

    def tree(self, build: Build) -> list[Branch]:
        return []

    def check_entry(self, entry: Entry) -> dict[str, str]:
        """By field, nonsense in an entry of this list that its types and notations let through."""
        return {}

    # The questions that the rest of the program asks.

    def quote(self, build: Build, step: Step, terms: Terms = IN_PLAY) -> Quote:
        """The price of a step and every reason that it is refused. Raises UnknownItemError."""
        refusals, referrals = self._restrictions(step.item)
        reachable = self.ranks(build, step.item, terms.creation)
        on_offer = step.rank in reachable
        quote = self.appraise(build, step if on_offer else Step(step.item, reachable[0]), terms)
        if terms.claims:
            referrals += [f"Claimed: {claim.label}." for claim in quote.claims if claim.key in terms.claims]
        if not on_offer:
            refusals.append(f"The next step is {quote.label}.")
        elif step.rank > MAX_RANK:
            refusals.append("Nothing goes that high.")
        funds = terms.funds.get(quote.currency) if terms.funds else None
        if funds is not None and quote.price > 0 and quote.price > funds:
            refusals.append(f"Costs {quote.cost}; you have {amount(funds, quote.currency)} to spend.")
        if not refusals and not referrals:
            return quote
        return replace(
            quote,
            refusals=(*quote.refusals, *refusals),
            referrals=(*quote.referrals, *referrals),
            maxed=quote.maxed or step.rank > MAX_RANK,
        )

    def next_step(self, build: Build, item: str, creation: bool = False) -> Step:
        return Step(item, self.ranks(build, item, creation)[0])

    def offers(self, build: Build, terms: Terms = IN_PLAY) -> list[Quote]:
        build = self.known(build)
        return [
            self.quote(build, self.next_step(build, item, terms.creation), terms) for item in self.shown(build, terms)
        ]

    def shown(self, build: Build, terms: Terms) -> list[str]:
        """The items on offer. What is retired shows only to those who hold it."""
        gone = self._off_the_shelf
        items = self.items(build, terms.creation)
        return [item for item in items if not gone or build.rank(item) or gone.isdisjoint(item.split("/"))]

    def audit(self, build: Build, creation: bool = False) -> list[Problem]:
        """What is wrong with a build under today's rules."""
        known = self.known(build)
        lost = [item for item in build.ranks if item not in known.ranks]
        problems = [Problem(item, f"{stray_label(item)} is no longer on the house list.") for item in lost]
        problems += [problem for problem in self.faults(known, creation) if problem.item not in build.waived]
        flagged = set()
        for item in (*sorted(known.ranks), *sorted(known.traits.values())):
            for entry in self.catalogue.lineage(item):
                if (word := _closed(entry)) and entry.key not in flagged:
                    flagged.add(entry.key)
                    problems.append(Problem(item, f"{entry.name} is {word} in this campaign."))
        for budget in self.budgets(known) if creation else ():
            if budget.left < 0:
                problems.append(Problem("", f"Over budget by {amount(-budget.left, budget.currency)}."))
        return problems

    def sheet(self, build: Build) -> Sheet:
        return self.draw(self.known(build))

    def known(self, build: Build) -> Build:
        """The build without the holdings that this list has no rules for."""
        for item, rank in build.ranks.items():
            if rank and item in self._holdable:
                continue
            try:
                self.label(build, item, rank)
                self._holdable.add(item)
            except UnknownItemError:
                build = build.with_rank(item, 0)
        return build

    def wording(self, build: Build, item: str, rank: int) -> str:
        try:
            return str(self.label(build, item, rank))
        except UnknownItemError:
            return stray_label(item)

    def taught(self, build: Build, entry: Entry, rating: int, terms: Terms) -> bool:
        """Whether a teacher is at hand for `entry` at `rating`, in the unit of `Entry.taught_to`."""
        if terms.teaching == "listed":
            return rating <= max(entry.taught_to, build.teachers.get(entry.key, 0))
        return terms.teaching == "always"

    def read_line(self, line: str) -> tuple[str, Build]:
        name, terms = self.vocabulary.read(line)
        return name, self.assemble(terms)

    def write_line(self, name: str, build: Build) -> str:
        return write_line(name, self.terms(self.known(build)))

    @classmethod
    def kind_of(cls, key: str) -> Kind:
        """The kind of an entry's key, or of the kind's own."""
        for kind in cls.kinds:
            if kind.key == key.partition(".")[0]:
                return kind
        raise UnknownItemError

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(word for word in self.words() if self.catalogue.hidden.isdisjoint(word.key.split("/")))

    def _restrictions(self, item: str) -> tuple[list[str], list[str]]:
        """The refusals and referrals that the list itself puts on an item. Raises for a hidden one."""
        if self._restricted.isdisjoint(item.split("/")):
            return [], []
        lineage = self.catalogue.lineage(item)
        if any(entry.key in self.catalogue.hidden for entry in lineage):
            raise UnknownItemError
        return (
            [f"{entry.name} is {word} in this campaign." for entry in lineage if (word := _closed(entry))],
            [f"{entry.name} is marked ask first." for entry in lineage if entry.availability == "ask"],
        )

    @cached_property
    def _restricted(self) -> frozenset[str]:
        """The keys that are not simply open, or that belong to one that is not."""
        catalogue = self.catalogue
        marked = {key for key, entry in catalogue.entries.items() if entry.retired or entry.availability != "open"}
        marked |= catalogue.hidden
        return frozenset(key for key in catalogue.entries if any(e.key in marked for e in catalogue.lineage(key)))

    @cached_property
    def _off_the_shelf(self) -> frozenset[str]:
        catalogue = self.catalogue
        retired = (key for key in catalogue.entries if any(entry.retired for entry in catalogue.lineage(key)))
        return catalogue.hidden.union(retired)


Game = System[Any]


def _closed(entry: Entry) -> str:
    return "retired" if entry.retired else "banned" if entry.availability == "banned" else ""


def stray_label(item: str) -> str:
    """The best name for a holding whose rules are gone."""
    return " / ".join(part.partition(".")[2].replace("-", " ").capitalize() or part for part in item.split("/"))
