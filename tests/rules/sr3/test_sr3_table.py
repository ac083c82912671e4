import random
from fractions import Fraction

import pytest

from rules.core.dice import DiceNeededError, GivenDice, RandomDice
from rules.core.errors import RulesError
from rules.core.referee import Exchange, Fighter
from tests.rules.brute import assert_odds_match_resolver
from tests.stock import build, game

SR3 = game("sr3")
RIG = "Rig: Strength 5, Karate Shotokan 8, Attack dice 1, Defense dice 2, Hard block"
THUG = "Thug: Body 4, Strength 4, Unarmed Combat 4"
JOHN = "John: Magic 6, Commando Training 6, Killing Strike 2, Centering 6"
MARIKO = "Mariko: Strength 4, Kenjutsu 4, Katana, Bokken, Wields Katana"
KICK, BLOCK = "style.karate-shotokan/attack.kick", "style.karate-shotokan/defense.block"


def fighter(line, states=None):
    return Fighter(*SR3.read_line(line), states or {})


def exchange(me, action, foe=THUG, mine=None, theirs=None, rules=SR3, **answers):
    return rules.referee().answered(Exchange(fighter(me, mine), (fighter(foe, theirs),), action, answers))


def scoring(hits, count):
    return [23] * hits + [1] * (count - hits)


def resolve(bout, *rolls, rules=SR3):
    """Each roll is (successes, dice)."""
    dice = GivenDice(*(scoring(*roll) for roll in rolls))
    outcome = rules.referee().resolve(bout, dice)
    assert not dice.left
    return outcome


def next_throw(bout, *rolls, rules=SR3):
    with pytest.raises(DiceNeededError) as need:
        resolve(bout, *rolls, rules=rules)
    return need.value.throw.count, need.value.throw.target


def test_rig_kicks_with_nine_dice_and_his_pool():
    assert next_throw(exchange(RIG, KICK)) == (9, 4)
    assert next_throw(exchange(RIG, KICK, pool="4")) == (13, 4)
    with pytest.raises(RulesError, match="from 0 to 4"):
        exchange(RIG, KICK, pool="5")


@pytest.mark.parametrize(("staging", "boxes", "rolls"), [("net", "10", []), ("core", "6", [(0, 4)])])
def test_rig_blocks_and_kicks_back(staging, boxes, rolls):
    rules = game("sr3", staging=staging)
    outcome = resolve(exchange(RIG, BLOCK, follow_up=KICK), (0, 4), (6, 10), (2, 4), *rolls, rules=rules)
    assert outcome.states == ({}, {"stun": boxes, "prone": "yes"})


def test_a_tie_goes_to_the_attacker_and_a_hard_block_still_softens_it():
    assert next_throw(exchange(RIG, BLOCK), (2, 4), (2, 10)) == (3, 3)


def test_an_attack_with_no_successes_misses():
    assert resolve(exchange(RIG, KICK), (0, 9), (0, 4)).headline == "Rig's Kick misses."


@pytest.mark.parametrize(("floor", "target"), [(True, 5), (False, 4)])
def test_john_centers_away_his_wounds_but_not_his_killing_strike(floor, target):
    strike = exchange(JOHN, "style.commando-training/attack.killing-strike.2", mine={"stun": "3"}, centering="yes")
    rules = game("sr3", centering_floor=floor)
    assert next_throw(strike, rules=rules) == (6, 7)
    assert next_throw(strike, (6, 6), rules=rules) == (6, target)


def test_a_throw_adds_its_fractions_before_rounding():
    throw = exchange("A: Strength 6, Judo 4", "style.judo/attack.throw", "B: Body 5")
    assert next_throw(throw, (1, 4)) == (5, 4)
    assert resolve(throw, (1, 4), (5, 5)).states[1] == {"prone": "yes"}


