import json
import re
from copy import replace
from pathlib import Path

import pytest

from blackjack_site.state.progress_link import encode_progress_link
from tests.support.course_client import build_exam_url, finish_course, take_step
from tests.support.form_client import FormClient
from tests.support.rounds import build_rules
from trainer.learning.progress import Progress
from trainer.strategy.cells import OPENING_CELLS

GOLDEN_LINKS = json.loads((Path(__file__).parents[1] / "data/course_links.json").read_text())
RULES = build_rules(split="value", insurance="off")
# The first question, hard 12 against 3, with its values in the order of `encode_position`.
QUESTION_POSITION = (1, 1, 1, 0, 1, 1, 71, 0, 0, 0, 0, 0)


def build_link(position):
    return "/learn/?progress=" + encode_progress_link(
        replace(Progress(RULES), course_position=position)
    )


@pytest.mark.parametrize(
    ("is_htmx", "rules"), [(False, {}), (True, {"hole": "obo", "surrender": "early10"})]
)
def test_course_is_completed_from_its_first_page(is_htmx, rules):
    client, verdicts = FormClient(is_htmx), []
    page = client.get_page("/learn/", **rules)
    while "course" not in page.data:
        assert page.bookmark_url.startswith("/learn/")
        verdicts.append(page.data.get("verdict"))
        page = take_step(client, **rules)
    assert page.data["course"] == "complete"
    assert set(verdicts) == {None, "correct"}
    assert verdicts.count("correct") <= 200
    assert "You passed: 30/30" in page.text
    assert "Your slowest rules" in page.text
    assert f"rules, and were checked on {verdicts.count('correct')} hands" in page.text
    assert FormClient().get_page(page.bookmark_url).data["course"] == "complete"
    next_urls = [url for url in page.links if url.startswith("/")]
    assert {FormClient().get_page(url).status for url in next_urls} == {200}


def test_bookmark_resumes_every_page_in_another_browser(client):
    page = client.get_page("/learn/")
    for _ in range(60):
        resumed = FormClient().get_page(page.bookmark_url)
        assert (resumed.text, resumed.cards) == (page.text, page.cards)
        page = take_step(client)
    assert "lesson 2 of 7" in page.text


@pytest.mark.parametrize("golden", GOLDEN_LINKS, ids=lambda golden: golden["name"])
def test_stored_link_resumes_with_the_same_questions(client, golden):
    page, questions = client.get_page(golden["url"]), []
    assert page.cards == golden["cards"]
    while "course" not in page.data:
        if page.moves:
            questions.append("v".join(page.position))
        page = take_step(client, **golden["rules"])
    assert " ".join(questions) == golden["questions"]


def test_mistake_shows_its_rule_and_reaches_the_report(client):
    client.get_page(build_link(QUESTION_POSITION))
    page = client.submit_actions("stand")
    assert page.data["verdict"] == "mistake"
    assert "Hard 12: stand against 4 to 6, otherwise hit." in page.text
    report = FormClient().get_page(page.find_link("/report/?progress="))
    assert "Hard 12: stand against 4 to 6, otherwise hit." in report.text


def test_repeated_post_counts_once(client):
    question = client.get_page(build_link(QUESTION_POSITION))
    urls = {client.submit_from(question, "stand").bookmark_url for _ in range(2)}
    assert len(urls) == 1
    assert question.bookmark_url not in urls


def test_illegal_move_is_refused_with_its_reason(client):
    question = client.get_page(build_link(QUESTION_POSITION))
    page = client.submit_from(question, "split")
    assert (page.position, page.bookmark_url) == (question.position, question.bookmark_url)
    assert any(attrs.get("class") == "notice" for _, attrs in page.tags)


@pytest.mark.parametrize(
    ("index", "value"),
    [
        (0, 2),  # an unknown version
        (1, 0),  # the exam, with no lesson passed
        (1, 3),  # two topics
        (1, 128),  # surrender, which these rules lack
        (2, 2),  # a verdict with no move
        (2, 3),  # a result with questions left
        (2, 4),
        (3, 256),
        (4, 99),
        (5, -1),
        (6, 9999),
        (6, -1),
        (8, 3),
        (9, 1),  # a move with no verdict
        (11, 31),
    ],
)
def test_position_with_a_value_out_of_range_is_damaged(client, index, value):
    page = client.get_page(
        build_link((*QUESTION_POSITION[:index], value, *QUESTION_POSITION[index + 1 :]))
    )
    assert (page.status, "That link is damaged" in page.text) == (400, True)


