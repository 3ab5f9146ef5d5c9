"""The main journey of each mode, outside Chromium."""

from selenium.webdriver import Keys

from tests.support.pages import PAGE_URLS

LOW_CARDS_URL = "/?cards=2,9,3,9,2,2,2,2"


def test_practice_plays_by_mouse_and_keyboard(page):
    page.open_url("/?cards=8,6,8,10,3,9,10,7")
    page.click_buttons("split")
    page.press_keys("d", "S")
    assert page.get_text(".dealer-summary") == "Dealer must draw on 16, and busts with 23."
    assert page.get_text(".score dd") == "3/3"
    assert page.evaluate("document.activeElement.id") == "next"
    page.press_keys(Keys.ENTER)
    assert page.get_data("hand")


def test_repeated_key_never_splits_twice(page):
    page.open_url("/?cards=8,6,8,10,8,8")
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 1 }) && 0")
    page.press_keys("p")
    page.send_key("p")
    page.press_keys("s")
    assert page.count_elements(".hands .hand") == 2


def test_reload_and_back_never_resume_round(page):
    page.open_url(LOW_CARDS_URL)
    page.click_buttons("hit")
    page.driver.refresh()
    assert page.get_data("hand") == "2,3"
    assert "does not resume here" in page.get_text(".coach .notice")
    page.click_buttons("hit")
    page.click_element("#open-practice-menu")
    page.click_element("#practice-menu [href^='/report/']")
    page.wait_for_text("h1", "Your report")
    page.driver.back()
    page.wait_until(lambda: page.get_data("hand") == "2,3")


def test_quiz_and_result_survive_reload(page):
    page.open_url("/quiz/?length=2&cells=h19v10")
    for move, heading in [("stand", "hand 2 of 2"), ("hit", "You scored 1 out of 2")]:
        page.click_buttons(move)
        page.driver.refresh()
        assert heading in page.get_text("h1")


def test_table_adds_chips_and_settles_round(page):
    page.open_url("/table/?cards=K,9,Q,9&rounds=1")
    page.click_buttons("start", "chip-25", "chip-5", "deal", "stand")
    assert page.get_data("chips") == "1030"
    assert "after 1 round" in page.get_text("#review")


def test_course_link_resumes_question(page):
    page.open_url("/learn/hit-or-stand/")
    page.click_buttons("start", "stand", "next")
    hand, link = (
        page.get_data("hand"),
        page.evaluate("document.querySelector('[rel=bookmark]').href"),
    )
    page.driver.delete_all_cookies()
    page.driver.get(link)
    assert page.get_data("hand") == hand is not None


def test_classroom_works_by_clicker_and_phone_follows(page):
    page.open_url("/classroom/?hand=10,6&dealer=7")
    page.click_buttons("open_room")
    code, teacher_window = page.get_data("room"), page.driver.current_window_handle
    page.driver.switch_to.new_window("window")
    phone_window = page.driver.current_window_handle
    page.open_url(f"/r/{code}")
    page.press_keys("s")
    page.driver.switch_to.window(teacher_window)
    page.press_keys(Keys.PAGE_DOWN)
    assert page.get_data("tally") == "stand:1"
    page.driver.switch_to.window(phone_window)
    page.wait_until(lambda: page.get_data("verdict") == "mistake")
    page.driver.close()
    page.driver.switch_to.window(teacher_window)
    page.click_element("#open-own")
    page.wait_until(lambda: page.count_elements("dialog[open]") == 1)
    page.send_key(Keys.PAGE_DOWN)
    page.wait_until(lambda: page.count_elements("dialog[open]") == 0)


def test_calculator_keeps_quick_card_presses(page):
    page.open_url("/hand/?dealer=9&pick=keep")
    page.evaluate(
        "['10', '4', '2'].forEach(rank => document.getElementById('hand-' + rank).click())"
    )
    page.wait_for_text(".verdict", "Hard 16 (10, 4, 2) against a 9")


def test_no_page_scrolls_sideways_in_narrow_window(page):
    page.driver.set_window_rect(width=360, height=740)  # the browser may enforce a wider minimum
    for url in PAGE_URLS:
        page.open_url(url)
        page.wait_until(
            lambda: page.count_elements("h1") and not page.count_elements(".solve-progress")
        )
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        assert page.evaluate(overflow) <= 0, url