def test_aikido_throws_with_the_attacks_power_and_then_holds():
    throw = exchange(
        "Jane: Aikido 6, Improved throw", "style.aikido/defense.throw", "B: Body 5, Strength 8, Unarmed Combat 2"
    )
    assert next_throw(throw, (1, 2), (5, 6)) == (5, 6)
    outcome = resolve(throw, (1, 2), (5, 6), (2, 5))
    assert outcome.states[1] == {"stun": "6", "prone": "yes", "held": "yes", "hold_bonus": "2"}


def test_aikidos_hold_cannot_open():
    with pytest.raises(RulesError, match="only follows a won defense"):
        SR3.referee().preview(exchange("Jane: Aikido 6", "style.aikido/attack.hold"))


@pytest.mark.parametrize(
    ("pull", "grip", "after"),
    [(2, 1, {}), (2, 2, {"held": "yes", "hold_bonus": "1"}), (0, 6, {"held": "yes", "hold_bonus": "3"})],
)
def test_a_failed_escape_tightens_the_hold_up_to_the_rating(pull, grip, after):
    struggle = exchange(THUG, "break-free", "B: Strength 5, Judo 3", mine={"held": "yes", "hold_bonus": "1"})
    assert resolve(struggle, (pull, 4), (grip, 6)).states[0] == after


@pytest.mark.parametrize(
    ("me", "action", "foe", "attack", "reason"),
    [
        (RIG, BLOCK, MARIKO, "style.kenjutsu/attack.slash", "cannot meet a weapon"),
        (RIG, BLOCK, "B: Judo 3", "style.judo/attack.throw", "cannot meet a Throw"),
        (RIG, BLOCK, "B: Judo 3", "style.judo/attack.hold", "cannot meet a Hold"),
        (RIG, BLOCK, "B: Strength 20, Boxing 1", "style.boxing/attack.punch", "too powerful"),
        ("A: Aikido 3", "style.aikido/defense.throw", "B: Judo 3", "style.judo/attack.leg-sweep", "meet a Sweep"),
    ],
)
def test_some_defenses_cannot_meet_some_attacks(me, action, foe, attack, reason):
    with pytest.raises(RulesError, match=reason):
        SR3.referee().preview(exchange(me, action, foe, foe_attack=attack))


@pytest.mark.parametrize(
    ("attack", "weapon", "resistance", "knockdown"),
    [("thrust", "katana", 5, 6), ("slash", "katana", 5, 4), ("bash", "bokken", 3, 5)],
)
def test_armed_attacks_have_their_optional_effects(attack, weapon, resistance, knockdown):
    cut = exchange(MARIKO, f"style.kenjutsu/attack.{attack}", "B: Armour 3", weapon=f"weapon.{weapon}")
    assert next_throw(cut, (1, 4)) == (3, resistance)
    assert next_throw(cut, (1, 4), (1, 3)) == (3, knockdown)
    assert next_throw(cut, (1, 4), (1, 3), rules=game("sr3", armed_effects=False)) == (3, 4)


def test_reach_hinders_a_dodger_and_otherwise_helps_its_owner():
    dodged = exchange(MARIKO, "style.kenjutsu/attack.slash")
    assert (next_throw(dodged), next_throw(dodged, (1, 4))) == ((4, 4), (4, 5))
    parried = exchange(MARIKO, "style.kenjutsu/attack.slash", "B: Pole Arms/Staffs 3, Wields Staff")
    assert (next_throw(parried), next_throw(parried, (1, 4))) == ((4, 4), (3, 3))


def test_only_a_familiar_weapon_can_be_used():
    with pytest.raises(RulesError, match="familiar edged weapon"):
        SR3.referee().preview(exchange("A: Kenjutsu 4, Wields Katana", "style.kenjutsu/attack.slash"))


@pytest.mark.parametrize(("plane", "roll"), [("physical", (6, 6)), ("perceiving", (6, 5)), ("projecting", (7, 4))])
def test_the_astral_combat_system_is_at_home_only_out_of_the_body(plane, roll):
    mage = "A: Intelligence 5, Willpower 5, Astral Combat System 6, Attack dice 1"
    assert next_throw(exchange(mage, "style.astral-combat-system/attack.punch", plane=plane)) == roll


