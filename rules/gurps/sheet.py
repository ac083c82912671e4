"""The GURPS character sheet."""

from collections.abc import Iterator

from rules.core.explained import Explained, amount
from rules.core.sheet import Move, Sheet, Value
from rules.gurps.content import ATTRIBUTES, GurpsOptions, Style
from rules.gurps.costs import plus, technique_cost
from rules.gurps.damage import strike_damage
from rules.gurps.items import FOLLOW_IQ, AttributeItem, attribute_item
from rules.gurps.levels import Levels, root_name
from rules.gurps.moves import Roll, level_of, sheet_rolls
from rules.gurps.prices import FAMILIARITY, budget, cost
from rules.gurps.requirements import maximum_text

HIGHLIGHTS = 4


def as_text(number: Explained[int]) -> Explained[str]:
    return Explained(str(number.value), number.working, number.ruling)


def draw(levels: Levels, options: GurpsOptions) -> Sheet:
    catalogue = levels.syllabus.catalogue
    styles = [catalogue.get(Style, item) for item in sorted(levels.build.ranks) if item.startswith("style.")]
    spent = budget(levels, options.starting_points)
    skills = list(_skills(levels))
    best = sorted((each for each in skills if each.item in levels.points), key=lambda each: -int(each.value.value))
    familiar = Explained("yes", ("1 point",), "styles")
    values = (
        *_attributes(levels),
        Value("Points spent", Explained(str(spent.spent), spent.working, "character-points"), "Derived"),
        *skills,
        *(Value(FAMILIARITY, familiar, "Styles", style.name, style.key, style.summary) for style in styles),
    )
    return Sheet(
        ", ".join([f"{spent.spent}-point martial artist", *(style.name for style in styles)]),
        values,
        tuple(_move(levels, roll) for roll in sheet_rolls(levels, options)),
        highlights=tuple(f"{each.name} {each.value.value}" for each in best[:HIGHLIGHTS]),
        headings=("Level", "Relative", "Damage"),
    )


def _attributes(levels: Levels) -> Iterator[Value]:
    for attribute, name in ATTRIBUTES.items():
        item, score = attribute_item(attribute), levels.scores[attribute]
        start = f"IQ {levels.scores['iq']}" if attribute in FOLLOW_IQ else "10"
        points = amount(cost(AttributeItem(attribute), levels.build.rank(item)), "points")
        yield Value(name, Explained(str(score), (f"From {start}: {points}",), "attributes"), "Attributes", item=item)
    if dodge := levels.root("dodge", None):
        yield Value("Dodge", as_text(dodge), "Derived")
    for basic in ("thrust", "swing"):
        if damage := strike_damage(levels, basic):
            yield Value(basic.title(), damage, "Derived")


def _skills(levels: Levels) -> Iterator[Value]:
    for form in levels.known_forms:
        level, points = levels.skill(form) or 0, levels.points.get(form.item, 0)
        relative = plus(ATTRIBUTES[form.skill.attribute], level - levels.scores[form.skill.attribute])
        ruling = "skills" if points and not levels.footing(form).credit else "skill-defaults"
        note = f"{relative}, {amount(points, 'points') if points else 'by default'}"
        short = f"{form.item}/shortfall"
        item = short if levels.build.rank(short) else form.item
        yield Value(form.name, Explained(str(level), levels.skill_working(form), ruling), "Skills", None, item, note)


def _move(levels: Levels, roll: Roll) -> Move:
    form, specialty, level = roll.form, roll.specialty, level_of(levels, roll)
    trained = bool(levels.build.rank(specialty.item)) if specialty else not form or form.item in levels.points
    return Move(
        roll.key,
        roll.name,
        form.name if form else None,
        roll.use,
        as_text(level) if level else None,
        _relative(levels, roll) if level else None,
        strike_damage(levels, roll.damage, form),
        note=specialty.technique.summary if specialty else "",
        minor=not trained or bool(form and form is not levels.shown_form(form.skill)),
        combines=bool(specialty and level),
    )


def _relative(levels: Levels, roll: Roll) -> Explained[str] | None:
    specialty = roll.specialty
    if not specialty:
        return None
    working = ["At default"]
    if bought := levels.build.rank(specialty.item):
        working = [f"Default+{bought}: {amount(technique_cost(bought, specialty.technique.difficulty), 'points')}"]
    working.append("No maximum" if specialty.room is None else f"Maximum: {maximum_text(levels, specialty)}")
    relative = f"{root_name(roll.score, roll.form)}{levels.relative(specialty):+}"
    return Explained(relative, tuple(working), "defaults-and-maxima")
