"""What the table asks before a roll, and the reading of the answers."""

from collections.abc import Mapping

from rules.core.fields import Field
from rules.jade.character import Modifiers
from rules.jade.table.sides import Weapon

OPPONENT = "Opponent"
HANDS = "hands"
_DIE_CODES = ("1d3", "1d4", "1d6", "1d8", "1d10", "1d12", "2d4", "2d6", "2d8", "3d6")
_WEAPONS = ((HANDS, "Bare hands (1d2)"), *((code, f"A weapon that does {code}") for code in _DIE_CODES))

Answers = Mapping[str, str]


def _prefix(theirs: bool) -> str:
    return "foe_" if theirs else ""


def ask_weapon(answers: Answers, theirs: bool, default: str = HANDS) -> list[Field]:
    key, group = _prefix(theirs), OPPONENT if theirs else "Weapon"
    fields = [Field(f"{key}weapon", "Strikes with", "choice", _WEAPONS, default, group=group)]
    if answers.get(f"{key}weapon", default) != HANDS:
        magic = Field(
            f"{key}magic", "Weapon's bonus", "number", (), "0", -5, 10, "To hit and damage.", group, private=theirs
        )
        fields += [magic, Field(f"{key}blunt", "The weapon is blunt", "toggle", group=group)]
    return fields


def weapon(answers: Answers, theirs: bool) -> Weapon:
    key = _prefix(theirs)
    if (code := answers.get(f"{key}weapon", HANDS)) == HANDS:
        return Weapon()
    count, sides = map(int, code.split("d"))
    return Weapon(count, sides, int(answers.get(f"{key}magic", 0)), bool(answers.get(f"{key}blunt")), unarmed=False)


def ask_modifier(theirs: bool) -> Field:
    group = OPPONENT if theirs else "Situation"
    return Field(f"{_prefix(theirs)}modifier", "Other modifiers to hit", "number", (), "0", -20, 20, group=group)


def modifier(answers: Answers, theirs: bool) -> Modifiers:
    return [("Other modifiers", int(answers.get(f"{_prefix(theirs)}modifier", 0)))]
