"""No word is broken across lines, on a phone or at a desk."""

import pytest
from django.urls import reverse

from characters.operations import creation
from exchange.samples import open_sample
from rules.registry import SYSTEMS
from tests.factories import UserFactory

OF_A_CHARACTER = [
    "sheet",
    "learn",
    "tree",
    "training",
    "plan",
    "compare",
    "table",
    "history",
    "print-sheet",
    "print-cards",
]
OF_A_CAMPAIGN = ["party", "queue", "new-character", "rules", "members", "log"]
BROKEN = r"""() => {
    document.querySelectorAll('details').forEach((details) => (details.open = true));
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
    for (let node; (node = walker.nextNode()); ) {
        range.selectNodeContents(node);
        if (range.getClientRects().length < 2) continue; // All on one line.
        if (node.parentElement.closest('textarea, select, svg, .unseen, .skip')) continue;
        for (const word of node.data.matchAll(/[\p{L}\d]{2,}/gu)) {
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const tops = [...range.getClientRects()].filter((box) => box.width).map((box) => box.top);
            if (Math.max(...tops) - Math.min(...tops) > 4) broken.push(word[0]);
        }
    }
    return [...new Set(broken)];
}"""


@pytest.fixture
def browser(browser_that_never_paints):
    return browser_that_never_paints


def test_the_check_sees_a_broken_word(page):
    page.set_content("<p style='width: 2em; overflow-wrap: anywhere'>Rating of it</p>")
    assert page.evaluate(BROKEN) == ["Rating"]


def test_the_check_follows_the_width_of_the_screen(page):
    page.set_content("<style>@media (width < 400px) { p { width: 2em; overflow-wrap: anywhere } }</style><p>Rating</p>")
    for width, broken in ((360, ["Rating"]), (1280, []), (360, ["Rating"])):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.evaluate(BROKEN) == broken


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_word_is_broken(page_of, system):
    gm = UserFactory()
    campaign = open_sample(gm, system)
    first, page, found = campaign.characters.earliest("pk"), page_of(gm), {}
    draft = creation.create(campaign, gm, "Kim", player=gm)
    addresses = [
        "/",
        reverse("build", args=[draft.pk]) + "?q=judo",
        reverse("house-list", args=[campaign.pk]) + "?kind=trait",
        *(reverse(name, args=[first.pk]) for name in OF_A_CHARACTER),
        *(reverse(name, args=[campaign.pk]) for name in OF_A_CAMPAIGN),
    ]
    widths = [360, 1280]
    for address in addresses:
        page.goto(address)
        widths.reverse()  # A page is first read at the width that it was loaded at.
        for width in widths:
            page.set_viewport_size({"width": width, "height": 740})
            found[address, width] = page.evaluate(BROKEN)
    assert {where: words for where, words in found.items() if words} == {}
