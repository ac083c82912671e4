"""The attack and defense techniques that every style picks from."""

from dataclasses import dataclass
from typing import Literal

AttackKey = Literal[
    "punch", "kick", "leg-sweep", "throw", "hold", "thrust", "blade-sweep", "slash", "bash", "smash", "strike"
]
DefenseKey = Literal["block", "dodge", "parry", "throw", "hold"]
TechniqueName = Literal[
    "punch", "kick", "sweep", "throw", "hold", "thrust", "slash", "bash", "smash", "strike", "block", "dodge", "parry"
]


@dataclass(frozen=True, slots=True)
class Technique:
    key: str
    name: str
    kind: Literal["attack", "defense"] = "attack"
    armed: bool = False
    weapon_trait: str = ""  # What the weapon has to be.
    astral: bool = True
    hurts: bool = True
    floors: bool = False  # It leaves the opponent lying down.
    # The optional effects of armed attacks.
    power: int = 0
    knockdown: int = 0
    pierce: int = 0
    unmet_by: tuple[str, ...] = ()  # Defenses that are no use against it.
    follow_ups: tuple[str, ...] | None = None  # The attacks that may follow this defense; None is all.
    note: str = ""

    @property
    def family(self) -> str:
        """What an ability calls it."""
        return self.name.lower()

    @property
    def title(self) -> str:
        return f"Sweep ({self.key.removesuffix('-sweep')})" if self.name == "Sweep" else self.name


def _armed(key: str, name: str, trait: str, power: int = 0, knockdown: int = 0, pierce: int = 0) -> Technique:
    return Technique(
        key, name, armed=True, weapon_trait=trait, power=power, knockdown=knockdown, pierce=pierce, unmet_by=("block",)
    )


_ATTACKS = (
    Technique("punch", "Punch"),
    Technique("kick", "Kick"),
    Technique(
        "leg-sweep",
        "Sweep",
        astral=False,
        hurts=False,
        floors=True,
        unmet_by=("throw", "hold"),
        note="Puts the opponent on the ground. Throw and Hold cannot meet it.",
    ),
    Technique(
        "throw",
        "Throw",
        astral=False,
        floors=True,
        unmet_by=("block",),
        note="Puts the opponent on the ground, and cannot be blocked.",
    ),
    Technique("hold", "Hold", astral=False, hurts=False, unmet_by=("block",), note="Cannot be blocked."),
    _armed("thrust", "Thrust", "pointed", knockdown=2, pierce=1),
    _armed("blade-sweep", "Sweep", "edged", power=1),
    _armed("slash", "Slash", "edged", power=1),
    _armed("bash", "Bash", "blunt", power=1, knockdown=1),
    _armed("smash", "Smash", "blunt", power=1, knockdown=1),
    _armed("strike", "Strike", ""),
)
_DEFENSES = (
    Technique(
        "block",
        "Block",
        "defense",
        astral=False,
        hurts=False,
        note="Not against a weapon, a Throw, a Hold or overwhelming Power.",
    ),
    Technique("dodge", "Dodge", "defense", hurts=False),
    Technique("parry", "Parry", "defense", armed=True, hurts=False),
    Technique(
        "throw",
        "Throw",
        "defense",
        astral=False,
        floors=True,
        follow_ups=("punch", "kick", "hold"),
        note="Puts the attacker on the ground; Punch, Kick or Hold may follow. Not against a leg Sweep.",
    ),
    Technique("hold", "Hold", "defense", astral=False, hurts=False, follow_ups=(), note="Not against a leg Sweep."),
)
ATTACKS = {technique.key: technique for technique in _ATTACKS}
DEFENSES = {technique.key: technique for technique in _DEFENSES}
FAMILIES = {technique.family: technique.name for technique in (*_ATTACKS, *_DEFENSES)}
