import random
import re
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from rules.core.build import Step
from rules.core.errors import RulesError, UnknownItemError
from rules.core.names import slug
from rules.core.quote import Terms
from tests.stock import any_legal, build, game, move, offer, value

SR3 = game("sr3")
ROOT = Path(__file__).parents[3]
CREATION, UNTAUGHT, TAUGHT = Terms(creation=True), Terms(teaching="never"), Terms(teaching="always")


def quote(line, name, under=..., terms=TAUGHT, rules=SR3):
    return offer(rules.offers(build(rules, line), terms), name, under)


def sheet(line, rules=SR3):
    return rules.sheet(build(rules, line))


def problems(line, creation=False):
    return [problem.text for problem in SR3.audit(build(SR3, line), creation)]


@pytest.mark.parametrize(
    ("line", "name", "karma", "days"),
    [
        ("Quickness 6, Aikido 6", "Aikido", 21, 210),
        ("Quickness 6, Aikido 6, Magic 6, Improved Ability 2", "Aikido", 21, 210),
        ("Quickness 6, Aikido 4", "Aikido", 12, 120),
        ("Quickness 3, Aikido 6", "Aikido", 24, 240),
        ("", "Aikido", 1, 10),
        ("Strength 4, Unarmed Combat 2", "Unarmed Combat", 4, 28),
        ("Quickness 5", "Quickness", 12, 84),
        ("Quickness 6", "Quickness", 21, 147),
        ("Troll, Strength 9", "Strength", 20, 140),
    ],
)
def test_karma_and_training_days(line, name, karma, days):
    found = quote(line, name)
    assert (found.price, found.days, found.refusals) == (karma, days, ())


def test_rounding_shows_in_the_working():
    assert "5 x 2.5 = 12.5, rounded down to 12 karma" in quote("Quickness 6, Aikido 4", "Aikido").working


@pytest.mark.parametrize(
    ("options", "karma", "days"),
    [({}, 21, 210), ({"linked": "highest"}, 15, 150), ({"linked": "average"}, 18, 180), ({"training": False}, 21, 0)],
)
def test_options_for_linked_attributes_and_training(options, karma, days):
    found = quote("Quickness 6, Willpower 2, Tai Chi Chuan 5", "Tai Chi Chuan", rules=game("sr3", **options))
    assert (found.price, found.days) == (karma, days)


def test_rounding_up_is_an_option():
    assert quote("Quickness 6, Aikido 4", "Aikido", rules=game("sr3", rounding="up")).days == 130


def test_a_teacher_is_needed_to_ten_and_then_going_alone_costs_more():
    assert quote("Aikido 9", "Aikido", terms=UNTAUGHT).refusals == ("Needs a teacher for Aikido 10.",)
    alone = quote("Quickness 6, Aikido 10", "Aikido", terms=Terms())
    assert (alone.price, alone.refusals, len(alone.referrals)) == (38, (), 1)
    dearer = game("sr3", surcharge=Decimal(2))
    assert quote("Quickness 6, Aikido 10", "Aikido", terms=UNTAUGHT, rules=dearer).price == 55


def test_attributes_stop_at_half_again_the_racial_limit():
    assert quote("Elf, Quickness 10", "Quickness").refusals == ()
    assert quote("Elf, Quickness 11", "Quickness").refusals == ("Quickness stops at 11 for an elf.",)


@pytest.mark.parametrize(
    ("style", "points"), [("Boxing 6", 8), ("Judo 5", 9), ("Judo 3", 5), ("Aikido 6", 16), ("Hapkido 6", 20)]
)
def test_creation_prices_each_point_and_rounds_once(style, points):
    assert SR3.budgets(build(SR3, f"Quickness 4, Strength 4, {style}"))[1].spent == points


def test_nothing_starts_above_six():
    assert quote("Aikido 6", "Aikido", terms=CREATION).refusals == ("No skill or style starts above 6.",)
    assert quote("Troll, Body 11", "Body", terms=CREATION).refusals == ("Body starts at 11 at most for a troll.",)


def test_the_fourth_die_takes_rating_thirteen():
    assert quote("Karate Shotokan 12, Attack dice 3", "Attack dice").refusals == (
        "Needs 6 MA points; you have 5 left.",
    )
    assert quote("Karate Shotokan 13, Attack dice 3", "Attack dice").refusals == ()
    assert quote("Karate Shotokan 13, Attack dice 4", "Attack dice").maxed


def test_every_reason_is_given_at_once():
    assert quote("Aikido 3", "Atemi strike").refusals == (
        "Needs Aikido 15; you have 3.",
        "Needs 6 MA points; you have 3 left.",
    )


def test_an_armed_style_gives_a_weapon_a_rating_point():
    assert quote("Kenjutsu 2, Katana", "Sword").refusals == ()
    assert quote("Kenjutsu 1, Katana", "Sword").refusals == ("Needs 1 weapon pick; you have 0 left.",)


@pytest.mark.parametrize(("style", "cost"), [("Boxing", "0.5"), ("Judo", "0.75"), ("Aikido", "1"), ("Hapkido", "1.25")])
def test_improved_ability_follows_the_first_multiplier(style, cost):
    assert quote(f"Adept, {style} 3", "Improved Ability").price == Decimal(cost)
    assert quote(f"Adept, {style} 3", "Improved Ability", rules=game("sr3", improved_ability="flat")).price == 0.5


