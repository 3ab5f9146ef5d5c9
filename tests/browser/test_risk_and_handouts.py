import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, click_buttons, measure_overflow, press_keys

SIMULATION_URL = "/classroom/simulation/?hand=8,8&dealer=10&surrender=on"
PHONE_SIZE = (375, 640)


def expect_round_count(page, text):
    expect(page.locator(".simulation thead th").first).to_have_text(text, timeout=30_000)


def set_default_font_size(page, pixels):
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


@pytest.mark.parametrize(
    ("url", "color_scheme"),
    [
        ("/risk/?chips=1000000&bet=50000&rounds=5000", "dark"),
        ("/risk/?bet=999", "light"),
        (f"{SIMULATION_URL}&trials=100", "light"),
        (f"{SIMULATION_URL}&trials=1&first=stand&second=double", "dark"),
        (f"{SIMULATION_URL}&first=hit&second=hit", "light"),
        ("/classroom/worksheet/?length=2&calculations=3&style=casino&seed=a", "dark"),
        ("/classroom/share/", "light"),
    ],
)
def test_page_is_accessible_and_fits_phone_with_large_font(open_page, url, color_scheme):
    page = open_page(url, PHONE_SIZE, color_scheme=color_scheme)
    assert_accessible(page)
    assert measure_overflow(page)[0] == 0
    set_default_font_size(page, 32)
    expect(page.locator("html")).to_have_css("font-size", "32px")
    assert measure_overflow(page)[0] == 0


def test_risk_session_survives_error_rule_change_and_reload(open_page):
    page = open_page("/risk/", PHONE_SIZE)
    page.fill("#hours", "3")
    page.fill("#bet", "500")
    click_buttons(page, "show")
    expect(page.locator("label:has(#bet) .field-error")).to_be_in_viewport()
    page.fill("#bet", "5")
    page.get_by_role("button", name="Single deck 6:5").click()
    page.wait_for_url(re.compile("payout=6:5"))
    expect(page.locator(".session-summary h2")).to_be_in_viewport()
    page.reload()
    expect(page.locator(".session-summary h2")).to_have_text("200 chips, 5 a round, for 240 rounds")
    expect(page.locator(".session-summary")).to_contain_text("blackjack pays 6:5")


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_clicker_steps_simulation_in_dialog_that_fits(open_page, size):
    page = open_page("/classroom/?hand=8,8&dealer=10&surrender=on", size)
    classroom_url, dialog = page.url, page.locator("#tool")
    page.click("#simulate")
    expect(page.locator(".finding b")).to_be_visible(timeout=30_000)
    page.select_option("#second", "split")
    page.select_option("#first", "surrender")
    click_buttons(page, "restart")
    for key, text in [("PageDown", "10"), ("PageUp", "1"), ("PageDown", "10"), ("PageDown", "100")]:
        press_keys(page, key)
        expect_round_count(page, re.compile(f"^{text} round"))
        assert dialog.evaluate("box => box.scrollHeight - box.clientHeight") == 0
    assert_accessible(page)
    page.keyboard.press("PageDown")
    expect_round_count(page, "10,000 rounds")
    page.keyboard.press("PageDown")
    expect(dialog).to_be_hidden()
    assert page.url == classroom_url


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_every_step_of_longest_working_fits_projector(open_page, size):
    page = open_page("/classroom/?hand=A,A&dealer=A&hole=obo&surrender=early&hsa=on", size)
    press_keys(page, "PageDown")
    for number, key in enumerate(["w", *["PageDown"] * 5], start=1):
        press_keys(page, key)
        expect(page.locator(".working-title")).to_contain_text(f"{number}/6")
        overflow = page.locator(".working-slide").evaluate(
            "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
        )
        assert overflow == [0, 0], number


def test_quick_simulation_presses_all_count_and_survive_reload(open_page):
    page = open_page(f"{SIMULATION_URL}&trials=1")
    page.evaluate(
        "for (const size of [1, 1, 10, 100]) document.querySelector(`#add-${size}`).click()"
    )
    expect_round_count(page, "113 rounds")
    expect(page).to_have_url(re.compile("trials=113"))
    counts = page.locator(".simulation tbody").inner_text()
    page.reload()
    assert page.locator(".simulation tbody").inner_text() == counts


def test_worksheet_update_keeps_answers_unticked(open_page):
    page = open_page("/classroom/worksheet/")
    seed = page.input_value("#seed")
    page.uncheck("#with-answers")
    page.fill("#length", "3")
    page.press("#length", "Enter")
    expect(page.locator(".questions li")).to_have_count(3)
    page.reload()
    expect(page.locator("#with-answers")).not_to_be_checked()
    expect(page.locator("#seed")).to_have_value(seed)
    expect(page.locator(".answers")).to_have_css("display", "none")
    page.click("#new-hands")
    expect(page.locator("#seed")).not_to_have_value(seed)


@pytest.mark.parametrize("query", ["seed=a", "seed=b&focus=pairs", "seed=c&focus=soft&rules=LS"])
def test_worksheet_prints_on_two_pages(open_page, query):
    page = open_page(f"/classroom/worksheet/?{query}")
    for paper in ["A4", "Letter"]:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2, paper
