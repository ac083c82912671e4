import time

from django.urls import reverse
from playwright.sync_api import expect

from characters.verify import discrepancies
from tests.browser.accessibility import must_fit_and_pass_axe
from tests.browser.steps import PHONE, ask_for, open_tab, press, said
from tests.cast import balance, book, make_cast
from tests.imports.sample_lists import D6_TABLE, TIDY


def test_a_gm_pastes_a_style_and_a_player_buys_it(page_of):
    cast = make_cast()
    rig = cast.enter("Rig: Strength 4", karma=10)
    gm = page_of(cast.gm, viewport=PHONE)
    gm.goto(reverse("house-list", args=[cast.campaign.pk]))
    gm.get_by_role("link", name="Import").click()
    judo = "Judo (x2/3/4)\nAttack (Throw): +1 die (2/4)\nDefense (Dodge):\nLinked Attribute: Body"
    gm.get_by_label("Paste a list").fill(f"Club styles\n{TIDY.replace('Quickness', 'Luck')}\n{judo}")
    must_fit_and_pass_axe(gm)
    press(gm, "Preview")
    expect(gm.get_by_text("Line 17 (Reed Walk):")).to_be_visible()
    expect(gm.get_by_text("changes no number until you give it a bonus: Gangplank shove.")).to_be_visible()
    must_fit_and_pass_axe(gm)
    gm.get_by_label("Judo").uncheck()
    press(gm, "Import ticked")
    press(gm, "Apply")
    said(gm).to_contain_text("Applied")
    assert cast.game.catalogue.entries["style.judo"].linked == ("quickness",)

    player = page_of(cast.player)
    player.goto(rig.get_absolute_url())
    ask_for(player, "Ferry Fist")
    open_tab(gm, "Queue")
    press(gm, "Approve")
    cast.advance(10)
    assert (book(rig).build.rank("style.ferry-fist-dockside"), balance(rig)) == (1, 9)
    assert not list(discrepancies(book(rig).character))
    gm.goto(reverse("export-list", args=[cast.campaign.pk]))
    must_fit_and_pass_axe(gm)


def test_a_file_goes_in_and_comes_out_again_without_javascript(page_of):
    cast = make_cast("d6")
    gm = page_of(cast.gm, java_script_enabled=False)
    gm.goto(reverse("import-list", args=[cast.campaign.pk]))
    gm.get_by_label("Or choose a file").set_input_files(
        {"name": "moves.csv", "mimeType": "text/csv", "buffer": D6_TABLE.encode("cp1252")}
    )
    gm.get_by_role("button", name="Preview").click()
    for button in ("Import ticked", "Apply"):
        gm.get_by_role("button", name=button).click()
    gm.get_by_role("link", name="Export").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Techniques as CSV").click()
    assert download.value.suggested_filename == "night-market-techniques.csv"
    assert "Très haut." in download.value.path().read_text("utf-8-sig")


def test_a_slow_import_shows_that_it_is_still_working(thumb_of):
    cast = make_cast()
    thumb = thumb_of(cast.gm)
    thumb.open("import-list", cast.campaign.pk)
    page = thumb.page
    page.get_by_label("Paste a list").fill(TIDY)
    # A page that is being left cannot be questioned, so it notes down what it showed.
    page.evaluate("""new MutationObserver(() => {
        if (document.querySelector("#messages progress")) sessionStorage.shown = messages.textContent;
    }).observe(messages, { childList: true, subtree: true })""")
    page.route("**/import/list/", lambda route: time.sleep(2) or route.continue_())
    press(page, "Preview")
    expect(page.get_by_role("button", name="Import ticked")).to_be_visible()
    assert page.evaluate("sessionStorage.shown").startswith("Still working.")
    expect(page.locator("#messages progress")).to_have_count(0)
