import pytest

from campaigns.models import Campaign
from characters.models import Advance, Bout, Character, Condition, Privilege, Progress
from characters.operations import calendar, deciding, drafting
from exchange import journeys
from exchange.list_file import write_toml
from exchange.samples import open_sample
from rules import registry
from rules.core.soundness import check_list
from styles.games import game_of
from tests.factories import UserFactory
from tests.running.steps import change, history, house_style, post, seat, second_table
from tests.table import balance, book, set_table


def leave(table):
    post(table.player, "remove-member", table.campaign.pk, seat(table, table.player))


def whole_list(character):
    game = game_of(book(character).campaign)
    assert check_list(game) == {}
    return write_toml(type(game), game.catalogue)


def test_a_leaver_keeps_history_options_training_and_the_house_style_in_use():
    table = set_table(options={"rounding": "up"})
    crane = house_style(table, "Paper Crane")
    house_style(table, "Iron Ox")
    jane = table.enter("Jane: Quickness 6, Paper Crane 4", karma=60)
    table.approve(table.ask(jane, crane))
    table.ask(jane, crane)
    table.advance(30)
    before = history(jane)
    leave(table)
    now = book(jane)
    assert (now.campaign.solo, now.campaign.today) == (True, Campaign.objects.get(pk=table.campaign.pk).today)
    assert (balance(jane), now.game.options.rounding, now.problems()) == (47, "up", [])
    assert [(str(each), each.days_done) for each in now.open] == [("Paper Crane 5", 30)]
    assert history(jane) == [*before, "Withdrawn: Paper Crane 6", "Left Night Market"]
    assert "Iron Ox" not in whole_list(jane)


def test_a_leaver_takes_the_secret_that_it_holds_and_no_trace_of_one_that_its_style_points_at(table):
    held, unknown = house_style(table, "Night Heron"), house_style(table, "Ghost Fist", availability="secret")
    ability = table.game.catalogue.entries[held].abilities[0]
    change(table, held, abilities=(type(ability)(key="kin", name="Kin", bonus="stands-in", related=(unknown,)),))
    jane = table.enter("Jane: Night Heron 4")
    change(table, held, availability="secret")
    leave(table)
    text = write_toml(registry.system("sr3"), game_of(book(jane).campaign).catalogue).lower()
    assert "night heron" in text
    assert "ghost" not in text


def test_a_style_rolled_on_a_secret_skill_leaves_with_a_stand_in():
    table = set_table("sr2")
    skill = table.game.catalogue.entries["skill.unarmed-combat"]
    table.edit(type(skill)(key="skill.shadow-work", name="Shadow Work"))
    house_style(table, "Dusk Hand", like="style.karate", skill="skill.shadow-work")
    marrow = table.enter("Marrow: Dusk Hand 4")
    marrow.holdings.filter(item="skill.shadow-work").delete()
    marrow.purchases.filter(item="skill.shadow-work").delete()
    change(table, "skill.shadow-work", availability="secret")
    leave(table)
    assert "shadow-work" not in whole_list(marrow)
    assert "Dusk Hand 4" in book(marrow).game.write_line("", book(marrow).build)


def test_the_old_campaign_keeps_no_hold_on_a_leaver(table, jane):
    rival = drafting.create(table.campaign, table.gm, "Rival", npc="shown")
    table.approve(table.ask(jane, "style.aikido"))
    deciding.set_teacher(jane, table.gm, "style.aikido", 12)
    table.advance(200)
    calendar.give_days(jane, table.gm, 10)
    Condition.objects.bulk_create([Condition(character=jane), Condition(character=rival, opponent=jane)])
    Bout.objects.create(campaign=table.campaign, character=jane, user=table.gm)
    jane.plans.create(campaign=table.campaign, targets=[], state="running")
    leave(table)
    assert [model.objects.count() for model in (Privilege, Progress, Condition, Bout)] == [0, 0, 0, 0]
    assert not jane.plans.exists()
    calendar.reverse_advance(table.campaign, table.gm, Advance.objects.get().pk)
    assert book(jane).build.rank("style.aikido") == 7


def test_a_submitted_draft_leaves_as_a_draft(table):
    draft = drafting.create(table.campaign, table.player, "Sketch", player=table.player)
    drafting.submit(draft, table.player)
    leave(table)
    assert (book(draft).character.status, history(draft)) == ("draft", [])


def test_a_second_click_on_take_out_makes_no_second_campaign(table, jane):
    for _ in range(2):
        post(table.player, "take-out", jane.pk, campaign=table.campaign.pk)
    assert sorted(table.player.memberships.values_list("campaign__name", flat=True)) == ["Night Market", "Solo: Jane"]


@pytest.mark.parametrize("system", registry.SYSTEMS)
def test_a_sample_character_has_the_same_sheet_alone_and_in_another_stock_campaign(system):
    gm = UserFactory()
    campaign = open_sample(gm, system)
    Character.objects.update(player=gm)
    character = campaign.characters.order_by("pk").first()
    sheet = book(character).game.sheet(book(character).build)
    journeys.take_out(character, gm)
    assert book(character).game.sheet(book(character).build) == sheet
    assert whole_list(character) == write_toml(campaign.rules, game_of(campaign).catalogue)
    other = second_table(gm, system)
    assert not journeys.preview(book(character), other.campaign).conflicts
    drafting.admit(journeys.bring_in(book(character).character, gm, other.campaign.pk), other.gm)
    assert book(character).game.sheet(book(character).build) == sheet
