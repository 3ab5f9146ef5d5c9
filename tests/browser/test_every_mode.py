"""Every interactive mode on a scrolled page, on a delayed line and beside a second tab."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import click_buttons

PHONE_SIZE = (360, 640)
# Each mode's URL, the buttons that lead to a question, and the button that answers it.
MODES = {
    "practice": ("/?cards=2,9,3,9,2,2,2", ["hit"], "stand"),
    "quiz": ("/quiz/?seed=a", ["hit"], "stand"),
    "table": ("/table/?cards=2,9,3,9,2,2,2", ["start", "deal"], "stand"),
    "counted table": ("/table/?cards=2,9,3,9,2,2,2&penetration=75", ["start", "deal"], "stand"),
    "classroom": ("/classroom/?hand=10,2&dealer=9", ["next"], "stand"),
    "course": ("/learn/hit-or-stand/", ["start"], "stand"),
    "counting": ("/count/why/?seed=a", [], "plus"),
}


@pytest.fixture(params=MODES)
def question(request, open_page):
    """A page at a question, the id of a button that answers it, and the page's first URL."""
    url, button_ids, answer_id = MODES[request.param]
    page = open_page(url, PHONE_SIZE, reduced_motion="reduce")
    expect(page.locator("#partial")).to_be_visible(timeout=60_000)
    click_buttons(page, *button_ids)
    return page, answer_id, url


def test_step_on_scrolled_page_keeps_scroll_position(question):
    page, answer_id, _ = question
    scroll_y = page.evaluate("(scrollTo(0, 60), scrollY)")
    assert scroll_y > 0
    click_buttons(page, answer_id)
    page.wait_for_timeout(100)
    assert page.evaluate("scrollY") <= scroll_y


def test_second_answer_on_delayed_line_is_rejected_visibly(question):
    page, answer_id, _ = question
    routes, markup = [], page.inner_html("#partial")
    page.route(lambda url: "/static/" not in url, lambda route: routes.append(route))
    page.click(f"#{answer_id}")
    page.wait_for_timeout(600)
    page.click(f"#{answer_id}")
    expect(page.locator("#error-toast")).to_contain_text("this one was not sent")
    (route,) = routes
    route.continue_()
    expect(page.locator("#error-toast")).to_be_empty()
    assert page.inner_html("#partial") != markup


def test_opening_second_tab_leaves_first_tab_playable(question):
    page, answer_id, url = question
    second_tab = page.context.new_page()
    second_tab.goto(url)
    second_tab.close()
    markup = page.inner_html("#partial")
    click_buttons(page, answer_id)
    expect(page.locator("#step")).to_be_visible()
    expect(page.get_by_text("has ended").or_(page.get_by_text("changed nothing"))).to_have_count(0)
    assert page.inner_html("#partial") != markup
