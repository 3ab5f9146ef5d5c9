import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, get_hand, measure_overflow
from tests.support.projector import (
    assert_fits_projector,
    hold_next_request,
    measure_min_font_size,
    press_step_keys,
    set_default_font_size,
    take_step,
)

FOUR_HANDS = "cards=8,6,8,10,8,8,2,2,A,A,2,3,10,10,3,10,5"
SIZES = [(1024, 768), (1280, 720)]


def test_clicker_runs_a_lesson_to_its_recap(open_page):
    page = open_page("/classroom/?lesson=doubling&seed=1", (1920, 1080), reduced_motion="reduce")
    while "recap" not in page.inner_text("h1"):
        press_step_keys(page, "PageDown")
        assert_fits_projector(page)
    press_step_keys(page, "PageUp")
    expect(page.locator(".dealer-summary")).to_be_visible()


@pytest.mark.parametrize("size", SIZES)
def test_every_lesson_slide_fits_with_surrender(open_page, size):
    page = open_page("/classroom/?surrender=on&lesson=dealer&seed=1", size, reduced_motion="reduce")
    while "Free play" not in page.inner_text("h1"):
        assert_fits_projector(page)
        if page.inner_text("#next").startswith("Reveal"):
            press_step_keys(page, "PageDown")
            assert_fits_projector(page)
            assert measure_min_font_size(page, ".answer h2") >= size[1] / 25
        if page.locator("#surrender:not([aria-disabled])").count():
            press_step_keys(page, "r")
            assert_fits_projector(page)
        take_step(page, page.locator("#skip").click)


@pytest.mark.parametrize("size", SIZES)
def test_four_hands_and_the_longest_working_fit(open_page, size):
    rules = "soft17=hit&payout=6:5&double=9-11&das=off&surrender=on&rsa=on"
    page = open_page(f"/classroom/?{FOUR_HANDS}&{rules}", size, reduced_motion="reduce")
    for key in [*"ppphhhhhssss", "PageDown", "PageDown"]:
        page.wait_for_timeout(550 * (key == "p"))  # a faster repeat of a split is dropped
        press_step_keys(page, key)
        assert_fits_projector(page)
    page.goto("/classroom/?hand=2,2&dealer=10&rules=OBO+ES")
    press_step_keys(page, "PageDown", "w")
    for _ in range(6):
        expect(page.locator(".working")).to_be_visible()
        assert_fits_projector(page)
        press_step_keys(page, "PageDown")
    expect(page.locator(".answer")).to_be_visible()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("hand", ["10,8", "10,5", "8,8"])
def test_short_working_steps_are_larger_and_fit(open_page, size, hand):
    page = open_page(
        f"/classroom/?hand={hand}&dealer=A&rules=OBO+ES", size, reduced_motion="reduce"
    )
    press_step_keys(page, "PageDown", "w")
    assert measure_min_font_size(page, ".dealer-bars *") >= size[1] / 30
    while page.locator(".working").count():
        assert_fits_projector(page)
        press_step_keys(page, "PageDown")


@pytest.mark.parametrize("size", SIZES)
def test_each_dialog_fits_and_the_clicker_closes_it(open_page, size):
    page = open_page("/classroom/?surrender=on", size, reduced_motion="reduce")
    overlay = page.locator("dialog[open], :popover-open")
    for button_id, text in {
        "open-lessons": "Why the house wins",
        "open-own": "Any hand, any rules",
        "chart": "Surrender, else hit",
        "share": "quiz",
        "open-help": "Show the working",
        "simulate": "noise",
    }.items():
        page.click(f"#{button_id}")
        expect(overlay).to_contain_text(text, timeout=30_000)
        expect(page.locator("[hx-trigger=load]")).to_have_count(0, timeout=30_000)
        assert_fits_projector(page)
        if size == SIZES[0] and button_id in ("open-own", "chart"):
            assert_accessible(page)
        page.keyboard.press("PageDown")
        expect(overlay).to_have_count(0)
    assert page.input_value("#step [name=turn]") == "0"


def test_every_clicker_press_is_kept_on_a_slow_connection(open_page):
    page = open_page("/classroom/?lesson=house")
    with hold_next_request(page, "**/classroom/?*", "POST"):
        for key in ["PageDown"] * 4 + ["PageUp", "n"]:
            page.keyboard.press(key)
    expect(page.locator("#step [name=turn]")).to_have_value("6", timeout=30_000)
    expect(page.locator(".question")).to_contain_text("1,000 rounds")
    page.reload()
    expect(page.locator(".question")).to_contain_text("1,000 rounds")
    press_step_keys(page, "PageDown")
    assert_accessible(page)


def test_working_key_is_kept_while_the_reveal_is_pending(open_page):
    page = open_page("/classroom/")
    expect(page.locator("#working")).to_be_hidden()
    with hold_next_request(page, "**/classroom/?*", "POST"):
        page.keyboard.press("PageDown")
        page.keyboard.press("w")
    expect(page.locator(".working")).to_be_visible(timeout=15_000)


def test_forward_waits_for_the_conclusion_of_a_running_simulation(open_page):
    page = open_page("/classroom/")
    with hold_next_request(page, "**/simulation/?*run=*"):
        page.keyboard.press("t")
        expect(page.locator(".finding progress")).to_be_visible(timeout=15_000)
        page.keyboard.press("PageDown")
    expect(page.locator(".finding b")).to_be_visible(timeout=30_000)


def test_clicker_returns_to_the_slide_after_another_tab_acts(open_page):
    page = open_page("/classroom/?lesson=soft")
    press_step_keys(page, "n")
    second_tab = page.context.new_page()
    second_tab.goto("/classroom/")
    press_step_keys(second_tab, "PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator("h1")).to_have_text("That round has ended")
    page.keyboard.press("PageDown")
    expect(page.locator("h1")).to_have_text("Soft hands 2/4")


def test_any_hand_error_stays_in_view_beside_its_field(open_page):
    page = open_page("/classroom/")
    page.click("#open-own")
    page.select_option("#rule-hole", "european")
    page.select_option("#rule-surrender", "on")
    page.click("#start")
    expect(page.locator("#own #rule-surrender-error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#rule-surrender")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("PageDown")
    expect(page.locator("#own")).to_be_hidden()
    page.click("#open-own")
    page.select_option("#rule-surrender", "early")
    page.fill("#hand", "8 8")
    take_step(page, lambda: page.keyboard.press("Enter"))
    assert get_hand(page) == "8,8"
    press_step_keys(page, "PageDown", "w")
    assert_accessible(page)


def test_classroom_works_without_javascript(open_page):
    page = open_page("/classroom/", java_script_enabled=False)
    page.click("#open-own")
    page.fill("#hand", "A,X")
    page.click("#start")
    expect(page.locator(".field-error")).to_contain_text("is not a card")
    page.fill("#hand", "A,7")
    page.click("#start")
    page.click("#next")
    expect(page.locator(".answer h2")).to_have_text("Double.")


def test_no_slide_scrolls_sideways_with_a_large_font(open_page):
    page = open_page("/classroom/?lesson=house&slide=4&surrender=on", (375, 667))
    set_default_font_size(page, 32)
    for key in ["PageDown", "PageDown", "PageDown", "PageDown", "w", "PageDown", "PageDown"]:
        press_step_keys(page, key)
        assert measure_overflow(page)[0] == 0, page.inner_text("h1")
