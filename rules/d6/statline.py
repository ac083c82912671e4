"""Stat lines: `Arnold: Strength 3D, Brawling 5D, Martial Arts (unarmed) 3D+2, Feint, Wields Club, Armour 1D`."""

from collections.abc import Collection, Iterator, Sequence

from rules.core.build import Build
from rules.core.catalogue import Catalogue
from rules.core.errors import RulesError
from rules.core.names import folded
from rules.core.statline import Term, Word
from rules.d6.artist import ARMOUR_TRAIT, ATTRIBUTE, MOST_ARMOUR, SHORT, WEAPON_TRAIT, Artist
from rules.d6.content import ATTRIBUTES, Discipline, Skill, Specialization, Technique, Weapon
from rules.d6.options import D6Options
from rules.d6.pips import DIE, MOST_PIPS, code, read_code

AVERAGE = 2 * DIE


def words(catalogue: Catalogue) -> Iterator[Word]:
    for name in ATTRIBUTES:
        yield Word(ATTRIBUTE + name, name.title())
    yield Word(ARMOUR_TRAIT, "Armour")
    for entry in catalogue:
        match entry:
            case Technique():
                discipline = catalogue.get(Discipline, entry.discipline)
                for bracket in filter(None, (discipline.name, discipline.short_name)):
                    yield Word(entry.key, entry.name, bracket, discipline.key)
            case Specialization():
                skill = catalogue.get(Skill, entry.skill)
                yield Word(entry.key, entry.name, skill.name, skill.key)
                yield Word(entry.key, f"{skill.name} ({entry.name})")
            case Discipline():
                yield Word(entry.key, entry.name)
                yield Word(entry.key, f"(A){entry.name}")
                if entry.short_name:
                    yield Word(entry.key, entry.name.rpartition("(")[0].strip(), entry.short_name)
            case Weapon():
                yield Word(entry.key, f"Wields {entry.name}")
            case Skill():
                yield Word(entry.key, entry.name)
    taken = {folded(entry.name) for entry in catalogue}
    yield from (Word(ATTRIBUTE + name, name[:3].upper()) for name in ATTRIBUTES if name[:3] not in taken)


def _pips(term: Term, high: int = MOST_PIPS, modifier: bool = False) -> int:
    if not term.rating or (term.rating[0] in "+-" and not modifier):
        raise RulesError(f"{term.word.title} needs its whole die code, like 3D+2.")
    try:
        return read_code(term.rating, 0, high)
    except RulesError as error:
        raise RulesError(f"{term.word.title}: {error}") from None


def assemble(catalogue: Catalogue, options: D6Options, terms: Sequence[Term]) -> Build:
    ranks = {ATTRIBUTE + name: AVERAGE for name in ATTRIBUTES}
    traits = {}
    skills: list[tuple[Skill | Specialization, int]] = []
    listed = {term.word.key for term in terms}
    for term in terms:
        match entry := catalogue.entries.get(term.word.key):
            case Skill() | Specialization():
                skills.append((entry, _pips(term)))
            case Discipline():
                ranks[entry.key] = _pips(term) if term.rating else DIE
            case Technique():
                term.unrated()
                ranks[entry.key] = 0 if entry.automatic and entry.discipline in listed else 1
            case Weapon():
                term.unrated()
                if WEAPON_TRAIT in traits:
                    raise RulesError(f"{term.word.title}: only one weapon can be in hand.")
                traits[WEAPON_TRAIT] = entry.key
            case _ if term.word.key == ARMOUR_TRAIT:
                armour = _pips(term, MOST_ARMOUR, modifier=True)
                traits[ARMOUR_TRAIT] = code(armour) if armour else ""
            case _:
                ranks[term.word.key] = _pips(term)
    build = Build({item: rank for item, rank in ranks.items() if rank}).with_traits(traits)
    # Skills come first, because specializations are counted from them.
    for skill, rating in sorted(skills, key=lambda pair: isinstance(pair[0], Specialization)):
        above = rating - Artist(catalogue, options, build).base(skill)[1]
        build = build.with_rank(skill.key if above >= 0 else SHORT + skill.key, abs(above))
    return build


def terms(artist: Artist, shared_names: Collection[str]) -> Iterator[str]:
    """A technique gets a bracket only if its folded name is among `shared_names`."""
    build, entries = artist.build, artist.catalogue.entries.values()
    yield from (f"{name.title()} {code(artist.attribute(name))}" for name in ATTRIBUTES)
    for entry in entries:
        if isinstance(entry, Skill | Specialization) and (build.rank(entry.key) or build.rank(SHORT + entry.key)):
            name = f"{entry.name} ({artist.base(entry)[0]})" if entry.parent else entry.name
            yield f"{name} {code(artist.rating(entry))}"
    yield from (f"{each.name} {code(build.rank(each.key))}" for each in artist.disciplines)
    for each in artist.techniques:
        if build.rank(each.key):
            yield f"{each.name} ({artist.discipline(each).name})" if folded(each.name) in shared_names else each.name
    if artist.weapon:
        yield f"Wields {artist.weapon.name}"
    if artist.armour:
        yield f"Armour {code(artist.armour)}"
