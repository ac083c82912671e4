"""A GM on a desktop and two players on phones play a fight against a real server, which dies in the middle."""

import json
import re

import pytest
from playwright.sync_api import expect

from rules.registry import SYSTEMS
from tests.browser.accessibility import must_fit_and_pass_axe
from tests.browser.test_whole_words import BROKEN
from tests.fights.arena import Arena
from tests.servers import installation
from tests.table.visitor import GANGER, RIG

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
A_POLL_OR_TWO = 20_000  # Milliseconds. It takes two seconds unless the machine is busy.
KNOCK_OUT = re.compile("is (out of the fight|knocked out|down|incapacitated|mortally wounded|killed)")
MOST_TURNS = 120
# By system: a hero, a foe who outlasts the first round but not many more, and the moves that each makes.
CASTS = {
    "sr3": ("Body 9, Strength 9, Karate Shotokan 9", "Body 2, Strength 1, Unarmed Combat 2", "Kick", "Punch"),
    "sr2": ("Body 9, Strength 9, Unarmed Combat 9", "Body 2, Strength 1, Unarmed Combat 2", "Punch", "Punch"),
    "d6": ("Strength 6D, Brawling 8D", "Strength 1D, Brawling 2D", "Plain strike", "Plain strike"),
    "gurps": ("ST 18, HT 14, Karate 17", "ST 7, HT 7, Brawling 10", "Punch", "Punch"),
    "jade": ("Monk 9, Strength 18, Hit points 300", "Level 1, AC 10, Hit points 6", "Punch", "Grapple"),
}
SET_UP = """
import json
from benchmarks.timing import sign_in
from tests.cast import make_cast
from tests.factories import MemberFactory
cast = make_cast({system!r})
users = [cast.gm, cast.player, MemberFactory(campaign=cast.campaign).user]
for name, user in zip(("Ann", "Bea"), users[1:]):
    cast.enter(name + ": " + {line!r}, user)
print(json.dumps([cast.campaign.pk, [sign_in(user) for user in users]]))
"""


def settled(page):
    expect(page.locator("#page")).not_to_have_attribute("data-busy", "", timeout=A_POLL_OR_TWO)


def tap(page, locator):
    expect(locator).not_to_have_attribute("aria-disabled", "true", timeout=A_POLL_OR_TWO)
    locator.click()
    settled(page)


def pick(page, row, name):
    tap(page, page.locator(row).get_by_role("link", name=name, exact=True).first)


def catches_up(page, other):
    """Without a reload. The first word of a pulse is the member's role."""
    fight = other.locator("#pulse").get_attribute("data-pulse").partition("-")[2]
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # Coming back to a page polls at once.
    expect(page.locator("#pulse")).to_have_attribute("data-pulse", re.compile(f"-{fight}$"), timeout=A_POLL_OR_TWO)
    settled(page)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_gm_and_two_players_fight_to_a_knock_out(new_context, console, settings, tmp_path, system):
    hero, thug, strike, thugs_move = CASTS[system]
    console.expect("ERR_CONNECTION|ERR_EMPTY_RESPONSE|^htmx:sendError")  # A page may be refreshing as the server dies.
    with installation(tmp_path) as site:
        with site.serve() as server:
            campaign, sessions = json.loads(site.python(SET_UP.format(system=system, line=hero)))
            looks = ({"viewport": DESKTOP}, {"viewport": PHONE}, {"viewport": PHONE, "color_scheme": "dark"})
            pages = []
            for session, look in zip(sessions, looks, strict=True):
                context = new_context(**look)
                context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": server.url}])
                pages.append(context.new_page())
                pages[-1].goto(f"{server.url}/campaigns/{campaign}/fight/")
            gm, ann, bea = pages
            gm.get_by_label("Paste opponents").fill(f"Thug: {thug}")
            tap(gm, gm.get_by_role("button", name="Roll initiative"))
            catches_up(bea, gm)
            expect(bea.locator("#order")).to_contain_text("Thug")

            pick(gm, "#actors", "Thug")
            pick(gm, "#targets", "Ann")
            pick(gm, "#moves", thugs_move)
            must_fit_and_pass_axe(gm)
            tap(gm, gm.locator("#roll"))
            expect(gm.locator("#queue")).to_contain_text("waits for Ann to defend")
            expect(ann.get_by_role("heading", name="Defend yourself, Ann")).to_be_in_viewport(timeout=A_POLL_OR_TWO)
            port = server.port

        expect(ann.locator("#offline")).to_be_visible(timeout=A_POLL_OR_TWO)
        with site.serve(port=port):
            expect(ann.locator("#offline")).to_be_hidden(timeout=A_POLL_OR_TWO)
            bea.reload()
            expect(bea.locator("#queue")).to_contain_text("waits for Ann to defend")
            usual = ann.locator("#chance").inner_text()
            if (defense := ann.locator("#q-foe_defense")).count():
                defense.select_option("none")
            else:
                ann.locator("#q-fends").check()
            expect(ann.locator("#chance")).not_to_have_text(usual, use_inner_text=True)
            must_fit_and_pass_axe(ann)
            tap(ann, ann.locator("#defend"))
            verdict = ann.locator("#latest .verdict-line").first.inner_text()
            catches_up(gm, ann)
            expect(gm.locator("#latest")).to_contain_text(verdict)
            expect(gm.locator("#latest")).to_contain_text(re.compile("Chosen: .*(None|No defense|Fends off)"))

            tap(gm, gm.get_by_role("button", name="Undo roll"))
            catches_up(bea, gm)
            expect(bea.locator("#latest")).to_contain_text(f"Undone {verdict}")
            expect(bea.locator("#order .badge")).to_have_count(0)
            play_on(gm, {"Ann": ann, "Bea": bea}, strike)
            for page in (ann, bea):
                catches_up(page, gm)
                expect(page.locator("#order .out")).to_contain_text("Thug")
                expect(page.locator(".verdict-line").filter(has_text=KNOCK_OUT).first).to_be_visible()
            must_fit_and_pass_axe(bea)

            tap(gm, gm.get_by_role("button", name="End the fight"))
            gm.get_by_role("button", name="End it").click()
            expect(ann.locator("#no-fight")).to_be_visible(timeout=A_POLL_OR_TWO)


