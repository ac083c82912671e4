"""Home takes any of our files, and lists only the campaigns that are in use."""

from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.operations import creation, lifecycle
from exchange.archives.characters import export_character
from exchange.lists.writer import write_list
from exchange.operations.new_campaign import found_campaign
from exchange.transfers import moves
from rules.core.soundness import check_list
from rules.registry import SYSTEMS
from tests.cast import balance, book, make_cast
from tests.factories import UserFactory
from tests.imports.sample_lists import TIDY
from tests.manage.steps import change, house_style, read
from tests.stock import game

pytestmark = pytest.mark.django_db
URL = reverse("import-campaign")


@pytest.fixture
def user(client):
    client.force_login(user := UserFactory())
    return user


def upload(client, data, name="file"):
    return client.post(URL, {"file": SimpleUploadedFile(name, data)})


def test_a_character_lands_in_a_campaign_of_one_under_its_own_rules(client, user):
    cast = make_cast(options={"rounding": "up"})
    change(cast, "style.aikido", multipliers=(Decimal("3.5"), Decimal(4), Decimal(5)))
    crane = house_style(cast, "Paper Crane", like="style.judo")
    preview = upload(client, export_character(cast.enter("Jane: Quickness 6, Aikido 4, Paper Crane 2", karma=60)))
    assert "60 karma" in preview.text
    assert not user.memberships.exists()
    for _ in range(2):
        client.post(URL, {"previewed": preview.context["previewed"]})
    jane = book(user.characters.get())
    assert (jane.campaign.solo, jane.character.in_play, jane.problems(), balance(jane.character)) == (
        True,
        True,
        [],
        60,
    )
    # 5 x 3.5, rounded up.
    assert jane.game.quote(jane.build, jane.game.next_step(jane.build, "style.aikido")).price == 18
    assert (jane.build.rank(crane), user.memberships.count()) == (2, 1)


def test_a_house_entry_named_like_a_stock_one_leaves_a_sound_list(client, user):
    cast = make_cast()
    change(cast, "style.judo", name="Old Judo")
    cast.edit(replace(cast.game.catalogue.entries["style.boxing"], key="style.mine", name="Judo"))
    preview = upload(client, export_character(cast.enter("Jane: Judo 2")))
    client.post(URL, {"previewed": preview.context["previewed"]})
    rules = book(user.characters.get()).game
    assert (check_list(rules), rules.catalogue.entries["style.mine"].name) == ({}, "Judo")


@pytest.mark.parametrize("suffix", ["toml", "xlsx"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_exported_list_is_known_for_its_system(client, user, system, suffix):
    page = upload(client, write_list(game(system), suffix))
    assert [rules.key for rules in page.context["systems"]] == [system]


def test_a_damaged_workbook_is_said_to_be_damaged(client, user):
    assert "This workbook is damaged." in upload(client, write_list(game("jade"), "xlsx")[:-200]).text


def test_a_pasted_list_goes_to_the_preview_of_a_campaign_that_the_user_runs(client, user):
    mine, theirs = found_campaign(user, "Mine", "sr3"), make_cast().campaign
    sent = {"do": "list", **client.post(URL, {"text": TIDY}).context["form"].initial}
    client.post(URL, sent | {"home": theirs.pk})
    assert not theirs.list_uploads.exists()
    assert "3 new styles" in client.post(URL, sent | {"home": mine.pk}, follow=True).text
    assert "3 new styles" in client.post(URL, sent | {"home": "sr3"}, follow=True).text
    assert user.memberships.count() == 2


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"SQLite format 3\0", "dojo restore"), (b"%PDF-1.7", "paste its text"), (b"Dear diary", "paste its text")],
)
def test_any_other_file_is_told_what_is_read(client, user, data, message):
    assert message in upload(client, data).text


def test_a_campaign_of_one_leaves_home_with_its_character():
    cast = make_cast()
    jane = cast.enter("Jane: Aikido 2")
    moves.take_out(jane, cast.player)
    assert "Solo: Jane" in read(cast.player, "home")
    creation.admit(moves.bring_in(book(jane).character, cast.player, cast.campaign.pk), cast.gm)
    assert "Solo: Jane" not in read(cast.player, "home")
    assert list(moves.destinations(book(jane).character)) == []


def test_an_empty_campaign_of_one_whose_list_was_worked_on_is_folded_away():
    user = UserFactory()
    campaign = found_campaign(user, "My workshop", "sr3", solo=True)
    campaign.changes.create(title="Edit Judo", applied=campaign.created)
    lifecycle.delete(creation.create(campaign, user, "Sketch", player=user), user)
    page = read(user, "home")
    assert page.index("Empty campaigns of one") < page.index("My workshop")
    assert Campaign.objects.count() == 1


def test_the_gm_is_told_when_a_player_takes_a_character_out():
    cast = make_cast()
    moves.take_out(cast.enter("Jane: Aikido 2"), cast.player)
    assert [each.text for each in cast.gm.notices.all()] == [f"Night Market: {cast.player} has taken Jane out."]
