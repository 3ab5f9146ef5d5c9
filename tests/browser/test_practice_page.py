import pytest
from playwright.sync_api import expect

from tests.support.browser import click_buttons, get_hand, get_turn, press_keys

SPLIT_AND_DOUBLE_URL = "/?cards=8,6,8,10,3,9,10,7"
LOW_CARDS_URL = "/?cards=2,9,3,9,2,2,2,2"


def assert_split_result(page):
    expect(page.locator(".dealer-summary")).to_have_text(
        "Dealer must draw on 16, and busts with 23."
    )
    expect(page.locator(".hands .hand-label b")).to_have_text(["hard 20", "hard 18"])
    expect(page.locator(".score dd")).to_have_text(["3/3", "3", "3/330"])


def test_round_plays_by_mouse(open_page):
    page = open_page(SPLIT_AND_DOUBLE_URL)
    click_buttons(page, "split", "double", "stand")
    assert_split_result(page)
    expect(page.get_by_text("How the dealer finishes")).to_be_in_viewport()


@pytest.mark.parametrize("next_key", ["Enter", "Space"])
def test_round_plays_by_keyboard_without_losing_focus(open_page, next_key):
    page = open_page(SPLIT_AND_DOUBLE_URL)
    for key in "pDs":
        press_keys(page, key)
        assert page.evaluate("document.activeElement.closest('#partial') !== null")
    assert_split_result(page)
    expect(page.locator("#next")).to_be_focused()
    press_keys(page, next_key)
    expect(page.locator("#partial")).to_be_focused()
    assert get_hand(page)


def test_round_plays_without_javascript(open_page):
    page = open_page(SPLIT_AND_DOUBLE_URL, java_script_enabled=False)
    for move in ("split", "double", "stand"):
        page.click(f"#{move}")
    assert_split_result(page)
    page.reload()
    assert_split_result(page)
    expect(page.locator(".coach .notice")).to_contain_text("changed nothing")
    page.click("#open-options")
    page.get_by_role("link", name="Pairs").click()
    expect(page.locator(".hands .hand-label")).to_contain_text("a pair")


def test_start_over_asks_first(open_page):
    page = open_page("/?hand=10,9&dealer=7")
    click_buttons(page, "stand")
    page.click("#start-over")
    page.keyboard.press("Enter")
    expect(page.locator("#reset")).to_be_hidden()
    assert get_turn(page) == 1
    page.click("#start-over")
    click_buttons(page, "reset")
    expect(page.locator(".score dd").first).to_have_text("0/0")


def test_reload_and_back_deal_again_with_notice(open_page):
    page = open_page(LOW_CARDS_URL)
    click_buttons(page, "hit")
    page.reload()
    assert get_hand(page) == "2,3"
    expect(page.locator(".notice").first).to_contain_text("does not resume here")
    click_buttons(page, "hit")
    page.get_by_role("link", name="Your report").click()
    expect(page.locator("h1")).to_contain_text("Your report")
    page.evaluate("history.back()")
    expect(page.locator(".round")).to_have_attribute("data-hand", "2,3")
    expect(page.locator(".score dd").first).to_have_text("2/2")


def test_second_tab_ends_round_only_by_acting(open_page):
    first = open_page(LOW_CARDS_URL)
    click_buttons(first, "hit")
    second = first.context.new_page()
    second.goto("/")
    first.bring_to_front()
    press_keys(first, "h")
    assert get_hand(first) == "2,3,2,2"
    second.bring_to_front()
    click_buttons(second, "hint")
    first.bring_to_front()
    press_keys(first, "h")
    expect(first.locator("h1")).to_have_text("That round has ended")
    expect(first.get_by_role("link", name="Deal again")).to_be_focused()


def test_quiz_survives_reload_second_tab_and_back(open_page):
    page = open_page("/quiz/?length=3")
    press_keys(page, "s")
    hand = get_hand(page)
    page.reload()
    second = page.context.new_page()
    second.goto(page.url)
    assert get_hand(page) == get_hand(second) == hand
    second.close()
    page.click("#open-options")
    page.click("#new-quiz")
    expect(page.locator("h1")).to_contain_text("hand 1 of 3")
    page.evaluate("history.back()")
    expect(page.locator("h1")).to_contain_text("hand 2 of 3")
    page.wait_for_load_state()
    press_keys(page, "h", "s")
    result = page.inner_text("h1")
    page.get_by_role("link", name="Your report").click()
    expect(page.locator("h1")).to_contain_text("Your report")
    page.evaluate("history.back()")
    expect(page.locator("h1")).to_have_text(result)


@pytest.mark.parametrize(
    ("url", "text"), [("/?", "Time is up"), ("/quiz/?length=1&", "out of time")]
)
def test_countdown_submits_timeout(open_page, url, text):
    expect(open_page(f"{url}timer=1").locator("#partial")).to_contain_text(text, timeout=15_000)


def test_bookmark_copies_link_and_loads_qr_code_on_demand(open_page):
    page = open_page("/report/", permissions=["clipboard-read"])
    is_loaded = "document.querySelector('#bookmark img').naturalWidth > 0"
    assert not page.evaluate(is_loaded)
    with page.expect_response("**/qr/*"):
        page.click("#open-bookmark")
    page.get_by_text("Copy the link").click()
    expected = page.locator("[rel=bookmark]").evaluate("link => link.href")
    assert page.evaluate("navigator.clipboard.readText()") == expected
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
