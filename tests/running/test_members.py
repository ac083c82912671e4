import pytest

from campaigns import invitations, members
from campaigns.errors import RefusedError
from campaigns.models import Campaign, Member, User
from characters.models import Character
from characters.operations import drafting
from exchange import parting
from tests.factories import PASSWORD, MemberFactory, UserFactory
from tests.running.steps import get, post, read, said, seat, second_table
from tests.table import balance, book


def roles(table):
    return dict(table.campaign.members.values_list("user", "role"))


def test_a_co_gm_gets_the_queue_and_loses_it_with_their_links_on_being_made_a_player(table):
    pk, place = table.campaign.pk, seat(table, table.player)
    post(table.gm, "change-members", pk, promote=place)
    assert get(table.player, "queue", pk).status_code == 200
    link = invitations.invite(pk, table.player, 7)
    post(table.gm, "change-members", pk, demote=place)
    assert get(table.player, "queue", pk).status_code == 403
    post(table.gm, "change-members", pk, promote=place)
    assert invitations.find(link.token) is None


def test_the_only_gm_can_neither_step_down_nor_leave(table):
    pk, place = table.campaign.pk, seat(table, table.gm)
    assert "needs a GM" in said(post(table.gm, "change-members", pk, demote=place))
    assert "needs a GM" in said(post(table.gm, "remove-member", pk, place))
    assert "needs a GM" in read(table.gm, "remove-member", pk, place)
    assert roles(table)[table.gm.pk] == "gm"


def test_of_two_gms_who_unseat_each_other_the_second_is_refused(table):
    pk = table.campaign.pk
    members.set_role(pk, table.gm, seat(table, table.player), Member.Role.GM)
    members.set_role(pk, table.player, seat(table, table.gm), Member.Role.PLAYER)
    with pytest.raises(RefusedError, match="no longer a GM"):
        parting.remove_member(pk, table.gm, seat(table, table.player))


def test_handing_over_swaps_the_roles(table):
    post(table.gm, "hand-over", table.campaign.pk, seat(table, table.player))
    assert roles(table) == {table.gm.pk: "player", table.player.pk: "gm"}
    assert "handed Night Market over to you" in table.player.notices.get().text


def test_a_member_of_another_campaign_cannot_be_promoted_or_removed_from_here(table):
    stranger = MemberFactory()
    post(table.gm, "change-members", table.campaign.pk, promote=stranger.pk)
    post(table.gm, "remove-member", table.campaign.pk, stranger.pk)
    assert get(table.gm, "remove-member", table.campaign.pk, stranger.pk).status_code == 404
    assert Member.objects.get(pk=stranger.pk).role == "player"


def test_an_archived_campaign_takes_no_purchase_until_it_is_reopened(table, jane):
    post(table.gm, "change-members", table.campaign.pk, archive="yes")
    with pytest.raises(RefusedError, match="archived"):
        table.ask(jane, "style.aikido")
    post(table.gm, "change-members", table.campaign.pk, reopen="yes")
    assert table.ask(jane, "style.aikido").price == 21


def test_a_player_can_leave_an_archived_campaign_and_play_on(table, jane):
    members.set_archived(table.campaign.pk, table.gm, True)
    post(table.player, "remove-member", table.campaign.pk, seat(table, table.player))
    assert table.ask(jane, "style.aikido").state == "training"


def test_removing_a_player_warns_of_links_that_are_still_open(table, jane):
    where = (table.campaign.pk, seat(table, table.player))
    assert "No invitation link is open" in read(table.gm, "remove-member", *where)
    invitations.invite(table.campaign.pk, table.gm, 7)
    assert "can join again by any invitation link that is still open" in read(table.gm, "remove-member", *where)
    post(table.gm, "remove-member", *where)
    assert "Jane is now in Solo: Jane" in table.player.notices.latest("pk").text
    assert get(table.player, "party", table.campaign.pk).status_code == 404
    assert get(table.gm, "sheet", jane.pk).status_code == 404


