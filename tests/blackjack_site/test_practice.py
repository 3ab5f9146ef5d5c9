import json
import time
from itertools import combinations_with_replacement, product

import pytest

from tests.support.form_client import FormClient
from tests.support.reference_data import get_published_move
from trainer.strategy.cells import UPCARDS


def test_all_540_openings_are_graded_by_published_chart(client):
    hands = [hand for hand in combinations_with_replacement(UPCARDS, 2) if hand != ("10", "A")]
    assert len(hands) * len(UPCARDS) == 540
    for hand, upcard in product(hands, UPCARDS):
        page = client.get_page("/", hand=",".join(hand), dealer=upcard)
        expected = get_published_move(hand, upcard)
        assert client.submit_from(page, expected).data["verdict"] == "correct", (hand, upcard)
        del client.client.cookies[client.session_cookie.key]
        other = "stand" if expected == "hit" else "hit"
        assert client.submit_from(page, other).data["verdict"] in {"mistake", "exception"}


@pytest.mark.parametrize("deal", ["drill", "real"])
def test_first_page_has_a_decision(client, deal):
    for seed in range(60):
        page = client.get_page("/", deal=deal, seed=seed)
        assert {"hit", "stand"} <= page.moves
        assert "chips" not in page.data
        assert not any(card.startswith(("jack", "queen", "king")) for card in page.cards)


def test_real_deal_includes_blackjacks(client):
    page, causes = client.get_page("/", deal="real", seed="fair"), ""
    for _ in range(150):
        page = client.submit_actions("stand" if page.moves else "next")
        causes += page.text
    assert "blackjack pays 3:2" in causes


def test_finished_round_waits_for_next(client):
    client.get_page("/", cards="8,6,8,K,3,Q,10,9")
    page = client.submit_actions("split", "double", "stand")
    assert "Dealer must draw on 16, and busts with 25." in page.text
    assert "Hand 2 won: the dealer busts." in page.text
    assert (page.moves, page.score) == (set(), "3/3")
    assert client.submit_actions("next").moves


def test_losing_chart_move_is_correct(client):
    client.get_page("/", hand="10,5", dealer="10", cards="9,10")
    page = client.submit_actions("hit")
    assert page.data["verdict"] == "correct"
    assert "Your hand lost: you bust." in page.text


def test_mistake_shows_chart_move_and_cost(client):
    client.get_page("/", hand="a 7", dealer="9")
    text = client.submit_actions("stand").text
    assert "Mistake: you should have hit." in text
    assert (
        "Standing here costs 8.5 per 100 staked." in text
    )  # the gap between the bars, 9.8 and 18.3
    assert text.index("Soft 18: double") < text.index("From a 9") < text.index("loses 18.3")


def test_url_rules_determine_verdict(client):
    page = client.get_page("/", hand="6,5", dealer="A", soft17=" HIT ")
    assert "dealer hits soft 17" in page.text
    assert "/chart/?soft17=hit" in page.links
    assert client.submit_actions("double").data["verdict"] == "correct"


def test_htmx_response_is_partial_with_whole_form():
    client = FormClient(is_htmx=True)
    client.get_page("/", cards="2,9,3,9,2,2")
    page = client.submit_actions("hit", "hit")
    assert page.position == ("2,3,2,2", "9")
    assert "<html" not in page.html
    assert "HX-Request" in page.response["Vary"]
    assert page.response["Cache-Control"] == "no-store"


def test_stale_or_illegal_action_changes_nothing(client):
    first = client.get_page("/", cards="2,9,3,9,2,2")
    second, session = client.submit_actions("hit"), client.session
    for source, action, message in [
        (first, "hit", "earlier press went through"),
        (second, "double", "only on two cards"),
        (second, "next", "cannot be done now"),
        (second, "fold", "cannot be done now"),
    ]:
        page = client.submit_from(source, action)
        assert (page.position, page.score, client.session) == (("2,3,2", "9"), "1/1", session)
        assert message in page.text


def test_get_keeps_other_tabs_round_until_first_action(client):
    client.get_page("/", cards="2,9,3,9,2,2")
    first_tab = client.submit_actions("hit")
    second_tab = client.get_page("/", cards="2,9,3,9,2,2")
    assert (second_tab.position, second_tab.score) == (("2,3", "9"), "1/1")
    assert "does not resume here" in second_tab.text
    assert client.session_cookie.key not in second_tab.response.cookies
    first_tab = client.submit_from(first_tab, "hit")
    assert first_tab.position == ("2,3,2,2", "9")
    assert client.submit_from(second_tab, "hit").score == "3/3"
    assert "That round has ended" in client.submit_from(first_tab, "hit").text
    assert client.page.find_link("cards=")


