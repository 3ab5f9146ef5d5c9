import re
from decimal import Decimal

import pytest

from blackjack_site.presentation.links import build_url
from game.rules import Rules
from tests.support.form_client import FormClient
from tests.support.reference_data import ROUNDS
from tests.support.table import get_bet_text, play_round, read_breakdown, start_game


@pytest.mark.parametrize("case", ROUNDS, ids=lambda case: case["why"])
def test_reference_round_matches_expectations(client, case):
    start_game(client, cards=case["cards"], **case["rules"])
    page = client.submit_actions("deal", bet=case["bet"])
    for step in case["steps"]:
        if isinstance(step, str):
            page = client.submit_actions(step)
        else:
            assert page.moves == set(step)
    if "chips" in case:
        assert (page.data["chips"], page.moves) == (str(case["chips"]), set())
    if "verdict" in case:
        assert page.data["verdict"] == case["verdict"]


@pytest.mark.parametrize(
    ("bet", "message"),
    [
        ("", "Type a bet"),
        ("0", "The smallest bet is 1"),
        ("-5", "The smallest bet is 1"),
        ("2.5", "not a whole number from 1 to 1,000."),
        pytest.param("9" * 5000, "not a whole number", id="5000 digits"),
        ("2000000", "Bet 1,000 at most"),
        ("1,5", "not a whole number"),
        ("ten", "not a whole number"),
        ("1e3", "not a whole number"),
        ("1001", "above your balance. Bet 1,000 at most"),
    ],
)
def test_invalid_bet_stays_in_its_field_and_stakes_nothing(client, bet, message):
    start_game(client)
    page = client.submit_actions("deal", bet=bet)
    assert message in page.text
    assert (page.data["chips"], get_bet_text(page)) == ("1000", bet)


@pytest.mark.parametrize(("bet", "balance"), [(" 10 ", "990"), ("1,000", "0"), ("1 000", "0")])
def test_bet_accepts_common_spellings(client, bet, balance):
    start_game(client, cards="10,9,7,9")
    assert client.submit_actions("deal", bet=bet).data["chips"] == balance


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (["chip:25"], "25"),
        (["chip:25", "chip:5"], "30"),
        (["chip:10", "chip:10", "chip:10"], "30"),
        (["chip:25", "clear"], ""),
        (["chip:25", "clear", "chip:5"], "5"),
        (["chip:25", "coach", "chip:5"], "30"),
        (["chip:25", "deal", "stand"], "25"),
        (["chip:25", "deal", "stand", "chip:5", "chip:1"], "6"),
    ],
)
def test_first_chip_replaces_preset_bet_and_later_chips_add(client, actions, expected):
    start_game(client, cards="10,9,10,9")
    assert get_bet_text(client.submit_actions(*actions)) == expected


def test_chip_adds_to_typed_bet_and_appears_on_table(client):
    start_game(client)
    page = client.submit_actions("chip:5", bet="125")
    assert get_bet_text(page) == "130"
    assert re.findall(r'<i class="chip chip-(\d+)', page.html) == ["100", "25", "5"]


def test_chip_above_balance_keeps_bet(client):
    start_game(client, chips=30)
    page = client.submit_actions("chip:25", "chip:25")
    assert "Bet 30 at most" in page.text
    assert get_bet_text(page) == "25"
    assert "chip:100" not in page.buttons


def test_repeated_chip_request_adds_once(client):
    page = start_game(client)
    client.submit_from(page, "chip:25")
    assert get_bet_text(client.submit_from(page, "chip:25")) == "25"


@pytest.mark.parametrize(("chips", "expected"), [(11, "10"), (10, "5"), (2, "1"), (1, "")])
def test_first_preset_bet_is_never_all_in(client, chips, expected):
    assert get_bet_text(start_game(client, chips=chips)) == expected


@pytest.mark.parametrize(("bet", "expected"), [(499, "499"), (500, "10"), (900, "10")])
def test_preset_bet_after_loss_is_never_all_in(client, bet, expected):
    start_game(client, cards="10,10,7,10")
    assert get_bet_text(play_round(client, bet)) == expected


def test_repeated_start_or_deal_acts_once(client):
    setup_page = client.get_page("/table/", cards="10,9,7,9")
    betting_page = client.submit_actions("start")
    client.submit_actions("deal")
    for source, action in [(setup_page, "start"), (betting_page, "deal"), (client.page, "deal")]:
        page = client.submit_from(source, action, bet="10")
        assert (page.data["chips"], page.position) == ("990", ("10,7", "9"))


def test_betting_layout_prints_rules(client):
    page = start_game(client, rules="2D H17 6:5 RSA OBO ES")
    for text in ["Blackjack pays 6 to 5", "Dealer must hit soft 17", "Insurance pays 2 to 1"]:
        assert text in page.text
    placard = re.findall(r"<li>(.*?)</li>", page.html.partition('class="placard"')[2])
    assert {"2 decks", "Resplitting aces", "Early surrender"} <= set(placard)


