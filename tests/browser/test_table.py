import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    click_buttons,
    get_turn,
    measure_overflow,
    press_keys,
    wait_for_step,
)

FOUR_HANDS = "cards=8,6,8,10,8,8,2,2,A,A,2,3,10,10,3,10,5"
PHONE, LANDSCAPE = (360, 640), (640, 360)


def set_latency(page, milliseconds):
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions | {"latency": milliseconds})


def test_game_plays_from_setup_to_review(open_page):
    page = open_page("/table/?seed=game&cards=K,A,9,K&rounds=2")
    assert_accessible(page)
    wait_for_step(page, lambda: page.select_option("#rule-payout", "6:5"))
    expect(page.locator("#edge")).to_contain_text("House edge 1.77%")
    expect(page.locator(".pill[aria-current]")).to_have_count(0)
    assert "payout=6:5" in page.url
    click_buttons(page, "start", "chip-25", "chip-5")
    expect(page.locator(".bet-circle .chip")).to_have_text(["25", "5"])
    assert_accessible(page)
    press_keys(page, "Enter", "i")
    expect(page.locator("[data-chips]")).to_have_text("1,000")
    while not page.locator("#review").count():
        first_move = page.locator(".controls .move").first.get_attribute("id")
        press_keys(page, {"deal": "Enter", "insure": "n", "hit": "s"}[first_move])
    expect(page.locator("#review")).to_contain_text("on 60 chips bet")
    assert_accessible(page)
    page.get_by_text("Play again").click()
    expect(page.locator("#rule-payout")).to_have_value("6:5")


def test_shorthand_applies_on_enter_and_follows_the_selects(open_page):
    page = open_page("/table/")
    box = page.locator("#rule-rules")
    wait_for_step(page, lambda: box.fill("dd h17"))
    wait_for_step(page, lambda: page.fill("#chips", "77"))
    expect(box).to_have_value("dd h17")
    wait_for_step(page, lambda: box.press("Enter"))
    expect(box).to_have_value("2D H17")
    page.click(".rule-details summary")
    page.select_option("#rule-payout", "6:5")
    expect(box).to_have_value("2D H17 6:5")
    page.press("#chips", "Enter")
    expect(page.locator("[data-chips]")).to_have_text("77")
    expect(page.locator("#nav .brand")).to_have_attribute("target", "_blank")
    assert "decks=2&soft17=hit&payout=6:5" in page.url


def test_chips_add_up_without_javascript(open_page):
    page = open_page("/table/?cards=10,9,10,9&penetration=75", java_script_enabled=False)
    for button_id in ("start", "chip-100", "clear", "chip-25", "chip-5", "deal", "stand"):
        page.click(f"#{button_id}")
    expect(page.locator("[data-chips]")).to_have_text("1,030")
    page.fill("#running-count", "-2")
    page.press("#running-count", "Enter")
    expect(page.locator(".verdict h2")).to_have_text("Right: the count is −2.")


def test_slow_connection_keeps_every_chip_and_deal(open_page):
    page = open_page("/table/?cards=10,9,7,9", PHONE, has_touch=True)
    click_buttons(page, "start")
    set_latency(page, 600)
    for button_id in ("chip-25", "chip-5", "chip-5", "deal", "deal"):
        page.tap(f"#{button_id}")
    expect(page.locator("[data-chips]")).to_have_text("965", timeout=10_000)
    assert get_turn(page) == 5


@pytest.mark.parametrize(
    ("cards", "button_id", "key", "balance"),
    [
        ("8,6,8,10,8,8", "split", "p", "980"),
        ("10,9,10,9", "stand", "Enter", "1,010"),
        ("6,9,5,9,10", "double", None, "1,020"),
    ],
)
def test_repeated_press_neither_stakes_twice_nor_skips_result(
    open_page, cards, button_id, key, balance
):
    page = open_page(f"/table/?cards={cards}", PHONE, has_touch=True)
    click_buttons(page, "start", "deal")
    page.wait_for_timeout(550)
    button = page.locator(f"#{button_id}")
    button.focus()
    box = button.bounding_box()
    for _ in range(2):
        page.keyboard.press(key) if key else page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(100)
    expect(page.locator(".htmx-request")).to_have_count(0)
    expect(page.locator("[data-chips]")).to_have_text(balance)
    assert get_turn(page) == 3


