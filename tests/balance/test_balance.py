"""Each style's cost against its odds."""

from fractions import Fraction

import pytest
from django.urls import reverse
from msgspec.structs import replace

from exchange import balance
from exchange.stock import stock_game
from rules.core.referee import Exchange, Fighter
from rules.planning.balance import Attack, Showing, Sparring, Weighed, budgets_for, weigh, winning_odds
from rules.planning.compare import comparable_styles
from rules.planning.goals import guide_for
from rules.planning.outliers import lead
from rules.registry import SYSTEMS
from styles.store import save_entries
from tests.cast import make_cast
from tests.house_list.visitor import HouseListVisitor

KEPT = {"style.boxing", "style.wrestling", "style.judo"}


def test_a_bout_goes_by_turns_after_a_toss():
    half, third = Fraction(1, 2), Fraction(1, 3)
    assert winning_odds(Attack(third, Fraction(1, 5)), Attack(third, Fraction(1, 5))) == half
    assert winning_odds(Attack(Fraction(1)), Attack(half)) == Fraction(
        3, 4
    )  # Lost only if he starts and lands at once.
    assert winning_odds(Attack(), Attack(half, Fraction(1, 4))) == third  # By counterattacks alone.
    assert winning_odds(Attack(), Attack()) == 0


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_systems_victory_names_charts_and_bars_that_its_referee_has(system):
    game = stock_game(system)
    referee, victory = game.referee(), guide_for(game).victory
    foe = Fighter(*game.read_line(referee.default_foe))
    action = Sparring(game, "", ()).their_attack if victory.dealt else None
    charts = dict(referee.odds(referee.answered(Exchange(foe, (foe,), action)))) if action else {}
    for title in filter(None, (victory.dealt, victory.taken)):
        assert tuple(dict(charts[title]))[-len(victory.bars) :] == victory.bars


def test_a_harder_blow_wins_more_bouts():
    game = stock_game("sr3")
    boxing = game.catalogue.entries["style.boxing"]
    harder = game.rebound(game.catalogue.with_entries([replace(boxing, damage="(STR+3)S")]))
    assert weigh(harder, boxing.key, [8]).showings[0].odds > weigh(game, boxing.key, [8]).showings[0].odds


def test_a_budget_buys_the_highest_rating_that_it_reaches():
    """With the Unarmed Combat that it needs, Boxing comes to 2, 4, 9, 15 and 23 karma."""
    showings = weigh(stock_game("sr2"), "style.boxing", (1, 9, 22)).showings
    assert [each and (each.rating, each.spent) for each in showings] == [None, ("3", 9), ("4", 15)]
    assert showings[1].odds < showings[2].odds


def test_a_styles_own_points_go_to_what_raises_its_odds():
    game = stock_game("sr3")
    boxing = game.catalogue.entries["style.boxing"]
    [plain] = weigh(
        game.rebound(game.catalogue.with_entries([replace(boxing, abilities=())])), boxing.key, [26]
    ).showings
    [full] = weigh(game, boxing.key, [26]).showings
    assert (full.rating, full.spent, plain.bought) == ("5", 26, ())
    assert "Attack dice (Boxing) 1" in full.bought
    assert full.odds > plain.odds


def test_an_armed_style_is_given_a_weapon_and_a_closed_one_says_why():
    assert "Staff" in weigh(stock_game("sr3"), "style.bojutsu", [8]).showings[0].bought
    assert "only to an elf" in weigh(stock_game("sr2"), "style.carromeleg", [20]).trouble


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_with_styles_weighs_one(system):
    game = stock_game(system)
    budgets, styles = budgets_for(game), comparable_styles(game)
    assert len(budgets) == (3 if styles else 0)
    for style in styles[:1]:
        odds = [each.odds for each in weigh(game, style.key, budgets).showings]
        assert 0 < odds[0] < odds[2] < 1


def test_an_outlier_is_fifteen_points_from_the_middle_on_average():
    def style(*percents, armed=False):
        return Weighed("", "", tuple(each and Showing("", 0, Fraction(each, 100), "", (), armed) for each in percents))

    styles = [style(30, 60), style(30, 60), style(30, 60), style(44, 74), style(40, 80), style(None, 50)]
    assert [lead(each, styles) for each in styles[2:]] == [None, None, Fraction(15, 100), Fraction(-20, 100)]
    armed = [style(80, 95, armed=True)] * 3
    assert (lead(armed[0], styles + armed[:1]) > 0, lead(armed[0], styles + armed)) == (True, None)


@pytest.fixture
def cast(db, client):
    """A list of three styles that nobody has weighed, with its GM signed in."""
    balance._kept.cache_clear()
    cast = make_cast()
    styles = comparable_styles(cast.game)
    save_entries(cast.campaign, [], {each.key for each in styles} - cast.game.catalogue.closure(KEPT))
    client.force_login(cast.gm)
    return cast


def test_a_survey_shows_its_progress_and_is_kept_until_the_list_changes(cast, client, monkeypatch):
    monkeypatch.setattr(balance, "SLICE", 0)
    url, total = reverse("balance", args=[cast.campaign.pk]), len(comparable_styles(cast.game))
    for done in range(1, total):
        assert f"{done} of {total} styles" in client.get(url).text
    assert "The middle style" in client.get(url).text
    with monkeypatch.context() as patch:
        patch.delattr(balance, "weigh")
        assert "The middle style" in client.get(url).text
    cast.edit(replace(cast.game.catalogue.entries["style.judo"], summary="Edited."))
    assert f"1 of {total} styles" in client.get(url).text


def test_the_editor_weighs_what_is_typed_and_only_for_a_gm(cast, monkeypatch):
    monkeypatch.setattr(balance, "SLICE", 600)
    boxing = cast.game.catalogue.entries["style.boxing"]
    sure = replace(boxing.abilities[0], bonus="dice", side="both", amount=6, costs=(), moves=(), when="always")
    cast.edit(replace(boxing, key="style.sure", name="Sure", abilities=(sure,), retired=True))
    gm, player = (HouseListVisitor(cast.campaign, user) for user in (cast.gm, cast.player))
    weighed = gm.open("copy-entry", "style.sure").send(name="Iron Fist", weigh="yes")
    assert "Iron Fist is strong for its cost" in weighed.text
    assert "The middle style" not in player.open("copy-entry", "style.boxing").send(weigh="yes").text
