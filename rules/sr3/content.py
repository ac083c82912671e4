"""What a Shadowrun 3 house list holds, and the campaign's options."""

from collections.abc import Sized
from decimal import Decimal
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from rules.core.catalogue import Entry, Name, Part, Prose, Ref
from rules.core.notation import LIST_LENGTH
from rules.core.options import Options, option
from rules.shadowrun import gear
from rules.shadowrun.attributes import MAX_RATING, Attribute
from rules.shadowrun.damage import DamageCode
from rules.shadowrun.priorities import budget_option
from rules.sr3.techniques import AttackKey, DefenseKey, TechniqueName

MAX_LEVELS = 12
MAX_AMOUNT = 20
CHEAPEST, DEAREST = Decimal("0.01"), Decimal(20)

# By first multiplier: skill points per rating point within the attribute and above it, and power points a die.
COST_TABLE = {
    Decimal(first): ((Decimal(within), Decimal(above)), Decimal(die))
    for first, within, above, die in (
        ("1.5", "1", "2", "0.5"),
        ("2", "1.5", "2.5", "0.75"),
        ("2.5", "2", "4", "1"),
        ("3", "2.5", "5", "1.25"),
    )
}

Bonus = Literal[
    "text",  # Nothing that the program works out.
    "dice",  # `amount` dice a level.
    "target",  # `amount` on the target a level.
    "power",  # `amount` Power a level, or strength of a hold.
    "rating-power",  # The style's rating / `amount` in Power, a level.
    "rating-throw",  # A throw takes its quarter from the style's rating.
    "their-power",  # `amount` a level on the Power of the attack that this defends against.
    "initiative",  # `amount` a level.
    "damage",  # `damage` replaces the usual code.
    "special",  # A move of its own, built on the first of `moves`, with `damage` and `targets` by level.
    "weapons",  # The weapons in `related` can be used, at `amount` on the target.
    "stands-in",  # This style can be rolled for the skills and styles in `related`, at `amount` on the target.
    "defaults",  # Those in `related` can be rolled for this style, at `amount` on the target.
]
When = Literal["always", "counter", "outnumbered", "declared"]
Plane = Literal["physical", "perceiving", "projecting", "astral", "any"]
Amount = Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]


def _check_length(references: Sized) -> None:
    if len(references) > LIST_LENGTH:
        raise ValueError(f"List at most {LIST_LENGTH} entries")


class Minimum(Part, frozen=True, kw_only=True):
    attribute: Attribute
    rating: Annotated[int, Meta(ge=1, le=MAX_RATING)]


Minimums = Annotated[tuple[Minimum, ...], Meta(max_length=6)]


class Ability(Part, frozen=True, kw_only=True):
    """One line of a style. With no `costs` it always applies, once its minimums are met."""

    key: Annotated[str, Meta(pattern=r"^[a-z0-9-]+\Z", max_length=100)]
    name: Name
    costs: Annotated[tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(max_length=MAX_LEVELS)] = ()
    text: Prose = ""
    bonus: Bonus = "text"
    amount: Amount = 0
    side: Literal["both", "attack", "defense"] = "both"
    moves: Annotated[tuple[TechniqueName, ...], Meta(max_length=13)] = ()  # None listed means all.
    when: When = "always"
    plane: Plane = "physical"
    min_rating: Annotated[int, Meta(ge=0, le=MAX_RATING)] = 0
    minimums: Minimums = ()
    # By level. The last one serves any higher level.
    damage: Annotated[tuple[DamageCode, ...], Meta(max_length=MAX_LEVELS)] = ()
    targets: Annotated[tuple[Amount, ...], Meta(max_length=MAX_LEVELS)] = ()
    related: tuple[Ref, ...] = ()

    def __post_init__(self) -> None:
        _check_length(self.related)


class Weapon(gear.Weapon, frozen=True, kw_only=True):
    pass


