import pytest

from blackjack_site.forms.base import parse_form
from blackjack_site.forms.rules import RulesForm, read_posted_rules
from blackjack_site.presentation.rule_options import PRESET_SHORTHANDS, PRESETS
from game.rules import Hole, Payout, Rules, Soft17, Surrender
from trainer.solver.solution import solve_rules
from trainer.strategy.rule_costs import compute_rule_costs

NO_FIVES = "8,8,8,8,0,8,8,8,8,32"


def apply_rules(client, page_url, **fields):
    return client.client.get("/rules/", {"page": page_url, "apply": "1", **fields})


def get_invalid_names(page):
    return [attrs["name"] for _, attrs in page.tags if "aria-invalid" in attrs]


def get_selected_values(page):
    return [attrs["value"] for _, attrs in page.tags if "selected" in attrs]


@pytest.mark.parametrize(
    ("page_url", "expected"),
    [
        ("/?focus=soft&decks=8&payout=6:5", "/?focus=soft&decks=2&soft17=hit"),
        ("/guide/doubling/?rules=8D", "/guide/doubling/?decks=2&soft17=hit"),
        ("/quiz/?seed=a+b.", "/quiz/?seed=a+b.&decks=2&soft17=hit"),
        (f"/chart/?shoe={NO_FIVES}", "/chart/?decks=2&soft17=hit"),
        (f"/hand/?shoe={NO_FIVES}&decks=2", f"/hand/?shoe={NO_FIVES}&decks=2&soft17=hit"),
        *[
            (url, "/chart/?decks=2&soft17=hit")
            for url in ["", "https://example.com/", "//example.com/", "/missing/", "hand/", "//["]
        ],
    ],
)
def test_shorthand_redirects_to_a_site_page_with_named_parameters(client, page_url, expected):
    response = apply_rules(client, page_url, rules="dd h17")
    assert (response.status_code, response["Location"]) == (303, expected)


def test_conflict_stays_beside_its_field_with_the_forms_labels(client):
    page = client.get_page(
        "/rules/", page="/?focus=soft", apply="1", decks=2, hole="european", surrender="on"
    )
    assert (page.status, get_invalid_names(page)) == (400, ["surrender"])
    assert "or Hole card to “Dealer peeks”." in page.text
    assert get_selected_values(page)[0] == "2"
    assert get_selected_values(page)[-2:] == ["european", "on"]
    assert {attrs["value"] for _, attrs in page.tags if attrs.get("name") == "page"} == {
        "/?focus=soft"
    }


@pytest.mark.parametrize(
    ("shorthand", "cause", "deck_count"),
    [
        ("2D FREEBET", "“FREEBET” is not a known rule", "8"),
        (
            "2D ENHC LS",
            "Replace “LS” with NS (no surrender), ES (early surrender) or ES10 (early surrender "
            "except against an ace), or use it with PEEK (dealer peeks).",
            "2",
        ),
    ],
)
def test_shorthand_error_keeps_the_typed_text(client, shorthand, cause, deck_count):
    page = client.get_page("/rules/", page="/?decks=8", apply="1", rules=shorthand)
    assert (page.status, get_invalid_names(page)) == (400, ["rules"])
    assert cause in page.text
    assert shorthand in [attrs.get("value") for _, attrs in page.tags]
    assert get_selected_values(page)[0] == deck_count


@pytest.mark.parametrize("name", PRESETS)
def test_preset_shorthand_parses_to_its_rules(name):
    assert parse_form(RulesForm, {"rules": PRESET_SHORTHANDS[name]}).parameters == PRESETS[name]


@pytest.mark.parametrize(
    ("posted", "expected"),
    [
        ({"action": "start", "rules": ""}, Rules(deck_count=8, has_insurance=False)),
        ({"action": "start", "rules": "h17"}, Rules(soft17=Soft17.HIT, has_insurance=False)),
        ({"action": "rules:2D S17", "rules": "h17"}, Rules(deck_count=2, has_insurance=False)),
    ],
)
def test_posted_preset_overrides_shorthand_which_overrides_selects(posted, expected):
    values = read_posted_rules({"decks": "8", "insurance": "off", **posted})
    assert parse_form(RulesForm, values).parameters == expected


def test_invalid_posted_shorthand_keeps_the_selects():
    form = parse_form(RulesForm, read_posted_rules({"decks": "8", "rules": "2D X"}))
    assert (list(form.errors), form.values["decks"], form.values["rules"]) == (
        ["rules"],
        "8",
        "2D X",
    )


def test_rule_costs_sum_to_the_difference_in_edge():
    rules = Rules(payout=Payout.SIX_TO_FIVE, hole=Hole.EUROPEAN, surrender=Surrender.EARLY)
    costs = compute_rule_costs(rules)
    difference = solve_rules(rules).edge.chart - solve_rules(Rules()).edge.chart
    assert list(costs) == ["payout", "hole", "surrender"]
    assert costs["payout"] == pytest.approx(0.0136, abs=1e-4)
    assert sum(costs.values()) == pytest.approx(difference)


def test_costs_name_each_departure(client):
    text = client.get_page("/rules/costs/", rules="H17 LS").text
    assert "Dealer hits soft 17costs you 0.21" in text
    assert "Late surrendersaves you 0.08" in text


def test_rule_that_costs_nothing_has_no_figure(client):
    assert "original bets onlymakes no difference" in client.get_page("/rules/costs/?hole=obo").text
