"""Every kind of page, on a phone: axe finds nothing in light or dark, and nothing scrolls sideways."""

import pytest

from exchange import balance
from rules.registry import SYSTEMS
from tests.access.world import ROUTES, make_world
from tests.browser.accessibility import AXE, scrolls_sideways, violations
from tests.browser.steps import PHONE

FILES = {"export-campaign", "export-character", "list-file", "list-template", "edition-file", "portrait"}
FOR_PROGRAMS = {"healthz", "manifest", "service-worker", "offline-index", "fight-pulse"}
PAGES = [name for name, route in ROUTES.items() if route.get and name not in FILES | FOR_PROGRAMS]
DRAWN_FROM_THE_RULES = ["rulings", "sheet", "build", "learn", "tree", "table", "plan", "compare", "edit-entry"]


@pytest.fixture
def browser(browser_that_never_paints):
    return browser_that_never_paints


def faults(page):
    found = ["scrolls sideways"] if scrolls_sideways(page) else []
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    if scrolls_sideways(page):
        found.append("scrolls sideways when unfolded")
    # A bar stuck to the screen's edge covers whatever is scrolling past, which axe would take for a small target.
    page.evaluate("""for (const each of document.querySelectorAll('*'))
        if (getComputedStyle(each).position === 'sticky') each.style.position = 'static'""")
    # Only colours differ in the dark. The size of targets is a rule that axe leaves off unless asked.
    for scheme, options in (
        ("light", {"rules": {"target-size": {"enabled": True}}}),
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    ):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme} {each}" for each in violations(page, **options)]
    return found


def test_the_checks_see_a_wide_page_a_nameless_button_and_text_lost_in_the_dark(page):
    page.set_viewport_size(PHONE)
    style = "@media (prefers-color-scheme: dark) { p { color: #111; background: #000 } }"
    page.set_content(f"<style>{style}</style><p style='width: 400px'>Faint</p><button></button>")
    found = {each.partition(":")[0] for each in faults(page)}
    assert found >= {"scrolls sideways", "light button-name", "dark color-contrast"}
    assert "light color-contrast" not in found


def test_text_is_not_excused_by_lookalikes_that_lie_on_another_colour_or_out_of_sight(page):
    grey = "<p style='color: #767676'>Grey text</p>"
    page.set_content(f"<div>{grey * 2}</div>")
    assert violations(page, runOnly=["color-contrast"]) == []
    off_screen = f"<div style='background: #ccc; position: absolute; left: -999px'>{grey}</div>"
    page.set_content(f"<div>{grey}</div>{off_screen}<div style='background: #ccc'>{grey}</div>")
    assert violations(page, runOnly=["color-contrast"]) == ['color-contrast: <p style="color: #767676">Grey text</p>']


@pytest.mark.parametrize(
    ("system", "names"),
    [
        (SYSTEMS[0], PAGES),
        *((system, DRAWN_FROM_THE_RULES) for system in SYSTEMS[1:]),
    ],
)
def test_pages_suit_everyone(page_of, new_context, monkeypatch, system, names):
    monkeypatch.setattr(balance, "SLICE", 0)
    world = make_world(system)
    pages, found, seen = {}, {}, set()
    for name in names:
        who = world.reader(name)
        if who not in pages:
            user = world.people[who]
            pages[who] = page_of(user, viewport=PHONE) if user else new_context(viewport=PHONE).new_page()
            pages[who].add_init_script(AXE)  # Compiled once, for all of the tab's pages.
        assert pages[who].goto(world.url(name)).headers["content-type"].startswith("text/html"), name
        if (who, pages[who].url) not in seen:  # Some routes only lead to others.
            seen.add((who, pages[who].url))
            found[name] = faults(pages[who])
    assert {name: problems for name, problems in found.items() if problems} == {}
