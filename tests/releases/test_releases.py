"""Every release's stored database and exports open in this one, with the same numbers."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from characters.book import read_books
from characters.operations import creation
from characters.verify import discrepancies
from exchange.archives.campaigns import import_campaign
from exchange.archives.characters import import_character
from exchange.lists.corrections import corrections
from exchange.stock import stock_list
from styles.games import game_of
from styles.store import save_entries
from tests.factories import UserFactory
from tests.releases.make_fixture import FIXTURES
from tests.releases.standing import all_as_far_as, as_far_as, standing_of, standing_of_campaign

RELEASES = sorted(FIXTURES.iterdir())
# Each release answers for the systems that it had.
EXPORTS = [(each, file.name.split(".")[0]) for each in RELEASES for file in sorted(each.glob("*.campaign.json.gz"))]

OPEN_SITE = """
import django, json, pathlib, sys
from config import garbage
garbage.for_a_command()
django.setup()
from django.core.management import call_command
from django.db import connection
pathlib.Path(connection.settings_dict["NAME"]).write_bytes(sys.stdin.buffer.read())
from config.schema import upgrade
from tests.releases.standing import standing_of_site
upgrade()
call_command("verify", stdout=sys.stderr)
print(json.dumps(standing_of_site()))
"""


def stored(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_its_database_migrates_verifies_and_gives_the_same_sheets(release, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    opened = subprocess.run(
        [sys.executable, "-c", OPEN_SITE],
        input=stored(release, "site.sqlite3"),
        env=environment | {"DOJO_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "config.settings"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
    )
    assert opened.returncode == 0, opened.stderr.decode()
    site, expected = json.loads(opened.stdout), json.loads(stored(release, "expected.json"))
    assert {system: all_as_far_as(site[system], expected[system]) for system in site} == expected


@pytest.mark.parametrize(("release", "system"), EXPORTS, ids=lambda each: getattr(each, "name", each))
def test_its_exports_import_with_the_same_sheets(db, release, system):
    expected, gm = json.loads(stored(release, "expected.json"))[system], UserFactory()
    campaign = import_campaign(gm, stored(release, f"{system}.campaign.json"))
    assert all_as_far_as(standing_of_campaign(campaign), expected) == expected

    assert [fault for each in campaign.characters.all() for fault in discrepancies(each)] == []
    campaign.characters.all().delete()
    arrived = import_character(campaign.members.get(), stored(release, f"{system}.character.json")).book
    standing, was = as_far_as(standing_of(arrived), expected[0]), expected[0]
    assert (standing["ranks"], standing["values"]) == (was["ranks"], was["values"])
    assert [amount for _, amount in standing["history"][: len(was["history"])]] == [each for _, each in was["history"]]
    creation.admit(arrived.character, gm)
    assert discrepancies(campaign.characters.get()) == []


@pytest.mark.parametrize(("release", "system"), EXPORTS, ids=lambda each: getattr(each, "name", each))
def test_its_campaigns_are_offered_the_new_stock_and_nobody_becomes_illegal(db, release, system):
    campaign = import_campaign(UserFactory(), stored(release, f"{system}.campaign.json"))
    listed, offered = game_of(campaign).catalogue, corrections(campaign).reading.entries
    assert {entry.key for entry in stock_list(system) if entry.key not in listed.entries} <= set(offered)
    before = {book.character.pk: book.problems() for book in read_books(campaign, campaign.characters.all())}
    save_entries(campaign, offered.values())
    campaign.refresh_from_db()
    assert {book.character.pk: book.problems() for book in read_books(campaign, campaign.characters.all())} == before
