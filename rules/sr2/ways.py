"""The ways that a character can roll: a general skill, a concentration, a slotted chip, or no skill at all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from rules.core.build import Build
from rules.core.catalogue import Catalogue, Entry
from rules.core.explained import Explained
from rules.sr2 import chips
from rules.sr2.content import METATYPES, ChipRating, Skill, SpecialEffect, Style, Subject, Technique, Weapon
from rules.sr2.kinds import suits

E = TypeVar("E", bound=Entry)


@dataclass(frozen=True, slots=True)
class Way:
    subject: Subject | None  # None for the dodges that are open to all.
    techniques: tuple[Technique, ...]
    rating: int = 0
    chipped: bool = False
    general: "Way | None" = None  # A natural concentration's natural general skill, even at 0.

    @property
    def key(self) -> str:
        return f"{'skillsoft/' * self.chipped}{self.subject.key}" if self.subject else "anyone"

    @property
    def title(self) -> str | None:
        return f"{self.subject.name}{' skillsoft' * self.chipped}" if self.subject else None

    @property
    def style(self) -> Style | None:
        return self.subject if isinstance(self.subject, Style) else None

    @property
    def skill(self) -> Explained[int]:
        if self.general and self.general.rating > self.rating:
            higher = f"{self.general.title} {self.general.rating}, which is higher than {self.title} {self.rating}"
            return Explained(self.general.rating, (higher,), "which-skill-is-rolled")
        ruling = (
            "what-a-chip-has" if self.chipped else "unfinished-styles" if self.style and self.style.unfinished else ""
        )
        return Explained(self.rating, (f"{self.title} {self.rating}",), ruling)

    def allows(self, weapon: Weapon) -> bool:
        return not (self.style and self.style.weapons) or self.masters(weapon)

    def masters(self, weapon: Weapon | None) -> bool:
        return bool(weapon and self.style and weapon.key in self.style.weapons)

    def advantage_lacks(self, build: Build) -> list[str]:
        """What keeps the style's General Advantage from applying."""
        if not (style := self.style):
            return []
        needs = (
            (style.name, self.rating, style.advantage_rating),
            ("Quickness", METATYPES.rating(build, "quickness"), style.advantage_quickness),
            ("a chip of rating", self.rating, style.advantage_chip * self.chipped),
        )
        return [f"{what} {need}" for what, have, need in needs if have < need]


def in_play(entries: Iterable[E]) -> list[E]:
    return [entry for entry in entries if not entry.retired and entry.availability != "banned"]


class Repertoire:
    """One house list, indexed by who can roll what. Banned, retired and hidden moves are left out."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.subjects: tuple[Subject, ...] = (*catalogue.all(Skill), *catalogue.all(Style))
        self.grades = sorted(catalogue.all(ChipRating), key=lambda grade: grade.rating)
        self.effects = {effect.key: effect for effect in in_play(catalogue.all(SpecialEffect))}
        self.weapons = in_play(catalogue.all(Weapon))
        by_style = defaultdict(list)
        for technique in in_play(catalogue.all(Technique)):
            by_style[technique.style].append(technique)
        basics = {technique.key: technique for technique in by_style[""] if not technique.dodges}
        self.anyone = Way(None, tuple(technique for technique in by_style[""] if technique.dodges))
        self.variations = tuple(technique for technique in basics.values() if technique.use == "variation")
        self._known = {
            skill.key: tuple(technique for technique in basics.values() if suits(technique, skill))
            for skill in catalogue.all(Skill)
        }
        for style in catalogue.all(Style):
            self._known[style.key] = (*by_style[style.key], *(basics[k] for k in style.techniques if k in basics))

    def known(self, subject: Subject) -> tuple[Technique, ...]:
        return self._known.get(subject.key, ())

    def chip_way(self, subject: Subject, rating: int) -> Way:
        techniques = tuple(technique for technique in self.known(subject) if technique.chip_rating <= rating)
        return Way(subject, techniques, rating, chipped=True)

    def ways(self, build: Build) -> list[Way]:
        """Chips first, then concentrations, general skills, and what anyone can do."""
        running = chips.running(self.catalogue, build)

        def natural(key: str) -> int:
            return 0 if key in running else build.rank(key)

        generals = {skill.key: Way(skill, self.known(skill), natural(skill.key)) for skill in self.catalogue.all(Skill)}
        return [
            *(self.chip_way(chip.subject, chip.rating) for chip in running.values()),
            *(
                Way(style, self.known(style), natural(style.key), general=generals.get(style.skill))
                for style in self.catalogue.all(Style)
                if natural(style.key)
            ),
            *(way for way in generals.values() if way.rating),
            self.anyone,
        ]

    def effects_of(self, way: Way, technique: Technique, weapon: Weapon | None) -> list[SpecialEffect]:
        keys = technique.effects
        if weapon and technique.hurts:
            keys = (*(weapon.effects or keys), *weapon.extra_effects)
        if way.style and technique.holds:
            keys = (*keys, *way.style.hold_effects)
        effects = (self.effects[key] for key in dict.fromkeys(keys) if key in self.effects)
        return [effect for effect in effects if not way.chipped or effect.chip_rating <= way.rating]

    def arsenal(self, way: Way) -> list[Weapon]:
        return [weapon for weapon in self.weapons if way.allows(weapon)]

    def on_chip(self, subject: Subject, rating: int) -> Iterator[tuple[str, bool]]:
        """The name of each technique and effect that a chip has, and whether it is an effect."""
        way = self.chip_way(subject, rating)
        effects: dict[str, None] = {}
        for technique in way.techniques:
            yield technique.name, False
            if technique.use != "variation":
                weapons = self.arsenal(way) if self.armed(way, technique) else []
                for weapon in weapons or (None,):
                    effects |= dict.fromkeys(effect.name for effect in self.effects_of(way, technique, weapon))
        yield from ((name, True) for name in effects)

    def armed(self, way: Way, technique: Technique) -> bool:
        """Whether this way performs the technique with a weapon."""
        if technique.use not in ("attack", "counter", "defense"):
            return False
        skill = self.catalogue.entries.get(way.style.skill) if way.style else way.subject
        return technique.hands == "armed" or (technique.hands == "either" and isinstance(skill, Skill) and skill.armed)
