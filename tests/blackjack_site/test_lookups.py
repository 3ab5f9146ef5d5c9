"""The chart and the calculator, on full and custom shoes."""

import csv

import pytest

from tests.support.reference_data import REFERENCES

NO_FIVES = "24,24,24,24,0,24,24,24,24,96"
TEN_RICH = "24,12,12,12,12,12,24,24,24,96"


def get_json(client, path, **query):
    return client.get_page(path, format="json", **query).response.json()


def get_input_values(page, name):
    return [
        attrs["value"] for tag, attrs in page.tags if (tag, attrs.get("name")) == ("input", name)
    ]


def test_hand_json_has_values_and_advice(client):
    result = get_json(client, "/hand/", hand="A♠ 7♥", dealer="9")
    assert (result["advice"], result["assumed"]) == ("hit", False)
    expected = {"stand": -0.1826, "hit": -0.0984, "double": -0.2848}
    assert result["values"] == pytest.approx(expected, abs=1e-4)
    assert sum(result["dealer_outcomes"].values()) == pytest.approx(1)


def test_any_two_ten_value_cards_are_a_pair(client):
    assert "split" in get_json(client, "/hand/", hand="K,Q", dealer="j")["values"]


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("A", "two cards or more"),
        ("K Q 5", "bust on 25"),
        ("A,<b>", "“<b>” is not a card"),
        ("100%s", "“100%s” is not a card"),
        ("2 2 2 2", "5 copies of 2"),
        ("Ks Ks", "2 copies of K♠"),
        ("A7 vs 9", "The hand is against 9, not 2"),
        ("2" * 3000, "too long"),
    ],
)
def test_invalid_hand_is_named_and_kept(client, hand, cause):
    page = client.get_page("/hand/", hand=hand, dealer="2", decks=1)
    assert (page.status, get_input_values(page, "hand")[0]) == (400, hand)
    assert cause in page.text
    assert cause in get_json(client, "/hand/", hand=hand, dealer="2", decks=1)["error"]


@pytest.mark.parametrize(
    ("before", "pick", "after"),
    [
        (("", ""), "hand:9", ("9,", "")),
        (("9,", ""), "dealer:3", ("9,", "3")),
        (("9", "3"), "hand:5", ("9,5", "3")),
        (("8s", "3"), "hand:2", ("8,8,2", "3")),
        (("A7 vs 9", ""), "dealer:3", ("A,7", "3")),
        (("A7 vs 9", "3"), "show", ("A7 vs 9", "9")),
        (("K,Q,5", "3"), "undo", ("K,Q", "3")),
        (("K,Q", "3"), "clear", ("", "")),
    ],
)
def test_pick_edits_the_cards_and_its_address_restores_them(client, before, pick, after):
    page = client.get_page("/hand/", hand=before[0], dealer=before[1], pick=pick, decks=2)
    for each in (page, client.get_page(page.data["address"])):
        assert (get_input_values(each, "hand")[0], get_input_values(each, "dealer")[0]) == after
        assert (each.status, get_input_values(each, "decks")[0]) == (200, "2")


def test_calculator_links_to_practice_of_the_hand(client):
    page = client.get_page("/hand/", hand="A,7", dealer="9")
    url = next(link for link in page.links if link.startswith("/?hand="))
    assert client.get_page(url).position == ("A,7", "9")


def test_calculator_says_which_cards_it_assumed(client):
    assert "For hard 16, the cards 9,7 were assumed." in client.get_page("/hand/?hand=16v7").text
    result = get_json(client, "/hand/", hand="12", dealer="4", shoe=NO_FIVES)
    assert (result["hand"], result["assumed"]) == (["10", "2"], True)


def test_calculator_names_both_moves_of_an_exception(client):
    page = client.get_page("/hand/", hand="10,2", dealer="4")
    assert "Stand by the chart, but hit on these cards." in page.text


def test_calculator_says_that_the_dealer_has_checked(client):
    assert "The dealer has already checked" in client.get_page("/hand/?hand=A,K&dealer=A").text


@pytest.mark.parametrize("shoe", ["", NO_FIVES])
def test_working_ends_in_the_calculators_values(client, shoe):
    query = {"hand": "10,6", "dealer": "10", "shoe": shoe}
    page = client.get_page(client.get_page("/hand/", **query).find_link("working=on"))
    for value in get_json(client, "/hand/", **query)["values"].values():
        assert f"{-100 * value:.1f}" in page.text.partition("The working")[2]


def test_one_deck_has_one_ten_of_spades(client):
    assert client.get_page("/hand/", hand="Ts,Ts", dealer="9", decks=1).status == 400
    assert client.get_page("/hand/", hand="Ts,Ks", dealer="Qs", decks=1).status == 200


def test_chart_json_and_csv_match_the_reference(client):
    reference = REFERENCES["6-deck-h17-surrender"]
    result = get_json(client, "/chart/", **reference["rules"])
    assert result["edge"] == pytest.approx(reference["edge"], abs=1e-8)
    page = client.get_page("/chart/", format="csv", **reference["rules"])
    header, *rows = csv.reader(page.html.splitlines())
    assert (header[:3], header[-1], len(rows)) == (["section", "hand", "2"], "A", 36)
    for section, hand, *codes in rows:
        assert codes == result["chart"][section][hand] == reference["chart"][section][hand].split()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "6d-s17"),
        ({"rules": "SD H17 NDAS LS 6:5"}, "1d-h17-6to5-ndas-ls"),
        ({"shoe": NO_FIVES}, "6d-s17-shoe-24-24-24-24-0-24-24-24-24-96"),
    ],
)
def test_csv_file_name_records_the_rules(client, query, expected):
    response = client.get_page("/chart/", format="csv", **query).response
    assert response["Content-Disposition"].endswith(f'"blackjack-chart-{expected}.csv"')


