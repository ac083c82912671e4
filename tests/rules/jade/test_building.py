"""Classes, levels, slots and the sheet."""

import tomllib
from dataclasses import replace
from importlib.resources import files

import pytest

from rules.core.build import Step
from rules.core.errors import RulesError, UnknownItemError
from rules.core.quote import Terms
from rules.core.soundness import check_list
from rules.jade.content import Proficiency
from rules.jade.kinds import CLASSES
from tests.stock import build, game, move, offer, value

JADE = game("jade")
IRON_PALM = Proficiency(
    key="proficiency.iron-palm",
    name="Iron Palm",
    cost=2,
    min_level=4,
    prerequisites=("proficiency.tumbling",),
    damage=2,
)


def sheet(line, rules=JADE):
    return rules.sheet(build(rules, line))


def grid(line, title, rules=JADE):
    return next(each.rows for each in sheet(line, rules).grids if each.title == title)


def problems(line):
    return [problem.text for problem in JADE.audit(build(JADE, line))]


@pytest.mark.parametrize(
    ("names", "weapon", "nonweapon", "thac0"),
    [
        ("Fighter Ranger Paladin", "8", "7", "9"),
        ("Cleric Druid Monk", "5", "8", "14"),
        ("Thief Bard Talon", "5", "6", "15"),
        ("Mage", "3", "8", "17"),
    ],
)
def test_slots_and_thac0_at_level_twelve(names, weapon, nonweapon, thac0):
    for name in names.split():
        shown = [value(sheet(f"{name} 12"), each) for each in ("Weapon slots left", "Nonweapon slots left", "THAC0")]
        assert shown == [weapon, nonweapon, thac0]


def test_every_row_of_the_strength_table():
    scores = [*range(1, 19), *(f"18/{p}" for p in ("01", 50, 51, 75, 76, 90, 91, 99, "00")), *range(19, 26)]

    def column(name):
        return " ".join(value(sheet(f"Strength {score}"), name).strip("+%") for score in scores)

    assert column("To hit") == "-5 -3 -3 -2 -2 -1 -1 0 0 0 0 0 0 0 0 0 1 1 1 1 2 2 2 2 2 2 3 3 3 4 4 5 6 7"
    assert column("Damage") == "-4 -2 -1 -1 -1 0 0 0 0 0 0 0 0 0 0 1 1 2 3 3 3 3 4 4 5 5 6 7 8 9 10 11 12 14"
    assert (
        column("Bend Bars") == "0 0 0 0 0 0 0 1 1 2 2 4 4 7 7 10 13 16 20 20 25 25 30 30 35 35 40 50 60 70 80 90 95 99"
    )


@pytest.mark.parametrize(
    ("size", "chances", "limits", "speed"),
    [
        ("Small", "60 50 40 30 20 10 0 -10 -20 -30 -40 -50", ["6", "4", "2"], "1"),
        ("Medium", "70 60 50 40 30 20 10 0 -10 -20 -30 -40", ["8", "6", "4"], "2"),
        ("Large", "90 80 70 60 50 40 30 20 10 0 -10 -20", ["12", "8", "6"], "3"),
    ],
)
def test_every_cell_of_the_shrug_off_and_pile_tables(size, chances, limits, speed):
    assert " ".join(row[1].removesuffix("%") for row in grid(size, "Shrug-off")) == chances
    assert [row[1] for row in grid(size, "How many can pile on")] == limits
    assert value(sheet(size), "Grapple speed") == speed


def test_a_monks_own_table_has_her_modifiers_worked_in():
    assert grid(JADE.example, "Shrug-off")[5] == ("6", "20%", "95%", "68%")


def test_grapple_damage_climbs_and_the_first_two_points_are_subdual():
    assert grid("Strength 16", "Grapple damage by round")[:2] == (("1", "2", "2", "0"), ("2", "3", "2", "1"))
    assert [row[1] for row in grid("Strength 2", "Grapple damage by round")] == ["1", "1", "1", "2", "3", "4"]


def test_tumbling_costs_double_outside_the_rogue_group():
    prices = [offer(JADE.offers(build(JADE, name)), "Tumbling").cost for name in ("Bard", "Monk")]
    assert prices == ["1 nonweapon slot", "2 nonweapon slots"]


