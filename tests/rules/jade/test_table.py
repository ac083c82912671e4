"""Blows, grapples, fend-offs and shrug-offs, with the dice given."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.core.dice import GivenDice, RandomDice
from rules.core.errors import RulesError
from rules.core.fields import read_answers
from rules.core.referee import Exchange, Fighter
from tests.rules.brute import assert_odds_match_resolver
from tests.stock import build, game

JADE = game("jade")
REFEREE = JADE.referee()


def fighter(line, **states):
    return Fighter(*JADE.read_line(line), {key: str(state) for key, state in states.items()})


WEN = fighter(JADE.example)
GUARD = fighter("Guard: Fighter 4, Strength 17, AC 4")
IMP = fighter("Imp: Fighter 2, Small")
OGRE = fighter("Ogre: Fighter 5, Large, Strength 18/00")


def exchange(me, action, *foes, **answers):
    return REFEREE.answered(Exchange(me, foes, action, answers))


def play(asked, *faces):
    dice = GivenDice(*([face] for face in faces))
    outcome = REFEREE.resolve(asked, dice)
    assert not dice.left
    return outcome


def having(who, **states):
    return replace(who, states={key: str(state) for key, state in states.items()})


def test_a_punch_has_to_beat_armour_and_its_first_two_points_are_subdual():
    assert play(exchange(WEN, "punch", GUARD), 13).headline == "Wen misses Guard."
    guard = play(exchange(WEN, "punch", GUARD), 14, 2).states[1]
    assert (guard["subdual"], guard["wounds"]) == ("2", "1")


def test_a_twenty_always_hits_and_a_one_always_misses():
    assert REFEREE.chances(WEN.build, [build(JADE, "AC -10")])["punch"] == Fraction(1, 20)
    assert REFEREE.chances(build(JADE, "Fighter 20"), [IMP.build])["punch"] == Fraction(19, 20)


def test_a_grapple_ignores_armour_and_its_damage_climbs_until_it_is_let_go():
    outcome = play(exchange(WEN, "grapple", GUARD), 8)
    for action in ("keep-hold", "keep-hold", "let-go"):
        outcome = play(exchange(having(WEN, **outcome.states[0]), action, having(GUARD, **outcome.states[1])))
    wen, guard = outcome.states
    assert (guard["subdual"], guard["wounds"], guard["medium"], wen["round"]) == ("6", "3", "0", "0")


def test_fighting_while_held_loses_the_piles_size_from_hit_and_damage():
    held = exchange(OGRE, "melee", having(GUARD, round=1), having(IMP, round=2))
    assert play(held, 11).headline == "Ogre misses Guard."
    outcome = play(held, 12, 5)
    assert (outcome.headline, outcome.states[1]["subdual"]) == ("Ogre hits Guard for 8.", "0")


def test_every_fend_off_against_two_is_at_minus_one():
    outcome = play(exchange(WEN, "fend-off", GUARD, IMP), 15, 8, 9)
    assert outcome.headline == "Wen is grabbed by Imp."
    assert (outcome.states[1]["stopped"], outcome.states[1]["subdual"]) == ("yes", "0")


def test_ignoring_a_fend_off_takes_double_the_maximum():
    outcome = play(exchange(WEN, "grapple", GUARD, fends="yes", ignore="yes", foe_weapon="1d8", foe_magic="1"), 5, 8)
    assert (outcome.headline, outcome.states[0]["wounds"]) == ("Wen gets a hold on Guard.", "20")


def test_someone_fended_off_waits_for_the_next_initiative():
    stopped = having(WEN, **play(exchange(WEN, "grapple", GUARD, fends="yes"), 6).states[0])
    with pytest.raises(RulesError, match="done for this round"):
        REFEREE.preview(exchange(stopped, "punch", GUARD))
    outcome = play(exchange(stopped, "initiative", OGRE), 4, 4)
    assert (outcome.headline, outcome.states[0]["stopped"]) == ("Wen acts first.", "")


def test_a_mixed_pile_fills_up_by_shares():
    assert play(exchange(WEN, "grapple", having(GUARD, small=4, medium=2)), 20).states[1]["medium"] == "3"
    with pytest.raises(RulesError, match="no room"):
        REFEREE.preview(exchange(IMP, "grapple", having(GUARD, small=4, medium=3)))
    assert play(exchange(IMP, "face-grapplers", OGRE, OGRE, OGRE), 20, 20).states[0]["large"] == "2"


def test_each_grappler_does_the_damage_of_its_own_round():
    wen = play(exchange(WEN, "endure", having(GUARD, round=3), having(IMP, round=1))).states[0]
    assert (wen["subdual"], wen["wounds"]) == ("4", "3")


def test_a_monk_shrugs_off_two_on_92_or_less():
    asked = exchange(WEN, "shrug-off", having(GUARD, round=2), having(IMP, round=1))
    assert play(asked, 93).headline == "Wen is still held."
    wen, guard, imp = play(asked, 92).states
    assert (wen["medium"], wen["small"], guard["round"], imp["round"]) == ("0", "0", "0", "0")


@pytest.mark.parametrize(
    ("me", "foes", "large", "percent"),
    [
        ("Fighter 5", ["Fighter 5, Large"], "3", 50),
        ("Fighter 5", ["Fighter 5, Large"], "4", 40),
        ("Fighter 5, Large", ["Talon 2, Tumbling", "Fighter 3, Unarmed Combat 2", "Strength 17"], "3", 19),
        ("Monk 11, Large", ["Large"] * 5, "3", 55),
        ("Mage 1, Small", ["Fighter 9, Large, Strength 19"], "3", 0),
        ("Monk 20", ["Small"], "3", 100),
    ],
)
def test_each_modifier_is_against_the_best_grappler(me, foes, large, percent):
    rules = game("jade", large=large)
    assert rules.referee().chances(build(rules, me), [build(rules, foe) for foe in foes])["shrug-off"] * 100 == percent


def test_a_throw_gives_the_victim_an_extra_shrug_off():
    asked = exchange(having(WEN, round=1), "throw", GUARD)
    assert [play(asked, face).headline for face in (23, 24)] == ["Guard breaks free.", "Wen throws Guard."]


def test_a_held_caster_cannot_gesture():
    assert play(exchange(having(WEN, small=1), "cast")).headline == "Wen uses the spell or item."
    with pytest.raises(RulesError, match="no gestures"):
        REFEREE.preview(exchange(having(WEN, small=1), "cast", gestures="yes"))


def test_public_lines_keep_the_opponents_numbers_back():
    outcome = play(exchange(WEN, "take-blow", GUARD), 17, 2)
    public = [(line.text, line.working) for line in outcome.lines if not line.private]
    assert public == [("Guard's blow hits.", ()), ("Wen takes 3 damage: 2 subdual and 1 real.", ())]


@pytest.mark.parametrize(
    "asked",
    [
        exchange(having(WEN, medium=1), "kick", GUARD),
        exchange(WEN, "take-blow", OGRE, foe_weapon="2d4"),
        exchange(WEN, "grapple", GUARD, fends="yes", attackers="3"),
        exchange(WEN, "fend-off", GUARD, ignoring="0"),
        exchange(having(IMP, medium=1), "face-grapplers", OGRE, OGRE, GUARD),
        exchange(WEN, "shrug-off", GUARD, OGRE),
        exchange(having(WEN, round=2), "disarm", GUARD),
        exchange(having(WEN, round=2), "keep-hold", GUARD),
        exchange(WEN, "initiative", GUARD, foe_plan="weapon"),
    ],
    ids=lambda asked: asked.action,
)
def test_the_odds_are_those_of_the_resolver(asked):
    assert_odds_match_resolver(REFEREE, asked)


def any_answers(fields, chance):
    def answer(field):
        if field.kind == "number":
            return chance.choice([field.default] * 3 + [str(chance.randint(field.low, field.high))])
        return chance.choice([value for value, _ in field.choices] or ["", "", "yes"])

    return {field.key: answer(field) for field in fields}


def test_every_action_plays_or_says_why_not():
    chance, played = random.Random(4), set()
    for action in REFEREE.actions(WEN) * 25:
        cast = chance.choices([WEN, GUARD, IMP, OGRE], k=chance.randint(1, 5))
        me, *foes = (replace(who, states=any_answers(REFEREE.states, chance)) for who in cast)
        asked = Exchange(me, tuple(foes), action.key)
        for _ in range(3):
            asked = replace(asked, answers=any_answers(REFEREE.questions(asked), chance) | dict(asked.answers))
        try:
            assert REFEREE.preview(asked)
        except RulesError:
            continue
        outcome = REFEREE.resolve(asked, RandomDice(chance))
        assert outcome.facts <= {
            (chart.title, bar) for chart in REFEREE.odds(asked) for bar, odds in chart.bars if odds
        }
        assert all(read_answers(REFEREE.states, states) == states for states in outcome.states)
        played.add(action)
    assert played == set(REFEREE.actions(WEN))
