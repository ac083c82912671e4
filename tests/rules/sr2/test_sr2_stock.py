"""The stock list against the numbers in the rules."""

import pytest

from rules.sr2.content import SpecialEffect, Style, Technique, Weapon
from tests.stock import game

SR2 = game("sr2")
SHORT = {
    "Sweep/Takedown": "sweep",
    "Get Inside Reach": "in",
    "Restore Reach": "out",
    "Reduce Opponents": "reduce",
    "Lock Steel": "steel",
    "Ensnare Limb": "limb",
    "Ensnare Weapon": "weapon",
    "Staff Sweep": "staff",
    "Flying Kick": "flying",
    "Body Slam": "slam",
    "Pulled Punch": "pulled",
    "Full Out Attack": "full",
}
BLOW = "sweep in stun disarm feint reduce"
HOLD = "stun disarm reduce throw lock"
STICK = "sweep in out stun disarm feint reduce"


def short(keys):
    names = (SR2.catalogue.entries[key].name for key in keys)
    return " ".join(SHORT.get(name, name.lower()) for name in names)


def techniques(special):
    return {
        each.name: (each.target, each.damage.removesuffix(" stun"), each.chip_rating, short(each.effects))
        for each in SR2.catalogue.all(Technique)
        if bool(each.style) == special
    }


def test_the_sixteen_basic_techniques_and_the_dodge():
    assert techniques(special=False) == {
        "Weapon Strike": (4, "", 1, f"{STICK} steel"),
        "Parry": (4, "", 1, "sweep in out stun disarm reduce steel"),
        "Block": (4, "", 1, f"{BLOW} steel"),
        "Punch": (4, "(Str)M", 1, BLOW),
        "Kick": (4, "(Str+1)M", 1, BLOW),
        "Grapple": (5, "(Str)L", 1, f"{HOLD} steel"),
        "Head-butt": (6, "(Str)M", 4, "in stun"),
        "Body Slam": (4, "(Body)M", 7, "stun"),
        "Flying Kick": (6, "(Str+2)M", 7, "stun"),
        "Dodge": (4, "", 1, ""),
        "Evasive Act": (4, "", 1, "out reduce"),
        "Subdue": (2, "", 7, ""),
        "Pulled Punch": (1, "", 4, ""),
        "Full Out Attack": (0, "", 4, ""),
        "Get Inside Reach": (1, "", 4, ""),
        "Restore Reach": (1, "", 4, ""),
        "Lunge": (0, "", 4, "stun"),
    }


def test_the_fifteen_special_techniques():
    assert techniques(special=True) == {
        "Wrist Lock": (5, "(Quickness)L", 1, HOLD),
        "Avoid Multiple Opponents": (4, "", 2, "sweep reduce throw"),
        "Aikido Dodge": (3, "", 3, "in out reduce"),
        "Roundhouse Punch": (4, "(Str)S", 1, "stun"),
        "Furious Flurry": (5, "(Quickness)M", 1, BLOW),
        "Chi Punch": (5, "(Str)S", 1, "stun"),
        "Judo Grapple": (5, "(Str)M", 1, HOLD),
        "Judo Subdue": (1, "", 2, ""),
        "Karate Strike": (4, "(Str+1)M", 1, BLOW),
        "Kiai": (4, "", 2, ""),
        "Spinning Back Kick": (4, "(Str+2)M", 1, "stun"),
        "Flying Kick": (5, "(Str+3)M", 3, "stun"),
        "Push Hands": (5, "(opponent's Str)M", 1, "sweep"),
        "Flying Knee Strike": (5, "(Str)S", 3, "stun"),
        "Knee Strike": (4, "(Str+1)M", 1, "sweep in stun reduce"),
    }


def test_every_unarmed_blow_stuns():
    assert all(each.damage.endswith(" stun") for each in SR2.catalogue.all(Technique) if each.damage)


def test_the_fourteen_effects_with_their_least_cost_and_chip_tier():
    assert {short([each.key]): (each.successes, each.chip_rating) for each in SR2.catalogue.all(SpecialEffect)} == {
        "sweep": (2, 1),
        "in": (1, 1),
        "out": (1, 1),
        "feint": (2, 1),
        "stun": (2, 4),
        "disarm": (3, 4),
        "reduce": (2, 4),
        "throw": (2, 4),
        "lock": (2, 4),
        "entangle": (3, 7),
        "limb": (2, 7),
        "weapon": (2, 7),
        "staff": (3, 7),
        "steel": (2, 7),
    }


def test_the_twelve_styles_lists():
    assert {style.name: short(style.techniques) for style in SR2.catalogue.all(Style) if not style.weapons} == {
        "Aikido": "block punch kick grapple subdue pulled in lunge",
        "Boxing": "block punch subdue pulled full in",
        "Carromeleg": "block punch kick flying subdue pulled in lunge",
        "Hsing I": "block punch kick subdue pulled full in",
        "Judo": "grapple slam subdue pulled full in",
        "Jujitsu": "block punch kick grapple subdue pulled full in lunge",
        "Karate": "block punch kick flying subdue pulled full in lunge",
        "Kung Fu": "",
        "Pa Kwa": "block punch kick flying subdue pulled full in lunge",
        "TaeKwon Do": "block punch kick flying subdue pulled full lunge",
        "Tai Chi": "block punch grapple subdue pulled in",
        "Thai Kick-boxing": "block punch kick flying subdue full in lunge",
    }


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("Jo-staff", (4, "(Str+1)M stun", 1, STICK)),
        ("Tonfa", (4, "(Str+1)M stun", 1, STICK)),
        ("Manrikigusari", (5, "(Str+2)M stun", 2, "out stun reduce limb weapon")),
        ("Nunchaku", (4, "(Str+2)M stun", 1, STICK)),
    ],
)
def test_the_martial_arts_weapons(name, numbers):
    weapon = SR2.catalogue.find(["weapon"], name)
    assert (weapon.target, weapon.damage, weapon.reach, short(weapon.effects)) == numbers


def test_which_weapons_bring_an_effect():
    assert {each.name: short(each.extra_effects) for each in SR2.catalogue.all(Weapon) if each.extra_effects} == {
        "Staff": "staff",
        "Combat Axe": "staff",
        "Pole Arm": "staff",
        "Whip": "limb weapon",
        "Net": "entangle",
    }
