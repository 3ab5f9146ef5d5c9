import re
from decimal import Decimal
from math import sqrt

import pytest

from game.bankroll import Bankroll
from game.dealing import RoundSource
from game.round import Wager
from tests.support.rounds import build_rules
from trainer.strategy.chart import get_advice


def get_json(client, **query):
    return client.client.get("/risk/", {"format": "json", **query}).json()


def play_session(source, chips, bet, round_count):
    """Returns the final balance. Each wager has unlimited chips for doubles and splits."""
    bankroll = Bankroll(Decimal(chips), round_count)
    while bankroll.remaining_round_count and bankroll.balance >= bet:
        round_ = source.deal_round(bankroll.remaining_round_count, Wager(bet))
        while round_.decision:
            round_ = round_.play_move(get_advice(round_.decision))
        bankroll = bankroll.apply_round(round_)
    return bankroll.balance


@pytest.mark.parametrize("rules", [{}, {"payout": "6:5", "surrender": "on"}])
def test_engine_sessions_agree_with_page(client, rules):
    session_count, table_rules = 2000, build_rules(**rules)
    balances = [
        play_session(RoundSource(table_rules, f"session:{index}"), 45, 10, 20)
        for index in range(session_count)
    ]
    forecast = get_json(client, chips=45, bet=10, rounds=20, **rules)
    for name, count in {
        "ruin_probability": sum(balance < 10 for balance in balances),
        "ahead_probability": sum(balance > 45 for balance in balances),
    }.items():
        standard_error = sqrt(forecast[name] * (1 - forecast[name]) / session_count)
        assert count / session_count == pytest.approx(forecast[name], abs=3 * standard_error)


def test_json_of_one_round_follows_from_round_outcomes(client):
    forecast = get_json(client, chips=25, bet=10, rounds=1)
    outcomes = {float(result): chance for result, chance in forecast["round_outcomes"].items()}
    mean = sum(result * chance for result, chance in outcomes.items())
    variance = sum((result - mean) ** 2 * chance for result, chance in outcomes.items())
    assert forecast["expected_result"] == pytest.approx(10 * mean)
    assert forecast["standard_deviation"] == pytest.approx(sqrt(variance))
    assert forecast["percentiles"] == {"5": -10, "50": 0, "95": 20}
    assert forecast["ahead_probability"] == pytest.approx(
        sum(chance for result, chance in outcomes.items() if result > 0)
    )
    assert forecast["ruin_probability"] == pytest.approx(
        sum(chance for result, chance in outcomes.items() if result <= -2)
    )


def test_page_states_json_figures_in_sentences(client):
    forecast, text = get_json(client), client.get_page("/risk/").text
    for sentence in [
        "200 chips, 10 a round, for 200 rounds",
        f"you lose {-forecast['expected_result']:.1f} chips",
        f"end ahead in {forecast['ahead_probability']:.0%}",
        f"go broke in {forecast['ruin_probability']:.0%} of sessions",
        f"between −{-forecast['percentiles']['5']:g} and +{forecast['percentiles']['95']:g}",
        f"you need {forecast['required_chips']} chips",
    ]:
        assert sentence in text
    assert text.count("No betting pattern beats the edge") == 1


@pytest.mark.parametrize(
    ("payout", "other_payouts"), [("3:2", ["6:5"]), ("6:5", ["3:2"]), ("1:1", ["3:2", "6:5"])]
)
def test_comparison_rows_match_their_own_pages(client, payout, other_payouts):
    text = client.get_page("/risk/", payout=payout).text
    rows = dict(re.findall(r"(Copy the dealer|\d:\d)house edge \S+?%−[\d.]+%(\d+)%", text))
    assert list(rows) == [payout, "Copy the dealer", *other_payouts]
    assert int(rows["Copy the dealer"]) > int(rows[payout])
    for each in [payout, *other_payouts]:
        assert int(rows[each]) == round(100 * get_json(client, payout=each)["ruin_probability"])


@pytest.mark.parametrize(("hours", "pace", "expected"), [("3", "", 240), ("1,5 h", "60", 90)])
def test_hours_are_converted_to_rounds(client, hours, pace, expected):
    page = client.get_page("/risk/", rounds=200, hours=hours, pace=pace)
    assert f"for {expected} rounds" in page.text
    inputs = {each.get("id"): each.get("value") for _, each in page.tags}
    assert (inputs["rounds"], inputs["hours"]) == (str(expected), "")
    assert f"rounds={expected}" in page.data["address"]


@pytest.mark.parametrize(
    ("query", "field_name", "message"),
    [
        ({"chips": "50", "bet": "60"}, "bet", "A bet of 60 is more than your chips."),
        ({"rounds": "5001"}, "rounds", "5,001 is too large."),
        ({"chips": "0"}, "chips", "0 is too small."),
        ({"hours": "100"}, "hours", "that is 8,000 rounds."),
        ({"hours": "0"}, "hours", "that is 0 rounds."),
        ({"hours": "nan"}, "hours", "“nan” is not a number of hours"),
        ({"pace": "fast"}, "pace", "“fast” is not a whole number."),
    ],
)
def test_invalid_value_is_reported_beside_its_field(client, query, field_name, message):
    page = client.get_page("/risk/", **query, decks=2)
    (invalid,) = [each for _, each in page.tags if "aria-invalid" in each]
    assert (page.status, invalid["name"], invalid["value"]) == (400, field_name, query[field_name])
    assert message in page.text
    assert page.build_submission("rules:")[1]["decks"] == "2"
    assert message in get_json(client, **query)["error"]


@pytest.mark.parametrize(
    "query",
    [
        {"chips": 1, "bet": 1, "rounds": 1},
        {"chips": 10, "bet": 10, "rounds": 5000, "payout": "1:1"},
        {"chips": 1_000_000, "bet": 1_000_000, "rounds": 7},
        {"chips": 1_000_000, "bet": 1, "rounds": 4999, "payout": "6:5", "surrender": "on"},
    ],
)
def test_histogram_table_covers_extreme_session(client, query):
    page = client.get_page("/risk/", **query)
    table = page.text.partition("The endings in figures")[2].partition("Along the way")[0]
    chances = re.findall(r"<td>(?:over )?([\d.]+)%</td>", page.html.partition("endings in")[2])
    assert "Broke" in table
    assert sum(map(float, chances)) == pytest.approx(100, abs=3)


@pytest.mark.parametrize(
    ("action", "fields"), [("rules:2D S17", {}), ("rules:", {"rules": "dd"}), ("", {"decks": "2"})]
)
def test_rule_change_keeps_typed_values(client, action, fields):
    url, query = client.get_page("/risk/").build_submission(action, chips="$500", **fields)
    address = client.get_page(url, **query).data["address"]
    assert address == "/risk/?chips=500&bet=10&rounds=200&decks=2"


def test_player_edge_is_described_as_a_win(client):
    text = client.get_page("/risk/", decks=1, surrender="on", rsa="on").text
    assert "On average you win" in text
    assert "No betting pattern improves on the edge" in text
