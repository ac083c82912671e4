from decimal import Decimal

import pytest
from msgspec.structs import replace

from exchange.list_file import from_tables, to_tables
from rules.core.errors import FieldsError, RulesError
from rules.core.soundness import check_list
from rules.sr3.content import COST_TABLE, Style
from tests.stock import build, game, move, value

SR3 = game("sr3")
STYLES = SR3.catalogue.all(Style)


def typed(*abilities, **cells):
    cells = {"name": "Alley Boxing", "multipliers": "x2/2,5/3", "attacks": "Punch", "defenses": "dodge", **cells}
    return SR3.kind_of("style").read("style.alley-boxing", cells, abilities, SR3.catalogue)


def house_sheet(style, line):
    rules = game("sr3", style)
    assert check_list(rules) == {}
    return rules.sheet(build(rules, line))


def test_the_stock_list_has_the_promised_samples():
    assert [style.name for style in STYLES if not style.sample] == ["Aikido", "Astral Combat System"]
    assert (len(STYLES), sum(bool(style.weapons) for style in STYLES)) == (17, 4)
    assert {style.multipliers[0] for style in STYLES} == set(COST_TABLE)


def test_creation_and_adept_costs_are_prefilled():
    assert (typed().creation_costs, typed().adept_cost) == ((Decimal("1.5"), Decimal("2.5")), Decimal("0.75"))


def test_a_multiplier_outside_the_tables_needs_its_costs_typed():
    with pytest.raises(FieldsError) as error:
        typed(multipliers="4/5/6")
    assert set(error.value.faults) == {"creation_costs", "adept_cost"}


def test_a_plainly_named_ability_works_at_once():
    rows = [{"name": "Attack dice", "costs": "1/2"}, {"name": "Defence -1 TN", "costs": "3"}]
    style = typed(*rows, {"name": "punch strength +1", "costs": "1/1"}, {"name": "minimal Body 4"})
    sheet = house_sheet(style, "Body 4, Alley Boxing 8, Attack dice 2, Defence -1 TN, Punch strength 2")
    assert (move(sheet, "Punch").roll.value, move(sheet, "Punch").damage.value) == ("10", "5M stun")
    assert move(sheet, "Dodge").target.value == "3"
    assert [(each.attribute, each.rating) for each in style.minimums] == [("body", 4)]


def test_a_throw_can_draw_on_the_rating():
    style = typed({"name": "Leaf", "costs": "2", "bonus": "Throw with rating"}, defenses="Throw")
    assert move(house_sheet(style, "Alley Boxing 6, Leaf"), "Throw").damage.value == "(opponent's Body/2 + 1.5)M stun"


def test_a_style_can_allow_a_default_to_itself():
    style = typed({"name": "Street roots", "bonus": "Defaults to", "amount": "+2", "related": "Unarmed Combat"})
    punch = move(house_sheet(style, "Unarmed Combat 5"), "Punch", "Alley Boxing from Unarmed Combat")
    assert (punch.roll.value, punch.target.value) == ("5", "6")


def test_a_bare_sweep_is_the_blades_in_an_armed_style():
    assert typed(attacks="Kick and Sweep").attacks == ("kick", "leg-sweep")
    assert typed(attacks="Thrust, Sweep").attacks == ("thrust", "blade-sweep")


@pytest.mark.parametrize("cell", ["01/02/2004", "2004-01-02", "1-Feb", "1.2.04"])
def test_a_ladder_that_became_a_date_is_not_guessed(cell):
    with pytest.raises(FieldsError, match="looks like a date"):
        typed({"name": "Attack dice", "costs": cell})


@pytest.mark.parametrize(
    ("style", "field"),
    [
        (typed(multipliers="3/2/1"), "multipliers"),
        (typed(counter_only="Kick"), "counter_only"),
        (typed({"name": "Speed", "bonus": "Dice"}), "0.amount"),
        (typed({"name": "Stick", "bonus": "Other weapons", "related": "Judo"}), "0.related"),
    ],
)
def test_nonsense_is_refused_beside_its_field(style, field):
    assert list(SR3.check_entry(style)) == [field]


@pytest.mark.parametrize("cost", ["NaN", "0", "1e9", "1.005"])
def test_a_file_cannot_bring_an_impossible_cost(cost):
    with pytest.raises(RulesError, match="Multipliers and costs"):
        from_tables(type(SR3), {"style": [to_tables([typed()])["style"][0] | {"adept_cost": cost}]})


def test_a_weapon_dropped_from_a_style_stays_on_the_sheet_flagged():
    held = build(SR3, "Kenjutsu 3, Katana")
    rules = game("sr3", replace(SR3.catalogue.get(Style, "style.kenjutsu"), weapons=("weapon.sword",)))
    assert value(rules.sheet(held), "Katana") == "familiar"
    assert [problem.item for problem in rules.audit(held)] == ["style.kenjutsu/weapon.katana"]
