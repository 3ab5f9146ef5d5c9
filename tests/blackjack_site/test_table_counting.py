"""The table with `penetration`. The expected counts come from `data-cards` alone."""

import re
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction
from math import floor
from random import Random

import pytest

from game.cards import POINTS
from game.moves import Move
from tests.support.form_client import FormClient
from tests.support.rounds import build_decision
from tests.support.table import (
    finish_round,
    get_bet_text,
    get_face_up_ranks,
    play_round,
    read_breakdown,
    start_game,
    sum_tags,
)
from trainer.solver.evaluation import evaluate_decision

COUNTED = {"penetration": 75, "coach": "count"}


def read_true_count(page):
    return Fraction(re.search(r"True count ([+−]?\d+(?:\.\d)?)", page.text)[1].replace("−", "-"))


def floor_to_tenth(count):
    return Fraction(floor(10 * count), 10)


@pytest.mark.parametrize("hole", ["peek", "european"])
def test_counts_match_face_up_cards_through_several_shoes(client, hole):
    rng, seen_by_shoe, move_count = Random(1), defaultdict(list), 0
    start_game(client, seed="counts", decks=2, rounds=40, hole=hole, **COUNTED)
    for _ in range(40):
        page = client.submit_actions("deal", bet=1)
        seen = seen_by_shoe[page.data["shoe"]]
        while page.moves:
            face_up = seen + get_face_up_ranks(page)
            page = client.submit_actions(rng.choice(sorted(page.moves)))
            true_count = Fraction(52 * sum_tags(face_up), 104 - len(face_up))
            assert read_true_count(page) == floor_to_tenth(true_count)
            move_count += 1
        seen += get_face_up_ranks(page)
        page = client.submit_actions("count", running_count=sum_tags(seen))
        assert page.data["verdict"] == "correct"
        assert f"over {104 - len(seen)} unseen cards" in page.text
    assert len(seen_by_shoe) >= 3
    assert move_count > 30
    assert "right in 40 of 40 checks" in page.text


def test_hole_card_counts_only_once_it_is_turned(client):
    start_game(client, cards="9,8,9,5,7", **COUNTED)
    page = client.submit_actions("deal", "stand")
    assert read_true_count(page) == 0
    assert client.submit_actions("count", running_count=0).data["verdict"] == "mistake"
    assert client.submit_actions("count", running_count=1).data["verdict"] == "correct"


def test_hole_card_counts_after_player_busts(client):
    start_game(client, cards="9,8,7,5,9", **COUNTED)
    assert get_face_up_ranks(client.submit_actions("deal", "hit")) == ["9", "7", "9", "8", "5"]
    assert client.submit_actions("count", running_count="+1").data["verdict"] == "correct"


@pytest.mark.parametrize(("decks", "penetration"), [(1, 90), (2, 25), (2, 90)])
def test_shuffle_follows_cut_card_and_never_interrupts_round(client, decks, penetration):
    start_game(client, seed="cut", decks=decks, penetration=penetration, rounds=35)
    seen, shoe_number = [], 1
    for _ in range(34):
        first_page = client.submit_actions("deal", bet=1)
        page = finish_round(client)
        assert first_page.data["shoe"] == page.data["shoe"] == str(shoe_number)
        assert ("the count restarted at 0" in page.text) == (shoe_number > 1 and not seen)
        seen += get_face_up_ranks(page)
        assert max(Counter(seen).values()) <= 4 * decks
        remaining_points = 340 * decks - sum(POINTS[rank] for rank in seen)
        is_due = 100 * len(seen) >= penetration * 52 * decks or remaining_points < 150
        assert ("shuffles before the next round" in page.text) == is_due
        if is_due:
            seen, shoe_number = [], shoe_number + 1
    assert shoe_number >= 2


@pytest.mark.parametrize(
    ("hand", "true_count", "correct_move"),
    [("10,6", "-0.2", "hit"), ("9,7", "-0.2", "hit"), ("10,2,4", "0", "stand")],
)
def test_index_0_applies_from_exactly_0(client, hand, true_count, correct_move):
    start_game(client, hand=hand, dealer="10", **COUNTED)
    page = client.submit_actions("deal", correct_move)
    assert (page.data["verdict"], read_true_count(page)) == ("correct", Fraction(true_count))
    assert "index 0" in page.text
    assert not re.search(r"[-−]0(?!\.\d)\b", page.text.partition("True count")[2][:80])


def test_move_that_beats_index_play_is_exception(client):
    start_game(client, hand="6,6,2,2", dealer="10", rounds=1, **COUNTED)
    page = client.submit_actions("deal", "hit")
    assert (page.data["verdict"], read_true_count(page)) == ("exception", Fraction("0.5"))
    assert "Better than the count: you hit" in page.text
    assert "0 in 1 decision" in finish_round(client).text


def test_chart_coach_leads_with_the_fresh_shoes_rule_of_thumb(client):
    rules = []
    for penetration in (0, 75):
        start_game(client, hand="10,6", dealer="7", penetration=penetration)
        html = client.submit_actions("deal", "stand").html
        rules.append(re.search(r'"rule-of-thumb">(.+)</p>\s*<p class="reason">', html)[1])
    assert rules[0] == rules[1]


