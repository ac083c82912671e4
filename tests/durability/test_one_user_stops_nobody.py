"""Long work stays off the write lock, and a write that cannot have its turn loses nothing."""

import gc
import re
import threading
import uuid
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from benchmarks import growth
from campaigns.errors import BUSY, RefusedError
from campaigns.transactions import locked, snapshot
from characters.operations import stage_change
from characters.requests import needed_first
from exchange.archives import campaigns, characters
from exchange.lists.reader import read_list
from exchange.lists.writer import write_list
from exchange.stock import stock_game
from exchange.transfers import departures
from rules.core.errors import RulesError
from rules.core.system import System
from rules.registry import SYSTEMS
from styles import games
from styles.edits import Outcome, replacing
from tests.cast import book, make_cast
from tests.factories import UserFactory
from tests.servers import PATIENCE

JANE = "Jane: Quickness 6, Aikido 6"


def elsewhere(job):
    """On a connection of its own."""

    def run():
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result(PATIENCE)


@contextmanager
def held_by_another(campaign):
    held, done = threading.Event(), threading.Event()

    def hold():
        with locked(campaign.pk):
            held.set()
            done.wait(PATIENCE)
        connection.close()

    holder = threading.Thread(target=hold)
    holder.start()
    held.wait(PATIENCE)
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 20" if connection.vendor == "sqlite" else "SET lock_timeout = 20")
    try:
        yield
    finally:
        done.set()
        holder.join()
        connection.close()


@pytest.fixture
def cast(transactional_db):
    return make_cast()


def test_previews_and_exports_are_answered_while_another_holds_the_lock(cast, client):
    jane = cast.enter(JANE, karma=20)
    other = make_cast()
    client.force_login(other.gm)
    with held_by_another(other.campaign), CaptureQueriesContext(connection) as queries:
        assert client.get(reverse("export-campaign", args=[other.campaign.pk])).status_code == 200
        whole, alone = campaigns.export_campaign(cast.campaign), characters.export_character(jane)
        for url, data in [
            (reverse("import-campaign"), whole),
            (reverse("import-campaign"), alone),
            (reverse("import-character", args=[other.campaign.pk]), alone),
        ]:
            page = client.post(url, {"text": data.decode()})
            assert "nothing has changed yet" in page.text
            assert "20 karma" in page.text
        assert not [each["sql"] for each in queries if re.match("INSERT|UPDATE|DELETE|.* FOR .*UPDATE", each["sql"])]


def test_a_change_is_checked_before_the_lock_is_taken(cast, monkeypatch):
    under_lock, faults = [], Outcome.faults
    monkeypatch.setattr(Outcome, "faults", lambda self: under_lock.append(connection.in_atomic_block) or faults(self))
    catalogue = cast.game.catalogue
    edits = replacing(catalogue, [replace(catalogue.entries["style.aikido"], summary="New.")])
    stage_change.stage(cast.campaign, cast.gm, "Aikido", edits)
    assert under_lock == [False]


def test_a_write_that_times_out_says_so_and_keeps_what_was_typed(cast, client):
    client.force_login(cast.gm)
    paste = write_list(cast.game, "csv").decode("utf-8-sig").replace("Aikido", "Typed with care")
    purchase = cast.ask(cast.enter(JANE, karma=50), "style.aikido")
    button = {"reject": purchase.pk, f"comment-{purchase.pk}": "Not <yet>"}
    with held_by_another(cast.campaign):
        form = client.post(reverse("import-list", args=[cast.campaign.pk]), {"text": paste})
        pressed = client.post(reverse("decide", args=[cast.campaign.pk]), button)
    assert (form.status_code, BUSY in form.text, "Typed with care" in form.text) == (200, True, True)
    assert (pressed.status_code, "too busy" in pressed.text) == (503, True)
    assert 'value="Not &lt;yet&gt;"' in pressed.text