def test_astral_blows_use_charisma_and_lose_the_styles_bonuses():
    kick = exchange(f"{RIG}, Charisma 6", KICK, plane="projecting", foe_form="spirit", foe_force="5")
    assert (next_throw(kick), next_throw(kick, (3, 8)), next_throw(kick, (3, 8), (0, 5))) == ((8, 4), (5, 4), (5, 6))


def test_wounds_and_lying_down_carry_into_the_next_exchange():
    assert next_throw(exchange(RIG, KICK, mine={"stun": "3", "physical": "1", "prone": "yes"})) == (9, 9)
    outcome = resolve(exchange(RIG, KICK, theirs={"stun": "9", "prone": "yes"}), (1, 9), (0, 4), (0, 4))
    assert outcome.states[1] == {"stun": "10", "physical": "2", "prone": "yes"}


def test_public_lines_hold_none_of_the_opponents_numbers():
    bout = exchange(RIG, BLOCK, "Ogre: Body 13, Strength 17, Boxing 19")
    outcome = resolve(bout, (11, 19), (1, 10), (0, 3))
    public = [line for line in (*outcome.lines, *SR3.referee().preview(bout)) if not line.private]
    text = " ".join([outcome.headline, *(" ".join((line.text, *line.working)) for line in public)])
    assert "Deadly" in text
    assert not [secret for secret in ("13", "17", "16", "19", "11", "Boxing") if secret in text]


def test_the_chance_to_land_is_exact():
    chances = SR3.referee().chances(build(SR3, "Boxing 2"), [build(SR3, "Unarmed Combat 2")])
    assert chances == {"style.boxing/attack.punch": Fraction(5, 8)}


def test_a_huge_pool_is_refused():
    with pytest.raises(RulesError, match="up to 60"):
        SR3.referee().odds(exchange("A: Karate Shotokan 70", KICK))


SMALL = "B: Body 1, Strength 2, Unarmed Combat 1"
DOWN = {"theirs": {"prone": "yes"}}


@pytest.mark.parametrize(
    ("me", "action", "foe", "more"),
    [
        ("A: Body 1, Karate Shotokan 1", KICK, SMALL, {}),
        ("A: Body 1, Karate Shotokan 1, Hard block", BLOCK, SMALL, DOWN),
        ("A: Body 1, Aikido 1", "style.aikido/defense.throw", SMALL, {}),
        ("A: Body 1, Tai Chi Chuan 1", "style.tai-chi-chuan/defense.throw", SMALL, {"foe_other": "2"}),
        ("A: Body 1, Judo 2", "style.judo/attack.leg-sweep", SMALL, {}),
        ("A: Fencing 1, Knife", "style.fencing/attack.thrust", "B: Body 2, Armour 2", {}),
        ("A: Boxing 4", "style.boxing/attack.punch", "B: Body 2", DOWN | {"rules": game("sr3", staging="core")}),
        ("A: Adept, Centering 2, Judo 1", "style.judo/attack.hold", "B: Body 1", {"centering": "yes", "other": "1"}),
        ("A: Willpower 1, Boxing 1", "style.boxing/defense.dodge", f"{SMALL}, Willpower 1", {"plane": "projecting"}),
        ("A: Strength 2, Judo 2", "keep-hold", SMALL, {"theirs": {"held": "yes"}}),
        ("A: Body 2", "undefended", SMALL, {}),
        ("A: Body 2", "initiative", SMALL, {}),
    ],
)
def test_the_odds_match_the_resolver(me, action, foe, more):
    referee = more.get("rules", SR3).referee()
    assert_odds_match_resolver(referee, exchange(me, action, foe, **more), set_up=["_contest"])


