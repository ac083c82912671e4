"""What each step costs and why it is refused, in play and at creation."""

from collections.abc import Callable
from decimal import Decimal

from msgspec.structs import replace

from rules.core.build import Step
from rules.core.catalogue import Entry
from rules.core.errors import UnknownItemError
from rules.core.explained import amount
from rules.core.quote import Claim, Label, Quote, Terms
from rules.d6 import creation
from rules.d6.artist import ATTRIBUTE, SHORT, Artist
from rules.d6.content import ATTRIBUTES, Discipline, Skill, Specialization, Technique
from rules.d6.creation import POINTS
from rules.d6.pips import DIE, MOST_PIPS, code, signed

SECTIONS = ("Disciplines", "Techniques", "Skills", "Specializations", "Attributes")
USED = Claim("used", "Used in the last adventure")
FIRST_DIE_PRICE = 2
WEEK = 7
Taught = Callable[[Entry, int], bool]


def label(artist: Artist, item: str, rank: int) -> Label:
    if item.startswith(ATTRIBUTE) and item.removeprefix(ATTRIBUTE) in ATTRIBUTES:
        return Label(item.removeprefix(ATTRIBUTE).title(), None, code(rank), "Attributes")
    match entry := artist.catalogue.entries.get(item.removeprefix(SHORT)):
        case Skill() | Specialization() if item.startswith(SHORT):
            return Label("Shortfall", entry.name, signed(-rank), "Skills")
        case Skill():
            return Label(entry.name, None, code(artist.rating(entry, rank)), "Skills")
        case Specialization():
            return Label(entry.name, artist.base(entry)[0], code(artist.rating(entry, rank)), "Specializations")
        case Discipline() if item == entry.key:
            return Label(entry.name, None, code(rank), "Disciplines")
        case Technique() if item == entry.key:
            discipline = artist.discipline(entry)
            return Label(entry.name, discipline.name, "", "Techniques", brief=discipline.short_name)
    raise UnknownItemError


def appraise(artist: Artist, step: Step, terms: Terms, taught: Taught) -> Quote:
    entry = artist.catalogue.entries.get(step.item)
    quote = Quote(*step, label(artist, *step), Decimal(0), POINTS, summary=entry.summary if entry else "")
    if step.item.startswith(SHORT):
        return replace(quote, refusals=("This only records a rating that was typed too low.",), maxed=True)
    if isinstance(entry, Technique):
        return _technique(artist, quote, entry, terms, taught)
    if isinstance(entry, Discipline):
        quote = replace(quote, refusals=tuple(artist.entry_unmet(entry)), summary=_grants(artist, entry))
    rating = artist.rating(entry, step.rank) if isinstance(entry, Skill | Specialization) else step.rank
    if rating > MOST_PIPS:
        quote = replace(quote, refusals=(*quote.refusals, f"Nothing goes past {code(MOST_PIPS)}."), maxed=True)
    if terms.creation:
        return creation.priced(artist, quote)
    if isinstance(entry, Skill | Specialization):
        return _skill(artist, quote, entry, terms, taught)
    if isinstance(entry, Discipline):
        return _discipline(artist, quote, taught(entry, _dice_to_teach(rating)))
    listed = terms.teaching == "listed" and _dice_to_teach(rating) <= artist.options.attributes_taught_to
    dice = max(1, artist.build.rank(step.item) // DIE)
    quote = _costing(quote, 10 * dice, f"10 x {dice}D held")
    return _trained(artist, quote, WEEK, listed or terms.teaching == "always")


def _dice_to_teach(pips: int) -> int:
    """A teacher who goes up to 5D cannot teach 5D+1."""
    return -(-pips // DIE)


def _grants(artist: Artist, discipline: Discipline) -> str:
    if artist.build.rank(discipline.key):
        return discipline.summary
    after = Artist(artist.catalogue, artist.options, artist.build.with_rank(discipline.key, DIE))
    own = (each for each in artist.catalogue.all(Technique) if each.automatic and each.discipline == discipline.key)
    free = [each.name for each in own if after.knows(each)]
    return f"{discipline.summary} Comes with {', '.join(free)}.".strip() if free else discipline.summary


def _costing(quote: Quote, price: int, how: str, ruling: str = "prices") -> Quote:
    return replace(quote, price=Decimal(price), working=(f"{how} = {amount(price, POINTS)}",), ruling=ruling)


def _timed(artist: Artist, quote: Quote, days: int, time: str, how: str) -> Quote:
    if not artist.options.training:
        return quote
    return replace(quote, days=days, time=time, working=(*quote.working, f"{how} = {time}"))


def _trained(artist: Artist, quote: Quote, period: int, taught: bool) -> Quote:
    """One period (a day or a week) for each point with a teacher, and two without."""
    unit, each, points = "weeks" if period == WEEK else "days", 1 if taught else 2, int(quote.price)
    how = f"{points} x {amount(each, unit)} {'with' if taught else 'without'} a teacher"
    return _timed(artist, quote, points * each * period, amount(points * each, unit), how)


def _skill(artist: Artist, quote: Quote, entry: Skill | Specialization, terms: Terms, taught: Taught) -> Quote:
    dice = max(1, artist.rating(entry) // DIE)
    if isinstance(entry, Skill):
        skill, quote = entry, _costing(quote, dice, f"1 x {dice}D held")
    else:
        half = f"Half of {dice}D held{', rounded up' if dice % 2 else ''}"
        skill, quote = artist.skill(entry.skill), _costing(quote, (dice + 1) // 2, half)
    if artist.options.training:
        quote = replace(quote, claims=(USED,))
        if USED.key in terms.claims:
            return replace(quote, working=(*quote.working, f"{USED.label}: no training"), ruling="training-time")
    return _trained(artist, quote, 1, taught(skill, _dice_to_teach(artist.rating(entry, quote.rank))))


def _discipline(artist: Artist, quote: Quote, taught: bool) -> Quote:
    if dice := artist.build.rank(quote.item) // DIE:
        quote = _costing(quote, 2 * dice, f"2 x {dice}D held")
    else:
        quote = _costing(quote, FIRST_DIE_PRICE, "The first die", "entering-a-discipline")
    return _trained(artist, quote, WEEK, taught)


def _technique(artist: Artist, quote: Quote, technique: Technique, terms: Terms, taught: Taught) -> Quote:
    discipline, level = artist.discipline(technique), technique.level
    if artist.knows(technique):
        known = f"It came free with {discipline.name}." if technique.automatic else "You know it already."
        quote = replace(quote, refusals=(known,), maxed=True)
    else:
        quote = replace(quote, refusals=tuple(artist.technique_unmet(technique)))
    if technique.automatic:
        return replace(quote, working=("Automatic techniques are free.",), ruling="entering-a-discipline")
    if terms.creation:
        return _costing(quote, level, f"Level {level}", "creation")
    if taught(discipline, level):
        return _trained(artist, _costing(quote, level, f"Level {level}", "learning-techniques"), WEEK, True)
    quote = _costing(quote, 2 * level, f"2 x level {level} without a teacher", "techniques-without-a-teacher")
    each = 4 if artist.options.untaught == "rule" else 2
    return _timed(artist, quote, each * level * WEEK, amount(each * level, "weeks"), f"Level {level} x {each} weeks")