def test_first_action_of_ended_page_cannot_restart_it(client):
    ended_page = client.get_page("/", cards="2,9,3,9,2,2")
    client.submit_actions("hit")
    client.get_page("/")
    client.submit_actions("stand")
    assert "That round has ended" in client.submit_from(ended_page, "hit").text


def test_post_with_changed_query_is_rejected(client):
    url, body = client.get_page("/").build_submission("stand")
    assert b"That round has ended" in client.client.post(f"{url}?decks=1", body).content


def test_reset_clears_score(client):
    client.get_page("/", hand="10,9", dealer="7")
    assert client.submit_actions("stand", "reset").score == "0/0"
    assert client.page.moves


def test_hinted_decision_is_not_scored(client):
    client.get_page("/", hand="A,7", dealer="9")
    assert "Hint: hit." in client.submit_actions("hint").text
    assert "verdict" not in client.page.data
    assert client.submit_actions("stand").score == "0/0"


def test_openings_only_advances_after_correct_move(client):
    client.get_page("/", hand="10,2", dealer="10", play="opening", seed="a")
    page = client.submit_actions("hit")
    assert (page.data["verdict"], bool(page.moves)) == ("correct", True)
    assert page.position != ("10,2", "10")


def test_openings_only_pauses_on_mistake(client):
    cards = client.get_page("/", hand="10,2", dealer="10", play="opening", seed="a").cards
    page = client.submit_actions("stand")
    assert (page.data["verdict"], page.cards, page.moves) == ("mistake", cards, set())
    assert client.submit_from(page, "hit").score == "0/1"
    assert client.submit_actions("next").moves


def test_seeded_deal_is_independent_of_secret_key(settings):
    def deal_rounds(seed):
        client = FormClient()
        client.get_page("/", seed=seed)
        return [
            client.submit_actions("stand", "next", "stand").cards,
            client.submit_actions("next").cards,
        ]

    expected = deal_rounds("Class 7B")
    settings.SECRET_KEY = "another server"
    assert deal_rounds("  class  7b") == expected != deal_rounds("class 7c")


def test_hole_card_is_absent_from_cookie_and_page(settings, monkeypatch):
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: "the-same-nonce")
    visible_states, hole_cards = set(), set()
    for key in "abcdefgh":
        settings.SECRET_KEY, client = key, FormClient()
        client.get_page("/", hand="10s,9s", dealer="7s")
        page = client.submit_actions("hint")
        visible_states.add((page.text, tuple(page.cards), json.dumps(client.session)))
        hole_cards.add(client.submit_actions("stand").cards[1])
    assert len(visible_states) == 1
    assert len(hole_cards) > 4


def test_post_without_cookies_returns_403(client):
    page = client.get_page("/")
    client.client.cookies.clear()
    assert "Cookies are needed" in client.submit_from(page, "hit").text
    assert client.page.status == 403


def test_corrupt_session_cookie_ends_visit(client):
    client.get_page("/", cards="2,9,3,9,2,2")
    page = client.submit_actions("hit")
    client.client.cookies[client.session_cookie.key] = "corrupt"
    assert "This visit has ended" in client.submit_from(page, "hit").text
    assert client.get_page("/").moves


def test_session_expires_after_two_idle_hours(client, monkeypatch):
    client.get_page("/", hand="10,9", dealer="7")
    client.submit_actions("stand")
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 7100)
    assert client.get_page("/").score == "1/1"
    monkeypatch.setattr(time, "time", lambda: now + 7300)
    assert client.get_page("/").score == "0/0"


def test_finishing_every_listed_cell_is_announced(client):
    page = client.get_page("/", cells="h19v10.h18v7", play="opening")
    assert "Known0/2" in page.text
    assert "Finished" not in client.submit_actions("stand").text
    assert "Finished: you have all 2 of these hands right." in client.submit_actions("stand").text


def test_mistakes_focus_says_when_there_are_none(client):
    assert "no mistakes to drill yet" in client.get_page("/?focus=mistakes").text
    assert "Known0/330" in client.page.text
    client.get_page("/?hand=10,6&dealer=7")
    client.submit_actions("stand")
    assert "no mistakes to drill yet" not in client.get_page("/?focus=mistakes").text


def test_total_as_hand_names_assumed_cards(client):
    assert "assumed" in client.get_page("/", hand="16", dealer="7").text
