import pytest

from game.rules import Rules
from trainer.strategy import shoe_samples
from trainer.strategy.indices import compute_index_plays, list_index_shoes


def clear_worker_caches():
    shoe_samples._solve_sample.cache_clear()
    compute_index_plays.cache_clear()


def get_progress(page):
    return [(int(a["value"]), int(a["max"])) for tag, a in page.tags if tag == "progress"]


def test_json_lists_the_plays_and_edges_without_a_progress_page(client):
    data = client.client.get("/count/indices/?format=json&decks=1&surrender=on").json()
    assert data["plays"][0] == {
        "cell": "insurance",
        "below": "decline",
        "at_or_above": "insure",
        "index": 2,
        "gain": pytest.approx(0.007, abs=0.001),
    }
    assert list(data["edge_by_true_count"]) == [str(count) for count in range(-10, 11)]
    assert data["rules"]["surrender"] == "on"


def test_bad_rule_is_named_in_json_and_html(client):
    response = client.client.get("/count/indices/?format=json&decks=9")
    assert (response.status_code, response.json()["error"][:6]) == (400, "decks:")
    page = client.get_page("/count/indices/", decks="9")
    assert (page.status, "decks:" in page.text) == (400, True)


def test_page_lists_every_play_and_the_limits_of_counting(client):
    page = client.get_page("/count/indices/", decks="1", solved="8")
    index_cells = [tag for tag, attrs in page.tags if attrs.get("class") == "index"]
    assert len(index_cells) == len(compute_index_plays(Rules(deck_count=1)).plays)
    for phrase in ("advantage is small", "swings are large", "6:5", "continuous", "may refuse"):
        assert phrase in page.text


def test_page_says_when_the_rules_leave_no_advantage(client):
    page = client.get_page("/count/indices/", decks="1", payout="1:1", solved="8")
    assert "There is no advantage under these rules" in page.text


@pytest.mark.parametrize("changes_worker", [False, True])
def test_progress_only_advances_and_ends_on_any_workers(client, monkeypatch, changes_worker):
    solved_shoes, solve_rules = [], shoe_samples.solve_rules

    def record_solve(rules, *composition):
        solved_shoes.extend(composition)
        return solve_rules(rules, *composition)

    monkeypatch.setattr(shoe_samples, "solve_rules", record_solve)
    clear_worker_caches()
    page, positions = client.get_page("/count/indices/?decks=2"), []
    assert solved_shoes == []
    while refresh := page.response.get("Refresh"):
        positions += get_progress(page)
        if changes_worker:
            clear_worker_caches()
            solved_shoes.clear()
        page = client.get_page(refresh.removeprefix("0; url="))
    assert positions == [(0, 5), (2, 5)]
    assert len(solved_shoes) == len(list_index_shoes(2))
    assert page.data["address"] == "/count/indices/?decks=2"
    assert "Refresh" not in client.get_page("/count/indices/?decks=2&payout=6:5").response