def test_the_members_page_names_no_draft_to_fellow_players(table, jane):
    drafting.create(table.campaign, table.player, "Surprise", player=table.player)
    page = read(MemberFactory(campaign=table.campaign).user, "members", table.campaign.pk)
    assert "Plays Jane<" in page
    assert "Surprise" not in page


def test_deleting_a_campaign_takes_its_npcs_and_only_the_gms_ticked_characters(table, jane):
    pk = table.campaign.pk
    drafting.create(table.campaign, table.gm, "Ganger", npc="hidden")
    spare, _ = (table.enter(f"{name}: Judo 3", table.gm) for name in ("Spare", "Keeper"))
    assert "nobody plays: Ganger" in read(table.gm, "delete-campaign", pk)
    assert "This campaign is called" in post(table.gm, "delete-campaign", pk, name="Day Market").text
    assert post(table.gm, "delete-campaign", pk, name="Night Market", characters=[jane.pk]).status_code == 200
    post(table.gm, "delete-campaign", pk, name="night market", characters=[spare.pk])
    assert not Campaign.objects.filter(pk=pk).exists()
    assert sorted(Character.objects.values_list("name", "campaign__name")) == [
        ("Jane", "Solo: Jane"),
        ("Keeper", "Solo: Keeper"),
    ]
    assert balance(jane) == 60


def delete_account(user, **more):
    return post(user, "delete-account", **{"password": PASSWORD, "seen_mark": parting.estate(user).mark, **more})


def test_a_gms_account_takes_its_own_characters_and_campaigns_but_no_players_character(table, jane):
    elsewhere = second_table(table.gm)
    elsewhere.enter("Moonlighter: Judo 3")
    table.enter("Pet: Judo 2", table.gm)
    page = read(table.gm, "delete-account")
    assert all(name in page for name in ("Moonlighter", "Pet", "Night Market", "go on without you: Harbour Lights"))
    assert delete_account(table.gm).status_code == 302
    assert not User.objects.filter(pk=table.gm.pk).exists()
    assert list(Character.objects.values_list("name", flat=True)) == ["Jane"]
    assert (book(jane).campaign.solo, balance(jane)) == (True, 60)
    assert "and with it Moonlighter" in elsewhere.gm.notices.get().text


def test_a_campaign_with_a_second_gm_outlives_the_account_of_the_first(table, jane):
    members.set_role(table.campaign.pk, table.gm, seat(table, table.player), Member.Role.GM)
    delete_account(table.gm)
    assert roles(table) == {table.player.pk: "gm"}
    assert book(jane).campaign == table.campaign


def test_an_account_stays_on_a_wrong_password_or_when_more_would_go_than_was_shown(table):
    assert "That is not your password" in delete_account(table.gm, password="a guess").text
    assert "Your campaigns have changed" in delete_account(table.gm, seen_mark="").text
    assert roles(table)[table.gm.pk] == "gm"


def test_the_sites_owner_names_the_next_one_unless_nobody_else_is_left():
    owner, heir = UserFactory(is_owner=True), UserFactory()
    assert "This field is required" in delete_account(owner).text
    delete_account(owner, heir=heir.pk)
    assert User.objects.get().is_owner
    delete_account(User.objects.get())
    assert not User.objects.exists()


def test_outsiders_find_nothing_and_players_are_refused_the_gms_pages(table, jane):
    pk, boss, outsider = table.campaign.pk, seat(table, table.gm), UserFactory()
    fellow = MemberFactory(campaign=table.campaign).user
    Campaign.objects.update(open_sheets=True)
    for route, *args in [
        ("change-members", pk),
        ("remove-member", pk, boss),
        ("hand-over", pk, boss),
        ("delete-campaign", pk),
        ("new-npc", pk),
        ("manage", jane.pk),
        ("change-character", jane.pk),
        ("change-npc", jane.pk),
        ("move-character", jane.pk, pk),
        ("take-out", jane.pk),
        ("delete-character", jane.pk),
    ]:
        assert [post(user, route, *args).status_code for user in (outsider, fellow)] == [404, 403], route
    assert get(outsider, "members", pk).status_code == 404
