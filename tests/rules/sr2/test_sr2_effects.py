"""Special effects, and the odds."""

import random
from fractions import Fraction

import pytest

from rules.core.dice import RandomDice
from rules.core.errors import RulesError
from rules.core.fields import YES
from rules.core.referee import Exchange, Fighter
from tests.rules import brute
from tests.rules.sr2.bouts import SR2, Bout
from tests.stock import build

ADAM = "Quickness 4, Strength 5, Unarmed Combat 8, Armed Combat 8"
SWORDSMAN = "Body 4, Armed Combat 4, Wields Sword, Armour 3"
HIT = {"stun": "3"}


def bout(action, bo=SWORDSMAN, **answers):
    return Bout(ADAM, action, bo, no_knockback="yes", **answers)


def test_adam_disarms_with_three_of_four_successes_and_the_last_burns_on_the_stun():
    punch = bout("unarmed/punch", effect_1="disarm", effect_2="stun").play(5, 1, 2, 1, 2)
    assert punch.throws[2:] == [(4, 4), (3, 4), (4, 2)]
    assert punch.bo == {"disarmed": "yes", "stun": "1"}  # Had the last success counted, it would be Moderate.


def test_an_effect_that_cannot_be_paid_stops_the_cheaper_one_behind_it():
    assert bout("unarmed/punch", effect_1="disarm", effect_2="feint").play(2, 0, 0).adam == {}


def test_extra_successes_lower_your_target_or_raise_theirs():
    stun = bout("unarmed/punch", effect_1="stun", extra_1=2).play(4, 0, 5, 0)
    assert (stun.throws[2], stun.bo) == ((5, 3), {**HIT, "stunned": "2"})
    feint = bout("unarmed/punch", effect_1="feint", extra_1=2).play(4, 0, 0, 0)
    assert (feint.throws[2], feint.adam) == ((3, 9), {"feint": "yes"})


@pytest.mark.parametrize(
    ("bo", "attack", "cost"),
    [
        ("Quickness 6, Unarmed Combat 4", "unarmed/punch", 4),
        ("Quickness 1, Unarmed Combat 4", "unarmed/punch", 2),
        ("Quickness 1, Unarmed Combat 4", "unarmed/kick", 1),
        ("Quickness 1, TaeKwon Do 4", "taekwon-do/kick", 2),
        ("Quickness 1, Thai Kick-boxing 4", "thai-kick-boxing/knee-strike", 2),
    ],
)
def test_a_blocker_sweeps_by_quickness_and_a_kicker_more_cheaply(bo, attack, cost):
    block = bout("unarmed/block", bo, foe_attack=attack, effect_1="sweep-takedown")
    assert block.play(0, cost).bo == {"prone": "yes"}
    assert block.play(0, cost - 1).bo == {}


def test_getting_inside_a_sword_costs_two_and_restoring_a_staff_too():
    inward = bout("unarmed/punch", effect_1="get-inside-reach")
    assert (inward.play(2, 0, 0).adam, inward.play(1, 0, 0).adam) == ({"inside": "yes"}, {})
    outward = bout("armed/parry", weapon="staff", theirs={"inside": "yes"}, effect_1="restore-reach")
    assert (outward.play(0, 2).bo, outward.play(0, 1).bo) == ({}, {"inside": "yes"})


def test_the_reach_variation_is_tested_after_the_damage_even_in_defeat():
    closing = bout("unarmed/punch", variations="get-inside-reach")
    assert closing.play(1, 2, 0, 2, 1).adam == {"physical": "3", "inside": "yes"}
    assert closing.play(0, 1, 0).adam == {"physical": "3"}


def test_keeping_two_opponents_out_costs_four_and_each_tests():
    screen = bout("unarmed/block", extra_opponents=2, effect_1="reduce-opponents").play(0, 4, 0, 1)
    assert screen.throws[2:] == [(3, 8), (3, 8)]
    assert "keeps 1 extra opponent out of the melee. 1 may join in" in screen.story


def test_a_throw_goes_through_half_the_armour_and_a_lock_grows_by_twos():
    throw = bout("unarmed/grapple", effect_1="throw", effect_2="lock", extra_2=2).play(8, 0, 1, 1)
    assert throw.throws[2:] == [(5, 4), (4, 4)]
    assert throw.bo == {**HIT, "held": "grapple", "lock": "2", "prone": "yes"}


def test_a_staff_sweep_floors_even_when_its_test_fails():
    sweep = bout("armed/weapon-strike", weapon="staff", effect_1="staff-sweep")
    assert (sweep.play(3, 0, 0, 0).bo, sweep.throws[2]) == ({**HIT, "prone": "yes"}, (5, 2))
    assert sweep.play(3, 0, 1, 0, 0).bo == {"stun": "6", "prone": "yes"}


def test_a_whip_can_pull_either_end_over():
    lash = bout("armed/weapon-strike", weapon="whip", effect_1="ensnare-limb")
    assert lash.play(2, 0, 3, 0, 2).bo == {"snared": "limb", "off_balance": "yes", "prone": "yes"}
    assert lash.play(2, 0, 0, 1, 2).adam == {"off_balance": "yes"}


def test_a_knife_takes_four_to_ensnare():
    lash = bout("armed/weapon-strike", "Armed Combat 2, Wields Knife", weapon="whip", effect_1="ensnare-weapon")
    assert lash.play(3, 0, 2).bo == {}
    assert lash.play(4, 0, 1, 1, 2).bo == {"snared": "weapon"}
    assert lash.play(4, 0, 2, 1, 2).bo == {"disarmed": "yes"}


