"""The editors and spreadsheet columns of a GURPS list."""

from typing import Any

from rules.core import notation
from rules.core.catalogue import Catalogue
from rules.core.kinds import SUMMARY, Column, Kind, name_column
from rules.gurps import notations
from rules.gurps.content import (
    ATTRIBUTES,
    DIFFICULTIES,
    GROUPS,
    SKILL_DIFFICULTIES,
    SPELLED_OUT,
    Skill,
    Style,
    Technique,
    usual_use,
)

_INITIALS = {"A": "average", "Avg": "average", "H": "hard"}
_SKILLS = notation.several(notation.reference("skill"))


def _with_use(values: dict[str, Any], catalogue: Catalogue) -> dict[str, Any]:
    return {"use": usual_use(values.get("defaults", ())), **values}


TECHNIQUE = Kind(
    Technique,
    "technique",
    "techniques",
    (
        name_column("Technique"),
        Column(
            "difficulty",
            "Difficulty",
            notation.choice(DIFFICULTIES, _INITIALS),
            "A Hard technique's first level costs 2 points; every other level costs 1.",
        ),
        Column(
            "defaults",
            "Default",
            notations.DEFAULTS,
            "One for each specialty: Judo-2, Wrestling-3. Also Karate Parry-1, Shield Block-2, Dodge-2, ST-4, another "
            "technique (Arm Lock-3) or a group (unarmed, grappling, melee weapon, any combat skill). "
            "A specialty can have its own maximum: Karate-4 (max -2).",
            aliases=("Defaults", "Specialties"),
        ),
        Column(
            "maximum",
            "Maximum",
            notations.MAXIMUM,
            "Relative to the skill or score that it defaults to: 0, +4 or -2. Blank means no maximum.",
            aliases=("Max", "Limit"),
        ),
        Column(
            "use",
            "Use",
            notation.choice({"attack": "Attack", "defense": "Defense", "other": "Other"}),
            "Where it goes on the sheet.",
            aliases=("Kind", "Type"),
        ),
        Column("damage", "Damage", notations.DAMAGE, "For a strike, such as thrust-1. The skill's bonus is added."),
        Column("cinematic", "Cinematic", notation.TOGGLE),
        Column(
            "prerequisites",
            "Prerequisites",
            _SKILLS,
            "Skills that need a point, besides the specialty: Riding.",
            aliases=("Prerequisite",),
            advanced=True,
        ),
        SUMMARY,
    ),
    complete=_with_use,
    role="technique",
)

STYLE = Kind(
    Style,
    "style",
    "styles",
    (
        name_column("Style"),
        Column("skills", "Skills", _SKILLS, "What its students learn: Judo, Karate."),
        Column(
            "techniques", "Techniques", notation.several(notation.reference("technique")), "Such as Arm Lock, Sweep."
        ),
        SUMMARY,
    ),
    role="style",
)

SKILL = Kind(
    Skill,
    "skill",
    "skills",
    (
        name_column("Skill"),
        Column("attribute", "Attribute", notation.choice(ATTRIBUTES, SPELLED_OUT)),
        Column(
            "difficulty",
            "Difficulty",
            notation.choice(SKILL_DIFFICULTIES, {**_INITIALS, "E": "easy", "VH": "very-hard"}),
            "One point gives the attribute +0, -1, -2 or -3.",
        ),
        Column("defaults", "Defaults", notations.DEFAULTS, "Attributes and skills: DX-5, Shortsword-2.", ("Default",)),
        Column(
            "groups",
            "Groups",
            notation.several(notation.choice(GROUPS, notations.GROUP_SPELLINGS)),
            "Any group makes it a combat skill, with Art and Sport forms and that group's techniques.",
            aliases=("Group",),
        ),
        Column(
            "damage_steps",
            "Damage bonus at",
            notations.DAMAGE_STEPS,
            "The levels, relative to its attribute, that each add 1 per die to strikes. Karate has 0, +1.",
            advanced=True,
        ),
        SUMMARY,
    ),
)

KINDS = (STYLE, TECHNIQUE, SKILL)