def test_improved_ability_gives_dice_and_no_ma_points():
    jane = sheet("Magic 6, Aikido 6, Improved Ability 2")
    assert (move(jane, "Dodge").roll.value, value(jane, "MA points left"), value(jane, "Power points left")) == (
        "8",
        "6",
        "4",
    )


@pytest.mark.parametrize(
    ("line", "name", "numbers"),
    [
        ("Strength 5, Karate Shotokan 8, Attack dice 1", "Kick", ("9", "4", "5M stun")),
        ("Strength 5, Aikido 15, Atemi strike", "Atemi strike", ("15", "4", "3S")),
        ("Aikido 6, Defense target -1", "Dodge", ("6", "3", None)),
        ("Aikido 6, Wields Jo", "Bash", ("6", "6", "5M stun")),
        ("Strength 4, Kenjutsu 3, Knife, Katana, Wields Katana", "Slash", ("3", "4", "8M")),
        ("Whips 3, Wields Monowhip", "Strike", ("3", "4", "10S")),
        ("Escrima 4, Empty hand", "Punch", ("4", "5", "3M stun")),
        ("Strength 6, Commando Training 5, Killing Strike 2", "Killing Strike 2", ("5", "5", "6S")),
    ],
)
def test_a_moves_dice_target_and_damage(line, name, numbers):
    found = move(sheet(line), name)
    assert (found.roll.value, found.target.value, found.damage and found.damage.value) == numbers


def test_a_lent_weapons_moves_wait_until_it_is_in_hand():
    assert [each.name for each in sheet("Aikido 6").moves] == ["Hold", "Throw", "Dodge"]
    assert sheet("Aikido 6").grids == ()
    bash = move(sheet("Aikido 6, Wields Jo"), "Bash")
    assert (bash.roll.value, bash.target.value, bash.damage.value) == ("6", "6", "5M stun")


def test_a_conditional_bonus_is_shown_but_not_added():
    dodge = move(sheet("Aikido 6, Many opponents"), "Dodge")
    assert (dodge.target.value, dodge.effects) == ("4", (("Many opponents", "-1 target, against several opponents"),))


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Karate Shotokan 2, Attack dice 2", "Karate Shotokan: 3 MA points spent, but you have only 2 MA points."),
        ("Willpower 5, Astral Combat System 1", "Astral Combat System 1: Needs Intelligence 5; you have 3."),
        ("Kenjutsu 2, Club (Kenjutsu)", "Club (Kenjutsu): It is not among the style's weapons."),
        ("Magic 6, Judo 1, Improved Ability 2", "Improved Ability (Judo) 2: Needs Judo 2; you have 1."),
        ("Centering 2", "Centering 2: Only an adept can center."),
        ("Strength 10", "Strength 10: It stops at 9 for a human."),
    ],
)
def test_an_illegal_stat_line_is_read_and_its_problem_named(line, problem):
    assert problems(line) == [problem]


def test_an_absurd_rating_is_an_error():
    with pytest.raises(RulesError, match="0 to 99"):
        build(SR3, "Aikido 5000")


@pytest.mark.parametrize(
    "item",
    [
        "weapon.katana",
        "style.aikido/weapon.katana",
        "style.aikido/ability.bokken-and-jo",
        "skill.clubs/weapon.club",
        "style.aikido/improved/x",
    ],
)
def test_a_made_up_item_is_unknown(item):
    with pytest.raises(UnknownItemError):
        SR3.quote(SR3.blank(), Step(item, 1))


@pytest.mark.parametrize("terms", [TAUGHT, CREATION])
def test_legal_steps_never_end_in_a_fault_and_the_stat_line_reads_back(terms):
    chance, made = random.Random(1), build(SR3, "Ork, Magic 6, Wields Club, Armour 2")
    for _ in range(120):
        step = any_legal(chance, SR3, made, terms)
        made = made.with_rank(step.item, step.rank)
    assert list(SR3.faults(made, terms.creation)) == []
    assert build(SR3, SR3.write_line("", made)) == made


def test_the_sample_party_is_legal_and_can_pay():
    for character in tomllib.loads((ROOT / "exchange/samples/sr3.toml").read_text())["character"]:
        made, karma = build(SR3, character["line"]), character["award"]["karma"]
        assert SR3.audit(made, creation=True) == []
        for item in (*character["bought"], *character["training"], *character["waiting"]):
            step = SR3.quote(made, SR3.next_step(made, item), Terms(funds={"karma": karma}))
            assert step.refusals == ()
            made, karma = made.with_rank(item, step.rank), karma - step.price * (step.currency == "karma")


def test_every_ruling_that_is_cited_has_a_heading():
    headings = {slug(text) for text in re.findall(r"(?m)^## (.*)", (ROOT / "docs/rulings/sr3.md").read_text())}
    code = "".join(path.read_text() for path in (ROOT / "rules/sr3").rglob("*.py"))
    assert {"karma", "holds"} <= set(re.findall(r'ruling="([a-z-]+)"', code)) <= headings
