import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, click_buttons, open_solved_page
from tests.support.pages import PAGE_URLS


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation_on_any_page(open_page, theme):
    page = open_page("/?cards=8,4,8,10,2,2,10,9", color_scheme=theme, reduced_motion="reduce")
    for button_id in ["hint", "split", "hit", "hit", "stand"]:
        click_buttons(page, button_id)
        assert_accessible(page)
    for button_id in ["open-options", "open-learn-menu", "start-over"]:
        page.click(f"#{button_id}")
        assert_accessible(page)
        page.keyboard.press("Escape")
    for url in PAGE_URLS:
        open_solved_page(page, url)
        assert_accessible(page)


def test_live_region_announces_verdict_cards_and_result_once(open_page):
    page = open_page("/?cards=10,6,9,10,8")
    click_buttons(page, "stand")
    expect(page.locator("[aria-live], [role=alert]:not(:empty), [role=status]")).to_have_count(1)
    text = " ".join(page.locator("#live-region").text_content().split())
    assert text.startswith("Right: you stood. Hard 17 or more: always stand. Hard 19 is already")
    assert text.endswith(
        "You have 10, 9, hard 19. Dealer has 6, 10, 8, 24, bust. Your hand: Won, the dealer busts."
    )
