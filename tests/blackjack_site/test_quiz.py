import time

import pytest

from tests.support.form_client import FormClient
from tests.support.reference_data import get_published_move


def get_correct_move(page):
    hand, upcard = page.position
    return get_published_move(hand.split(","), upcard)


def get_wrong_move(page):
    return "hit" if get_correct_move(page) != "hit" else "double"


def list_ranks(cards):
    return [card.split()[0].replace("ace", "A") for card in cards]


def test_verdicts_are_withheld_until_result(client):
    page = client.get_page("/quiz/", seed="monday")
    for index in range(20):
        assert "verdict" not in page.data
        assert f"hand {index + 1} of 20" in page.text
        page = client.submit_actions(get_wrong_move(page) if index < 3 else get_correct_move(page))
    assert "You scored 17 out of 20" in page.text
    assert page.text.count("and should have") == 3
    assert len(page.find_link("cells=").split(".")) == 3
    assert "17 of 20" in client.get_page("/report/").text


def test_result_shows_cards_of_each_mistake(client):
    page, expected = client.get_page("/quiz/", length=12, cells="h14v9x.s18v9x.h16vA.p4v2"), []
    while page.moves:
        expected += ",".join(page.position).split(",")
        page = client.submit_actions("stand")
    assert len(expected) > 36
    assert list_ranks(page.cards) == expected


@pytest.mark.parametrize("is_htmx", [False, True])
def test_address_restores_quiz_and_result_in_another_browser(settings, is_htmx):
    client = FormClient(is_htmx)
    client.get_page("/quiz/", length=3, soft17="hit")
    for _ in range(3):
        page = client.submit_actions("stand")
        settings.SECRET_KEY += "restarted"
        restored = FormClient().get_page(page.data["address"])
        assert (restored.cards, restored.position) == (page.cards, page.position)
        if not is_htmx:
            assert page.response.redirect_chain == [(page.data["address"], 303)]
    assert "You scored" in restored.text


def test_opening_share_link_does_not_end_quiz(client):
    client.get_page("/quiz/", length=5, soft17="hit")
    first_tab = client.submit_actions("hit", "hit")
    assert "hand 1 of 5" in client.get_page(first_tab.find_link("/q/")).text
    assert "hand 4 of 5" in client.submit_from(first_tab, "hit").text


def test_repeated_answer_counts_once(client):
    first_page = client.get_page("/quiz/", length=2, cells="h19v10")
    last_page = client.submit_actions("hit")
    assert "hand 2 of 2" in client.submit_from(first_page, "hit").text
    assert "0 of 0" in client.get_page("/report/").text
    for _ in range(2):
        assert "You scored 1 out of 2" in client.submit_from(last_page, "stand").text
    assert "All decisions50% 1 of 2" in client.get_page("/report/").text


@pytest.mark.parametrize("seed", ["maths7", "Class 7B.", "…" + "x" * 39])
@pytest.mark.parametrize("suffix", ["", ".", ")", ").", "…"])
def test_share_link_survives_trailing_punctuation(client, seed, suffix):
    page = client.get_page("/quiz/", seed=seed)
    share_url = page.find_link("http://localhost").removeprefix("http://localhost")
    assert FormClient().get_page(share_url + suffix).cards == page.cards != []


def test_short_link_ignores_case(client):
    assert client.get_page("/Q/ABC/").cards == client.get_page("/quiz/", seed="abc").cards != []


def test_another_quiz_keeps_options(client):
    client.get_page("/quiz/", length=1, cells="h19v10", style="casino", decks=2)
    assert "/quiz/?length=1&cells=h19v10&style=casino&decks=2" in client.submit_actions("hit").links


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("HHH", "3 answers for a quiz of 2"),
        ("HX", "one of the letters"),
        ("PP", "not a legal move"),
    ],
)
def test_damaged_answers_return_400(client, answers, message):
    page = client.get_page("/quiz/", seed="a", length=2, cells="h19v10", answers=answers)
    assert (page.status, message in page.text) == (400, True)


def test_timeout_is_scored_apart_and_times_reach_report(client):
    page = client.get_page("/quiz/", length=3, cells="h19v10", timer=9)
    client.submit_from(page, "stand", shown_at=int(time.time() * 1000) - 3000)
    client.submit_actions("timeout")
    page = client.submit_actions("hit", shown_at="")
    assert "You scored 1 out of 3 1 wrong move. You ran out of time on 1 hand." in page.text
    report = client.get_page("/report/").text
    assert "All decisions50% 1 of 2" in report
    assert "You ran out of time on 1 hand." in report
    assert "Hard 17 or more: always stand.6." in report


def test_timeout_needs_timer(client):
    assert "hand 1 of" in client.submit_from(client.get_page("/quiz/"), "timeout").text
