import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from blackjack_site.state.progress_link import encode_progress_link
from tests.support.browser import (
    assert_accessible,
    click_buttons,
    get_hand,
    measure_overflow,
    press_keys,
)
from tests.support.course_learners import Learner, take_course
from tests.support.rounds import build_rules

PHONE = (360, 640)
MILLIMETRES_PER_PIXEL = 25.4 / 96
GOLDEN_LINKS = json.loads((Path(__file__).parents[1] / "data/course_links.json").read_text())
QUESTION_URL, EXAM_URL = (golden["url"] for golden in GOLDEN_LINKS)


def build_finish_url():
    state, _ = take_course(build_rules(split="value", insurance="off"), Learner())
    return "/learn/exam/?progress=" + encode_progress_link(state.export_progress())


def get_bottom(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] + box["height"]


def test_keyboard_leads_from_the_first_page_to_a_verdict_that_fits_a_phone(open_page):
    page = open_page("/learn/", PHONE)
    for heading in ("How to play", "Hit or stand", "lesson 1 of 7"):
        assert_accessible(page)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        expect(page.locator("h1")).to_contain_text(heading)
    assert_accessible(page)
    press_keys(page, "s")
    expect(page.locator("[data-verdict=mistake]")).to_be_visible()
    assert page.evaluate("scrollY") == 0
    assert get_bottom(page, ".rule-of-thumb") <= PHONE[1]
    assert_accessible(page)


def test_position_survives_reload_back_and_a_second_tab(open_page):
    page = open_page(QUESTION_URL, PHONE)
    click_buttons(page, "hit")
    page.reload()
    expect(page.locator("[data-verdict]")).to_be_visible()
    click_buttons(page, "next")
    hand, address = get_hand(page), page.url
    page.goto("/chart/")
    page.go_back()
    assert (get_hand(page), page.url) == (hand, address)
    assert get_hand(open_page(page.locator("[rel=bookmark]").get_attribute("href"))) == hand


def test_back_and_the_menu_lead_to_the_latest_position(open_page):
    page = open_page("/learn/", PHONE)
    page.get_by_role("link", name="Skip to lesson 1").click()
    page.get_by_role("button", name="Try it").click()
    click_buttons(page, "hit", "next")
    hand, address = get_hand(page), page.url
    page.go_back()
    page.get_by_role("link", name="Continue where you left off").click()
    expect(page).to_have_url(address)
    page.get_by_role("button", name="Learn", exact=True).click()
    page.get_by_role("link", name="The course").click()
    expect(page.get_by_role("button", name="Continue lesson 1")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Continue lesson 1").click()
    assert (get_hand(page), len(page.context.pages)) == (hand, 1)


def test_lesson_rules_open_over_a_question(open_page):
    page = open_page(QUESTION_URL, PHONE)
    click_buttons(page, "hit", "next")
    page.get_by_role("button", name="Rules", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("Hard 13 to 16: stand against 2 to 6")
    assert_accessible(page)


@pytest.mark.parametrize("url", ["/learn/card/", EXAM_URL, None], ids=["card", "exam", "finish"])
def test_page_is_accessible(open_page, url):
    assert_accessible(open_page(url or build_finish_url(), PHONE, color_scheme="dark"))


def test_pages_do_not_scroll_sideways_with_a_large_font(open_page):
    page = open_page("/learn/", (375, 667))
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    paths = ["/learn/", "/learn/how-to-play/", "/learn/doubling/", "/learn/card/?surrender=on"]
    for url in [*paths, QUESTION_URL, build_finish_url()]:
        page.goto(url)
        assert measure_overflow(page)[0] <= 0, url


@pytest.mark.parametrize("query", ["", "?decks=1&soft17=hit&hole=obo&surrender=early"])
def test_pocket_card_fits_a_phone_and_prints_as_a_folded_bank_card(open_page, query):
    page = open_page("/learn/card/" + query, PHONE)
    assert get_bottom(page, ".pocket-card") <= PHONE[1]
    page.emulate_media(media="print")
    box = page.locator(".pocket-card").bounding_box()
    size = [box[side] * MILLIMETRES_PER_PIXEL for side in ("width", "height")]
    assert size == pytest.approx([85.6, 108], abs=0.5)