def test_a_snapshot_outlasts_a_delete_and_a_later_export_is_refused_in_words(cast, client, monkeypatch):
    cast.enter(JANE)
    with snapshot(cast.campaign.pk) as campaign:
        elsewhere(lambda: departures.delete_campaign(campaign.pk, cast.gm))
        assert [str(each) for each in campaign.characters.all()] == ["Jane"]
    with pytest.raises(RefusedError, match="has been deleted"):
        campaigns.export_campaign(campaign)

    doomed, export = make_cast(), campaigns.export_campaign

    def crossed(campaign, **options):
        departures.delete_campaign(campaign.pk, doomed.gm)
        return export(campaign, **options)

    monkeypatch.setattr(campaigns, "export_campaign", crossed)
    client.force_login(doomed.gm)
    page = client.get(reverse("export-campaign", args=[doomed.campaign.pk]), follow=True)
    assert (page.status_code, "has been deleted" in page.text) == (200, True)


def with_a_list_of_its_own(system):
    cast = make_cast(system)
    cast.edit(replace(next(iter(stock_game(system).catalogue)), summary=str(uuid.uuid4())))
    return cast


def test_campaigns_that_play_by_the_same_rules_share_them_until_one_changes(db, django_assert_num_queries):
    one, other, gritty = make_cast("d6"), make_cast("d6"), make_cast("d6", options={"wild_one": "removes"})
    shared = one.game
    with django_assert_num_queries(0):
        assert games.game_of(other.campaign) is shared
    assert (shared.options.wild_one, gritty.game.options.wild_one) == ("counts", "removes")
    one.edit(replace(shared.catalogue.entries["technique.kick"], name="Boot"))
    assert [each.game.catalogue.entries["technique.kick"].name for each in (one, other)] == ["Boot", "Kick"]
    other.edit(replace(shared.catalogue.entries["technique.kick"], name="Boot"))
    assert other.game is one.game


def test_the_rules_cache_is_bounded_by_entries_and_a_preview_adds_nothing(db, monkeypatch):
    size = len(stock_game("sr3").catalogue.entries)
    monkeypatch.setattr(games, "MOST_ENTRIES", 2 * size)
    casts = [with_a_list_of_its_own("sr3") for _ in range(3)]
    loaded = [each.game for each in casts]
    assert list(games._games.values()) == loaded[1:]
    campaigns.check_campaign(UserFactory(), campaigns.export_campaign(casts[2].campaign))
    assert list(games._games.values()) == loaded[1:]
    monkeypatch.setattr(games, "MOST_ENTRIES", 1)
    alone = casts[0].game
    assert list(games._games.values()) == [alone]


def test_quotes_grow_in_step_with_the_requests_that_wait(db, monkeypatch):
    counted, quote = [], System.quote
    monkeypatch.setattr(System, "quote", lambda *args, **more: counted.append(1) or quote(*args, **more))

    def quotes(count):
        character, _ = growth.asking(count)
        cast = make_cast()
        counted.clear()
        purchase = cast.ask(character, "style.aikido")
        assert not purchase.waiting
        last = book(character)
        assert needed_first(last, last.waiting[-1]) == []
        return len(counted)

    assert quotes(40) <= 4 * quotes(10)


def test_blank_formatted_rows_are_passed_over():
    reading = read_list(stock_game("d6"), growth.formatted_workbook(40_000))
    assert [entry.name for entry in reading.entries.values()] == [f"Form {n}" for n in range(6)]


def test_a_table_that_is_too_wide_is_told_so():
    heading = ",".join(["Technique", "Discipline", "Level", *(f"c{n}" for n in range(198))])
    with pytest.raises(RulesError, match="Row 1 is too wide: the limit is 200 columns"):
        read_list(stock_game("d6"), f"{heading}\nForm,unarmed,1".encode())


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_else_keeps_a_list_that_the_cache_has_dropped(db, client, monkeypatch, system):
    cast = with_a_list_of_its_own(system)
    character = cast.enter(cast.game.example)
    client.force_login(cast.player)
    for route in ("sheet", "learn", "table", "plan"):
        assert client.get(reverse(route, args=[character.pk])).status_code == 200
    catalogue = weakref.ref(cast.game.catalogue)
    monkeypatch.setattr(games, "MOST_ENTRIES", 1)
    assert with_a_list_of_its_own("sr3").game
    gc.collect()
    assert catalogue() is None
