"""Playwright helpers that act on a page and wait for its response."""

from time import monotonic
from weakref import WeakKeyDictionary

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

_LAST_PRESSES = WeakKeyDictionary()


def wait_for_step(page, trigger):
    with page.expect_response(lambda response: "/static/" not in response.url):
        trigger()
    expect(page.locator(".htmx-request")).to_have_count(0)


def wait_out_repeat_guard(page, press):
    """The page drops a press that repeats the previous one within 500 ms."""
    previous_press, previous_time = _LAST_PRESSES.get(page, (None, 0))
    if press == previous_press:
        page.wait_for_timeout(max(0, 550 - 1000 * (monotonic() - previous_time)))


def click_buttons(page, *element_ids):
    for element_id in element_ids:
        button = page.locator(f"#{element_id}")
        is_guarded = button.evaluate(
            "button => button.dataset.queue !== '' && button.matches(GUARDED_BUTTONS)"
        )
        wait_out_repeat_guard(page, "click" if is_guarded else "unguarded")
        wait_for_step(page, button.click)
        _LAST_PRESSES[page] = ("click", monotonic())


def press_keys(page, *keys):
    for key in keys:
        if key.lower() in ("p", "d", "i", "enter", "space"):
            wait_out_repeat_guard(page, key.lower())
        wait_for_step(page, lambda key=key: page.keyboard.press(key))
        _LAST_PRESSES[page] = (key.lower(), monotonic())


def get_hand(page):
    return page.locator("[data-hand]").get_attribute("data-hand")


def get_turn(page):
    return int(page.locator("#step [name=turn]").input_value())


def open_solved_page(page, url):
    """Waits until a page that solves new shoes has replaced its progress indicator."""
    page.goto(url)
    page.locator("h1:not(.solve-progress *)").wait_for(state="attached", timeout=120_000)
    page.wait_for_load_state()


def assert_accessible(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    results = Axe().run(page)
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def measure_overflow(page):
    """Returns how far the page scrolls, as [horizontal, vertical] pixels."""
    return page.evaluate(
        "[document.documentElement.scrollWidth - innerWidth,"
        " document.documentElement.scrollHeight - innerHeight]"
    )
