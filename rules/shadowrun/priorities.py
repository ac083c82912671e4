"""Creation priorities: a letter for each pot, and no letter twice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

import msgspec

from rules.core.build import Build
from rules.core.explained import amount, listing
from rules.core.fields import Field
from rules.core.options import Options, option
from rules.core.quote import Budget, Problem

LETTERS = "ABCDE"


def budget_option(currency: str, letter: str, high: int = 9999) -> msgspec.Meta:
    """As in `skills_a: Annotated[int, budget_option("skill points", "A")] = 50`."""
    return option(f"Priority {letter}: {currency}", high=high, group="Creation budgets")


@dataclass(frozen=True, slots=True)
class Pot:
    """The options `<key>_a` to `<key>_e` hold its sizes, and the trait `priority.<key>` picks one."""

    key: str  # "skills"
    currency: str  # "skill points"
    default: str  # "A"

    @property
    def trait_key(self) -> str:
        return f"priority.{self.key}"

    def letter(self, build: Build) -> str:
        chosen = build.trait(self.trait_key)
        return chosen if chosen in tuple(LETTERS) else self.default

    def sizes(self, options: Options) -> Mapping[str, int]:
        return {letter: getattr(options, f"{self.key}_{letter.lower()}") for letter in LETTERS}

    def total(self, build: Build, options: Options) -> int:
        return self.sizes(options)[self.letter(build)]

    def trait(self, options: Options) -> Field:
        choices = tuple((key, f"{key}: {amount(size, self.currency)}") for key, size in self.sizes(options).items())
        label = f"Priority for {self.key}"
        return Field(self.trait_key, label, choices=choices, default=self.default, group="Priorities", fixed=True)

    def budget(self, build: Build, options: Options, spent: int | Decimal, working: Sequence[str] = ()) -> Budget:
        total = self.total(build, options)
        source = f"Priority {self.letter(build)} gives {amount(total, self.currency)}"
        return Budget(self.currency, Decimal(spent), Decimal(total), (source, *working))


def priority_faults(build: Build, pots: Sequence[Pot]) -> Iterator[Problem]:
    for letter in LETTERS:
        sharing = [pot.key for pot in pots if pot.letter(build) == letter]
        if len(sharing) > 1:
            yield Problem("", f"Priority {letter} is used for {listing(sharing)}. Each letter is used once.")
