import pytest

from blackjack_site.forms.base import parse_form
from blackjack_site.forms.names import expand_query
from blackjack_site.forms.practice import PracticeForm
from blackjack_site.forms.rules import RulesForm
from blackjack_site.forms.simulation import SimulationForm
from blackjack_site.presentation.rule_options import RULE_OPTIONS


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("/?decks=9", "decks: 9 is too large. Use a whole number from 1 to 8."),
        ("/?soft17=maybe", "soft17: “maybe” is not one of its values. Use stand or hit."),
        ("/?hole=european&surrender=on", "surrender: Late surrender comes after the dealer’s peek"),
        ("/?hole=obo&surrender=on", "Set surrender to off, early or early10, or hole to peek."),
        (
            "/?rules=ES",
            "Replace “ES” with NS (no surrender) or LS (late surrender), or use it with "
            "ENHC (no hole card) or OBO (no hole card, original bets only).",
        ),
        ("/?rules=6D+FREEBET", "rules: “FREEBET” is not a known rule."),
        ("/?rules=H17+S17", "rules: “S17” contradicts “H17”"),
        ("/?payout=1:2", "payout: “1:2” is not one of its values."),
        ("/?dekcs=2", "decks: “dekcs” is not a parameter. Did you mean decks?"),
        ("/guide/?surender=on", "Did you mean surrender?"),
        ("/quiz/?lenght=5", "Did you mean length?"),
        ("/chart/?h17=0", "“h17” is not a parameter. Did you mean soft17?"),
        ("/?hand=A,7", "dealer: Give the dealer’s upcard"),
        ("/?dealer=9", "hand: A hand needs two cards"),
        ("/?hand=A,7&dealer=9,9", "dealer: That is 2 cards. Give one card."),
        ("/?hand=9,7&dealer=A&cards=K", "cards: A hole card of 10"),
        (
            "/?decks=1&hand=8,8&dealer=8&cards=8,8",
            "cards: That needs 5 copies of 8, but",
        ),
        ("/?cards=" + "2,3,4," * 21, "cards: That is 63 cards. Give 1 to 60 cards."),
        ("/?seed=" + "x" * 41, "seed: That is too long: use 40 characters at most."),
        ("/?play=all", "play: “all” is not one of its values. Use round or opening."),
        ("/?focus=easy", "focus: “easy” is not one of its values. Use all, hard, soft,"),
        ("/?focus=mistakes&seed=1", "focus: A seed’s hands are the same for everyone"),
        ("/?focus=soft&deal=real", "deal: A real deal cannot keep to a focus"),
        ("/?cells=h16v10.h16v", "cells: “h16v” is not a chart cell"),
        ("/quiz/?length=101", "length: 101 is too large"),
        ("/table/?chips=0", "chips: 0 is too small"),
        ("/table/?rounds=2.5", "rounds: “2.5” is not a whole number"),
        ("/table/?decks=1&cards=10,10,10,10,10", "cards: That needs 5 copies of 10"),
        ("/chart/?format=xml", "format: “xml” is not one of its values. Use html, csv or json."),
        ("/guide/?hands=5", "hands: 5 is too large"),
        ("/classroom/simulation/?hand=A,7&dealer=9&trials=1000001", "trials: 1,000,001 is too"),
    ],
)
def test_invalid_value_is_named(client, url, message):
    page = client.get_page(url)
    assert page.status == 400
    assert message in page.text


@pytest.mark.parametrize(
    "query",
    [
        "Decks=+2+&SOFT17=Hit&payout=6/5&double=9+-+11&das=No&hands=",
        "decks=02&soft17=hit&payout=6+to+5&double=9%E2%80%9311&das=false",
        "decks=DD&soft17=H17&payout=1.2&double=D9&das=0&hands=SP4&hole=peek&surrender=NS",
        "decks=2+decks&soft17=hits&payout=6:5&double=Hard+9+to+11&das=NDAS",
        "decks=2.&soft17=hit)&payout=“6:5”&double=9-11…&das=off%3E,",
        "decks=2&amp;soft17=hit&amp;amp;payout=6:5&amp;double=9-11&amp;das=off",
        "deck=2&h17=1&blackjack_pays=6:5&Double-On=9-11&ndas",
        "num_decks=2&soft_17=hit&bj=6:5&d9=yes&double_after_split=no",
        "rules=2D+H17+6:5+D9+NDAS",
        "rules=ndas/d9/6/5/h17/dd.",
        "rules=double+deck,+h17,+no+das,+d9,+6+to+5",
        "rules=8D+H17+6:5+D9+NDAS&decks=2&soft17=",
        "rules=2D+H17+6:5+D9+NDAS&utm_source=x&fbclid=y&ref=z&home=1&hand=A,7&chips=5&lenght=1",
    ],
)
def test_typed_rules_equal_their_clean_form(client, query):
    expected = client.client.get(
        "/chart/?format=json&decks=2&soft17=hit&payout=6:5&double=9-11&das=off"
    )
    assert client.client.get(f"/chart/?format=JSON&{query}").json() == expected.json()


@pytest.mark.parametrize("option", [option for option in RULE_OPTIONS if not option.is_table_only])
def test_every_token_sets_its_rule_as_shorthand_and_as_a_value(option):
    for choice in option.choices:
        for query in ({"rules": choice.token}, {option.name: choice.token}):
            assert parse_form(RulesForm, query).values[option.name] == choice.url_value


def test_expanding_a_query_twice_changes_nothing():
    query = expand_query({"amp;Deck": "2", "rules": "8D H17", "ls": "", "utm_source": "x"})
    assert query.items() >= {"decks": "2", "soft17": "hit", "surrender": "on"}.items()
    assert expand_query(query) == query


@pytest.mark.parametrize("hand", ["ace seven&dealer=nine", "soft 18&dealer=9)", "A7 vs 9"])
def test_practice_plays_a_typed_hand(client, hand):
    assert client.get_page(f"/?hand={hand}").position == ("A,7", "9")
    assert client.submit_actions("stand").data["verdict"] == "mistake"


def test_total_is_recorded_in_the_deal_parameters():
    deal = parse_form(PracticeForm, {"hand": "16 v 7"}).parameters.deal
    assert deal.assumption_notice == "For hard 16, the cards 9,7 were assumed."
    assert parse_form(PracticeForm, deal.serialize_script()).parameters.deal == deal


def test_seed_keeps_its_trailing_punctuation():
    assert parse_form(PracticeForm, {"seed": "Maths7)."}).parameters.deal.seed == "Maths7)."
    simulation = parse_form(SimulationForm, {"hand": "A7 vs 9", "seed": "maths7)."})
    assert simulation.parameters.seed == "maths7)."


def test_free_text_loses_its_trailing_punctuation(client):
    assert client.get_page("/classroom/?lesson=soft).").status == 200


def test_practice_has_sixteen_tens_to_a_deck(client):
    assert client.get_page("/?decks=1&cards=10,10,10,10,10,K").position == ("10,10", "10")


@pytest.mark.parametrize("path", ["/", "/quiz/", "/classroom/share/", "/classroom/worksheet/"])
def test_seed_is_escaped(client, path):
    page = client.get_page(path, seed='"><script>x</script>\r\nA: b')
    assert page.status == 200
    assert "<script>x" not in page.html
    assert "%3Cscript%3Ex" in page.html
