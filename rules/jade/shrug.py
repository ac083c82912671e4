"""The chance to throw off everyone who has a hold."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.explained import Explained
from rules.jade.character import Character
from rules.jade.tables import PER_LEVEL, base_chance


class Edge(NamedTuple):
    name: str
    percent: int
    opposed: bool = True


def edges(character: Character) -> dict[str, Edge]:
    """What a character brings to a shrug-off, from either side of it."""
    by_level = PER_LEVEL * character.level
    found = {
        "level": Edge("Level", by_level),
        "bars": Edge("Bend Bars", character.might.bend_bars),
        "monk": Edge("Monk's bonus", by_level if character.calling.monk_bonus else 0),
    }
    trained = {each.key: Edge(each.name, each.shrug_off * rank, each.opposed) for each, rank in character.proficiencies}
    return found | trained


def clamped(percent: int) -> int:
    return min(100, max(0, percent))


def shrug_off(victim: Character, grapplers: Sequence[Character], total_size: int) -> Explained[int]:
    chance = base_chance(victim.size, total_size)
    working = [f"A {victim.size} defender against total size {total_size}: {chance}%"]
    own, others = edges(victim), [edges(grappler) for grappler in grapplers]
    for key, edge in {key: edge for side in (own, *others) for key, edge in side.items()}.items():
        mine = own[key].percent if key in own else 0
        best = max((side[key].percent if key in side else 0 for side in others), default=0) if edge.opposed else 0
        if mine or best:
            against = f"{mine} - {best} = " if edge.opposed else ""
            working.append(f"{edge.name}: {against}{mine - best:+d}%")
        chance += mine - best
    working.append(f"Total: {chance}%" + (f", which counts as {clamped(chance)}%" if clamped(chance) != chance else ""))
    return Explained(clamped(chance), tuple(working), "shrugging-off")
