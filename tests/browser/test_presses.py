"""Repeated presses, slow and failed connections, and keyboard shortcuts."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import click_buttons, get_hand, get_turn, press_keys

LOW_CARDS_URL = "/?cards=2,9,3,9,2,2,2,2"


def wait_for_idle(page):
    page.wait_for_timeout(200)
    expect(page.locator(".htmx-request")).to_have_count(0)


def freeze_press_clock(page):
    """Makes every press fall within the repeat interval, however slow the machine is."""
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 1 }) && 0")


def test_double_click_acts_once(open_page):
    page = open_page(LOW_CARDS_URL)
    freeze_press_clock(page)
    click_buttons(page, "hit")
    page.locator("#hit").click(click_count=2)
    wait_for_idle(page)
    assert get_turn(page) == 2


def test_repeated_key_never_splits_twice(open_page):
    page = open_page("/?cards=8,6,8,10,8,8")
    freeze_press_clock(page)
    press_keys(page, "p")
    page.keyboard.press("p")
    wait_for_idle(page)
    expect(page.locator(".hands .hand")).to_have_count(2)


def test_repeated_enter_never_skips_result(open_page):
    page = open_page("/?hand=10,9&dealer=7")
    freeze_press_clock(page)
    page.focus("#stand")
    press_keys(page, "Enter")
    page.keyboard.press("Enter")
    wait_for_idle(page)
    expect(page.locator("#next")).to_be_visible()


def test_double_tap_never_lands_on_next_button(open_page):
    page = open_page("/?hand=6,5&dealer=6", (360, 640), has_touch=True)
    freeze_press_clock(page)
    box = page.locator("#double").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(page.locator("#next")).to_be_visible()
    wait_for_idle(page)
    assert get_turn(page) == 1


def test_quick_taps_on_different_buttons_all_count(open_page):
    page = open_page("/quiz/", (360, 640), has_touch=True)
    freeze_press_clock(page)
    for number, move in enumerate(["hit", "stand", "hit"], start=2):
        page.tap(f"#{move}")
        expect(page.locator("h1")).to_contain_text(f"hand {number} of")


def test_held_key_acts_once(open_page):
    page = open_page(LOW_CARDS_URL)
    for _ in range(4):
        page.keyboard.down("h")
        wait_for_idle(page)
    assert get_hand(page) == "2,3,2"


@pytest.mark.parametrize("url", [LOW_CARDS_URL, "/quiz/"])
def test_move_during_pending_request_is_rejected_visibly(open_page, url):
    page, routes = open_page(url), []
    page.route(lambda url: "/static/" not in url, lambda route: routes.append(route))
    page.click("#hit")
    expect(page.locator("#hit")).to_have_class("move pressed")
    page.keyboard.press("s")
    expect(page.locator("#error-toast")).to_contain_text("this one was not sent")
    routes[0].continue_()
    wait_for_idle(page)
    assert len(routes) == 1


def test_offline_press_can_be_repeated(open_page):
    page = open_page(LOW_CARDS_URL)
    page.context.set_offline(True)
    page.click("#hit")
    expect(page.locator("#error-toast")).to_contain_text("may or may not have counted")
    assert page.locator("#error-toast").bounding_box()["y"] > 600
    page.context.set_offline(False)
    press_keys(page, "h")
    assert get_hand(page) == "2,3,2"
    expect(page.locator("#error-toast")).to_be_empty()


def test_press_after_truncated_response_reports_earlier_press(open_page):
    page = open_page(LOW_CARDS_URL)

    def drop_response_body(route):
        route.fetch()  # stores the response's cookies
        route.abort()

    page.route("**/?cards=*", drop_response_body, times=1)
    page.click("#hit")
    expect(page.locator("#error-toast")).to_contain_text("may or may not have counted")
    press_keys(page, "h")
    expect(page.locator(".coach .notice")).to_contain_text("earlier press went through")
    assert get_hand(page) == "2,3,2"


def test_lost_cookies_show_message_in_page(open_page):
    page = open_page(LOW_CARDS_URL)
    page.context.clear_cookies()
    click_buttons(page, "hit")
    expect(page.locator("h1")).to_have_text("Cookies are needed")


@pytest.mark.parametrize("key", ["\u0440", "\u03b7", "\u3157", "Process"])
def test_shortcut_works_on_non_latin_layout(open_page, key):
    page = open_page(LOW_CARDS_URL)
    page.locator("body").dispatch_event("keydown", {"key": key, "code": "KeyH"})
    expect(page.locator(".round")).to_have_attribute("data-hand", "2,3,2")


def test_shortcut_is_ignored_while_typing(open_page):
    page = open_page(LOW_CARDS_URL)
    page.evaluate("document.querySelector('main').prepend(document.createElement('input'))")
    page.locator("main > input").press_sequentially("hsd")
    wait_for_idle(page)
    assert (page.input_value("main > input"), get_turn(page)) == ("hsd", 0)


def test_shortcuts_can_be_turned_off(open_page):
    page = open_page(LOW_CARDS_URL)
    page.click("#open-options")
    page.get_by_text("Keyboard").click()
    page.uncheck("#keys-on")
    page.reload()
    page.keyboard.press("h")
    wait_for_idle(page)
    assert get_turn(page) == 0