def test_identical_rows_are_merged(client):
    text = client.get_page("/chart/").text
    assert "5–8 H H H H H H H H H H 9 H Dh" in text
    assert "13–16 S S S S S H H H H H 17–21 S" in text
    assert "2,2–3,3 P P P P P P H H H H" in text


def test_cells_that_differ_from_the_default_rules_are_marked_and_drilled(client):
    page = client.get_page("/chart/", soft17="hit")
    assert [attrs["href"] for _, attrs in page.tags if "title" in attrs] == [
        "/hand/?hand=6,5&soft17=hit&dealer=A",
        "/hand/?hand=A,7&soft17=hit&dealer=2",
        "/hand/?hand=A,8&soft17=hit&dealer=6",
    ]
    assert page.find_link("cells=") == "/?cells=h11vA.s18v2.s19v6&soft17=hit"


def test_shoe_changes_the_best_move_but_not_the_advice(client):
    query = {"hand": "10,6", "dealer": "10", "shoe": NO_FIVES}
    result = get_json(client, "/hand/", **query)
    assert (result["advice"], result["best"], result["rules"]["shoe"]) == ("hit", "stand", NO_FIVES)
    assert "says to hit, but with this shoe, stand" in result["reason"]
    text = client.get_page("/hand/", **query).text
    assert "Stand, with this shoe." in text
    assert "288 cards, with no 5s" in text
    assert f"Hitloses 53.5loses {-100 * result['values']['hit']:.1f}" in text


def test_shoe_may_hold_more_copies_than_the_decks(client):
    page = client.get_page("/hand/", hand="2,2,2,2,2", dealer="9", decks=1, shoe=NO_FIVES)
    assert "Hit, with this shoe." in page.text


def test_cell_that_the_shoe_cannot_deal_is_null(client):
    chart = get_json(client, "/chart/", shoe=NO_FIVES)["chart"]
    assert (chart["pairs"]["5"], chart["hard"]["16"][2:4]) == ([None] * 10, ["S", None])
    assert "pairs,5,,,,,,,,,,\r\n" in client.get_page("/chart/", shoe=NO_FIVES, format="csv").html


def test_marked_cells_of_a_shoes_chart_link_to_hands_that_it_can_deal(client):
    page = client.get_page("/chart/", shoe=NO_FIVES)
    urls = [attrs["href"] for tag, attrs in page.tags if tag == "a" and "title" in attrs]
    assert "A ringed cell differs from the full shoe" in page.text
    assert {client.client.get(f"{url}&format=json").status_code for url in urls} == {200}


@pytest.mark.parametrize(
    ("hand", "dealer", "shoe", "cause"),
    [
        ("10,5", "9", NO_FIVES, "hand: That needs 1 copy of 5, but the shoe holds 0."),
        ("10,6", "5", NO_FIVES, "dealer: That needs 1 copy of 5"),
        ("10,10", "A", "1,0,0,0,0,0,0,0,0,20", "every card left gives the dealer blackjack"),
        ("10,6", "9", "1,1,1,1,1,1,1,1,1,4", "shoe: Those cards total 85 points"),
        ("10,6", "9", "33,4,4,4,4,4,4,4,4,16", "shoe: A shoe holds 0 to 32 aces, so not 33."),
        ("10,6", "9", "4,4,4,4,4,4,4,4,4,-1", "0 to 128 ten-value cards, so not -1."),
        ("10,6", "9", "4,4,x,4,4,4,4,4,4,16", "shoe: “x” is not a whole number of 3s."),
        ("10,6", "9", "4,4,4", "shoe: Give ten counts, not 3"),
    ],
)
def test_impossible_shoe_is_refused_with_its_cause(client, hand, dealer, shoe, cause):
    assert cause in get_json(client, "/hand/", hand=hand, dealer=dealer, shoe=shoe)["error"]
    page = client.get_page("/hand/", hand=hand, dealer=dealer, shoe=shoe)
    assert (page.status, cause.split(": ")[-1] in page.text) == (400, True)


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        (TEN_RICH.split(","), f"/chart/?shoe={TEN_RICH}"),
        ([""] * 4 + ["0"] + [""] * 5, f"/chart/?shoe={NO_FIVES}"),
        (["24"] * 9 + ["96"], "/chart/"),
    ],
)
def test_shoe_editor_leads_to_the_shoe_parameter(client, counts, expected):
    assert client.get_page("/chart/", left=counts).data["address"] == expected


def test_shoe_editor_keeps_invalid_counts(client):
    counts = ["24", "many", *["24"] * 7, "96"]
    page = client.get_page("/chart/", left=counts)
    assert (page.status, get_input_values(page, "left")) == (400, counts)
    assert "Cards left: “many” is not a whole number of 2s." in page.text
