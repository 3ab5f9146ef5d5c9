import re
import time
from collections import Counter

import pytest

from game.hand import compute_ranks_total
from tests.support.form_client import FormClient

PRINTED_TOTAL = re.compile(r"(hard|soft) 1[68]|a pair of|, a pair", re.I)


@pytest.mark.parametrize("path", ["/", "/quiz/"])
@pytest.mark.parametrize("cell_slug", ["h16v10", "s18v9", "p8v6"])
def test_question_shows_no_total(path, cell_slug):
    client = FormClient(is_htmx=True)
    assert PRINTED_TOTAL.search(client.get_page(path, cells=cell_slug, seed="a").text)
    client.get_page(path, style="casino", cells=cell_slug, seed="a")
    # An unavailable action renders the same question again, as a partial with its announcement.
    for page in (client.page, client.submit_from(client.page, "next")):
        assert page.moves
        assert not PRINTED_TOTAL.search(page.text)


def test_hands_come_as_often_as_at_a_table(client):
    counts, page = Counter(), None
    for seed in "abcd":
        page = client.get_page("/quiz/", style="casino", seed=seed, length=100)
        while page.moves:
            ranks = tuple(page.position[0].split(","))
            total, is_soft = compute_ranks_total(ranks)
            counts.update(stiff=12 <= total <= 16 and not is_soft, long=len(ranks) > 2)
            counts.update(faces=not {"J", "Q", "K"}.isdisjoint(ranks))
            page = client.submit_actions("stand")
    assert 0.35 < counts["stiff"] / 400 < 0.5
    assert min(counts["long"], counts["faces"]) > 80


def test_any_two_ten_value_cards_can_split(client):
    assert "split" in client.get_page("/", hand="K,Q", dealer="6", style="casino").moves
    assert client.page.position == ("K,Q", "6")


def test_timeout_shows_answer_and_is_not_a_mistake(client):
    client.get_page("/", hand="10,6", dealer="9", timer=5)
    page = client.submit_actions("timeout")
    assert "Time is up: hit." in page.text
    assert "Too slow1" in client.submit_from(page, "timeout").text
    assert client.submit_actions("stand").score == "0/0"


def test_report_lists_slowest_rules_first(client):
    for hand, seconds in [("10,9", 1), ("A,7", 8), ("10,8", 3)]:
        page = client.get_page("/", hand=hand, dealer="7", style="casino")
        client.submit_from(page, "stand", shown_at=int((time.time() - seconds) * 1000))
    text = client.get_page("/report/").text
    assert re.search(r"Soft 18: .*stand\.8\.\d Hard 17 or more: always stand\.2\.\d", text)


@pytest.mark.parametrize("timer", ["0", "61"])
def test_timer_out_of_range_returns_400(client, timer):
    page = client.get_page("/", timer=timer)
    assert (page.status, "from 1 to 60" in page.text) == (400, True)
