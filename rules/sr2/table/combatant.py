"""A fighter as the table sees them, and the states that outlast an exchange."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.core.build import Build
from rules.core.fields import Field, read_answers
from rules.core.referee import Fighter, States
from rules.shadowrun.damage import BOXES, DEADLY, level_of, wound_modifier
from rules.shadowrun.gear import wielded
from rules.sr2.content import METATYPES, Style, Weapon
from rules.sr2.moves import Modifier
from rules.sr2.ways import Repertoire, Way

FULL = BOXES[DEADLY]
_BOXES = "1 is Light, 3 Moderate, 6 Serious and 10 Deadly."
_PHASES = "Lasts 10 combat phases."
_HELD = (("", "Free"), ("grapple", "In a grapple"), ("joint", "In a wrist lock"), ("other", "By someone else"))
_SNARED = (("", "No"), ("limb", "By a limb"), ("weapon", "By the weapon"))


def _count(key: str, label: str, group: str, help: str = "", high: int = 30) -> Field:
    return Field(key, label, "number", default="0", high=high, help=help, group=group)


STATES = (
    _count("stun", "Stun boxes", "Wounds", _BOXES, FULL),
    _count("physical", "Physical boxes", "Wounds", _BOXES, FULL),
    _count("subdued", "Subdued boxes", "Wounds", "One fades each minute.", FULL),
    Field("prone", "Prone", "toggle", group="Position"),
    Field("inside", "Inside the opponent's reach", "toggle", group="Position", ruling="reach"),
    Field("cornered", "Pinned against a wall", "toggle", help="+2 until their next action.", group="Position"),
    Field("off_balance", "Pulled off balance", "toggle", group="Position"),
    Field("held", "Held", choices=_HELD, group="Holds", ruling="grapples"),
    _count("lock", "Locked, to break free", "Holds"),
    Field("entangled", "Entangled", "toggle", group="Holds"),
    Field("snared", "Ensnared", choices=_SNARED, group="Holds"),
    Field("steel", "Weapon locked", "toggle", group="Holds"),
    Field("disarmed", "Disarmed", "toggle", group="Holds"),
    _count("stunned", "Stunned, to all targets", "Wits", _PHASES),
    _count("shaken", "Shaken by a Kiai", "Wits", _PHASES),
    _count("open", "Left open", "Wits", _PHASES),
    Field("feint", "Has feinted", "toggle", help="-1 to their next attack or counter.", group="Wits"),
    Field("predicts", "Predicts the opponent's chip", "toggle", group="Wits", ruling="predictability"),
)
Advantage = Literal["footing", "reach_cancelled", "soak_dice", "grapple_relief", "soften"]


@dataclass(frozen=True, eq=False)
class Combatant:
    repertoire: Repertoire
    name: str
    build: Build
    states: States
    mine: bool

    @classmethod
    def of(cls, repertoire: Repertoire, fighter: Fighter, mine: bool) -> "Combatant":
        name = fighter.name or ("Your fighter" if mine else "The opponent")
        return cls(repertoire, name, fighter.build, read_answers(STATES, fighter.states), mine)

    @cached_property
    def ratings(self) -> dict[str, int]:
        return METATYPES.ratings(self.build)

    @cached_property
    def ways(self) -> list[Way]:
        return self.repertoire.ways(self.build)

    @cached_property
    def weapon(self) -> Weapon | None:
        return None if self.states["disarmed"] else wielded(self.repertoire.catalogue, self.build, Weapon)

    @cached_property
    def _advantages(self) -> list[Style]:
        return [way.style for way in self.ways if way.style and not way.advantage_lacks(self.build)]

    def advantage(self, which: Advantage) -> int:
        """The best that any of the fighter's styles gives."""
        return max((int(getattr(style, which)) for style in self._advantages), default=0)

    def count(self, state: str) -> int:
        return int(self.states[state])

    @property
    def natural_reach(self) -> int:
        return METATYPES.of(self.build).reach

    @property
    def reach(self) -> int:
        return self.natural_reach + (self.weapon.reach if self.weapon else 0)

    @property
    def held(self) -> bool:
        """By the other fighter in this exchange."""
        return self.states["held"] in ("grapple", "joint")

    @property
    def out(self) -> bool:
        return max(self.count("stun") + self.count("subdued"), self.count("physical")) >= FULL

    def hindrances(self) -> Iterator[Modifier]:
        """What goes on every target but those of soak and knockback."""
        yield Modifier(wound_modifier(level_of(self.count("stun") + self.count("subdued"))), "for stun wounds")
        yield Modifier(wound_modifier(level_of(self.count("physical"))), "for physical wounds")
        yield Modifier(self.count("stunned"), "while stunned")
        yield Modifier(bool(self.states["off_balance"]), "while off balance")


def in_hold(one: Combatant, other: Combatant) -> bool:
    return one.held or other.held


def at_close_quarters(one: Combatant, other: Combatant) -> bool:
    return bool(one.states["inside"] or other.states["inside"])


def can_get_inside(who: Combatant, other: Combatant) -> bool:
    keeps_away = other.weapon and other.weapon.reach and not other.weapon.keeps_reach
    return bool(keeps_away) and not at_close_quarters(who, other) and not in_hold(who, other)