@pytest.mark.parametrize(
    "url",
    [
        build_link(QUESTION_POSITION[:-1]),
        build_link((*QUESTION_POSITION, 71, 0)),
        build_link((*QUESTION_POSITION, 71, 0, 0)),
        build_link((*QUESTION_POSITION, 71, 6, 1)),
        build_link((1, 1, 2, 0, 1, 1, 71, 0, 0, 4, 0, 0)),  # a split of hard 12
        build_link(QUESTION_POSITION)[:-3],
        build_link(QUESTION_POSITION) + "&soft17=hit",
    ],
)
def test_malformed_link_is_damaged(client, url):
    page = client.get_page(url)
    assert (page.status, "That link is damaged" in page.text) == (400, True)


def test_json_lists_each_lesson_with_its_strategy_and_edge(client):
    course = client.client.get("/learn/?format=json").json()
    lessons = course["lessons"]
    assert course["start_edge"] == pytest.approx(0.056756476, abs=1e-6)
    assert lessons[0]["edge"] == pytest.approx(0.027155156, abs=1e-6)
    assert lessons[1]["edge"] == pytest.approx(0.014322796, abs=1e-6)
    assert "Hard 13 to 16: stand against 2 to 6, otherwise hit." in lessons[0]["rules"]
    assert lessons[-1]["chart"] == client.client.get("/chart/?format=json").json()["chart"]
    slugs = [slug for lesson in lessons for slug in lesson["cells"]]
    assert sorted(slugs) == sorted(cell.slug for cell in OPENING_CELLS)
    for lesson in lessons:
        text = client.get_page(f"/learn/{lesson['slug']}/").text
        assert all(sentence in text for sentence in [lesson["title"], *lesson["rules"]])


@pytest.mark.parametrize(
    ("path", "rules", "expected"),
    [
        ("", {}, "House edge after it"),
        ("how-to-play/", {}, "as your first two cards, are a blackjack"),
        (
            "how-to-play/",
            {},
            "pays 3:2: you win 3 for every 2 that you bet, so a bet of 10 wins 15",
        ),
        ("how-to-play/", {"payout": "6:5"}, "a bet of 10 wins 12"),
        ("nines-and-tens/", {}, "Keep them against a 10 or an ace too"),
        ("nines-and-tens/", {"decks": 1, "soft17": "hit"}, "Keep them against a 10 too"),
    ],
)
def test_text_follows_the_rules(client, path, rules, expected):
    assert expected in client.get_page(f"/learn/{path}", **rules).text


def test_question_shows_lesson_progress_and_target_edge(client):
    client.get_page("/learn/hit-or-stand/")
    page, ratios = client.submit_actions("start"), []
    assert "House edge 5.68% 2.72% once passed" in page.text
    while "passed" not in client.page.text.replace("once passed", ""):
        if "verdict" in page.data:
            bar = next(attrs for tag, attrs in page.tags if tag == "progress")
            ratios.append(int(bar["value"]) / int(bar["max"]))
        page = take_step(client)
    assert ratios == sorted(set(ratios))
    assert ratios[-1] == 1


@pytest.mark.parametrize(("action", "expected"), [("start", "casino style"), ("next", "practice")])
def test_fourth_exam_miss_offers_new_exam_or_practice(client, action, expected):
    client.get_page(build_exam_url())
    while "Missed4" not in client.page.text:
        assert "cannot pass" not in client.page.text
        take_step(client, is_correct="You missed this one earlier" in client.page.text)
    assert "You have missed 4, so you cannot pass this exam." in client.page.text
    page = client.submit_actions(action)
    assert page.moves
    assert re.search(f"The exam (now only )?{expected}", page.text)
    assert ("Missed0" in page.text) == (action == "start")
    assert "You passed: 30/30" in finish_course(client).text


def test_json_reports_a_bad_rule(client):
    response = client.client.get("/learn/?format=json&decks=9")
    assert (response.status_code, response.json()["error"][:6]) == (400, "decks:")


@pytest.mark.parametrize(
    ("url", "status"),
    [("/learn/poker/", 404), ("/learn/surrender/", 404), ("/learn/surrender/?surrender=on", 200)],
)
def test_lesson_exists_only_if_the_rules_have_it(client, url, status):
    assert client.get_page(url).status == status


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ({}, "13–16 Stand 2–6"),
        ({}, "18 Double 3–6 Hit 9–A else stand"),
        ({}, "9s Split 2–6, 8–9 else stand"),
        ({"surrender": "on"}, "16 Surrender 9–A"),
        ({"hole": "european"}, "8s Split 2–9"),
    ],
)
def test_pocket_card_abbreviates_the_rules(client, rules, line):
    assert line in client.get_page("/learn/card/", **rules).text
