"""Specialties of skills, and the defaults between them."""

from dataclasses import replace

import pytest
from msgspec import structs

from exchange.gcs import read_character, write_character
from rules.core.errors import FieldsError, RulesError
from rules.core.own import owned
from rules.core.printed import read_one
from rules.gurps.content import Default, Skill, Specialties
from rules.gurps.kinds import SKILL
from rules.planning import plan, read_goal
from tests.stock import build, game, move, offer, value

STOCK = game("gurps")
SURVIVAL = STOCK.catalogue.get(Skill, "skill.survival")


def level(line, name):
    (word,) = STOCK.vocabulary.readings(name)
    return STOCK.character(build(STOCK, line)).skill(STOCK.rulebook.forms[word.key])


@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        ("Survival (Desert) 15", "Survival (Jungle)", 12),
        ("Survival (Desert) 15", "Survival (Reef)", 5),
        ("Naturalist (Earthlike) 15", "Survival (Reef)", 12),
        ("Mathematics (Statistics) 16", "Accounting", 11),
        ("Mathematics (Pure) 16", "Accounting", 4),
        ("Engineer (Robotics) 16", "Mechanic (Robotics)", 12),
        ("Engineer (Robotics) 16", "Mechanic (Clockwork)", 5),
        ("Mechanic (Rockets) 16", "Mechanic (Clockwork)", 12),
        ("Piloting (Helicopter) 16", "Piloting (Autogyro)", 13),
        ("Piloting (Helicopter) 16", "Piloting (Glider)", 12),
        ("Piloting (Helicopter) 16", "Piloting (Lightsail)", 4),
        ("Guns (Pistol) 16", "Beam Weapons (Pistol)", 12),
        ("Guns (Pistol) 16", "Guns (Gyroc)", 12),
        ("Cooking (Baking) 14", "Cooking", 12),
        ("Cooking 14", "Cooking (Baking)", 12),
        ("Cooking (Baking)", "Cooking (Baking)", 10),
        ("Perfect Balance, Piloting (Glider) 12", "Piloting (Glider)", 13),
    ],
)
def test_a_specialty_has_its_own_defaults(line, name, expected):
    assert level(line, name) == expected


def test_a_default_between_specialties_is_credited_and_the_line_reads_back():
    scout = build(STOCK, "Survival (Desert) 16, Survival (Jungle) 14, Other bonuses (Survival (Jungle)) +1")
    assert (scout.rank("skill.survival/in-desert"), scout.rank("skill.survival/in-jungle")) == (24, 4)
    assert value(STOCK.sheet(scout), "Survival (Jungle)") == "15"
    assert build(STOCK, STOCK.write_line("", scout)) == scout
    back = read_character(write_character(STOCK, scout, "Scout", 0), STOCK.catalogue)
    assert (back.build, back.entries) == (scout, [])


def test_learn_offers_the_specialties_that_are_held_or_lifted_and_a_composer_has_the_rest():
    scout = build(STOCK, "Survival (Desert) 15")
    names = {quote.label.name for quote in STOCK.offers(scout)}
    assert {"Survival (Desert)", "Survival (Jungle)"} <= names
    assert "Survival (Reef)" not in names
    composer = STOCK.composers(scout)[-1]
    assert ("skill.survival/in-reef", "Reef") in composer.questions(scout, {"skill": SURVIVAL.key})[1].choices


def test_a_specialty_of_ones_own_takes_its_skills_defaults_and_lends_to_others():
    riding = owned(Skill(key="skill.own", name="Riding (Yak)"))
    handling = owned(Skill(key="skill.own", name="Animal Handling (Yak)", attribute="iq"))
    herder = replace(STOCK.blank().with_rank(handling.key, 20), own=(riding, handling))
    character = STOCK.including(herder).character(herder)
    items = (handling.key, riding.key, "skill.riding/in-camel", "skill.veterinary")
    assert [character.skill(character.rulebook.forms[item]) for item in items] == [15, 12, 5, 9]


def test_a_technique_of_a_skill_is_rolled_with_the_specialty_that_is_held():
    rider = build(STOCK, "Riding (Camel) 14, Combat Riding +2")
    assert STOCK.audit(rider) == []
    assert move(STOCK.sheet(rider), "Combat Riding", "Riding (Camel)").roll.value == "16"


def test_a_ban_or_a_secret_reaches_the_specialties():
    scout = build(STOCK, "Survival (Desert) 12")
    banned = game("gurps", structs.replace(SURVIVAL, availability="banned"))
    assert offer(banned.offers(scout), "Survival (Desert)").refusals == ("Survival is banned in this campaign.",)
    secret = game("gurps", structs.replace(SURVIVAL, availability="secret"))
    seen = secret.rebound(secret.catalogue.seen_with(()))
    with pytest.raises(RulesError, match="Unknown name"):
        build(seen, "Survival (Desert) 12")
    assert "Desert" not in str(seen.sheet(build(seen, "Naturalist 18")))


def test_a_gm_types_specialties_and_their_defaults():
    rows = [{"names": "Hills, Fens", "defaults": "Survival (Same Specialty)-1, Mathematics (Surveying)-3"}]
    assert SKILL.read("skill.scouting", {"name": "Scouting"}, rows, STOCK.catalogue).specialties == (
        Specialties(
            names=("Hills", "Fens"),
            defaults=(
                Default(source=SURVIVAL.key, modifier=-1, specialty="same specialty"),
                Default(source="skill.mathematics", modifier=-3, specialty="Surveying"),
            ),
        ),
    )
    with pytest.raises(FieldsError):
        SKILL.read("skill.scouting", {"name": "Scouting"}, [{"defaults": "IQ-5"}], STOCK.catalogue)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"groups": ("ranged",)}, "as a skill of its own"),
        ({"specialties": (Specialties(names=("Fens", "fens")),)}, "the same way each time"),
        ({"specialties": (Specialties(names=("Fens\nHills",)),)}, "cannot be a specialty"),
        ({"specialties": (Specialties(names=("F" * 75,)),)}, "longer than 80"),
    ],
)
def test_specialties_that_could_not_work_are_refused(changes, fault):
    entry = structs.replace(SURVIVAL, **changes)
    assert fault in game("gurps", entry).check_entry(entry)["specialties"]


def test_printed_specialties_are_each_a_skill():
    text = "DX 10; IQ 12\nSkills: Survival (Desert)-13; Area Knowledge (Tokyo)-13; Area Knowledge (Osaka)-12."
    sheet = STOCK.sheet(read_one(STOCK, text).build)
    names = ("Survival (Desert)", "Area Knowledge (Tokyo)", "Area Knowledge (Osaka)", "Points spent")
    assert [value(sheet, name) for name in names] == ["13", "13", "12", "47"]


def test_a_quote_makes_no_form_of_a_skill_that_the_character_lacks():
    fresh = game("gurps").rebound()
    fresh.quote(fighter := build(STOCK, "Karate 14, Judo 12"), fresh.next_step(fighter, "skill.karate"))
    assert sorted(fresh.rulebook.forms._made) == ["skill.judo", "skill.karate"]


def test_a_plan_lifts_a_specialty_from_one_that_is_held():
    scout = build(STOCK, "Survival (Desert) 16")
    route = plan(STOCK, scout, [read_goal(STOCK, scout, "Survival (Jungle) 14")])
    assert [(quote.item, quote.price) for quote in route.steps] == [("skill.survival/in-jungle", 4)]
