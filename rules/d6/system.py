"""Martial arts for Star Wars D6."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property

from rules.core.build import Build, Step
from rules.core.catalogue import Entry
from rules.core.fields import Field
from rules.core.names import folded
from rules.core.quote import Budget, Label, Problem, Quote, Terms
from rules.core.referee import Referee
from rules.core.sheet import Branch, Sheet
from rules.core.statline import Term, Word
from rules.core.system import IN_PLAY, System
from rules.d6 import audit, prices, sheet, statline
from rules.d6.artist import ARMOUR_TRAIT, ATTRIBUTE, SHORT, WEAPON_TRAIT, Artist
from rules.d6.content import ATTRIBUTES, Discipline, Skill, Specialization, Technique, Weapon
from rules.d6.creation import POINTS, attribute_range, budgets
from rules.d6.kinds import KINDS
from rules.d6.nonsense import nonsense
from rules.d6.options import D6Options
from rules.d6.pips import DIE, code, signed

USUAL_ARMOUR = 4 * DIE


class StarWarsD6(System[D6Options]):
    key = "d6"
    title = "Star Wars D6"
    blurb = "Armed and unarmed Martial Arts as advanced skills, with a tree of techniques."
    example = "Arnold: Strength 3D, Brawling 5D, Martial Arts (unarmed) 3D+2, Feint"
    wallets = (POINTS,)
    kinds = KINDS
    sections = prices.SECTIONS
    options_type = D6Options
    has_calendar = True

    def artist(self, build: Build) -> Artist:
        return Artist(self.catalogue, self.options, build)

    def blank(self) -> Build:
        least, most = attribute_range(self.artist(Build()))
        return Build({ATTRIBUTE + name: min(max(statline.AVERAGE, least), most) for name in ATTRIBUTES})

    def traits(self, build: Build, creation: bool) -> list[Field]:
        artist = self.artist(build)
        weapons = [
            (each.key, f"{each.name} ({each.damage})")
            for each in self.catalogue.all(Weapon)
            if each == artist.weapon or not (each.retired or each.availability == "banned")
        ]
        armours = [(code(pips), signed(pips)) for pips in sorted({*range(USUAL_ARMOUR + 1), artist.armour}) if pips]
        return [
            Field(WEAPON_TRAIT, "Weapon in hand", choices=(("", "None"), *weapons), group="Gear"),
            Field(
                ARMOUR_TRAIT,
                "Armour",
                choices=(("", "None"), *armours),
                help="It adds to Strength against damage.",
                group="Gear",
                ruling="weapons-and-armour",
            ),
        ]

    def items(self, build: Build, creation: bool) -> Iterable[str]:
        return (*self._items, *(item for item in build.ranks if creation and item.startswith(SHORT)))

    def label(self, build: Build, item: str, rank: int) -> Label:
        return prices.label(self.artist(build), item, rank)

    def appraise(self, build: Build, step: Step, terms: Terms) -> Quote:
        return prices.appraise(
            self.artist(build), step, terms, lambda entry, dice: self.taught(build, entry, dice, terms)
        )

    def ranks(self, build: Build, item: str, creation: bool) -> Sequence[int]:
        held, entry = build.rank(item), self.catalogue.entries.get(item)
        whole_die = (isinstance(entry, Discipline) and held < DIE) or (creation and isinstance(entry, Specialization))
        return ((held // DIE + 1) * DIE if whole_die else held + 1,)

    def lower(self, build: Build, item: str) -> int | None:
        held, entry = build.rank(item), self.catalogue.entries.get(item)
        if held <= (attribute_range(self.artist(build))[0] if item.startswith(ATTRIBUTE) else 0):
            return None
        if isinstance(entry, Specialization):
            return (held - 1) // DIE * DIE
        return 0 if item.startswith(SHORT) or (isinstance(entry, Discipline) and held <= DIE) else held - 1

    def faults(self, build: Build, creation: bool) -> Iterable[Problem]:
        return audit.faults(self.artist(build), creation)

    def budgets(self, build: Build) -> list[Budget]:
        return budgets(self.artist(build))

    def opening_funds(self, build: Build) -> dict[str, Decimal]:
        return {pot.currency: max(pot.left, Decimal(0)) for pot in self.budgets(build) if pot.currency == POINTS}

    def draw(self, build: Build) -> Sheet:
        return sheet.draw(self.artist(build))

    def tree(self, build: Build) -> list[Branch]:
        return sheet.tree(self.catalogue, set(self.shown(build, IN_PLAY)))

    def check_entry(self, entry: Entry) -> dict[str, str]:
        return nonsense(entry, self.catalogue)

    def words(self) -> Iterable[Word]:
        return statline.words(self.catalogue)

    def assemble(self, terms: Sequence[Term]) -> Build:
        return statline.assemble(self.catalogue, self.options, terms)

    def terms(self, build: Build) -> Iterable[str]:
        return statline.terms(self.artist(build), self._shared_names)

    def referee(self) -> Referee:
        from rules.d6.table.referee import D6Referee

        return D6Referee(self.catalogue, self.options)

    @cached_property
    def _items(self) -> tuple[str, ...]:
        listed = self.catalogue.all
        techniques = sorted(listed(Technique), key=lambda technique: technique.level)
        entries = (*listed(Discipline), *techniques, *listed(Skill), *listed(Specialization))
        return (*(entry.key for entry in entries), *(ATTRIBUTE + name for name in ATTRIBUTES))

    @cached_property
    def _shared_names(self) -> frozenset[str]:
        keys = defaultdict(set)
        for word in self.vocabulary.words:
            keys[folded(word.name)].add(word.key)
        return frozenset(name for name, found in keys.items() if len(found) > 1)


SYSTEM = StarWarsD6
