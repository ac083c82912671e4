"""What can be bought, for how many slots, and what is wrong with a build."""

from collections.abc import Iterator
from decimal import Decimal

from rules.core.build import Step
from rules.core.catalogue import Catalogue
from rules.core.explained import amount, listing
from rules.core.quote import Label, Problem, Quote
from rules.jade.character import (
    CLASS,
    CLASSLESS,
    ELSEWHERE,
    LEVEL,
    PERCENTILE,
    STRENGTH,
    Character,
    currency,
    number_trait,
)
from rules.jade.content import MAX_LEVEL, SLOTS, Proficiency, Slot

SECTIONS = LEVELS, PROFICIENCIES, OTHER_USES = ("Level", "Proficiencies", "Slots spent elsewhere")


def label(catalogue: Catalogue, item: str, rank: int) -> Label:
    if item == LEVEL:
        return Label("Level", None, str(rank), LEVELS)
    if item in ELSEWHERE:
        return Label(f"{SLOTS[ELSEWHERE[item]]} slots elsewhere", None, str(rank), OTHER_USES)
    proficiency = catalogue.get(Proficiency, item)
    return Label(proficiency.name, None, str(rank) if max(rank, proficiency.max_rank) > 1 else "", PROFICIENCIES)


def level_up(before: Character, after: Character, step: Step, name: Label, creation: bool) -> Quote:
    earned = {slot: after.slots(slot).total - before.slots(slot).total for slot in SLOTS}
    gains = [amount(count, currency(slot)) for slot, count in earned.items() if count]
    gains += [f"THAC0 {after.thac0.value}"] if after.thac0.value != before.thac0.value else []
    return Quote(
        *step,
        name,
        Decimal(0),
        "levels",
        working=("A level has no price: the GM grants it.",),
        refusals=(f"Level {MAX_LEVEL} is the highest.",) if step.rank > MAX_LEVEL else (),
        referrals=() if creation and step.rank == 1 else ("A level-up always waits for the GM.",),
        maxed=step.rank > MAX_LEVEL,
        summary=f"Brings {listing([*gains, 'a better shrug-off'])}.",
        ruling="levels",
    )


def _shortage(character: Character, slot: Slot, price: int) -> list[str]:
    left = character.slots(slot).left
    return [f"Needs {amount(price, currency(slot))}; you have {max(left, Decimal(0))} left."] if price > left else []


def spend_elsewhere(character: Character, step: Step, name: Label) -> Quote:
    slot = ELSEWHERE[step.item]
    return Quote(
        *step,
        name,
        Decimal(1),
        currency(slot),
        working=(f"Records 1 {slot} slot as used.",),
        refusals=tuple(_shortage(character, slot, 1)),
        summary="For a proficiency that is not on the house list, so that the slots match your paper sheet.",
        ruling="slots",
    )


def _unmet(character: Character, proficiency: Proficiency, catalogue: Catalogue) -> list[str]:
    """What it needs and the character lacks."""
    if proficiency.key in character.build.waived:
        return []
    lacking = [catalogue.entries[key].name for key in proficiency.prerequisites if not character.build.rank(key)]
    if character.level < proficiency.min_level:
        lacking.append(f"level {proficiency.min_level}; you are level {character.level}")
    return lacking


def _ceiling(proficiency: Proficiency) -> str:
    if proficiency.max_rank == 1:
        return f"{proficiency.name} can be taken only once."
    return f"{proficiency.name} goes no higher than {proficiency.max_rank}."


def benefits(proficiency: Proficiency, rank: int) -> str:
    bonuses = (
        (proficiency.shrug_off, "% to shrug off"),
        (proficiency.to_hit, " to hit"),
        (proficiency.damage, " damage"),
    )
    return ", ".join(f"{bonus * rank:+d}{unit}" for bonus, unit in bonuses if bonus)


def train(character: Character, catalogue: Catalogue, step: Step, name: Label) -> Quote:
    proficiency = catalogue.get(Proficiency, step.item)
    price = character.rank_cost(proficiency)
    cost = amount(price, currency(proficiency.slot))
    outside = f"{proficiency.cost} + {proficiency.surcharge} outside the {listing(proficiency.groups, 'or')} group"
    maxed = step.rank > proficiency.max_rank
    lacking = [f"Needs {need}." for need in _unmet(character, proficiency, catalogue)]
    return Quote(
        *step,
        name,
        Decimal(price),
        currency(proficiency.slot),
        working=(f"{cost} a rank" if price == proficiency.cost else f"{outside} = {cost}",),
        refusals=(_ceiling(proficiency),) if maxed else (*lacking, *_shortage(character, proficiency.slot, price)),
        maxed=maxed,
        summary=proficiency.summary or benefits(proficiency, step.rank),
        ruling="proficiencies",
    )


def faults(character: Character, catalogue: Catalogue) -> Iterator[Problem]:
    build = character.build
    if character.calling is CLASSLESS:
        yield Problem("", "This class is no longer on the house list." if build.trait(CLASS) else "Choose a class.")
    if not 1 <= build.rank(LEVEL) <= MAX_LEVEL:
        yield Problem(LEVEL, f"A level runs from 1 to {MAX_LEVEL}.")
    if number_trait(build, PERCENTILE) and number_trait(build, STRENGTH) != 18:
        yield Problem("", "Only Strength 18 takes a percentile.")
    if number_trait(build, PERCENTILE) and character.calling.group != "warrior":
        yield Problem("", "Percentile Strength is for warriors only.")
    for slots in map(character.slots, SLOTS):
        if slots.left < 0:
            yield Problem("", f"Uses {amount(slots.spent, slots.currency)}, but has earned only {slots.total}.")
    for proficiency, rank in character.proficiencies:
        if rank > proficiency.max_rank:
            yield Problem(proficiency.key, _ceiling(proficiency))
        for need in _unmet(character, proficiency, catalogue):
            yield Problem(proficiency.key, f"{proficiency.name} needs {need}.")
