"""What a GM may set for a D6 campaign."""

from typing import Annotated

from rules.core.options import Options, option

UNTAUGHT = {
    "example": "Twice the points and twice the weeks",
    "rule": "Twice the points and four times the weeks",
}
WILD_ONE = {"counts": "Counts as 1", "removes": "Removes itself and the highest die"}
INITIATIVE = {"dexterity": "Dexterity", "perception": "Perception"}


class D6Options(Options, frozen=True, kw_only=True):
    attribute_dice: Annotated[int, option("Attribute dice", low=6, high=120, group="Creation", ruling="creation")] = 18
    attribute_least: Annotated[int, option("Lowest attribute, in dice", low=1, high=20, group="Creation")] = 2
    attribute_most: Annotated[int, option("Highest attribute, in dice", low=1, high=20, group="Creation")] = 4
    skill_dice: Annotated[int, option("Skill dice", high=200, group="Creation", ruling="creation")] = 7
    skill_most: Annotated[int, option("Most dice put into one skill", low=1, high=20, group="Creation")] = 2
    starting_points: Annotated[
        int, option("Character points", help="They buy techniques. The rest goes into play.", group="Creation")
    ] = 5
    training: Annotated[bool, option("Training takes time", ruling="training-time")] = True
    attributes_taught_to: Annotated[
        int, option("Attributes are taught up to", help="In dice; 0 for no teachers.", high=99, ruling="teachers")
    ] = 10
    untaught: Annotated[
        str, option("A technique without a teacher", choices=UNTAUGHT, ruling="techniques-without-a-teacher")
    ] = "example"
    wild_one: Annotated[str, option("A first 1 on the wild die", choices=WILD_ONE, ruling="the-wild-die")] = "counts"
    initiative: Annotated[str, option("Initiative is rolled with", choices=INITIATIVE, ruling="initiative")] = (
        "dexterity"
    )