def any_answer(chance, field):
    if field.kind == "number":
        return str(chance.randint(field.low, min(field.high, 4)))
    return chance.choice([value for value, _ in field.choices] or ["", "", "yes"])


def test_any_action_with_any_answers_is_rolled_or_refused():
    chance, referee, rolled = random.Random(3), SR3.referee(), 0
    cast = [
        RIG,
        JOHN,
        MARIKO,
        THUG,
        "Jane: Troll, Aikido 15, Atemi strike, Many opponents, Escrima 5, Empty hand, Club",
        "Nobody: Body 1",
    ]
    for me in cast * 3:
        for action in referee.actions(fighter(me)):
            mine, theirs = ({f.key: any_answer(chance, f) for f in chance.sample(referee.states, 1)} for _ in "ab")
            bout = Exchange(fighter(me, mine), (fighter(chance.choice(cast), theirs),), action.key, answers := {})
            while unasked := [field for field in referee.questions(bout) if field.key not in answers]:
                answers[unasked[-1].key] = any_answer(chance, unasked[-1])
            try:
                assert referee.preview(referee.answered(bout))
            except RulesError:
                continue
            bars = {(chart.title, label): odds for chart in referee.odds(bout) for label, odds in chart.bars}
            assert all(0 < bars[fact] <= 1 for fact in referee.resolve(bout, RandomDice(chance)).facts)
            rolled += 1
    assert rolled > 50


PUNCH = "skill.unarmed-combat/attack.punch"


@pytest.mark.parametrize(("stood", "states", "told"), [(0, {"prone": "yes"}, "knocked down"), (2, {}, "driven back")])
def test_only_no_success_falls_and_too_few_step_back(stood, states, told):
    outcome = resolve(exchange(THUG, PUNCH), (1, 4), (0, 4), (0, 4), (stood, 4))
    assert outcome.states[1] == {"stun": "3", **states}
    assert told in outcome.headline


def test_enough_successes_stand_firm():
    assert "back" not in resolve(exchange(THUG, PUNCH), (1, 4), (0, 4), (0, 4), (3, 4)).headline


def test_astral_combat_draws_on_a_pool_of_its_own():
    seer = "Adept, Quickness 1, Intelligence 3, Willpower 3, Charisma 6, Unarmed Combat 8"
    assert next_throw(exchange(seer, PUNCH, plane="projecting", pool="6")) == (14, 4)
    with pytest.raises(RulesError, match="from 0 to 3"):
        exchange(seer, PUNCH, pool="6")


def test_implants_reach_the_blow_and_the_resistance():
    samurai = "Strength 6, Unarmed Combat 4, Muscle Replacement 2, Bone Lacing (Titanium)"
    troll = "Troll, Body 8, Unarmed Combat 4, Dermal Plating 2, Bone Lacing (Titanium), Armour 3"
    assert next_throw(exchange(samurai, PUNCH, troll), (1, 4), (0, 4)) == (13, 8)


def test_pain_resistance_takes_boxes_off_each_track():
    hurt = {"stun": "3", "physical": "6"}
    assert next_throw(exchange(THUG, PUNCH, mine=hurt)) == (4, 9)
    assert next_throw(exchange(f"{THUG}, Adept, Pain Resistance 3", PUNCH, mine=hurt)) == (4, 6)


def test_wired_reflexes_roll_their_dice_for_initiative():
    bout = SR3.referee().answered(Exchange(fighter("Sam: Wired Reflexes 2", {"stun": "1"}), (), "initiative", {}))
    assert SR3.referee().resolve(bout, GivenDice([1, 2, 6])).headline == "Sam's initiative is 15."


def test_a_spur_cannot_be_blocked():
    bout = exchange(f"{THUG}, Spur", "skill.unarmed-combat/attack.trait.spur")
    (defenses,) = (field.choices for field in SR3.referee().questions(bout) if field.key == "foe_defense")
    assert [label for _, label in defenses] == ["Dodge (Unarmed Combat)", "No defense"]
