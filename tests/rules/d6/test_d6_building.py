"""Buying things in D6: prices, times, entry rules and creation."""

import random
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from rules.core.build import Build
from rules.core.errors import UnknownItemError
from rules.core.quote import Terms
from tests.stock import any_legal, build, game, move, offer, value

D6 = game("d6")
UNARMED, ARMED = "Martial Arts (unarmed)", "Martial Arts (armed)"
ARNOLD = f"Strength 3D, Brawling 5D, {UNARMED} 3D+2"
ALONE, CREATION = Terms(teaching="never"), Terms(creation=True)


def quote(line, name, under=..., terms=None, d6=D6):
    return offer(d6.offers(build(d6, line), terms or Terms()), name, under)


def test_arnold_at_3d_plus_2_learns_up_to_level_3():
    assert quote(ARNOLD, "Advanced Punch").refusals == ()
    assert quote(ARNOLD, "Power Punch").refusals == (
        "Needs Martial Arts (unarmed): you have 3D+2 of the 5D needed.",
        "Needs Advanced Punch.",
    )


@pytest.mark.parametrize(
    ("options", "terms", "expected"),
    [
        ({}, Terms(), (2, 14, "2 weeks")),
        ({}, ALONE, (4, 28, "4 weeks")),
        ({"untaught": "rule"}, ALONE, (4, 56, "8 weeks")),
        ({"training": False}, ALONE, (4, 0, "none")),
        ({}, CREATION, (2, 0, "none")),
    ],
)
def test_arnold_learns_feint(options, terms, expected):
    feint = quote(ARNOLD, "Feint", terms=terms, d6=game("d6", **options))
    assert (feint.price, feint.days, feint.training) == expected


@pytest.mark.parametrize(
    ("name", "price", "taught", "alone"),
    [("Brawling", 5, 5, 10), ("Boxing", 3, 3, 6), (UNARMED, 6, 42, 84), ("Strength", 30, 210, 420), (ARMED, 2, 14, 28)],
)
def test_a_pip_is_priced_by_the_dice_held_before_it(name, price, taught, alone):
    with_teacher, without = quote(ARNOLD, name), quote(ARNOLD, name, terms=ALONE)
    assert (with_teacher.price, without.price, with_teacher.days, without.days) == (price, price, taught, alone)


def test_use_in_the_last_adventure_spares_only_skills_their_training_and_waits_for_the_gm():
    used = Terms(claims=frozenset({"used"}))
    brawling = quote(ARNOLD, "Brawling", terms=used)
    assert (brawling.days, brawling.referrals) == (0, ("Claimed: Used in the last adventure.",))
    assert quote(ARNOLD, UNARMED, terms=used).days == 42


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("Feint", "4 character points, 4 weeks"),
        (UNARMED, "6 character points, 12 weeks"),
        ("Boxing", "3 character points, 6 days"),
        ("Strength", "30 character points, 60 weeks"),
    ],
)
def test_a_player_may_go_without_the_teacher_and_needs_no_gm_for_it(name, terms):
    alone = quote(ARNOLD, name, terms=Terms(claims=frozenset({"untaught"})))
    assert (alone.terms, alone.referrals) == (terms, ())
    assert "untaught" in [claim.key for claim in quote(ARNOLD, name).claims]
    assert "untaught" not in [claim.key for claim in quote(ARNOLD, name, terms=ALONE).claims]


def test_ended_lessons_end_taught_prices_though_the_list_has_a_teacher():
    expelled = replace(build(D6, ARNOLD), teachers={"discipline.unarmed": 0})
    assert offer(D6.offers(expelled), "Feint").terms == "4 character points, 4 weeks"


def test_a_teacher_goes_up_to_whole_dice():
    assert quote(f"Brawling 5D, {UNARMED} 9D+2", UNARMED).training == "18 weeks"
    assert quote(f"Brawling 5D, {UNARMED} 10D", UNARMED).training == "40 weeks"
    assert quote(ARNOLD, "Strength", d6=game("d6", attributes_taught_to=3)).training == "60 weeks"


def test_a_discipline_learned_in_play_brings_its_automatic_techniques():
    before = build(D6, "Brawling 5D")
    after = before.with_rank(*D6.next_step(before, "discipline.unarmed"))
    assert [m.name for m in D6.sheet(after).moves if m.under == UNARMED] == ["Punch", "Kick", "Parry", "Grapple"]
    locked, known = offer(D6.offers(before), "Kick"), offer(D6.offers(after), "Kick")
    assert (locked.maxed, locked.refusals, known.maxed) == (False, (f"Comes free with {UNARMED}.",), True)


