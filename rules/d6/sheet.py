"""The character sheet and the technique tree."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from rules.core.catalogue import Catalogue
from rules.core.explained import Explained, amount
from rules.core.sheet import Branch, Effect, Move, Sheet, Value
from rules.d6 import moves
from rules.d6.artist import ATTRIBUTE, SHORT, Artist
from rules.d6.content import ALL_ACTIONS, ATTACKS, ATTRIBUTES, POSTURES, Discipline, Skill, Specialization, Technique
from rules.d6.pips import DIE, WEAPON, added, code, difficulty_name, shown, signed

TREE_DEPTH = 12


def draw(artist: Artist) -> Sheet:
    ratings = [f"{each.name} {code(artist.build.rank(each.key))}" for each in artist.disciplines]
    skills = [f"{s.name} {code(artist.rating(s))}" for s in artist.catalogue.all(Skill) if artist.build.rank(s.key)]
    notes = [(each.name, limit) for each in artist.disciplines if (limit := moves.restriction(artist, each))]
    notes += [(artist.catalogue.title(each.key), each.summary) for each in artist.techniques if is_passive(each)]
    return Sheet(
        "Martial artist" if artist.disciplines else "No discipline yet",
        (*_ratings(artist), *_initiative(artist), *_gear(artist)),
        tuple(_move(artist, each) for each in moves.repertoire(artist) if not is_passive(each)),
        notes=tuple(notes),
        highlights=(*ratings, *skills),
        headings=("Roll", "Difficulty", "Damage"),
    )


def is_passive(technique: Technique) -> bool:
    return technique.rolls == "none" and technique.use not in POSTURES


def move_kind(technique: Technique) -> Literal["attack", "defense", "other"]:
    return "attack" if technique.use in ATTACKS else "defense" if technique.use == "parry" else "other"


def _ratings(artist: Artist) -> Iterator[Value]:
    rank = artist.build.rank
    for name in ATTRIBUTES:
        pips = artist.attribute(name)
        working = (f"{amount(pips, 'pips')}, at 3 to the die",)
        yield Value(name.title(), Explained(code(pips), working, "die-codes"), "Attributes", item=ATTRIBUTE + name)
    for entry in artist.catalogue.entries.values():
        if not isinstance(entry, Skill | Specialization):
            continue
        in_use = entry.key in artist.catalogue and not entry.retired and entry.availability != "banned"
        if rank(entry.key) or rank(SHORT + entry.key) or (in_use and isinstance(entry, Skill)):
            base = artist.base(entry)
            total = added([base, ("bought", rank(entry.key)), ("shortfall", -rank(SHORT + entry.key))])
            yield Value(entry.name, shown(total), "Skills", base[0] if entry.parent else None, entry.key)
    for each in artist.disciplines:
        pips = rank(each.key)
        working = (f"Added to {artist.skill(each.skill).name}. It opens techniques up to level {pips // DIE}.",)
        value = Explained(code(pips), working, "entering-a-discipline")
        yield Value(each.name, value, "Disciplines", item=each.key, note=moves.restriction(artist, each))


def _initiative(artist: Artist) -> Iterator[Value]:
    base = (artist.options.initiative.title(), artist.attribute(artist.options.initiative))
    yield Value("Initiative", shown(added([base], "initiative")), "Initiative")
    for kind in moves.FOE_KINDS:
        bonus = moves.initiative_bonus(artist, kind)
        working = (*added([base, bonus]).working, "Only the best technique counts.")
        yield Value(f"Against {kind} foes", Explained(signed(bonus[1]), working, "initiative"), "Initiative")


def _gear(artist: Artist) -> Iterator[Value]:
    yield Value("Resists damage", shown(added(moves.resistance_parts(artist), "wounds")), "Combat")
    if weapon := artist.weapon:
        cap = f", at most {code(weapon.maximum)}" if weapon.maximum else ""
        value = Explained(weapon.damage, (f"{weapon.name} does {weapon.damage}{cap}",), "weapons-and-armour")
        yield Value(weapon.name, value, "Combat", item=weapon.key, note="In hand")


def _move(artist: Artist, technique: Technique) -> Move:
    hindrance = moves.hindrance(artist, technique)
    wrong_weapon = bool(hindrance and artist.melee_weapon)
    rolled = technique.rolls != "none" and not wrong_weapon
    armed = moves.is_armed(artist, technique)
    outclassed = any(
        each.armed == armed and not (armed and moves.restriction(artist, each)) for each in artist.disciplines
    )
    return Move(
        technique.key,
        technique.name,
        moves.under(artist, technique),
        move_kind(technique),
        roll=shown(added(moves.roll_parts(artist, technique))) if rolled else None,
        target=_difficulty(technique.difficulty),
        damage=None if wrong_weapon else _damage(artist, technique),
        effects=tuple(_effects(artist, technique)),
        note=f"{hindrance} {technique.summary}".strip(),
        minor=outclassed and not technique.discipline,
    )


def _difficulty(number: int) -> Explained[str] | None:
    if not number:
        return None
    return Explained(difficulty_name(number), (f"The roll must be at least {number}.",), "difficulties")


def _damage(artist: Artist, technique: Technique) -> Explained[str] | None:
    if not technique.damage:
        return None
    if technique.damage.startswith(WEAPON) and not artist.melee_weapon:
        return Explained(technique.damage, ("Take a weapon in hand to see its dice.",), "damage")
    return shown(moves.damage_total(moves.damage_parts(artist, technique, technique.damage)))


def price_of_failure(technique: Technique) -> str:
    lost = "all actions" if technique.lost_actions == ALL_ACTIONS else amount(technique.lost_actions, "actions")
    prices = (
        (technique.missed_damage, f"damage {technique.missed_damage}"),
        (technique.lost_actions, f"lose {lost}"),
        (technique.off_balance, f"-{technique.off_balance}D this round"),
        (technique.slowed, f"-{technique.slowed}D on the next initiative"),
        (technique.slip, f"{signed(technique.slip)} to the opponent's break-out"),
    )
    return ", ".join(text for applies, text in prices if applies)


def metres_thrown(artist: Artist, technique: Technique) -> int:
    return technique.metres + technique.metres_per_die * (artist.attribute("strength") // DIE)


def _effects(artist: Artist, technique: Technique) -> list[Effect]:
    bonus, failure, metres = signed(technique.bonus), price_of_failure(technique), metres_thrown(artist, technique)
    bonuses = {
        "grapple": Effect("Grip", f"{bonus} to hit and initiative"),
        "lock": Effect("Lock", f"a further {bonus} to hit and initiative"),
        "feint": Effect("Free attack", f"{bonus} to whoever wins"),
        "parry": Effect("Against the untrained", bonus),
        "defensive": Effect("Defense only", bonus),
        "offensive": Effect("Attack only", f"{bonus} to hit and initiative"),
    }
    effects = (
        (technique.needs_grip, Effect("Needs a grip")),
        (technique.bonus, bonuses.get(technique.use)),
        (technique.parries == "both" and technique.discipline, Effect("Parries armed and unarmed attacks")),
        (technique.precision, Effect("Called shots", f"{technique.precision}D easier")),
        (technique.power, Effect("Power", f"{signed(technique.power)} damage per die moved")),
        (technique.targets > 1, Effect(f"Up to {technique.targets} targets", signed(-technique.target_penalty))),
        (technique.fall == "prone", Effect("Knocks prone")),
        (technique.fall == "thrown", Effect("Throws", f"up to {metres} m" if metres else "")),
        (technique.knockout, Effect("Knockout", f"{technique.knockout}D minutes")),
        (failure, Effect("If the difficulty is missed", failure)),
    )
    return [effect for applies, effect in effects if applies and effect]


def tree(catalogue: Catalogue, listed: set[str]) -> list[Branch]:
    """Each technique hangs once, from its highest prerequisite in its own discipline. Its note names the others."""
    techniques = {each.key: each for each in catalogue.all(Technique) if each.key in listed}
    children = defaultdict(list)
    for each in sorted(techniques.values(), key=lambda technique: technique.level):
        own = [key for key in each.prerequisites if key in techniques and techniques[key].parent == each.parent]
        children[max(own, key=lambda key: techniques[key].level, default=each.discipline)].append(each)

    def branches(key: str, depth: int) -> tuple[Branch, ...]:
        if depth < TREE_DEPTH:
            return tuple(Branch(t.key, _note(catalogue, t, key), branches(t.key, depth + 1)) for t in children[key])
        # A very long chain is laid flat from here on.
        rest = list(children[key])
        for each in rest:
            rest.extend(children[each.key])
        return tuple(Branch(each.key, _note(catalogue, each, key)) for each in rest)

    return [Branch(each.key, "", branches(each.key, 0)) for each in catalogue.all(Discipline) if each.key in listed]


def _note(catalogue: Catalogue, technique: Technique, above: str) -> str:
    others = [catalogue.title(key) for key in technique.prerequisites if key != above]
    level = "Automatic" if technique.automatic else f"Level {technique.level}"
    return f"{level}; also needs {', '.join(others)}" if others else level