def test_new_game_asks_first_and_second_tab_leaves_game_open(open_page):
    page = open_page("/table/?cards=10,9,10,9&chips=500")
    click_buttons(page, "start", "deal")
    page.click("#new-game")
    page.get_by_role("button", name="Cancel").click()
    page.click("#open-play-menu")
    with page.context.expect_page() as second_tab:
        page.get_by_role("link", name="Play-chip table").click()
    expect(second_tab.value.locator(".setup")).to_contain_text("does not resume here")
    page.keyboard.press("Escape")
    click_buttons(page, "stand")
    expect(page.locator("[data-chips]")).to_have_text("510")
    page.click("#new-game")
    page.get_by_role("link", name="Leave the game").click()
    expect(page.locator("#chips")).to_have_value("500")


def test_tick_saves_without_start_and_forget_clears_links(open_page):
    page = open_page("/table/")
    click_buttons(page, "preset-3")
    page.check("#remember")
    expect(page.locator("#saved-status")).to_contain_text("Saved")
    wait_for_step(page, lambda: page.fill("#rounds", "7"))
    page.goto("/table/")
    expect(page.locator("#rounds")).to_have_value("7")
    expect(page.locator("#edge")).to_contain_text("2 decks")
    click_buttons(page, "forget")
    page.click("#open-play-menu")
    page.get_by_role("link", name="Play-chip table").click()
    expect(page.locator("#edge")).to_contain_text("6 decks")


def test_count_check_by_keyboard_keeps_round_and_bet(open_page):
    page = open_page("/table/?cards=10,9,10,9&penetration=75&coach=count", PHONE)
    click_buttons(page, "start", "deal", "stand")
    page.fill("#bet", "40")
    assert_accessible(page)
    page.fill("#running-count", "3")
    wait_for_step(page, lambda: page.press("#running-count", "Enter"))
    expect(page.locator(".verdict h2")).to_have_text("The count is −2, not +3.")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(page.locator("#bet")).to_have_value("40")
    assert_accessible(page)


def test_due_count_takes_the_focus_and_returns_it_to_deal(open_page):
    page = open_page("/table/?seed=ask&penetration=75", PHONE)
    click_buttons(page, "start")
    for _ in range(5):
        expect(page.locator("#deal")).to_be_focused()
        press_keys(page, "Enter")
        while page.locator("[data-hand]").count():
            press_keys(page, "n" if page.locator("#decline").count() else "s")
    expect(page.locator("#running-count")).to_be_focused()
    expect(page.locator("#running-count")).to_be_in_viewport(ratio=1)
    page.keyboard.type("-2")
    press_keys(page, "Enter")
    expect(page.locator(".verdict h2")).to_contain_text("count is")
    expect(page.locator("h1")).to_contain_text("Round 5")
    expect(page.locator("#deal")).to_be_focused()


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
def test_bet_error_is_in_view_and_moves_no_chip(open_page, size):
    page = open_page("/table/?chips=150", size)
    click_buttons(page, "start", "chip-100")
    box = page.locator("#chip-100").bounding_box()
    click_buttons(page, "chip-100")
    expect(page.locator("#bet-error")).to_be_in_viewport(ratio=1)
    assert page.locator("#chip-100").bounding_box() == box


@pytest.mark.parametrize("size", [(320, 568), PHONE, LANDSCAPE, (1280, 720)])
def test_four_hands_are_readable_and_settle_in_view(open_page, size):
    page = open_page(f"/table/?{FOUR_HANDS}&surrender=on", size, reduced_motion="reduce")
    click_buttons(page, "start", "deal")
    box = page.locator("#stand").bounding_box()
    for move in ["split"] * 3 + ["hit"] * 5 + ["stand"] * 3:
        click_buttons(page, move)
        assert page.locator("#stand").bounding_box() == box
    click_buttons(page, "stand")
    rank_size = page.locator(".hands .card b").first.evaluate("e => getComputedStyle(e).fontSize")
    assert float(rank_size.removesuffix("px")) >= 14
    assert measure_overflow(page)[0] == 0
    for selector in (".round-total", "#deal", "#clear", ".verdict h2"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_large_default_font_causes_no_horizontal_scroll(open_page):
    query = "cards=10,A,6,9&rounds=2&chips=1000000&penetration=75&surrender=on"
    page = open_page("/healthz", (375, 667))
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto(f"/table/?{query}&seed=font")
    for button_id in ("start", "chip-500", "chip-500", "deal", "insure", "hit", "deal", "stand"):
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert measure_overflow(page)[0] == 0, button_id
        click_buttons(page, button_id)
    expect(page.locator("#review")).to_be_visible()
    assert measure_overflow(page)[0] == 0