def test_verdict_gives_values_for_cards_that_are_left(client):
    start_game(client, seed="values", decks=2, **COUNTED)
    seen = [rank for _ in range(8) for rank in get_face_up_ranks(play_round(client))]
    hand, upcard = client.submit_actions("deal").position
    composition = [8] * 9 + [32]
    for rank in seen:
        composition[POINTS[rank] - 1] -= 1
    expected = evaluate_decision(build_decision(hand, upcard, decks=2), tuple(composition)).values
    text = client.submit_actions("stand").text
    for move in (Move.HIT, Move.STAND):
        verb, magnitude = re.search(rf"{move.capitalize()} ?(wins|loses) ([\d.]+)", text).groups()
        actual = float(magnitude) * (1 if verb == "wins" else -1)
        assert actual == pytest.approx(100 * expected[move], abs=0.051)


def test_count_is_asked_at_intervals_and_never_blocks_deal(client):
    start_game(client, seed="ask", penetration=75)
    asked = [
        number for number in range(1, 11) if "Check your running" not in play_round(client).text
    ]
    assert asked == [5, 10]
    assert "What is the running count?" in client.page.text
    assert "Check your running" in client.submit_actions("count", running_count=0).text


def test_count_cannot_be_checked_during_round_or_without_penetration(client):
    assert "count" not in start_game(client, cards="10,9,7,9", **COUNTED).buttons
    page = client.submit_from(client.submit_actions("deal"), "count", running_count=0)
    assert "nothing changed" in page.text
    start_game(client)
    page = client.submit_from(play_round(client), "count", running_count=0)
    assert "nothing changed" in page.text


@pytest.mark.parametrize("text", ["", "many", "1.5", "1e3"])
def test_invalid_count_is_not_scored_and_keeps_bet(client, text):
    start_game(client, cards="10,9,10,9", **COUNTED)
    play_round(client)
    page = client.submit_actions("count", running_count=text, bet="40")
    assert [attrs["value"] for _, attrs in page.tags if "aria-invalid" in attrs] == [text]
    assert get_bet_text(page) == "40"
    assert "The count is" not in page.text
    assert client.submit_actions("count", running_count="−2").data["verdict"] == "correct"


def test_only_first_count_after_round_is_scored(client):
    start_game(client, cards="10,9,10,9", rounds=1, **COUNTED)
    play_round(client)
    page = client.submit_actions("count", running_count=1)
    assert "The count is −2, not +1" in page.text
    assert "right in 0 of 1 check." in client.submit_actions("count", running_count=-2).text


def test_page_and_cookie_do_not_depend_on_unseen_cards():
    responses = []
    for unseen in ("2,3", "K,A"):
        client = FormClient()
        start_game(client, seed="hidden", cards=f"2s,9s,3s,{unseen[0]},4s,{unseen[2]}", **COUNTED)
        page = client.submit_actions("deal", "hit")
        responses.append((page.text, page.cards, client.session["table"][3]))
    assert responses[0] == responses[1]


def test_page_does_not_depend_on_count_of_earlier_rounds():
    pages = []
    for cards in ("10,10,10,10", "9,9,9,9"):
        client = FormClient()
        start_game(client, seed="hidden", cards=cards, penetration=75)
        play_round(client)
        page = client.submit_actions("chip:5")
        round_html = page.html[page.html.index('<section class="round') : page.html.index("Coach")]
        assert "discard-tray" in round_html
        pages.append((round_html, sorted(page.data), "count is" in page.text))
    assert pages[0] == pages[1]


@pytest.mark.parametrize(
    ("high_bet", "low_bet", "trend"),
    [(50, 10, "rose with"), (10, 10, "did not rise with"), (10, 50, "fell as")],
)
def test_review_relates_bets_to_count_before_deal(client, high_bet, low_bet, trend):
    start_game(client, seed="bets", decks=2, rounds=25, chips=9000, **COUNTED)
    seen = []
    for _ in range(25):
        is_high = 52 * sum_tags(seen) >= 104 - len(seen)
        page = play_round(client, high_bet if is_high else low_bet)
        seen = [] if "Shuffle and deal" in page.text else seen + get_face_up_ranks(page)
    assert f"Your bets {trend} the count" in page.text
    assert f"averaged {high_bet}.0 at a true count of +1 or more, and {low_bet}.0" in page.text
    edge, mistakes, luck, result = read_breakdown(page)
    assert edge + mistakes + luck == result == Decimal(page.data["chips"]) - 9000
    assert mistakes < 0


def test_review_ignores_count_within_round(client):
    start_game(client, cards="2,6,3,4,5,6", decks=2, rounds=1, **COUNTED)
    assert "No round began at a true count of +1" in play_round(client).text


def test_worst_case_state_fits_cookie_budget(client):
    rng = Random(1)
    query = {"chips": 1_000_000, "rounds": 200, "decks": 2, "payout": "6:5"}
    page, sizes = start_game(client, **query, **COUNTED), []
    while page.moves or "deal" in page.buttons:
        action = rng.choice(sorted(page.moves) or ["deal"])
        page = client.submit_actions(action, bet=rng.randint(1, 9999))
        sizes.append(len(client.session_cookie.value))
    assert "after 200 rounds" in page.text
    assert max(sizes) <= 900