def test_a_mage_waits_for_level_six_to_get_a_second_weapon_slot():
    mage = build(JADE, "Mage 5, Weapon slots elsewhere 1")
    assert offer(JADE.offers(mage), "Unarmed Combat").refusals == ("Needs 1 weapon slot; you have 0 left.",)
    level = offer(JADE.offers(mage), "Level")
    assert (level.price, level.referrals) == (0, ("A level-up always waits for the GM.",))
    assert level.summary == "Brings 1 weapon slot, 1 nonweapon slot and a better shrug-off."
    assert offer(JADE.offers(mage.with_rank("level", 6)), "Unarmed Combat").refusals == ()


def test_a_draft_above_the_first_level_goes_to_the_gm_and_none_is_below_it():
    quote = JADE.quote(JADE.blank(), Step("level", 2), Terms(creation=True))
    assert (quote.refusals, quote.referrals) == ((), ("A level-up always waits for the GM.",))
    assert JADE.lower(JADE.blank(), "level") is None


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Mage 5, Unarmed Combat 2", "Uses 2 weapon slots, but has earned only 1."),
        ("Thief 3, Tumbling 2", "Tumbling can be taken only once."),
        ("Monk 3, Strength 18/50", "Percentile Strength is for warriors only."),
        ("Fighter 3, Strength 17/50", "Only Strength 18 takes a percentile."),
    ],
)
def test_an_illegal_line_is_read_and_flagged(line, problem):
    assert problems(line) == [problem]


@pytest.mark.parametrize(
    "line", ["Monk 2, Mage 3", "Small, Large", "Strength 26", "Strength 18/101", "Monk 0", "Monk 2, Level 3", "Large 2"]
)
def test_nonsense_is_refused(line):
    with pytest.raises(RulesError):
        JADE.read_line(line)


def test_a_stat_line_comes_back_as_written():
    line = "Bo: Ranger 9, Large, Strength 18/00, AC -2, Unarmoured AC 8, Tumbling, Weapon slots elsewhere 3"
    assert JADE.write_line(*JADE.read_line(line)) == line


@pytest.mark.parametrize("item", ["class.monk", "level/level", "proficiency.tumbling/class.monk", ""])
def test_made_up_items_are_unknown(item):
    with pytest.raises(UnknownItemError):
        JADE.quote(JADE.blank(), Step(item, 1))


def test_a_house_proficiency_gives_all_its_refusals_and_then_its_bonus():
    house = game("jade", IRON_PALM)
    mage = build(house, "Mage 2")
    assert offer(house.offers(mage), "Iron Palm").refusals == (
        "Needs Tumbling.",
        "Needs level 4; you are level 2.",
        "Needs 2 weapon slots; you have 1 left.",
    )
    assert len(offer(house.offers(replace(mage, waived={IRON_PALM.key})), "Iron Palm").refusals) == 1
    assert move(sheet("Monk 4, Strength 16, Tumbling, Iron Palm", house), "Punch").damage.value == "1d2+3"
    assert house.tree(mage)[1].unlocks[0].item == IRON_PALM.key


def test_a_house_class_follows_its_group_where_left_blank():
    cells = {"name": "Wrestler", "group": "warriors", "weapon_slots": "6", "monk_bonus": "yes"}
    house = game("jade", CLASSES.read("class.wrestler", cells, [], JADE.catalogue))
    assert value(sheet("Wrestler 3", house), "Weapon slots left") == "7"
    assert move(sheet("Wrestler 3", house), "Shrug-off").target.value == "92%"


def test_a_name_that_a_stat_line_could_not_tell_apart_is_refused():
    house = game("jade", Proficiency(key="proficiency.large", name="Large"))
    assert check_list(house) == {"proficiency.large": {"name": '"Large" already means something else in a stat line.'}}


def test_a_sheet_outlives_its_class():
    orphan = JADE.blank().with_traits({"class": "class.gone"})
    assert JADE.sheet(orphan).headline == "Classless 1"
    assert [problem.text for problem in JADE.audit(orphan)] == ["This class is no longer on the house list."]


def test_the_sample_party_is_legal_at_every_step():
    for character in tomllib.loads((files("exchange") / "samples/jade.toml").read_text("utf-8"))["character"]:
        held = build(JADE, character["line"])
        for item in (*character.get("bought", ()), *character.get("waiting", ())):
            step = JADE.next_step(held, item)
            assert JADE.quote(held, step).refusals == ()
            held = held.with_rank(*step)
        assert JADE.audit(held) == []