def test_a_net_entangles_and_steel_locks():
    assert bout("armed/weapon-strike", weapon="net", effect_1="entangle").play(3, 0, 2).bo == {"entangled": "yes"}
    assert bout("unarmed/block", effect_1="lock-steel").play(0, 2).bo == {"steel": "yes"}
    assert bout("break-steel", mine={"steel": "yes"}).play(2, 1).adam == {}


@pytest.mark.parametrize(
    ("action", "state", "target"),
    [
        ("escape-net", {"entangled": "yes"}, 4),
        ("free-limb", {"snared": "limb"}, 3),
        ("free-weapon", {"snared": "weapon"}, 4),
    ],
)
def test_taking_time_makes_getting_free_easier(action, state, target):
    assert [bout(action, effort=effort).targets for effort in ("quick", "slow")] == [[(4, 5)], [(4, target)]]
    assert (bout(action, mine=state).play(1).adam, bout(action, mine=state).play(0).adam) == ({}, state)


def test_one_die_each_by_hand():
    duel = Bout("Unarmed Combat 1", "unarmed/punch", "Unarmed Combat 1")
    assert [chance for _, chance in duel.referee.odds(duel.exchange)[0].bars] == [Fraction(1, 2), *[Fraction(1, 4)] * 2]
    chances = SR2.referee().chances(build(SR2, "Unarmed Combat 1"), [build(SR2, "Unarmed Combat 1")])
    assert chances["skill.unarmed-combat/technique.grapple"] == Fraction(1, 6)


def hit_or_miss(throw, explodes, every_face=brute.faces):
    """Only reaching the target counts, so two faces stand for all and an exchange of six rolls stays quick."""
    hit = sum(chance for face, chance in every_face(throw, explodes).items() if face >= throw.target)
    return {1: 1 - hit, throw.target: hit}


SMALL = "Body 2, Quickness 1, Strength 1, Intelligence 1, Charisma 2, "
FOE = SMALL + "Armed Combat 1, Unarmed Combat 1, Wields Club"


@pytest.mark.parametrize(
    ("skills", "action", "bo", "answers"),
    [
        ("Unarmed Combat 2", "unarmed/kick", SMALL + "Unarmed Combat 1", {"no_knockback": ""}),
        ("Unarmed Combat 3", "unarmed/punch", FOE, {"effect_1": "feint", "variations": "pulled-punch"}),
        ("Unarmed Combat 1", "unarmed/punch", FOE, {"variations": "get-inside-reach", "foe_effect_1": "stun"}),
        ("Judo 2", "judo/judo-grapple", FOE, {"effect_1": "throw", "foe_defense": "none"}),
        ("Unarmed Combat 3", "unarmed/block", FOE, {"effect_1": "disarm"}),
        ("Unarmed Combat 2", "counter/unarmed/grapple", FOE, {"mine": {"held": "grapple"}, "effect_1": "lock"}),
        ("Armed Combat 2, Wields Whip", "armed/weapon-strike", FOE, {"effect_1": "ensnare-limb"}),
        (
            "Aikido 4",
            "aikido/block",
            FOE,
            {"effect_1": "reduce-opponents", "extra_opponents": 2, "crowd_quickness_1": 1},
        ),
        ("Karate 1", "karate/kiai", FOE, {}),
        ("Karate 1", "pull", FOE, {}),
        ("Karate 1", "break-hold", FOE, {"pool": 1}),
        ("Karate 1", "study", "Skillsoft (Judo) 7", {}),
    ],
)
def test_the_odds_are_those_of_every_roll(skills, action, bo, answers, monkeypatch):
    monkeypatch.setattr(brute, "faces", hit_or_miss)
    staged = Bout(SMALL + skills, action, bo, **{"no_knockback": "yes", **answers})
    brute.assert_odds_match_resolver(staged.referee, staged.exchange, set_up=["_set_up"])


def any_answer(picker, field):
    if field.kind == "number":
        return str(picker.randint(field.low, min(field.high, 3)))
    if field.kind == "toggle":
        return picker.choice(["", YES])
    values = [value for value, _ in field.choices]
    return ",".join(v for v in values if picker.random() < 0.25) if field.kind == "several" else picker.choice(values)


def test_any_action_with_any_answers_plays_out_or_is_refused_with_a_reason():
    picker, referee, played = random.Random(2), SR2.referee(), 0
    lines = [
        "Troll, Unarmed Combat 9, Judo 12, Boxing 7, Armed Combat 9, Martial Arts Weapons 12, Wields Manrikigusari",
        "Elf, Carromeleg 8, Aikido 9, Tai Chi 5, Karate 3, Skillwires 9, Skillsoft (Armed Combat) 7, Wields Staff",
        "Body 0, Skillwires 9, Skillsoft (Thai Kick-boxing) 3, Skillsoft (Martial Arts Weapons) 4",
        "Quickness 0",
    ]

    def fighter(line):
        states = {field.key: any_answer(picker, field) for field in referee.states if picker.random() < 0.15}
        return Fighter("Someone", build(SR2, line), states)

    for line in lines:
        for action in referee.actions(fighter(line)):
            answers = {}
            exchange = Exchange(fighter(line), (fighter(picker.choice(lines)),), action.key, answers)
            while field := next((each for each in referee.questions(exchange) if each.key not in answers), None):
                answers[field.key] = any_answer(picker, field) if picker.random() < 0.6 else field.default
            try:
                exchange = referee.answered(exchange)
                assert referee.preview(exchange)
            except RulesError:
                continue
            outcome = referee.resolve(exchange, RandomDice(picker))
            odds = {(chart.title, label): chance for chart in referee.odds(exchange) for label, chance in chart.bars}
            assert all(0 < odds[fact] <= 1 for fact in outcome.facts)
            assert all(
                field.read(now[field.key]) == now[field.key] for now in outcome.states for field in referee.states
            )
            played += 1
    assert played > 60