@pytest.mark.parametrize(
    ("query", "actions", "expected"),
    [
        ({"cards": "10,A,9,K"}, ["insure"], "Insurance+100 Round0"),
        ({"cards": "10,A,9,7"}, ["insure"], "Insurance−50"),
        ({"cards": "10,A,9,7"}, ["insure", "stand"], "Insurance−50 Round+50"),
        ({"cards": "10,A,9", "hole": "obo"}, ["insure"], "Insurancebet 50"),
        ({"cards": "8,7,8,10,10,3,10"}, ["split", "stand", "double"], "Round+300"),
    ],
)
def test_table_shows_insurance_and_round_total(client, query, actions, expected):
    start_game(client, **query)
    html = client.submit_actions("deal", *actions, bet=100).html
    totals = re.search(r'<dl class="round-total">(.*?)</dl>', html, re.DOTALL)[1]
    assert " ".join(re.sub(r"<.*?>", "", totals).split()) == expected


@pytest.mark.parametrize(
    ("query", "actions", "expected"),
    [
        ({"cards": "10,A,9,7"}, ["insure"], "has no blackjack, so your insurance is lost"),
        ({"cards": "10,A,9", "hole": "obo"}, ["insure"], "settled when the dealer takes"),
        ({"cards": "10,A,9,7", "chips": 14}, [], "it costs 5 chips, which you did not have"),
        ({"cards": "10,A,9,K", "chips": 14}, [], "it costs 5 chips, which you did not have"),
        ({"cards": "A,6,A,9,5,4"}, ["split"], "Split aces get one card each, and then stop"),
        ({"cards": "A,6,A,9,A,4"}, ["split"], "do not allow splitting them again"),
        ({"cards": "A,6,A,9,A", "rsa": "on"}, ["split"], "may be split again, up to 4 hands"),
        ({"cards": "K,6,Q,9"}, [], "K and Q cannot be split"),
        ({"cards": "6,6,5,9", "chips": 19}, [], "do not have the chips for the second stake"),
        ({"cards": "10,10,7,10", "chips": 10}, ["stand"], "ends before round 20, because"),
    ],
)
def test_table_explains_automatic_event(client, query, actions, expected):
    start_game(client, **query)
    assert expected in client.submit_actions("deal", *actions, bet=10).text


def test_data_attributes_list_face_up_cards_and_shoe(client):
    start_game(client, cards="10,6,K,7,5")
    assert client.submit_actions("deal").data["cards"] == "10,K,6"
    page = client.submit_actions("stand")
    assert (page.data["cards"], page.data["shoe"]) == ("10,K,6,7,5", "1")
    assert client.submit_actions("deal").data["shoe"] == "2"


def test_coach_can_be_hidden(client):
    start_game(client, cards="10,10,6,7")
    assert "verdict" not in client.submit_actions("coach", "deal", "stand").data
    assert client.submit_actions("coach").data["verdict"] == "mistake"


def test_hiding_coach_keeps_typed_bet(client):
    start_game(client)
    assert get_bet_text(client.submit_actions("coach", bet="250")) == "250"


def test_review_sums_to_result_and_lists_costliest_mistakes(client):
    page, total_bet = start_game(client, seed="review", rounds=60, chips=100_000), 0
    while page.moves or "deal" in page.buttons:
        action = next(each for each in ["insure", "double", "deal"] if each in page.buttons)
        total_bet += 7 * (action == "deal")
        page = client.submit_actions(action, bet=7)
    edge, mistakes, luck, result = read_breakdown(page)
    assert edge + mistakes + luck == result == Decimal(page.data["chips"]) - 100_000
    assert edge == round(Decimal(-0.004059224 * total_bet), 2)
    costs = [float(cost) for cost in re.findall(r"cost ([\d.]+) chips", page.text)]
    assert len(costs) == 10
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) < -mistakes
    assert "The 10 costliest of your" in page.text
    assert client.get_page(page.find_link("cells=")).moves


def test_mistake_cost_scales_with_bet(client):
    start_game(client, cards="A,9,7,10", rounds=1)
    page = play_round(client, 100)
    assert "1 in 1 decision−8.42" in page.text
    assert "Round 0: 1,000; Round 1: 900." in page.text
    assert page.buttons.keys() == {"coach"}


@pytest.mark.parametrize(
    ("cards", "expected"),
    [("A,9,K,7", "about 1 game in"), ("10,9,7,10", "That is ordinary luck")],
)
def test_review_assesses_luck_and_links_to_risk(client, cards, expected):
    start_game(client, cards=cards, rounds=1, chips=300)
    page = play_round(client, 25)
    assert expected in page.text
    assert page.find_link("/risk/?chips") == "/risk/?chips=300&bet=25&rounds=1"
    assert client.get_page(page.find_link("/risk/?chips")).status == 200


def test_menu_opens_new_tab_during_game():
    page = start_game(FormClient(is_htmx=True), decks=2)
    targets = {attrs["href"]: attrs.get("target") for tag, attrs in page.tags if tag == "a"}
    table_url = build_url("table", Rules(deck_count=2))
    assert targets["/chart/?decks=2"] == targets[table_url] == "_blank"


def test_quantity_of_one_is_singular():
    client = FormClient(is_htmx=True)  # only a partial has the live region's text
    start_game(client, chips=1, rounds=1, decks=1, cards="10,10,10,10")
    page = play_round(client, 1)
    for text in ("with 1 chip after 1 round", "on 1 chip bet", "0 in 1 decision", "1 chip. Game"):
        assert text in page.text
    assert not re.search(r"\b1 (chip|round|decision|deck)s", page.html)
