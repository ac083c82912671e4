"""How the things that a GURPS character holds are named.

| Item | Its rank |
|---|---|
| `attribute.dx` | the score; for Will and Per, `AT_IQ` plus the difference from IQ |
| `skill.karate`, `skill.karate/art` | points |
| `skill.karate/bonus`, `/penalty`, `/shortfall` | levels |
| `technique.kicking/skill.karate`, `technique.neck-snap` | levels above default |
| `style.hill-wrestling` | 1 |
"""

from dataclasses import dataclass

from rules.gurps.content import ATTRIBUTES, Attribute, Default, Score, Skill, Style, Technique
from rules.gurps.costs import AVERAGE

AT_IQ = 100
FOLLOW_IQ = ("will", "per")
FORMS = {"combat": "", "art": " Art", "sport": " Sport"}
# A shortfall cannot be bought. It holds a stat line's skill at a level below what one point gives.
ADJUSTMENTS = {"bonus": "Other bonuses", "penalty": "Other penalties", "shortfall": "Shortfall"}


def attribute_item(attribute: str) -> str:
    return f"attribute.{attribute}"


def average_rank(attribute: str) -> int:
    return AT_IQ if attribute in FOLLOW_IQ else AVERAGE


def form_item(skill: str, form: str) -> str:
    return skill if form == "combat" else f"{skill}/{form}"


def technique_item(technique: str, specialty: str) -> str:
    return f"{technique}/{specialty}" if specialty else technique


def shown_form_trait(skill: str) -> str:
    return f"shows.{skill}"


@dataclass(frozen=True, slots=True)
class Form:
    """A skill in its combat, Art or Sport form. Any other skill has only the first."""

    item: str
    skill: Skill
    kind: str
    name: str
    from_attributes: tuple[tuple[str, int], ...]
    from_skills: tuple[tuple[str, int], ...]  # (item, modifier)


@dataclass(frozen=True, slots=True)
class Adjustment:
    form: Form
    kind: str


@dataclass(frozen=True, slots=True)
class Specialty:
    """A technique as it is learned for one skill, or for Dodge or an attribute."""

    item: str
    technique: Technique
    skill: Skill | None
    default: Default | None  # None once an edit has taken this specialty off the technique.
    parent: "Specialty | None" = None  # The technique that it defaults to.

    @property
    def maximum(self) -> int | None:
        return self.technique.maximum_for(self.default) if self.default else None

    @property
    def room(self) -> int | None:
        """How many levels can be bought."""
        maximum = self.maximum
        return None if maximum is None or not self.default else max(0, maximum - self.default.modifier)

    @property
    def root(self) -> Score:
        """The score at the bottom of its chain of defaults."""
        if self.parent:
            return self.parent.root
        return self.default.score if self.default else "skill"


@dataclass(frozen=True, slots=True)
class AttributeItem:
    attribute: Attribute

    @property
    def name(self) -> str:
        return ATTRIBUTES[self.attribute]


Holding = AttributeItem | Form | Adjustment | Specialty | Style