def test_a_specialization_does_not_open_a_discipline():
    assert quote("Melee 4D+2, Knives 6D", ARMED).refusals == (
        "Needs Melee 5D or Lightsaber 5D; you have Melee 4D+2 and Lightsaber 2D.",
    )


def test_benke_uses_his_art_with_a_lightsaber_only_until_melee_is_5d():
    def slash(melee, weapon):
        return move(D6.sheet(build(D6, f"Lightsaber 6D+2, Melee {melee}, {ARMED} 1D, Wields {weapon}")), "Slash")

    assert slash("4D+2", "Lightsaber").roll.value == "6D+2"
    assert slash("4D+2", "Club").roll is None
    assert slash("4D+2", "Club").note.startswith("Lightsaber only, until Melee is 5D.")
    assert slash("5D", "Club").roll.value == "5D"


def test_a_waived_discipline_can_be_raised_without_its_entry():
    gifted = Build(build(D6, f"{UNARMED} 1D").ranks, waived=frozenset({"discipline.unarmed"}))
    assert (D6.audit(gifted), offer(D6.offers(gifted), UNARMED).refusals) == ([], ())


def test_raising_an_attribute_lifts_its_skills_but_not_their_specializations():
    sheet = D6.sheet(build(D6, "Strength 3D, Brawling 4D+2, Boxing 5D").with_rank("attribute.strength", 10))
    assert (value(sheet, "Brawling"), value(sheet, "Boxing")) == ("5D", "5D")


def test_creation_has_three_pots_and_unspent_points_go_into_play():
    draft = build(D6, f"Strength 4D, Brawling 5D, Boxing 6D, {UNARMED} 2D, Feint")
    assert [(pot.spent, pot.total) for pot in D6.budgets(draft)] == [(42, 54), (10, 21), (2, 5)]
    assert D6.opening_funds(draft) == {"character points": 3, "force points": 1}
    assert D6.audit(draft, creation=True) == []
    offers = D6.offers(draft, CREATION)
    assert offer(offers, "Strength").refusals == ("An attribute starts at 4D at most; this is 4D+1.",)
    assert offer(offers, UNARMED).refusals == ("At most 2D goes into one skill at creation; this is 2D+1.",)


def test_the_gm_sets_other_creation_numbers():
    rich = game("d6", attribute_dice=24, attribute_least=3, attribute_most=5, skill_dice=12, skill_most=4)
    assert [(pot.spent, pot.total) for pot in rich.budgets(rich.blank())][:2] == [(54, 72), (0, 36)]
    assert (
        rich.audit(build(rich, "Strength 5D, Brawling 9D"), True)[0].text == "Dexterity is 2D; it must be at least 3D."
    )


@pytest.mark.parametrize("item", ["attribute.luck", "weapon.club", "skill.melee/skill.melee", "short/technique.lock"])
def test_hand_made_items_are_unknown(item):
    with pytest.raises(UnknownItemError):
        D6.label(D6.blank(), item, 1)


@pytest.mark.parametrize("creation", [False, True])
def test_legal_steps_never_lead_to_a_fault_and_the_stat_line_keeps_up(creation):
    chance, current, paid = random.Random(6), build(D6, "Strength 4D, Dexterity 4D"), 0
    before = sum(pot.spent for pot in D6.budgets(current))
    for _ in range(150):
        if step := any_legal(chance, D6, current, Terms(creation)):
            assert not creation or (D6.lower(current.with_rank(step.item, step.rank), step.item)) == current.rank(
                step.item
            )
            current, paid = current.with_rank(step.item, step.rank), paid + step.price
            assert list(D6.faults(current, creation)) == []
    assert D6.sheet(build(D6, D6.write_line("", current))) == D6.sheet(current)
    assert not creation or paid == sum(pot.spent for pot in D6.budgets(current)) - before


def test_the_sample_party_is_legal_and_can_afford_its_purchases():
    sample = tomllib.loads((Path(__file__).parents[3] / "exchange/samples/d6.toml").read_text())
    left = []
    for character in sample["character"]:
        current, funds = build(D6, character["line"]), character["award"]["character points"]
        assert D6.audit(current) == []
        for item in (item for stage in ("bought", "training", "waiting") for item in character.get(stage, [])):
            step = D6.quote(current, D6.next_step(current, item), Terms(funds={"character points": funds}))
            assert step.refusals == ()
            current, funds = current.with_rank(item, step.rank), funds - step.price
        left.append(funds)
    assert left == [34, 6, 4, 5]
