"""What a technique rolls and does in one character's hands. The sheet and the table both start here."""

from rules.core.explained import Explained, listing
from rules.d6.artist import Artist
from rules.d6.content import Discipline, Skill, Technique
from rules.d6.pips import STRENGTH, WEAPON, added, code, read_damage

Parts = list[tuple[str, int]]
FOE_KINDS = ("unarmed", "armed", "other")

# What anyone can do with a bare skill. They have no discipline.
PLAIN_UNARMED = (
    Technique(key="plain.strike", name="Plain strike", discipline="", level=0, use="strike", damage=STRENGTH),
    Technique(key="plain.parry", name="Plain parry", discipline="", level=0, use="parry", parries="both"),
)
PLAIN_ARMED = (
    Technique(key="plain.swing", name="Weapon strike", discipline="", level=0, use="strike", damage=WEAPON),
    Technique(key="plain.guard", name="Weapon parry", discipline="", level=0, use="parry", parries="both"),
)


def repertoire(artist: Artist) -> list[Technique]:
    return [*artist.techniques, *(PLAIN_ARMED if artist.melee_weapon else ()), *PLAIN_UNARMED]


def is_armed(artist: Artist, technique: Technique) -> bool:
    return artist.discipline(technique).armed if technique.discipline else technique in PLAIN_ARMED


def under(artist: Artist, technique: Technique) -> str:
    if technique.discipline:
        return artist.discipline(technique).name
    skill = _skill(artist, technique)
    return skill.name if skill else "Strength"


def restriction(artist: Artist, discipline: Discipline) -> str:
    """The lightsaber-only state, in words, or "" where the discipline works with any weapon."""
    ways = artist.ways_in(discipline)
    if not discipline.armed or not ways or ways[0].key == discipline.skill:
        return ""
    own = artist.skill(discipline.skill)
    return f"{listing((skill.name for skill in ways), 'or')} only, until {own.name} is {code(discipline.entry)}."


def _shut_out(artist: Artist, discipline: Discipline) -> bool:
    weapon = artist.melee_weapon
    if not weapon or not restriction(artist, discipline):
        return False
    return all(skill.key != weapon.skill for skill in artist.ways_in(discipline))


def hindrance(artist: Artist, technique: Technique) -> str:
    """Why what is in hand does not suit the technique, or ""."""
    if not technique.discipline or not (discipline := artist.discipline(technique)).armed:
        return ""
    if _shut_out(artist, discipline):
        return restriction(artist, discipline)
    if technique.weapons and not artist.wields(technique.weapons):
        return f"Needs this kind of weapon in hand: {listing(technique.weapons, 'or')}."
    return "" if artist.melee_weapon else "Needs a melee weapon in hand."


def _skill(artist: Artist, technique: Technique) -> Skill | None:
    if artist.melee_weapon and is_armed(artist, technique):
        return artist.skill(artist.melee_weapon.skill)
    if not technique.discipline:
        return max((skill for skill in artist.catalogue.all(Skill) if skill.unarmed), key=artist.rating, default=None)
    discipline = artist.discipline(technique)
    ways = artist.ways_in(discipline) or [artist.skill(discipline.skill)]
    return ways[0] if discipline.armed else max(ways, key=artist.rating)


def _base(artist: Artist, technique: Technique) -> tuple[str, int]:
    if technique.rolls != "skill":
        return technique.rolls.title(), artist.attribute(technique.rolls)
    skill = _skill(artist, technique)
    if not skill:
        return "Strength", artist.attribute("strength")
    choices = [(skill.name, artist.rating(skill))]
    for special in artist.specializations:
        fits = technique.key in special.techniques or (is_armed(artist, technique) and artist.wields(special.weapons))
        if fits and special.skill == skill.key:
            choices.append((f"{special.name} ({skill.name})", artist.rating(special)))
    return max(choices, key=lambda choice: choice[1])


def roll_parts(artist: Artist, technique: Technique) -> Parts:
    parts = [_base(artist, technique)]
    if technique.discipline:
        parts.append((artist.discipline(technique).name, artist.build.rank(technique.discipline)))
    return [*parts, (technique.name, technique.to_hit)]


def damage_parts(artist: Artist, technique: Technique, damage: str) -> Parts:
    """`damage` is one of the technique's codes. One that is based on a weapon needs one in hand."""
    base, pips = read_damage(damage)
    strength = ("Strength", artist.attribute("strength"))
    weapon = artist.melee_weapon
    if not base:
        return [(technique.name, pips)]
    if base == STRENGTH or not weapon:
        return [strength, (technique.name, pips)]
    own = read_damage(weapon.damage)
    parts = [strength, (weapon.name, own.pips)] if own.base else [(weapon.name, own.pips)]
    if weapon.maximum:
        parts.append((f"capped at {code(weapon.maximum)}", min(0, weapon.maximum - sum(part for _, part in parts))))
    if own.base and 0 < own.pips <= -pips:
        return [*parts, (f"{technique.name} (the weapon keeps +1)", 1 - own.pips)]
    return [*parts, (technique.name, pips)]


def damage_total(parts: Parts) -> Explained[int]:
    total = added(parts, "damage")
    return total if total.value else Explained(1, (*total.working, "Damage is never under 1."), "damage")


def initiative_bonus(artist: Artist, foe_kind: str) -> tuple[str, int]:
    """The best single technique against that kind of foe, and what it gives."""
    best = ("", 0)
    for technique in artist.techniques:
        if technique.initiative or technique.initiative_other:
            discipline = artist.discipline(technique)
            own = foe_kind == ("armed" if discipline.armed else "unarmed")
            pips = max(technique.initiative if own else 0, technique.initiative_other)
            usable = not _shut_out(artist, discipline) and (not technique.weapons or artist.wields(technique.weapons))
            if usable and pips > best[1]:
                best = (technique.name, pips)
    return best


def resistance_parts(artist: Artist) -> Parts:
    return [("Strength", artist.attribute("strength")), ("armour", artist.armour)]
