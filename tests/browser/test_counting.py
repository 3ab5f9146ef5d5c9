import re

from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    click_buttons,
    measure_overflow,
    press_keys,
    wait_for_step,
)

PHONE = (360, 640)
RUN_URL = "/count/running/?seed=a&run_length=10"
TAG_BY_RANK = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0)
PAGES = {
    "/count/?decks=1&passed=why": ".stages",
    "/count/why/?decks=1": ".removal",
    "/count/running/": "#start",
    "/count/true/": "#start",
    "/count/plays/?decks=1": "#start",
    "/count/indices/?decks=1": ".edges",
    "/count/why/?seed=a": "#plus",
    RUN_URL: "#turn",
    f"{RUN_URL}&answers=20:5&verdict=on": ".card-by-card",
    f"{RUN_URL}&answers=0:5,0:5,0:5,0:5,0:5": "[data-stage-result]",
    "/count/true/?seed=a": "#answer",
    "/count/plays/?decks=1&seed=a&answers=0:0&verdict=on": "#next",
}


def get_address(page):
    return page.evaluate("location.href")


def test_self_paced_run_by_keyboard_needs_no_request_and_survives_a_reload(open_page):
    page, count, requests = open_page(RUN_URL, reduced_motion="reduce"), 0, []
    page.on("request", lambda request: request.method == "POST" and requests.append(request))
    for card_number in range(1, 11):
        page.keyboard.press("Space")
        rank = page.locator("#live-region").inner_text()
        card = page.locator(".frame:visible .card")
        expect(card).to_have_attribute("aria-label", re.compile(f"^{rank} of"))
        expect(card).to_have_css("animation-name", "none")
        count += TAG_BY_RANK.get(rank, -1)
        if card_number == 4:
            page.reload()
            expect(page.locator(".frame:visible")).to_contain_text("Card 4 of 10")
    page.keyboard.press("Space")
    assert requests == []
    expect(page.locator("#running_count")).to_be_focused()

    page.keyboard.type("many")
    press_keys(page, "Enter")
    expect(page.locator(".field-error")).to_contain_text("“many” is not a number")
    page.locator("#running_count").fill(f"{count:+}".replace("-", "minus "))
    press_keys(page, "Enter")
    expect(page.locator("#live-region")).to_contain_text("Right: the count is")
    press_keys(page, "Enter")
    expect(page.locator("#turn")).to_be_focused()


def test_chosen_speed_turns_the_cards_and_can_be_paused(open_page):
    page = open_page("/count/running/")
    page.clock.install()
    page.select_option("[name=speed]", "30")
    page.select_option("[name=run_length]", "10")
    page.click("#start")
    expect(page.locator("#turn")).to_have_attribute("type", "button")
    frame = page.locator(".frame:visible")
    page.click("#turn")
    page.clock.run_for(4100)
    page.get_by_role("button", name="Pause").click()
    paused_text = re.search(r"Card \d+ of 10", frame.inner_text())[0]
    assert paused_text != "Card 1 of 10"
    page.clock.run_for(60_000)
    expect(frame).to_contain_text(paused_text)
    page.get_by_role("button", name="Resume").click()
    page.clock.run_for(20_000)
    expect(page.locator("#running_count")).to_be_focused()
    expect(page.locator("#clock")).to_have_text("20 s")


def test_run_works_by_keyboard_without_javascript(open_page):
    page = open_page(f"{RUN_URL}&turn_cards=pairs", java_script_enabled=False)
    for shown_count in range(1, 7):
        expect(page.locator("#turn")).to_be_focused()
        page.keyboard.press("Enter")
        page.wait_for_url(re.compile(f"shown={shown_count}"))
    page.locator("#running_count").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator(".card-by-card li")).to_have_count(10)


def test_true_count_answer_survives_a_slow_line_back_and_a_second_tab(open_page):
    page, held_routes = open_page("/count/true/?seed=a", PHONE), []
    page.keyboard.type("2,5")
    page.keyboard.press("Enter")
    page.keyboard.type("30")
    page.get_by_label("Change the sign").click()
    expect(page.locator("#true_count")).to_have_value("−30")
    page.route("**/count/true/*", lambda route: held_routes.append(route), times=1)
    page.evaluate("scrollTo(0, 60)")
    page.click("#answer")
    page.click("#answer")
    wait_for_step(page, held_routes[0].continue_)
    verdict = page.locator("[data-verdict]")
    expect(verdict).to_contain_text("you said −30")
    expect(verdict).to_be_in_viewport(ratio=1)
    assert "answers=2.5:-30&" in get_address(page)

    expect(open_page(get_address(page)).locator("[data-verdict]")).to_contain_text("−30")
    page.get_by_role("link", name="All stages").click()
    page.wait_for_selector(".stages")  # after any progress pages, which must not trap Back
    page.evaluate("history.back()")
    expect(verdict).to_contain_text("you said −30")


def test_tag_drill_works_by_arrow_keys(open_page):
    page = open_page("/count/why/?seed=a")
    tag = TAG_BY_RANK.get(page.locator(".card b").inner_text(), -1)
    press_keys(page, ("ArrowDown", "ArrowRight", "ArrowLeft")[tag])
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "correct")
    click_buttons(page, "next")
    expect(page.locator("h1")).to_contain_text("card 2 of 10")


def test_progress_page_leads_to_the_plays_without_javascript(open_page):
    page = open_page("/count/indices/?decks=1&soft17=hit&das=off", java_script_enabled=False)
    expect(page.locator(".edges")).to_be_visible(timeout=15_000)
    assert "solved=" in page.url


def test_pages_are_accessible_and_fit_a_phone_with_a_large_font(open_page):
    page = open_page("/count/true/", (375, 667))
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for address, selector in PAGES.items():
        page.goto(address)
        page.wait_for_selector(selector)
        assert measure_overflow(page)[0] <= 0, address
        assert_accessible(page)


def test_marked_moves_are_readable_in_the_dark_theme(open_page):
    page = open_page("/count/plays/?decks=1&play_count=18", color_scheme="dark")
    page.wait_for_selector(".departure")
    assert_accessible(page)
