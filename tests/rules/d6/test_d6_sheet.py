"""The D6 sheet, technique tree and stat lines."""

import pytest
from msgspec.structs import replace

from rules.core.errors import RulesError
from tests.stock import build, game, move, value

D6 = game("d6")
UNARMED, ARMED = "Martial Arts (unarmed)", "Martial Arts (armed)"
BOTH = f"Brawling 5D, Melee 5D, {UNARMED} 6D, {ARMED} 6D, Initiative (unarmed)"


def sheet(line):
    return D6.sheet(build(D6, line))


@pytest.mark.parametrize(
    ("more", "bonuses"),
    [
        ("", ["+2D", "+0D", "+0D"]),
        ("Improved Initiative (unarmed)", ["+4D", "+2D", "+2D"]),
        ("Improved Initiative (unarmed), Initiative (armed)", ["+4D", "+2D", "+2D"]),
        ("Improved Initiative (unarmed), Initiative (armed), Improved Initiative (armed)", ["+4D", "+4D", "+2D"]),
    ],
)
def test_arnolds_initiative_techniques_never_stack(more, bonuses):
    arnold = sheet(f"{BOTH}, {more}")
    assert [value(arnold, f"Against {kind} foes") for kind in ("unarmed", "armed", "other")] == bonuses


@pytest.mark.parametrize(
    ("weapon", "slash", "thrust"),
    [("Vibro dagger", "7D", "5D"), ("Knife", "6D", "4D+1"), ("Staff", "6D+1", "4D+1"), ("Lightsaber", "6D", "4D")],
)
def test_a_weapon_is_capped_before_slash_or_thrust(weapon, slash, thrust):
    benke = sheet(f"Strength 4D, Melee 5D+1, {ARMED} 3D, Wields {weapon}")
    assert (move(benke, "Slash").damage.value, move(benke, "Thrust").damage.value) == (slash, thrust)


def test_a_move_shows_its_roll_difficulty_damage_and_working():
    punch = move(sheet(f"Strength 3D, Brawling 5D+2, {UNARMED} 4D+1, High Precision Punch"), "High Precision Punch")
    assert (punch.roll.value, punch.target.value, punch.damage.value) == ("10D", "Moderate", "2D+1")
    assert punch.roll.working == ("Brawling 5D+2, Martial Arts (unarmed) +4D+1 = 10D",)


def test_a_specialization_counts_only_where_it_fits():
    ketta = sheet(f"Brawling 5D, Boxing 6D, Melee 5D, Melee (Staffs) 7D, {UNARMED} 1D, {ARMED} 1D, Wields Staff")
    assert [move(ketta, name).roll.value for name in ("Punch", "Kick", "Thrust")] == ["7D", "6D", "9D"]


def test_double_blow_needs_a_staff():
    line = f"Melee 5D, {ARMED} 4D, Double Blow, Wields "
    assert move(sheet(line + "Club"), "Double Blow").roll is None
    assert move(sheet(line + "Staff"), "Double Blow").roll.value == "9D"


def test_a_banned_discipline_stays_on_the_sheet_and_is_flagged():
    strict = game("d6", replace(D6.catalogue.entries["discipline.unarmed"], availability="banned"))
    arnold = build(strict, f"Brawling 5D, {UNARMED} 2D, Feint")
    assert move(strict.sheet(arnold), "Punch").roll.value == "7D"
    assert [problem.text for problem in strict.audit(arnold)] == [f"{UNARMED} is banned in this campaign."]


def test_the_tree_hangs_each_technique_from_its_prerequisite():
    unarmed, armed = D6.tree(D6.blank())
    punch = next(branch for branch in unarmed.unlocks if branch.item == "technique.advanced-punch")
    assert [branch.item for branch in punch.unlocks] == ["technique.high-precision-punch", "technique.power-punch"]
    assert [(branch.item, branch.note) for branch in punch.unlocks[0].unlocks] == [("technique.nerve-punch", "Level 9")]
    assert armed.item == "discipline.armed"


def test_die_codes_and_names_are_read_as_people_type_them():
    typed = build(D6, "str 3d + 2, BRAWLING 4D+3, (A)Martial Arts(unarmed) 3 D, punch, initiative, armor +2")
    assert D6.write_line("Arnold", typed) == (
        "Arnold: Dexterity 2D, Knowledge 2D, Mechanical 2D, Perception 2D, Strength 3D+2, Technical 2D, Brawling 5D, "
        "Martial Arts (unarmed) 3D, Initiative (Martial Arts (unarmed)), Armour 0D+2"
    )
    assert D6.read_line(D6.write_line("", typed))[1] == typed


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Strength 4D, Brawling 3D", "Brawling: It starts at Strength 4D, so it cannot be 3D."),
        ("Punch", f"Punch (unarmed): Comes free with {UNARMED}."),
        (f"{UNARMED} 2D", f"{UNARMED}: Needs Brawling 5D; you have Brawling 2D."),
    ],
)
def test_an_illegal_line_is_read_and_says_why(line, problem):
    illegal = build(D6, line)
    assert [each.text for each in D6.audit(illegal)] == [problem]
    assert build(D6, D6.write_line("", illegal)) == illegal


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Strength 5000D", "not a die code"),
        ("Brawling", "whole die code"),
        ("Feint 2", "takes no rating"),
        ("Martial Arts 3D", "Say which"),
        ("Wields Club, Wields Knife", "only one weapon"),
    ],
)
def test_a_line_that_makes_no_sense_is_refused(line, message):
    with pytest.raises(RulesError, match=message):
        build(D6, line)


def test_a_technique_is_worded_as_a_stat_line_would_have_it():
    artist = build(D6, BOTH)
    item = D6.catalogue.find(["technique"], f"Initiative ({UNARMED})").key
    assert D6.wording(artist, item, 1) == "Initiative (unarmed)"
    assert D6.label(artist, item, 1).under == UNARMED
