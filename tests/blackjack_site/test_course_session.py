"""The course's progress in the visit's session, beside the address and practice."""

from copy import replace

import pytest

from blackjack_site.state.progress_link import encode_progress_link
from tests.support.course_client import RULES, answer_questions, build_exam_url, finish_course
from tests.support.form_client import FormClient
from trainer.learning.progress import Progress

LATER_LABEL = "Continue where you left off"


def start_course(client, answer_count):
    client.get_page("/learn/hit-or-stand/")
    return answer_questions(client, answer_count)


def practise(client, hand_count, hand="10,9", dealer="7", move="stand"):
    for _ in range(hand_count):
        client.get_page("/", hand=hand, dealer=dealer)
        client.submit_actions(move)


def find_later_url(page):
    index = page.html.index(LATER_LABEL)
    return page.html[:index].rpartition('href="')[2].partition('"')[0]


@pytest.mark.parametrize("is_htmx", [False, True])
def test_pages_without_a_token_continue_from_the_session(is_htmx):
    client = FormClient(is_htmx)
    latest_url = start_course(client, 3).bookmark_url
    assert client.get_page("/learn/hit-or-stand/").bookmark_url == latest_url
    overview = client.get_page("/learn/")
    assert "Continue lesson 1" in overview.text
    assert client.submit_actions("start").bookmark_url == latest_url
    assert FormClient().get_page(overview.bookmark_url).bookmark_url == latest_url


def test_get_and_rejected_step_never_write_the_session(client):
    verdict = start_course(client, 1)
    for url in ("/learn/", "/learn/doubling/", build_exam_url()):
        assert client.session_cookie.key not in client.get_page(url).response.cookies
    assert client.session_cookie.key not in client.submit_from(verdict, "hit").response.cookies


def test_older_address_is_kept_and_offers_the_later_position(client):
    older_url = client.get_page("/learn/hit-or-stand/").bookmark_url
    latest = answer_questions(client, 3)
    assert LATER_LABEL not in latest.text
    page = client.get_page(older_url)
    assert (page.bookmark_url, find_later_url(page)) == (older_url, latest.bookmark_url)
    page = answer_questions(client, 1)
    assert find_later_url(page) == latest.bookmark_url
    assert client.get_page("/").score == "3/3"


def test_reading_another_lesson_keeps_the_position(client):
    latest_url = start_course(client, 3).bookmark_url
    page = client.get_page("/learn/doubling/")
    assert "your unfinished lesson starts again" in page.text
    assert client.get_page(page.find_link("/learn/hit-or-stand/")).bookmark_url == latest_url


def test_start_over_clears_the_course(client):
    start_course(client, 3)
    client.get_page("/learn/")
    assert "Start with how to play" in client.submit_actions("reset").text
    assert "Start with how to play" in client.get_page("/learn/").text


def test_pocket_card_links_back_to_the_position_in_its_address(client):
    token = build_exam_url().partition("?")[2]
    assert f"/learn/?{token}" in client.get_page(f"/learn/card/?{token}").links


def test_invalid_position_stored_by_practice_is_ignored(client):
    token = encode_progress_link(replace(Progress(RULES), course_position=(1, 1, 1, 255, 1, 999)))
    client.get_page("/", progress=token, hand="10,9", dealer="7")
    client.submit_actions("stand")
    latest_url = start_course(client, 1).bookmark_url
    assert client.get_page("/learn/hit-or-stand/").bookmark_url == latest_url


def test_practice_and_course_decisions_each_count_once(client):
    practise(client, 2)
    older_url = start_course(client, 3).bookmark_url
    practise(client, 1)
    question = client.submit_from(client.get_page(older_url), "next")
    answer_questions(client, 1)
    client.submit_from(question, "hit")
    assert client.get_page("/").score == "7/7"
    assert "7 of 7" in client.get_page("/report/?" + older_url.partition("?")[2]).text


@pytest.mark.parametrize("earlier_hand_count", [0, 1, 5])
def test_link_from_another_visit_adds_to_this_visit(client, earlier_hand_count):
    earlier_visit = FormClient()
    practise(earlier_visit, earlier_hand_count)
    url = start_course(earlier_visit, 3).bookmark_url
    practise(client, 2)
    for _ in range(2):
        client.get_page(url)
        answer_questions(client, 2)
        assert client.get_page("/").score == "{0}/{0}".format(earlier_hand_count + 3 + 2 + 2)


@pytest.mark.parametrize(
    ("practice_moves", "is_correct", "expected"),
    [(["stand"], True, "1 corrected"), (["stand", "stand", "hit"], False, "1 missed")],
)
def test_course_answer_updates_a_cell_practised_in_another_tab(
    client, practice_moves, is_correct, expected
):
    client.get_page("/learn/hit-or-stand/")
    question = client.submit_actions("start")
    for move in practice_moves:
        practise(client, 1, *question.position, move)
    client.page = question
    answer_questions(client, 1, is_correct)
    assert expected in client.get_page("/report/").text


def test_drill_of_the_weakest_rules_keeps_progress_in_another_browser(client):
    client.get_page(build_exam_url())
    answer_questions(client, 1, is_correct=False)
    drill_url = finish_course(client).find_link("cells=")
    drill = FormClient().get_page(drill_url)
    assert drill.score == client.get_page("/").score != "0/0"
    assert "New here?" not in drill.text
