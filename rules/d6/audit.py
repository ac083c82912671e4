"""What today's rules find wrong with a build."""

from collections.abc import Iterator

from rules.core.quote import Problem
from rules.d6.artist import ATTRIBUTE, SHORT, WEAPON_TRAIT, Artist
from rules.d6.content import ATTRIBUTES, Discipline, Skill, Specialization, Technique
from rules.d6.creation import attribute_range, over_limit
from rules.d6.pips import DIE, code
from rules.d6.prices import label


def faults(artist: Artist, creation: bool) -> Iterator[Problem]:
    least = attribute_range(artist)[0] if creation else DIE
    for name in ATTRIBUTES:
        if artist.attribute(name) < least:
            text = f"{name.title()} is {code(artist.attribute(name))}; it must be at least {code(least)}."
            yield Problem(ATTRIBUTE + name, text)
    for item, rank in sorted(artist.build.ranks.items()):
        key = item.removeprefix(SHORT)
        for reason in (*_unmet(artist, item, rank), *(over_limit(artist, item, rank) if creation else ())):
            yield Problem(key, f"{label(artist, key, rank).title}: {reason}")
    if artist.build.trait(WEAPON_TRAIT) and not artist.weapon:
        yield Problem("", "The weapon in hand is no longer on the house list.")


def _unmet(artist: Artist, item: str, rank: int) -> list[str]:
    match entry := artist.catalogue.entries.get(item.removeprefix(SHORT)):
        case Technique():
            return artist.technique_unmet(entry)
        case Discipline():
            return artist.entry_unmet(entry) + (["A discipline starts at 1D."] if rank < DIE else [])
        case Skill() | Specialization() if item.startswith(SHORT):
            name, base = artist.base(entry)
            if artist.rating(entry) < base:
                return [f"It starts at {name} {code(base)}, so it cannot be {code(artist.rating(entry))}."]
    return []