class Rated(Entry, frozen=True, kw_only=True):
    """What styles and plain skills have in common. `COST_TABLE` has the usual `creation_costs` and `adept_cost`."""

    multipliers: Annotated[tuple[Decimal, ...], Meta(min_length=3, max_length=3)]
    creation_costs: Annotated[tuple[Decimal, ...], Meta(min_length=2, max_length=2)]
    adept_cost: Decimal
    linked: Annotated[tuple[Attribute, ...], Meta(min_length=1, max_length=6)] = ("strength",)
    attacks: Annotated[tuple[AttackKey, ...], Meta(max_length=11)] = ()
    defenses: Annotated[tuple[DefenseKey, ...], Meta(max_length=5)] = ()
    weapons: tuple[Ref, ...] = ()

    def __post_init__(self) -> None:
        _check_length(self.weapons)
        for cost in (*self.multipliers, *self.creation_costs, self.adept_cost):
            if not cost.is_finite() or not CHEAPEST <= cost <= DEAREST or cost % CHEAPEST:
                raise ValueError(f"Multipliers and costs run from {CHEAPEST} to {DEAREST}, with two decimals at most")


class Skill(Rated, frozen=True, kw_only=True):
    kind: ClassVar[str] = "skill"

    centering: bool = False  # Adepts roll it to cancel penalties.


class Style(Rated, frozen=True, kw_only=True):
    kind: ClassVar[str] = "style"

    counter_only: Annotated[tuple[AttackKey, ...], Meta(max_length=11)] = ()  # Attacks that only follow a won defense.
    damage: DamageCode = ""  # Of Punch and Kick, where it is not the usual one.
    minimums: Minimums = ()
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=40)] = ()


class Sr3Options(Options, frozen=True, kw_only=True):
    rounding: Annotated[
        str, option("Fractions of karma", choices={"down": "Round down", "up": "Round up"}, ruling="karma")
    ] = "down"
    linked: Annotated[
        str,
        option(
            "With several linked attributes, use",
            choices={"lowest": "The lowest", "highest": "The highest", "average": "The average, rounded down"},
            ruling="several-linked-attributes",
        ),
    ] = "lowest"
    training: Annotated[bool, option("Training takes time", ruling="training")] = True
    surcharge: Annotated[
        Decimal,
        option("Surcharge with no master", help="Added to the multiplier above rating 10.", high=20, ruling="teachers"),
    ] = Decimal("0.5")
    improved_ability: Annotated[
        str,
        option(
            "Improved Ability costs",
            choices={"table": "More for dearer styles", "flat": "0.5 a die for all"},
            ruling="improved-ability",
        ),
    ] = "table"
    staging: Annotated[
        str,
        option(
            "Staging",
            choices={"net": "Net successes minus resistance", "core": "Up to Deadly first, then down"},
            group="At the table",
            ruling="staging",
        ),
    ] = "net"
    centering_floor: Annotated[
        bool, option("Centering cannot cancel a maneuver's modifier", group="At the table", ruling="centering")
    ] = True
    armed_effects: Annotated[
        bool, option("Thrusts, slashes and bashes have effects", group="At the table", ruling="armed-attacks")
    ] = True
    attributes_a: Annotated[int, budget_option("attribute points", "A")] = 30
    attributes_b: Annotated[int, budget_option("attribute points", "B")] = 27
    attributes_c: Annotated[int, budget_option("attribute points", "C")] = 24
    attributes_d: Annotated[int, budget_option("attribute points", "D")] = 21
    attributes_e: Annotated[int, budget_option("attribute points", "E")] = 18
    skills_a: Annotated[int, budget_option("skill points", "A")] = 50
    skills_b: Annotated[int, budget_option("skill points", "B")] = 40
    skills_c: Annotated[int, budget_option("skill points", "C")] = 34
    skills_d: Annotated[int, budget_option("skill points", "D")] = 30
    skills_e: Annotated[int, budget_option("skill points", "E")] = 27
