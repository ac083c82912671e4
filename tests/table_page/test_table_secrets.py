import pytest
from msgspec.structs import replace

from campaigns.models import Campaign, LogEntry
from characters.models import Bout, Holding
from tests.factories import MemberFactory
from tests.table import set_table
from tests.table_page.seat import Seat, npc, words

BOSS = "Boss: Body 5, Strength 6, Unarmed Combat 7, Armour 1"


@pytest.fixture
def veiled(table, rig):
    return Seat(rig.character, foe=npc(table, BOSS, "named"))


def test_an_unreadable_opponent_shows_no_numbers_choices_odds_or_best_move(veiled):
    response = veiled.look("Kick")
    page = words(response)
    assert "Rig's Kick: 4 dice at target 4." in page
    assert [each for each in ("7 dice", "%", "Best move", "Unarmed Combat 7") if each in page] == []
    assert b"q-foe_defense" not in response.content


def test_the_outcome_is_shown_and_the_opponents_dice_go_only_to_the_gms_log(veiled, dice):
    dice.faces = [5, 4, 1, 1]
    response = veiled.press("roll", "Kick", {"q-foe_defense": "none"})
    result = response.context["result"]
    assert result["headline"] == "Rig's Kick lands: Boss takes a Serious stun wound and is knocked down."
    assert [each["label"] for each in result["dice"]] == ["Rig's Kick"]
    assert [each for each in ("7 dice", "5 dice", "net success", "does not defend") if each in words(response)] == []
    assert "7 dice at target 4: 0 successes." in LogEntry.objects.get(topic="roll").detail


def test_the_gm_sees_it_all_without_the_player_seeing_the_gms_roll(table, veiled):
    gm = Seat(veiled.character, table.gm)
    gm.foe = veiled.foe
    assert "7 dice at target 4" in words(gm.press("roll", "Kick"))
    assert veiled.look("Kick").context["result"] is None


def test_the_servers_dice_for_a_hidden_opponent_stand_whatever_the_player_does_next(veiled, dice):
    veiled.press("type", "Kick")
    dice.faces = [5, 5, 5, 1, 1, 1, 1]
    soak = words(veiled.throw("4 1 1 1"))
    assert "Rig's resistance to the Punch Roll 4d6, and type" in soak
    assert "5 5 5" not in soak
    assert "has to be finished" in words(veiled.press("give-up"))
    for do in ("roll", "type", "clear", "states"):
        assert veiled.press(do, "Kick").context["error"] == "A roll is waiting for your dice. Finish it first."
    # The target is 6, but accepting a bare 6 would say so.
    assert "a 6 rolls again and adds" in words(veiled.throw("6 1 1 1"))
    Holding.objects.filter(character=veiled.foe["foe"], rank=7).update(rank=6)
    assert "Rig takes a Serious stun wound" in words(veiled.throw(do="throw-all"))
    assert ": 5 5 5 1 1 1\n" in LogEntry.objects.get(topic="roll").detail
    assert Bout.objects.get().handfuls == []


def test_a_hidden_npc_and_another_campaigns_character_cannot_be_picked(table, rig):
    for foe in (npc(table, BOSS, "hidden"), set_table("sr3").enter(BOSS)):
        page = words(Seat(rig.character, foe=foe).press("roll", "Kick"))
        assert "That opponent is not at this table." in page
        assert "Boss" not in page


def test_a_fellow_players_secret_style_is_left_out_as_it_is_on_their_sheet(table, rig):
    jane = table.enter("Jane: Aikido 9, Unarmed Combat 2", MemberFactory(campaign=table.campaign).user)
    table.edit(replace(table.game.catalogue.entries["style.aikido"], availability="secret"))
    seat = Seat(rig.character, foe=jane)
    assert "aikido" not in seat.press("roll", "Kick").content.decode().lower()
    seat.press("clear")
    Campaign.objects.update(open_sheets=True)
    response = seat.look("Block")
    assert "aikido" not in response.content.decode().lower()
    assert "Jane's Punch: 2 dice" in words(response)
    assert "aikido" not in Seat(rig.character, foe="Aikid 3").look().content.decode().lower()


def test_a_hidden_opponent_fights_with_a_secret_skill_that_goes_unnamed(db, dice):
    table = set_table("sr2")
    adam = table.enter("Adam: Unarmed Combat 4")
    master = npc(table, "Master: Unarmed Combat 2, Karate 9", "named")
    table.edit(replace(table.game.catalogue.named("style", "Karate")[0], availability="secret"))
    seat = Seat(adam, foe=master)
    assert "karate" not in seat.press("roll", "Punch").content.decode().lower()
    assert "9 dice" in LogEntry.objects.get(topic="roll").detail


def test_a_kept_defense_roll_is_hidden_only_on_the_opponent(db):
    table = set_table("d6")
    seat = Seat(table.enter("Arnold: Brawling 5D"), foe=npc(table, "Boss: Brawling 6D", "named"))
    page = seat.look().content
    assert (b'name="s0-kept"' in page, b'name="s1-kept"' in page) == (True, False)