def play_on(gm, players, strike):
    """Everyone lets two rounds go by, and then the players strike on their own turns until the foe is out."""
    for _ in range(MOST_TURNS):
        name = gm.locator("#whose-turn").inner_text().removesuffix("'s turn")
        if name not in players or re.match(r"Round [12]\b", gm.locator("#turn .eyebrow").inner_text()):
            tap(gm, gm.locator("#next"))
        else:
            player = players[name]
            catches_up(player, gm)
            expect(player.locator("#whose-turn")).to_have_text(f"Your turn, {name}")
            pick(player, "#moves", strike)
            tap(player, player.locator("#roll"))
            expect(player.locator("#latest")).to_be_in_viewport()
            tap(player, player.get_by_role("button", name="End my turn"))
            catches_up(gm, player)
        if gm.locator("#order .out").count():
            return
    pytest.fail("Nobody was knocked out.")


def test_a_fight_works_without_javascript(page_of):
    arena = Arena("sr3", [RIG], paste=GANGER).start(npc="shown")
    gm, rig = (page_of(seat.user, java_script_enabled=False) for seat in (arena.gm, arena.seats["Rig"]))
    gm.goto(arena.url)
    gm.locator("#actors").get_by_role("link", name="Ganger").click()
    gm.locator("#moves").get_by_role("link", name="Punch").click()
    gm.get_by_role("button", name="Roll", exact=True).click()
    rig.goto(arena.url)
    rig.get_by_label("Combat Pool dice").select_option("2")
    rig.get_by_role("button", name="Update").click()
    expect(rig.locator("#reading")).to_contain_text("Rig's Block: 6 dice at target 4.")
    rig.get_by_role("button", name="Defend").click()
    expect(rig.locator("#latest")).to_contain_text("Rig's Block, 6 dice at target 4")


def test_what_is_being_chosen_or_typed_outlasts_other_peoples_rolls(page_of):
    arena = Arena("sr3", [RIG], paste=GANGER).start(npc="shown")
    rig, gm = page_of(arena.seats["Rig"].user, viewport=PHONE), page_of(arena.gm.user, viewport=DESKTOP)
    rig.goto(arena.url)
    pick(rig, "#moves", "Kick")
    rig.get_by_label("Combat Pool dice").select_option("2")
    gm.goto(arena.url)
    tap(gm, gm.get_by_role("link", name="Set Ganger by hand"))
    gm.get_by_label("Physical damage").select_option("3")
    must_fit_and_pass_axe(gm)
    arena.gm.sets("Ganger", stun="1")
    for page in (rig, gm):
        expect(page.locator("#order")).to_contain_text("Light: 1 box", timeout=A_POLL_OR_TWO)
    expect(rig.get_by_label("Combat Pool dice")).to_have_value("2")
    tap(gm, gm.get_by_role("button", name="Save").first)
    assert arena["Ganger"].states == {"stun": "1", "physical": "3"}


def test_on_a_desktop_the_turn_and_the_result_stay_in_sight_after_a_roll_far_down_the_page(page_of):
    arena = Arena("sr3", [RIG], paste=GANGER).start(npc="shown", copies=12)
    gm = page_of(arena.gm.user, viewport={"width": 1280, "height": 600})
    gm.goto(arena.url)
    pick(gm, "#actors", "Ganger")
    pick(gm, "#targets", "Ganger 2")
    pick(gm, "#moves", "Punch")
    gm.evaluate("scrollTo(0, 250)")
    tap(gm, gm.locator("#roll"))
    on_top = """element => {
        const { x, y } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + 8, y + 8));
    }"""
    for control in ("#next", "#undo", "#latest .verdict-line"):
        assert gm.locator(control).first.evaluate(on_top), control


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_heading_of_a_row_of_moves_breaks_inside_a_word(page_of, viewport):
    arena = Arena("d6", ["Sela: Lightsaber 6D, Wields Lightsaber"], paste="Thug: Brawling 3D").start()
    sela = page_of(arena.seats["Sela"].user, viewport=viewport)
    sela.goto(arena.url)
    expect(sela.locator("#moves")).to_contain_text("Lightsaber")
    assert sela.evaluate(BROKEN) == []
