"""What axe finds on a page, and whether the page fits its screen."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

AXE = f"{AXE_SCRIPT};\n{Path(__file__).with_name('lookalikes.js').read_text()}"
_passed = {"looks": "[]"}  # Of the text whose contrast axe has found enough, on any page so far.


def violations(page, **options):
    if page.evaluate("typeof axe === 'undefined'"):
        page.evaluate(AXE)
    found, _passed["looks"] = page.evaluate("given => axe.runPastLookalikes(given)", [options, _passed["looks"]])
    return found


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def must_fit_and_pass_axe(page):
    page.wait_for_load_state()
    assert not scrolls_sideways(page), page.url
    assert violations(page) == [], page.url
