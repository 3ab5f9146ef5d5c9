import pytest

from blackjack_site.server.warm_up import warm_up
from trainer.solver import solution


def test_settlement_figures_come_from_engine(client):
    text = client.get_page("/guide/settlement/").text
    assert "blackjack pays 3:2 10 +15 25" in text
    assert "blackjack pays 6:5 10 +12 22" in text
    assert "half comes back 10 −5 5" in text
    assert "Lost: 20 beats 18 10 −10 0" in text


def test_insurance_example_links_only_to_table(client):
    links = [link for link in client.get_page("/guide/settlement/").links if "10,A,9,K" in link]
    assert [link.partition("?")[0] for link in links] == ["/table/"]


@pytest.mark.parametrize(
    "row",
    [
        "Blackjack pays 6:5house edge 1.77% costs 1.4",
        "Resplitting aceshouse edge 0.34% saves",
        "Early surrenderplayer’s edge 0.22% saves 0.63",
    ],
)
def test_variants_states_each_rules_worth(client, row):
    assert row in client.get_page("/guide/variants/").text


def test_variants_analyzes_no_shoe_after_warm_up(client):
    solution._solve_full_shoe.cache_clear()
    solution._analyze_full_shoe.cache_clear()
    warm_up()
    miss_count = solution._analyze_full_shoe.cache_info().misses
    assert client.get_page("/guide/variants/").status == 200
    assert solution._analyze_full_shoe.cache_info().misses == miss_count


def test_variants_defers_other_shoes_to_second_request(client):
    page = client.get_page("/guide/variants/")
    assert "2 decks" not in page.text
    assert "2 deckshouse edge 0.19%" in client.get_page(page.find_link("/shoes/")).text
