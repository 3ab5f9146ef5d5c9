"""A teacher and several phones, against two workers."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, measure_overflow
from tests.support.projector import (
    assert_fits_projector,
    hold_next_request,
    press_step_keys,
    set_default_font_size,
    take_step,
)
from tests.support.server import COMMAND, collect_static_files, run_server

PHONE_SIZE = (360, 640)
TIMEOUT = {"timeout": 15_000}


@pytest.fixture(scope="module")
def site():
    """The public URL is only printed. Without one, the projector has no QR code to lay out."""
    collect_static_files()
    command, public_url = [*COMMAND, "--workers", "2"], "http://blackjack.school.example.org"
    with run_server(command, BLACKJACK_PUBLIC_URL=public_url) as (_, url):
        yield url


def open_room(open_page, query, size=(1024, 768)):
    teacher = open_page(f"/classroom/?{query}", size, reduced_motion="reduce")
    take_step(teacher, teacher.locator("#open_room").click)
    return teacher, teacher.get_attribute("[data-room]", "data-room")


def cast_vote(phone, move):
    phone.click(f"[value='{move}']")
    expect(phone.locator(f"[value='{move}']")).to_have_attribute("aria-pressed", "true", **TIMEOUT)


def expect_text(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, **TIMEOUT)


def test_teacher_runs_a_lesson_with_three_phones(open_page):
    teacher, code = open_room(open_page, "lesson=splitting&slide=2&surrender=on")
    typist = open_page("/r/", PHONE_SIZE, color_scheme="dark")
    typist.fill("#code", "nope")
    typist.keyboard.press("Enter")
    expect_text(typist, "h1", "No room has that code")
    assert_accessible(typist)
    typist.fill("#code", f" {code.lower()}")
    typist.keyboard.press("Enter")
    scanner = open_page(f"/r/{code}", PHONE_SIZE)
    plain = open_page(f"/r/{code}", PHONE_SIZE, java_script_enabled=False)
    expect_text(teacher, "#room-status", "0 of 2 voted")

    cast_vote(typist, "hit")
    cast_vote(typist, "split")
    cast_vote(scanner, "stand")
    cast_vote(plain, "split")
    expect(typist.locator("[value=surrender]")).to_be_in_viewport(ratio=1)
    scanner.reload()
    teacher.reload()
    expect_text(teacher, "#room-status", "3 of 3 voted")
    assert_fits_projector(teacher)
    assert_accessible(teacher)
    assert_accessible(typist)

    press_step_keys(teacher, "PageDown")
    assert teacher.get_attribute("[data-tally]", "data-tally") == "stand:1,split:2"
    assert_fits_projector(teacher)
    assert_accessible(teacher)
    plain.click("text=Refresh")
    for phone, verdict in [(typist, "correct"), (scanner, "mistake"), (plain, "correct")]:
        expect(phone.locator(f"[data-verdict={verdict}]")).to_be_in_viewport(ratio=1, **TIMEOUT)

    press_step_keys(teacher, "e")
    expect_text(scanner, ".coach", "These are your own cards. You stood")
    assert_fits_projector(teacher)
    assert_accessible(teacher)
    teacher.keyboard.press("t")
    expect_text(teacher, ".simulation", "Stand")
    teacher.keyboard.press("Escape")

    scanner.context.set_offline(True)  # as a phone that sleeps
    press_step_keys(teacher, "PageDown", "n")
    expect_text(typist, ".coach", "A pair of 10s against a 6.")
    scanner.context.set_offline(False)
    expect_text(scanner, ".coach", "A pair of 10s against a 6.")
    plain.goto(plain.url)
    press_step_keys(teacher, "n")
    plain.click("[value=stand]")
    expect_text(plain, ".coach .notice", "that vote was not counted")
    press_step_keys(teacher, "n")
    expect_text(teacher, ".accuracy", "67% right")
    assert_fits_projector(teacher)

    teacher.click("#room-menu-button")
    assert_fits_projector(teacher)
    with teacher.expect_download() as download:
        teacher.click("text=Download results")
    assert "A pair (8, 8) against a 9" in download.value.path().read_text()
    teacher.click("#confirm-close")
    take_step(teacher, teacher.locator("#close_room").click)
    expect_text(typist, "h1", "Thanks for playing")
    typist.reload()
    expect_text(typist, "h1", "Thanks for playing")


@pytest.mark.parametrize(("teacher_keys", "expected"), [("", "1 of 1"), ("n", "0 of 1")])
def test_quick_change_of_vote_counts_for_its_own_question_only(open_page, teacher_keys, expected):
    teacher, code = open_room(open_page, "lesson=dealer")
    phone = open_page(f"/r/{code}", PHONE_SIZE)
    with hold_next_request(phone, f"**/r/{code}", "POST"):
        phone.click("[value=hit]")
        phone.click("[value=stand]")
        press_step_keys(teacher, *teacher_keys)
    expect_text(phone, ".coach", "against a 10" if teacher_keys else "You chose stand")
    expect(phone.locator(".pressed")).to_have_count(0)
    expect(phone.locator("[aria-pressed=true]")).to_have_count(0 if teacher_keys else 1)
    expect_text(teacher, "#room-status", expected)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_exit_quiz_and_guesses_fit_the_projector(open_page, size):
    teacher, code = open_room(open_page, "lesson=house&slide=4", size)
    phone = open_page(f"/r/{code}", (375, 667))
    set_default_font_size(phone, 32)
    cast_vote(phone, "40")
    assert measure_overflow(phone)[0] == 0
    assert_fits_projector(teacher)
    press_step_keys(teacher, "PageDown")
    assert_fits_projector(teacher)
    press_step_keys(teacher, "PageDown")
    assert_fits_projector(teacher)

    take_step(teacher, teacher.locator("#recap-quiz").click)
    assert_fits_projector(teacher)
    for number in range(1, 11):
        expect_text(phone, "h1", f"{number}/10")
        assert measure_overflow(phone)[0] == 0
        expect(phone.locator(".pressed")).to_have_count(0)
        phone.keyboard.press("sh"[number % 2])
    expect_text(teacher, "#room-status", "1 of 1 finished")
    press_step_keys(teacher, "PageDown")
    expect_text(phone, ".coach h2", "of 10 right")
    assert_fits_projector(teacher)
    assert_accessible(teacher)
    assert_accessible(phone)
    teacher.click("#confirm-new-quiz")
    expect_text(teacher, ":popover-open", "These scores cannot be shown again")
    take_step(teacher, teacher.locator("#new_quiz").click)
    expect_text(phone, "h1", "1/10")


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
def test_longest_recaps_fit_with_the_accuracy_and_the_quiz_button(open_page, size):
    teacher, code = open_room(open_page, "lesson=soft", size)
    phone = open_page(f"/r/{code}", PHONE_SIZE)
    for query in ["doubling&surrender=on", "soft&rules=1D+H17", "dealer&rules=ENHC+ES"]:
        teacher.goto(f"/classroom/?slide=4&lesson={query}")
        take_step(teacher, teacher.locator("#sync_room").click)
        phone.reload()
        cast_vote(phone, "hit")
        press_step_keys(teacher, "n")
        expect(teacher.locator(".accuracy")).to_be_visible()
        assert_fits_projector(teacher)
