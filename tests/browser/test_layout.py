import pytest
from playwright.sync_api import expect

from tests.support.browser import click_buttons, measure_overflow, open_solved_page, press_keys
from tests.support.pages import PAGE_URLS

PHONE_SIZE = (360, 640)
FOUR_HANDS_URL = "/?cards=8,6,8,10,8,8,2,2,A,A,2,3,10,10,3,10,5&surrender=on"
MEASURE_TABLE_OVERFLOW = """() => {
    const table = document.querySelector(".round");
    return [table.scrollWidth - table.clientWidth, table.scrollHeight - table.clientHeight];
}"""


@pytest.mark.parametrize("size", [(320, 568), PHONE_SIZE, (640, 360), (1280, 720)])
def test_buttons_stay_visible_and_fixed_through_four_hands(open_page, size):
    page = open_page(FOUR_HANDS_URL, size, reduced_motion="reduce")
    box = page.locator("#stand").bounding_box()
    expect(page.locator("#surrender")).to_be_in_viewport(ratio=1)
    assert page.locator("#surrender").bounding_box()["y"] == box["y"]
    for move in ["split"] * 3 + ["hit"] * 5 + ["stand"] * 2:
        click_buttons(page, move)
        assert page.locator("#stand").bounding_box() == box
        assert measure_overflow(page)[0] == 0
        assert max(page.evaluate(MEASURE_TABLE_OVERFLOW)) <= 1
    expect(page.locator(".hands .hand")).to_have_count(4)


@pytest.mark.parametrize("url", ["/?hand=10,9&dealer=7&cards=10,10", "/quiz/"])
def test_scrolled_page_keeps_table_in_view(open_page, url):
    page = open_page(url, PHONE_SIZE)
    if "hand" in url:
        click_buttons(page, "hit")
    page.evaluate("scrollTo(0, 60)")
    click_buttons(page, "next" if "hand" in url else "stand")
    page.wait_for_timeout(100)
    assert page.evaluate("scrollY") == 60


def test_verdict_rule_and_reason_fit_phone_screen(open_page):
    page = open_page("/", PHONE_SIZE)
    hands = [("A,7", "9", "s"), ("10,4", "5", "h"), ("A,6", "4", "s"), ("8,8", "10", "s")]
    for hand, upcard, key in [*hands, ("9,9", "8", "s"), ("10,2", "4", "h"), ("9,4", "2", "d")]:
        page.goto(f"/?hand={hand}&dealer={upcard}")
        press_keys(page, key)
        expect(page.locator(".reason")).to_be_in_viewport(ratio=1)


def test_no_page_scrolls_sideways_at_320_px(open_page):
    page = open_page("/", (320, 568))
    for url in PAGE_URLS:
        open_solved_page(page, url)
        assert measure_overflow(page)[0] <= 0, url


def test_no_page_scrolls_sideways_with_32_px_font(open_page):
    page = open_page("/", (375, 667))
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto("/?hand=A,7&dealer=9&surrender=on")
    press_keys(page, "s")
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    assert measure_overflow(page)[0] == 0
    for url in PAGE_URLS:
        open_solved_page(page, url)
        assert measure_overflow(page)[0] == 0, url


def test_menu_reaches_page_in_two_taps_and_shows_site_name(open_page):
    page = open_page("/chart/?decks=2", PHONE_SIZE)
    expect(page.locator(".brand")).to_be_in_viewport(ratio=1)
    expect(page.locator("#nav > button")).to_have_count(5)
    page.click("#open-practice-menu")
    page.get_by_role("link", name="Your report").click()
    expect(page.locator("h1")).to_contain_text("2 decks")


@pytest.mark.parametrize("size", [PHONE_SIZE, (640, 360)])
def test_long_rules_and_corner_buttons_cover_nothing(open_page, size):
    page = open_page("/?rules=8D+H17+7:5+RSA+HSA+OBO+ES&hand=9,7&dealer=Q&style=casino", size)
    selectors = [".dealer .cards", ".rules-caption", ".hands", "#open-options", ".dealer p"]
    dealer, caption, hands, button, label = (
        page.locator(each).bounding_box() for each in selectors
    )
    assert dealer["y"] + dealer["height"] <= caption["y"] + 1
    assert caption["y"] + caption["height"] <= hands["y"] + 1
    assert button["x"] + button["width"] < label["x"]
