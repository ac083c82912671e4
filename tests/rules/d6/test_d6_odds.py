"""D6 odds, against known figures and against the resolver itself."""

import random

import pytest
from msgspec.structs import replace

from rules.core.dice import RandomDice
from rules.core.errors import RulesError
from rules.core.fields import read_answers
from rules.core.referee import Exchange, Fighter
from rules.d6.content import Technique
from tests.rules.brute import assert_odds_match_resolver
from tests.stock import build, game

D6 = game("d6")
UNARMED = "Martial Arts (unarmed)"
# A wild die has some forty totals, so each check rolls few of them. Ratings under 1D are pips with no die.
STILL = "Strength 0D+1, Perception 0D+2"
SMALL = f"{STILL}, Brawling 0D+2, {UNARMED} 0D+2, Knowledge 0D+1"
NO_DEFENSE = {"foe_defense": "none"}


def edited(key, **changes):
    return replace(D6.catalogue.entries[f"technique.{key}"], **changes)


EASY = (
    edited("nerve-punch", difficulty=4, knockout=1),
    edited("high-precision-punch", difficulty=4, damage="STR+2", missed_damage="STR"),
    edited("sweeping-kick", difficulty=3, damage="STR+1", target_penalty=1),
    edited("cushion-fall", difficulty=3),
    edited("feint", bonus=1),
    edited("parry", difficulty=3),
)


def test_known_chances_to_land():
    def chance(line, foe, key):
        return float(D6.referee().chances(build(D6, line), [build(D6, foe)])[f"technique.{key}"])

    assert round(chance(f"Brawling 5D, {UNARMED} 3D+2", f"Brawling 5D, {UNARMED} 2D", "punch"), 5) == 0.78889
    assert round(chance(f"Brawling 5D, {UNARMED} 9D, Nerve Punch", "Brawling 2D", "nerve-punch"), 5) == 0.99851


@pytest.mark.parametrize(
    ("action", "mine", "foes", "answers", "states", "wild_one"),
    [
        ("technique.grapple", f"{STILL}, Brawling 1D, {UNARMED} 1D", [SMALL], {}, {}, "removes"),
        ("technique.kick", SMALL, [STILL], {}, {}, "counts"),
        ("technique.lock", f"{SMALL}, Lock", [STILL], {}, {"held": "gripped"}, "counts"),
        ("technique.high-precision-punch", f"{SMALL}, High Precision Punch", [STILL], {}, {}, "counts"),
        ("plain.strike", f"{STILL}, Brawling 1D+2", [STILL], {"called": "large", **NO_DEFENSE}, {}, "counts"),
        ("technique.nerve-punch", f"{SMALL}, Nerve Punch", [STILL], {"kill": "yes"}, {}, "counts"),
        ("technique.sweeping-kick", f"{SMALL}, Sweeping Kick", [STILL, STILL], {}, {}, "counts"),
        ("technique.feint", f"{SMALL}, Feint", [STILL], {}, {}, "counts"),
        ("technique.parry", SMALL, [f"{STILL}, Brawling 1D"], {}, {}, "counts"),
        ("plain.guard", f"{STILL}, Melee Parry 0D+2, Wields Club", [f"{STILL}, Brawling 1D"], {}, {}, "counts"),
        ("technique.cushion-fall", f"{SMALL}, Cushion Fall", [], {"fall": "2D"}, {}, "counts"),
        ("technique.quick-recovery", f"Brawling 2D, {UNARMED} 2D, Quick Recovery", [], {}, {}, "removes"),
        ("keep-hold", "Strength 1D+1", ["Strength 1D"], {}, {"held": "gripped"}, "removes"),
        ("initiative", "Dexterity 1D+2", ["Dexterity 1D"], {}, {}, "counts"),
    ],
)
def test_the_odds_are_those_of_every_roll(action, mine, foes, answers, states, wild_one):
    d6 = game("d6", *EASY, wild_one=wild_one)
    others = tuple(Fighter("Foe", build(d6, line), states) for line in foes)
    exchange = Exchange(Fighter("Me", build(d6, mine)), others, action, answers)
    assert_odds_match_resolver(d6.referee(), exchange, set_up=["_sides", "_resolver"])


def any_answer(chance, field):
    if chance.random() < 0.75:
        return field.default
    if field.kind == "number":
        return str(
            chance.randint(max(field.low, -3), min(field.high, field.low + 3) if field.low > 0 else min(field.high, 3))
        )
    return chance.choice([value for value, _ in field.choices] or ["", "yes"])


def test_every_action_plays_or_says_why_not():
    everything = ", ".join(D6.catalogue.title(each.key) for each in D6.catalogue.all(Technique))
    master = f"Brawling 5D, Melee 5D, {UNARMED} 9D, Martial Arts (armed) 6D, {everything}"
    lines = (
        master,
        f"{master}, Wields Staff, Armour 1D",
        "Wields Blaster",
        "Lightsaber 5D, Martial Arts (armed), Wields Club",
    )
    chance, referee, builds, played = random.Random(6), D6.referee(), [build(D6, line) for line in lines], set()

    def fighter(which):
        return Fighter("Someone", which, {field.key: any_answer(chance, field) for field in referee.states})

    for mine in builds * 6:
        for action in referee.actions(Fighter("", mine)):
            foes = tuple(fighter(chance.choice(builds)) for _ in range(chance.choice((0, 1, 1, 1, 1, 3))))
            asked = Exchange(fighter(mine), foes, action.key)
            for _ in range(2):
                answers = {field.key: any_answer(chance, field) for field in referee.questions(asked)}
                asked = Exchange(asked.me, foes, action.key, answers)
            try:
                asked = referee.answered(asked)
                assert referee.preview(asked)
            except RulesError:
                continue
            outcome, charts = referee.resolve(asked, RandomDice(chance)), referee.odds(asked)
            bars = {(chart.title, label): share for chart in charts for label, share in chart.bars}
            assert all(0 <= share <= 1 for share in bars.values())
            assert all(bars[fact] for fact in outcome.facts)
            assert [read_answers(referee.states, states) for states in outcome.states] == list(outcome.states)
            played.add(action.key)
    assert len(played) >= 35
