"""What a character can hold, and the capacities that follow from it.

Items: `attribute.body`, `style.aikido`, `skill.clubs`, `style.aikido/ability.defense-dice`,
`style.kenjutsu/weapon.katana` (a familiar weapon) and `style.aikido/improved` (Improved Ability).
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from rules.core.build import Build
from rules.core.catalogue import Catalogue
from rules.core.errors import UnknownItemError
from rules.core.explained import Explained, listing, number
from rules.core.quote import Budget, Label
from rules.shadowrun.attributes import ATTRIBUTE_ITEMS, Metatypes
from rules.shadowrun.priorities import Pot
from rules.sr3.content import Ability, Minimum, Rated, Skill, Sr3Options, Style, Weapon

METATYPES = Metatypes()
ATTRIBUTE_POT = Pot("attributes", "attribute points", "A")
SKILL_POT = Pot("skills", "skill points", "B")
POTS = (ATTRIBUTE_POT, SKILL_POT)
MAGIC = "magic"
STARTING_MAGIC = 6
MAX_MAGIC = 20
FLAT_ADEPT_COST = Decimal("0.5")
SECTIONS = ("Styles", "Abilities", "Familiar weapons", "Adept powers", "Skills", "Attributes")


class AttributeRating(NamedTuple):
    attribute: str


class SkillRating(NamedTuple):
    rated: Rated


class AbilityLevel(NamedTuple):
    style: Style
    ability: Ability


class FamiliarWeapon(NamedTuple):
    style: Style
    weapon: Weapon


class ImprovedAbility(NamedTuple):
    rated: Rated


Holding = AttributeRating | SkillRating | AbilityLevel | FamiliarWeapon | ImprovedAbility


def ability_item(style: Rated, ability: Ability) -> str:
    return f"{style.key}/ability.{ability.key}"


def familiar_item(style: Rated, weapon_key: str) -> str:
    return f"{style.key}/{weapon_key}"


def improved_item(rated: Rated) -> str:
    return f"{rated.key}/improved"


def magic(build: Build) -> int:
    text = build.trait(MAGIC)
    return min(int(text), MAX_MAGIC) if text.isdecimal() and len(text) < 4 else 0


def is_centering(rated: Rated) -> bool:
    return isinstance(rated, Skill) and rated.centering


def unmet(build: Build, minimums: Iterable[Minimum]) -> Iterator[str]:
    for minimum in minimums:
        have = METATYPES.rating(build, minimum.attribute)
        if have < minimum.rating:
            yield f"Needs {minimum.attribute.title()} {minimum.rating}; you have {have}."


def ma_points(build: Build, style: Style) -> Budget:
    rating = build.rank(style.key)
    bought = [(each, each.costs[: build.rank(ability_item(style, each))]) for each in style.abilities]
    working = [f"{each.name}: {' + '.join(map(str, costs))}" for each, costs in bought if costs]
    spent = sum(sum(costs) for _, costs in bought)
    working.append(f"Rating {rating} - {spent} spent = {rating - spent}")
    return Budget("MA points", Decimal(spent), Decimal(rating), tuple(working), style.name)


def familiar_keys(build: Build, style: Rated) -> list[str]:
    prefix = familiar_item(style, "weapon.")
    return sorted(item.partition("/")[2] for item in build.ranks if item.startswith(prefix))


def weapon_picks(build: Build, style: Style) -> Budget:
    rating, spent = build.rank(style.key), len(familiar_keys(build, style))
    working = (f"One a rating point: {rating} - {spent} picked = {rating - spent}",)
    return Budget("weapon picks", Decimal(spent), Decimal(rating), working, style.name)


class Book:
    """A house list and its options, indexed by item."""

    def __init__(self, catalogue: Catalogue, options: Sr3Options) -> None:
        self.catalogue = catalogue
        self.options = options

    @cached_property
    def rated(self) -> dict[str, Rated]:
        """Styles, then plain skills. Hidden ones are here too, masked."""
        entries = self.catalogue.entries.values()
        return {entry.key: entry for kind in (Style, Skill) for entry in entries if isinstance(entry, kind)}

    @cached_property
    def _holdings(self) -> dict[str, Holding]:
        found: dict[str, Holding] = {item: AttributeRating(name) for item, name in ATTRIBUTE_ITEMS.items()}
        for key, rated in self.rated.items():
            found[key] = SkillRating(rated)
            if not is_centering(rated):
                found[improved_item(rated)] = ImprovedAbility(rated)
            if isinstance(rated, Style):
                found |= {
                    ability_item(rated, each): AbilityLevel(rated, each) for each in rated.abilities if each.costs
                }
                found |= {
                    familiar_item(rated, each.key): FamiliarWeapon(rated, each) for each in self.weapons(rated.weapons)
                }
        return found

    @cached_property
    def defaults(self) -> list[tuple[Style, Ability]]:
        """The lines that let one skill or style be rolled for another."""
        styles = self.catalogue.all(Style)
        return [
            (style, each) for style in styles for each in style.abilities if each.bonus in ("stands-in", "defaults")
        ]

    def weapons(self, keys: Iterable[str]) -> list[Weapon]:
        return [entry for key in keys if isinstance(entry := self.catalogue.entries.get(key), Weapon)]

    def holding(self, build: Build, item: str) -> Holding:
        if found := self._holdings.get(item):
            return found
        # What an edit took off a style's lists stays with those who have it.
        head, _, tail = item.partition("/")
        style = self.rated.get(head)
        if build.rank(item) and isinstance(style, Style):
            for weapon in self.weapons([tail]):
                return FamiliarWeapon(style, weapon)
            for ability in style.abilities:
                if ability_item(style, ability) == item:
                    return AbilityLevel(style, ability)
        raise UnknownItemError

    def label(self, build: Build, item: str, rank: int) -> Label:
        match self.holding(build, item):
            case AttributeRating(attribute):
                return Label(attribute.title(), None, str(METATYPES.rating_at(build, attribute, rank)), "Attributes")
            case SkillRating(rated):
                return Label(rated.name, None, str(rank), "Styles" if isinstance(rated, Style) else "Skills")
            case AbilityLevel(style, ability):
                return Label(ability.name, style.name, str(rank) if ability.costs[1:] or rank > 1 else "", "Abilities")
            case FamiliarWeapon(style, weapon):
                return Label(weapon.name, style.name, "", "Familiar weapons")
            case ImprovedAbility(rated):
                return Label("Improved Ability", rated.name, str(rank), "Adept powers")

    def held(self, build: Build) -> list[Rated]:
        """The styles and skills that a character has anything in."""
        heads = {item.partition("/")[0] for item in build.ranks}
        return [rated for key, rated in self.rated.items() if key in heads]

    def items(self, build: Build) -> Iterator[str]:
        adept = magic(build) > 0
        for key, rated in self.rated.items():
            if adept or build.rank(key) or not is_centering(rated):
                yield key
        for rated in self.held(build):
            if isinstance(rated, Style):
                yield from (ability_item(rated, each) for each in rated.abilities if each.costs)
                keys = dict.fromkeys((*rated.weapons, *familiar_keys(build, rated)))
                yield from (familiar_item(rated, weapon.key) for weapon in self.weapons(keys))
            if (adept or isinstance(rated, Style) or build.rank(improved_item(rated))) and not is_centering(rated):
                yield improved_item(rated)
        yield from ATTRIBUTE_ITEMS

    def linked(self, build: Build, rated: Rated) -> tuple[int, str]:
        """The attribute rating that sets the price bands, and what it is."""
        ratings = [METATYPES.rating(build, attribute) for attribute in rated.linked]
        names = [f"{attribute.title()} {rating}" for attribute, rating in zip(rated.linked, ratings, strict=True)]
        if len(ratings) == 1:
            return ratings[0], names[0]
        rule = self.options.linked
        rating = {"lowest": min(ratings), "highest": max(ratings)}.get(rule, sum(ratings) // len(ratings))
        return rating, f"{rating}, the {rule} of {listing(names)}"

    def die_cost(self, rated: Rated) -> Explained[Decimal]:
        if self.options.improved_ability == "flat":
            return Explained(FLAT_ADEPT_COST, (f"A die costs {FLAT_ADEPT_COST} in any skill or style",))
        return Explained(rated.adept_cost, (f"A die of {rated.name} costs {number(rated.adept_cost)}",))

    def power_points(self, build: Build) -> Budget:
        bought = [(rated, dice) for rated in self.held(build) if (dice := build.rank(improved_item(rated)))]
        spent = sum((dice * self.die_cost(rated).value for rated, dice in bought), Decimal(0))
        working = [f"{rated.name}: {dice} x {number(self.die_cost(rated).value)}" for rated, dice in bought]
        working.append(f"Magic {magic(build)} - {number(spent)} spent = {number(magic(build) - spent)}")
        return Budget("power points", spent, Decimal(magic(build)), tuple(working))

    def capacities(self, build: Build) -> Iterator[Budget]:
        for rated in self.held(build):
            if isinstance(rated, Style):
                yield ma_points(build, rated)
                if rated.weapons:
                    yield weapon_picks(build, rated)
        if magic(build):
            yield self.power_points(build)
