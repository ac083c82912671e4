"""Every stock list is sound, and comes back unchanged from TOML, from text cells and from the database."""

import pytest

from campaigns.models import Campaign
from exchange.list_file import read_toml, write_toml
from exchange.stock import stock_game
from rules.core.catalogue import Catalogue
from rules.core.soundness import check_list
from rules.registry import SYSTEMS
from styles.store import load_catalogue, save_entries


@pytest.fixture(params=SYSTEMS)
def game(request):
    return stock_game(request.param)


def test_the_list_is_sound(game):
    assert check_list(game) == {}


def test_toml_round_trip(game):
    assert read_toml(write_toml(type(game), game.catalogue))[1] == game.catalogue


def test_cells_round_trip(game):
    for entry in game.catalogue:
        kind = game.kind_of(entry.key)
        assert kind.read(entry.key, *kind.write(entry, game.catalogue), game.catalogue) == entry


def test_every_field_has_a_column(game):
    for kind in game.kinds:
        covered = {column.field for column in kind.columns} | {"key", "taught_to", kind.parts and kind.parts.field}
        assert set(kind.type.__struct_fields__) <= covered
        if kind.parts:
            assert set(kind.parts.type.__struct_fields__) <= {"key", *(column.field for column in kind.parts.columns)}


def test_options_round_trip(game):
    assert game.options_type.read(game.options.answers()) == game.options


def test_database_round_trip(game, db):
    campaign = Campaign.objects.create(name="Round trip", system=game.key)
    for _ in ("new rows", "replaced rows"):
        save_entries(campaign, game.catalogue)
        assert list(load_catalogue(campaign)) == list(game.catalogue)
    save_entries(campaign, [], remove=list(game.catalogue.entries))
    assert load_catalogue(campaign) == Catalogue()
