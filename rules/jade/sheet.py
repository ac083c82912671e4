"""A JADE character's sheet."""

from collections.abc import Iterator

from rules.core.explained import Explained, amount
from rules.core.sheet import Grid, Move, Sheet, Value
from rules.jade import tables
from rules.jade.character import LEVEL, Character, currency, itemised, total
from rules.jade.content import GROUPS, SLOTS
from rules.jade.prices import benefits
from rules.jade.shrug import clamped, edges
from rules.jade.tables import PRINTED_ROWS, SIZES, SUBDUAL, die_code, signed

BLOWS = {"punch": "Punch", "kick": "Kick", "pummel": "Pummel"}
ROUNDS_SHOWN = 6
_NOTES = (
    (
        "While held",
        "On your initiative do one thing: shrug off, grapple a grappler, use a spell or item that needs no gestures, "
        "fight on, or fend off newcomers. The last two lose the grapplers' total size from hit and damage.",
    ),
    ("Subdual damage", f"The first {SUBDUAL} points of every blunt attack are subdual."),
)


def _values(character: Character) -> Iterator[Value]:
    calling, might = character.calling, character.might
    from_strength = (f"From the table, for Strength {character.strength}",)
    group = (f"{calling.name}, of the {GROUPS[calling.group]} group",)
    yield Value("Level", Explained(str(character.level), group, "levels"), "Character", item=LEVEL)
    bulk = (f"Counts {character.bulk(character.size)} in a pile of grapplers",)
    yield Value("Size", Explained(character.size.capitalize(), bulk, "large-grapplers"), "Character")
    yield Value("Strength", Explained(character.strength, ("Set at creation",)), "Strength")
    yield Value("To hit", Explained(signed(might.to_hit), from_strength, "strength"), "Strength")
    yield Value("Damage", Explained(signed(might.damage), from_strength, "strength"), "Strength")
    yield Value("Bend Bars", Explained(f"{might.bend_bars}%", from_strength, "strength"), "Strength")
    yield Value("THAC0", Explained(str(character.thac0.value), character.thac0.working, "thac0"), "Combat")
    yield Value("Armour class", Explained(str(character.armour_class), ("What blows have to hit",)), "Combat")
    bare = Explained(str(character.unarmoured), ("What grapplers have to hit",), "grappling")
    yield Value("Armour class without armour", bare, "Combat")
    speed = character.grapple_speed
    working = (f"1 + {speed - 1} for being {character.size} = {speed}",)
    yield Value("Grapple speed", Explained(str(speed), working, "grappling"), "Combat")
    for proficiency, rank in character.proficiencies:
        cost = character.rank_cost(proficiency)
        paid = Explained(str(rank), (f"{rank} x {cost} = {amount(rank * cost, currency(proficiency.slot))}",))
        yield Value(proficiency.name, paid, "Proficiencies", item=proficiency.key, note=benefits(proficiency, rank))
    for slot, name in SLOTS.items():
        slots = character.slots(slot)
        yield Value(f"{name} slots left", Explained(str(slots.left), slots.working, "slots"), "Proficiencies")


def _moves(character: Character) -> Iterator[Move]:
    to_hit, damage, thac0 = character.to_hit(), character.damage(), character.thac0
    roll = Explained(die_code("1d20", total(to_hit)), ("1d20", *itemised(to_hit)), "attack-rolls")
    armoured = Explained(f"{thac0.value} - AC", (*thac0.working, "Take off the target's armour class"), "thac0")
    bare = Explained(armoured.value, (*thac0.working, "Take off the target's armour class without armour"), "grappling")
    blow = Explained(die_code("1d2", total(damage)), ("1d2", *itemised(damage), "At least 1"), "punches-and-kicks")
    for key, name in BLOWS.items():
        note = f"The first {SUBDUAL} points are subdual."
        yield Move(key, name, None, "attack", roll, armoured, blow, note=note, minor=key == "pummel")
    working = ("1 in the first round", *itemised(damage), "At least 1")
    squeeze = Explained(str(character.grapple_damage(1)), working, "grappling")
    note = "Ignores armour. The damage climbs with each round that you hold on."
    yield Move("grapple", "Grapple", None, "attack", roll, bare, squeeze, note=note)
    most = max(1, 2 + total(damage))
    ignored = Explained(str(2 * most), (f"2 x {most}, the most that a punch does = {2 * most}",), "fending-off")
    note = "-1 for each attacker after the first. It stops a grappler, and hurts only one who ignores it."
    yield Move("fend-off", "Fend-off", None, "defense", roll, armoured, ignored, note=note)
    own = [(edge.name, edge.percent) for edge in edges(character).values()]
    base = tables.base_chance(character.size, 2)
    working = (f"Against one medium grappler: {base}%", *itemised(own), "Then take off the grapplers' own modifiers")
    chance = Explained(f"{base + total(own)}%", tuple(working), "shrugging-off")
    note = "Against one medium grappler, before taking off their modifiers. Roll at or under."
    percentile = Explained("1d100", ("Succeeds at or under the chance",))
    yield Move("shrug-off", "Shrug-off", None, "defense", percentile, chance, note=note)
    for name in ("Disarm", "Throw"):
        yield Move(name.lower(), name, None, "other", note="Needs a hold. The victim gets an extra shrug-off first.")


def _by_round(character: Character) -> Grid:
    dealt = {count: character.grapple_damage(count) for count in range(1, ROUNDS_SHOWN + 1)}
    return Grid(
        "Grapple damage by round",
        ("Round", "Damage", "Subdual", "Real"),
        tuple((str(n), str(hurt), str(min(hurt, SUBDUAL)), str(max(0, hurt - SUBDUAL))) for n, hurt in dealt.items()),
        ("Rounds held", *itemised(character.damage()), "At least 1. Letting go starts the count again."),
        "grappling",
    )


def _pile(character: Character) -> Grid:
    return Grid(
        "How many can pile on",
        ("Grapplers", "Most at once", "Size of each"),
        tuple((s.capitalize(), str(tables.pile_limit(character.size, s)), str(character.bulk(s))) for s in SIZES),
        (f"On a {character.size} defender. In a mixed pile each takes its own share of the room.",),
        "the-pile",
    )


def _shrug_offs(character: Character) -> Grid:
    own = [(edge.name, edge.percent) for edge in edges(character).values()]
    peer = tables.PER_LEVEL * character.level + tables.might(10, 0).bend_bars
    bases = {size: tables.base_chance(character.size, size) for size in range(1, PRINTED_ROWS + 1)}
    return Grid(
        "Shrug-off",
        ("Total size", "Table", "With your modifiers", "Against your level"),
        tuple(
            (str(size), f"{base}%", f"{base + total(own)}%", f"{clamped(base + total(own) - peer)}%")
            for size, base in bases.items()
        ),
        (
            *itemised(own),
            f"Your modifiers come to {total(own):+d}%. Take off the best that any grappler has in each.",
            f"The last column has done so for untrained grapplers of your level and Strength 10: -{peer}%.",
        ),
        "shrugging-off",
    )


def draw(character: Character) -> Sheet:
    ranks = (f"{each.name} {rank}" if each.max_rank > 1 else each.name for each, rank in character.proficiencies)
    return Sheet(
        f"{character.calling.name} {character.level}",
        tuple(_values(character)),
        tuple(_moves(character)),
        (_by_round(character), _pile(character), _shrug_offs(character)),
        _NOTES,
        (f"Strength {character.strength}", f"THAC0 {character.thac0.value}", *ranks),
        ("Roll", "Needs", "Damage"),
    )
