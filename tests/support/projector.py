"""Checks that a classroom page fits a projector, and reads from the back row."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import measure_overflow

_MIN_FONT_SIZE_SCRIPT = """selector => Math.min(...[...document.querySelectorAll(selector)]
    .filter(e => e.checkVisibility() && !e.closest(".visually-hidden"))
    .filter(e => [...e.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize)))"""
_OVERFLOWING_SCRIPT = """[...document.querySelectorAll(
      ".round, .coach, .slide, .status-bar, .controls, .tools, dialog[open], :popover-open")]
    .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map(e => `${e.id} ${e.className}: ${e.scrollHeight - e.clientHeight}: ${e.innerText}`)"""
_BROKEN_WORDS_SCRIPT = """[...document.querySelectorAll(".verdict h2, .question")]
    .flatMap(e => [...e.childNodes].filter(node => node.nodeType === 3))
    .flatMap(node => [...node.data.matchAll(/\\w+/g)].filter(word => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(word => word[0]))"""
_HEIGHT_DIVISOR_BY_SELECTOR = {
    "body *:not(.working *, #dialog-content *)": 40,
    ":is(.working, #dialog-content) *": 50,
    ".round .card b": 12,
}


def measure_min_font_size(page, selector):
    return page.evaluate(_MIN_FONT_SIZE_SCRIPT, selector)


def assert_fits_projector(page):
    height, overflowing = page.viewport_size["height"], page.evaluate(_OVERFLOWING_SCRIPT)
    assert not overflowing, overflowing
    assert not (broken_words := page.evaluate(_BROKEN_WORDS_SCRIPT)), broken_words
    assert (overflow := measure_overflow(page)) == [0, 0], overflow
    for selector, divisor in _HEIGHT_DIVISOR_BY_SELECTOR.items():
        font_size = measure_min_font_size(page, selector)
        assert font_size >= height / divisor, f"{selector} has a font size of {font_size} px."


def take_step(page, trigger):
    """Waits for the step's own response, which a room's poll cannot be mistaken for."""
    turn = page.locator("#step [name=turn]")
    next_turn = str(int(turn.input_value()) + 1)
    trigger()
    expect(turn).to_have_value(next_turn, timeout=15_000)
    expect(page.locator(".pressed")).to_have_count(0)


def press_step_keys(page, *keys):
    for key in keys:
        take_step(page, lambda key=key: page.keyboard.press(key))


@contextmanager
def hold_next_request(page, url_pattern, method="GET"):
    """Delays the next matching request until the block ends, as a slow connection would."""
    held_routes = []

    def handle_route(route):
        if held_routes or route.request.method != method:
            route.continue_()
        else:
            held_routes.append(route)

    page.route(url_pattern, handle_route)
    yield
    while not held_routes:
        page.wait_for_timeout(20)
    held_routes[0].continue_()


def set_default_font_size(page, pixels):
    page.context.new_cdp_session(page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": pixels}}
    )
    page.reload()
