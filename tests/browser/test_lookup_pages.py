"""The chart, the calculator and the rules editor in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, click_buttons, measure_overflow, wait_for_step

PHONE = (360, 640)
NO_FIVES = "24,24,24,24,0,24,24,24,24,96"
# Few of this chart's rows merge, and it has the longest rules text and legend.
TALL_CHART_URL = "/chart/?rules=SD+H17+NDAS+OBO+ES+6:5+RSA+HSA+SP2&shoe=3,1,4,1,4,2,4,2,4,14"


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_whole_chart_fits_a_projector(open_page, size):
    page = open_page("/chart/", size)
    for url in ["/chart/", "/chart/?rules=SD+H17+LS", TALL_CHART_URL]:
        page.goto(url)
        for selector in [".hard", ".soft", ".pairs", ".legend"]:
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("url", ["/chart/", TALL_CHART_URL])
def test_chart_prints_on_one_page(open_page, url):
    page = open_page(url)
    for paper in ["A4", "Letter"]:
        for is_landscape in [False, True]:
            pdf = page.pdf(format=paper, landscape=is_landscape)
            assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, (paper, is_landscape)


def test_hard_totals_need_no_scrolling_on_a_phone(open_page):
    page = open_page("/chart/?rules=H17+LS+RSA+NDAS", PHONE, color_scheme="dark")
    expect(page.locator(".hard")).to_be_in_viewport(ratio=1)
    assert_accessible(page)


def test_live_editor_keeps_a_conflict_in_view_until_it_is_resolved(open_page):
    page = open_page(f"/chart/?shoe={NO_FIVES}&decks=8", PHONE)
    page.get_by_text("Set each rule").click()
    page.select_option("#rule-surrender", "early")
    expect(page.locator("#rule-surrender-error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#rule-decks")).to_have_value("8")
    assert_accessible(page)
    page.select_option("#rule-hole", "obo")
    expect(page).to_have_url(re.compile(rf"\?shoe={NO_FIVES}&decks=8&hole=obo&surrender=early$"))
    expect(page.locator("#rule-hole")).to_be_in_viewport()
    page.locator(".rule-costs").scroll_into_view_if_needed()
    expect(page.locator(".rule-costs")).to_contain_text(re.compile(r"Early surrender\s*saves you"))


def test_editor_without_javascript_keeps_an_error_and_the_pages_parameters(open_page):
    page = open_page("/hand/?hand=A,7&dealer=9", PHONE, java_script_enabled=False)
    page.fill("#rule-rules", "2D FREEBET")
    page.press("#rule-rules", "Enter")
    expect(page.locator("#rule-rules-error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#rule-rules")).to_have_value("2D FREEBET")
    page.fill("#rule-rules", "2D H17")
    page.press("#rule-rules", "Enter")
    expect(page).to_have_url(re.compile(r"/hand/\?hand=A,7&dealer=9&decks=2&soft17=hit$"))


def test_rules_page_is_accessible(open_page):
    assert_accessible(open_page("/rules/?rules=H17+LS&page=/"))


def test_shoe_editor_shows_an_error_and_then_the_new_answer(open_page):
    page = open_page("/hand/?hand=10,6&dealer=10&working=on", PHONE)
    page.fill("#left-5", "40")
    click_buttons(page, "apply-shoe")
    expect(page.locator("#shoe-error")).to_be_in_viewport(ratio=1)
    page.fill("#left-5", "0")
    wait_for_step(page, lambda: page.press("#left-5", "Enter"))
    expect(page.locator(".verdict")).to_be_in_viewport()
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Stand, with this shoe.")
    expect(page.locator("#working")).to_be_visible()
    assert_accessible(page)


def test_card_press_keeps_the_loaded_rule_costs(open_page):
    page = open_page("/hand/?rules=H17+6:5", (1280, 1000))
    table = page.wait_for_selector(".rule-costs table")
    click_buttons(page, "hand-9")
    assert table.evaluate("table => table.isConnected")
    click_buttons(page, "preset-3")
    expect(page.locator(".rule-costs")).to_contain_text("2 decks")
    expect(page.locator("#hand")).to_have_value("9,")


def test_calculator_keeps_every_press_on_a_slow_connection(open_page):
    page = open_page("/hand/", PHONE)
    conditions = {
        "offline": False,
        "latency": 600,
        "downloadThroughput": -1,
        "uploadThroughput": -1,
    }
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", conditions)
    for element_id in ["hand-10", "hand-2", "hand-2", "dealer-9", "hand-4"]:
        page.click(f"#{element_id}")
    expect(page.locator(".verdict")).to_contain_text("(10, 2, 2, 4) against a 9", timeout=15_000)
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)


def test_large_default_font_needs_no_horizontal_scrolling(open_page):
    page = open_page("/hand/", (375, 667))
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for url in [
        "/hand/?hand=A,A,2,2,3,3,4&dealer=A&hole=european&working=on",
        f"/hand/?hand=8,8&dealer=10&shoe={NO_FIVES}&working=on",
        "/chart/?rules=H17+LS",
        "/rules/?rules=H17+OBO+ES10",
    ]:
        page.goto(url)
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
        assert measure_overflow(page)[0] == 0, url
