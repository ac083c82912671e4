"""A character as the rules see it.

An *item* names one thing that has a rank. It is one or more keys joined by "/", such as `style.aikido` or
`technique.jump-kick/skill.karate`. Any part that is a catalogue key ties the item to that entry, which is how bans,
secrets and exports find the content that a character uses.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

MAX_RANK = 999


class Step(NamedTuple):
    """An item, and the rank that it is to reach."""

    item: str
    rank: int


@dataclass(frozen=True, slots=True)
class Build:
    ranks: Mapping[str, int] = field(default_factory=dict)  # What is bought. Absent means 0.
    traits: Mapping[str, str] = field(default_factory=dict)  # What is chosen: metatype, weapon in hand, slotted chips.
    teachers: Mapping[str, int] = field(default_factory=dict)  # Entry key to the rating that a personal teacher has.
    waived: frozenset[str] = frozenset()  # Items whose requirements the GM has set aside.

    def rank(self, item: str) -> int:
        return self.ranks.get(item, 0)

    def trait(self, key: str, default: str = "") -> str:
        return self.traits.get(key, default)

    def with_rank(self, item: str, rank: int) -> "Build":
        ranks = {**self.ranks, item: rank}
        if not rank:
            del ranks[item]
        return Build(ranks, self.traits, self.teachers, self.waived)

    def with_traits(self, changes: Mapping[str, str]) -> "Build":
        return replace(self, traits={key: value for key, value in {**self.traits, **changes}.items() if value})

    def keys(self) -> set[str]:
        """Every word that could be a catalogue key."""
        return {part for text in (*self.ranks, *self.traits.values()) for part in text.split("/")}
