"""The D6 stock list, and what a GM can type into an editor or a spreadsheet."""

import re
from pathlib import Path

import pytest

from rules.core.errors import FieldsError
from rules.core.names import slug
from rules.core.soundness import check_list
from rules.d6.content import Technique
from tests.stock import build, game, move, offer

D6 = game("d6")
KIND = D6.kind_of("technique")
UNARMED_TABLE = """\
Punch|Automatic|Brawling+MA|None||STR
Kick|Automatic|Brawling+MA|None||STR+1D
Parry|Automatic|Brawling+MA|None||
Grapple|Automatic|Brawling+MA|None||
Feint|2|Knowledge+MA|None||
Sweep|2|Brawling+MA|None||STR+1
Cushion Fall|2|Brawling+MA|Moderate||
Quick Recovery|2|Brawling+MA|Easy||
Simple Throw|2|Brawling+MA|None|Grapple|STR+1D
Initiative|3|None|None||
Advanced Punch|3|Brawling+MA|Moderate||STR+2
Advanced Kick|3|Brawling+MA|Moderate||STR+2D
Defensive Posture|3|None|None||
Offensive Posture|3|None|None||
High Precision Punch|4|Brawling+MA|Moderate|Advanced Punch|STR-2
High Precision Kick|4|Brawling+MA|Moderate|Advanced Kick|STR
Advanced Parry|4|Brawling+MA|None||
Lock|5|Brawling+MA|Moderate|Grapple|
Power Punch|5|Brawling+MA|None|Advanced Punch|STR+1D
Power Kick|5|Brawling+MA|None|Advanced Kick|STR+2D
Improved Initiative|6|None|None|Initiative (Martial Arts (unarmed))|
Advanced Throw|6|Brawling+MA|None|Simple Throw|STR+3D
Sweeping Kick|7|Brawling+MA|Difficult||STR+2D
Nerve Punch|9|Brawling+MA|Heroic|High Precision Punch|STR+1D
Blind Fighting|9|Perception+MA|Heroic||"""


def typed(**cells):
    return KIND.read(
        "technique.house", {"name": "House", "discipline": "unarmed", "level": "2"} | cells, [], D6.catalogue
    )


def test_the_25_unarmed_techniques_have_the_supplements_numbers():
    rows = [KIND.write(t, D6.catalogue)[0] for t in D6.catalogue.all(Technique) if t.parent == "discipline.unarmed"]
    fields = ("name", "level", "rolls", "difficulty", "prerequisites", "damage")
    assert ["|".join(row[field] for field in fields) for row in rows] == UNARMED_TABLE.splitlines()


def test_a_house_technique_is_bought_and_rolled_like_a_stock_one():
    house = game(
        "d6", typed(difficulty="heroic + 5", damage="str \N{MINUS SIGN} 1d - 1", prerequisites="Parry and Feint")
    )
    line = "Strength 4D, Brawling 5D, Martial Arts (unarmed) 2D"
    assert offer(house.offers(build(house, line)), "House").refusals == ("Needs Feint.",)
    shown = move(house.sheet(build(house, f"{line}, Feint, House")), "House")
    assert (shown.kind, shown.roll.value, shown.target.value, shown.damage.value) == (
        "attack",
        "7D",
        "Heroic+5",
        "2D+2",
    )


@pytest.mark.parametrize(
    "cells", [{"damage": "lots"}, {"damage": "3"}, {"rolls": "Melee+MA"}, {"difficulty": "Hard"}, {"precision": "1D+1"}]
)
def test_an_unreadable_cell_is_named(cells):
    with pytest.raises(FieldsError) as error:
        typed(**cells)
    assert error.value.faults.keys() == cells.keys()


@pytest.mark.parametrize(
    ("cells", "field"),
    [
        ({"damage": "Weapon+1D"}, "damage"),
        ({"level": "automatic", "prerequisites": "Feint"}, "prerequisites"),
        ({"damage": "STR", "rolls": "None"}, "rolls"),
        ({"damage": "STR", "off_balance": "1D"}, "off_balance"),
        ({"discipline": "armed", "weapons": "stafff"}, "weapons"),
    ],
)
def test_nonsense_is_refused_beside_its_field(cells, field):
    assert list(check_list(game("d6", typed(**cells)))["technique.house"]) == [field]


def test_every_ruling_that_an_option_links_to_has_its_heading():
    page = (Path(__file__).parents[3] / "docs/rulings/d6.md").read_text()
    anchors = {slug(heading) for heading in re.findall(r"^## (.+)", page, re.MULTILINE)}
    assert {field.ruling for field in (*D6.options.fields(), *D6.referee().states)} - anchors == {""}
