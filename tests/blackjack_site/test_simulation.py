import re
from html import unescape

import pytest

URL = "/classroom/simulation/"
POSITION = {"hand": "10,6", "dealer": "10", "seed": "x"}


def run_simulation(client, **query):
    """Returns every page of a run, following its Refresh headers."""
    pages = [client.get_page(URL, **query)]
    while refresh := pages[-1].response.get("Refresh"):
        pages.append(client.get_page(refresh.removeprefix("0; url=")))
    return pages


def press_step_button(client, button_id):
    """Submits the form of the step buttons, whose hidden inputs precede them."""
    fields = {}
    for tag, attributes in client.page.tags:
        if tag == "input":
            fields[attributes["name"]] = attributes["value"]
        elif attributes.get("id") == button_id:
            return run_simulation(client, **fields, trials=attributes["value"])[-1]
    raise AssertionError(f"no button has id={button_id}")


def read_counts(page):
    """Maps each move to its win, push and lose counts."""
    rows = re.findall(r'<tr class="series-(\w+)">(.*?)</tr>', page.html, re.DOTALL)
    return {
        move: [int(count.replace(",", "")) for count in re.findall(r"<td>(.*?)</td>", cells)[:3]]
        for move, cells in rows
    }


def test_default_run_reports_progress_and_then_noise(client):
    pages = run_simulation(client, **POSITION)
    assert "500 of 10,000 rounds" in pages[0].text
    assert "The gap is smaller than the noise" in pages[-1].text
    assert [sum(counts) for counts in read_counts(pages[-1]).values()] == [10_000, 10_000]


def test_chosen_moves_are_compared(client):
    query = {"hand": "8,8", "dealer": "6", "first": "double", "second": "split", "trials": 600}
    page = run_simulation(client, seed="x", **query)[-1]
    assert list(read_counts(page)) == ["double", "split"]
    assert "splitting is ahead, and it is the better move" in page.text
    assert "larger than the noise" in page.text


def test_seed_that_grows_when_normalized_completes_its_run(client):
    pages = [
        run_simulation(client, **POSITION | {"seed": "…" + letter * 39}, trials=600)[-1]
        for letter in "xX"
    ]
    assert sum(read_counts(pages[0])["hit"]) == 600
    assert read_counts(pages[0]) == read_counts(pages[1])


def test_omitted_move_is_best_other_move(client):
    page = client.get_page(URL, **POSITION, second="hit", trials=1)
    assert list(read_counts(page)) == ["stand", "hit"]


def test_steps_extend_one_run(client):
    assert "Last stand: 10, 6 (16) against 10" in client.get_page(URL, **POSITION, trials=1).text
    for button_id in ["add-1", "add-10", "add-100"]:
        stepped = press_step_button(client, button_id)
    assert sum(read_counts(stepped)["hit"]) == 112
    assert read_counts(client.get_page(stepped.data["address"])) == read_counts(stepped)


def test_clicker_back_restores_earlier_counts(client):
    client.get_page(URL, hand="10,6", dealer="10", trials=1)
    after_ten = read_counts(press_step_button(client, "simulation-forward"))
    assert sum(read_counts(press_step_button(client, "simulation-forward"))["hit"]) == 100
    assert read_counts(press_step_button(client, "simulation-back")) == after_ten


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ({"first": "hit", "second": "hit"}, "Second move: Both moves are Hit."),
        ({"first": "split"}, "First move:"),
        ({"second": "fold"}, "Second move: “fold” is not one of its values."),
    ],
)
def test_invalid_moves_are_reported_in_form(client, moves, message):
    page = client.get_page(URL, **POSITION, **moves)
    assert (page.status, read_counts(page)) == (400, {})
    assert message in page.text
    assert [tag for tag, attributes in page.tags if "aria-invalid" in attributes] == ["select"]


def test_equal_moves_stay_selected(client):
    page = client.get_page(URL, **POSITION, first="stand", second="stand")
    assert [each["value"] for _, each in page.tags if "selected" in each] == ["stand", "stand"]


@pytest.mark.parametrize("query", [{"hand": "A,K"}, {"trials": "0"}, {"dealer": ""}])
def test_invalid_position_or_count_is_rejected(client, query):
    page = client.get_page(URL, **POSITION | query)
    assert page.status == 400
    assert f"{next(iter(query))}:" in page.text


def test_run_token_of_another_hand_is_ignored(client):
    page = client.get_page(URL, **POSITION, trials=50)
    (token,) = [each["value"] for _, each in page.tags if each.get("name") == "run"]
    other = POSITION | {"hand": "10,2", "first": "hit", "second": "stand", "trials": 60}
    expected = read_counts(client.get_page(URL, **other))
    assert read_counts(client.get_page(URL, **other, run=token)) == expected


def test_early_surrender_is_simulated_under_its_rules(client):
    page = client.get_page(URL, **POSITION, hole="obo", surrender="early", trials=10)
    assert read_counts(page)["surrender"] == [0, 0, 10]
    assert read_counts(press_step_button(client, "add-10"))["surrender"] == [0, 0, 20]


def test_partial_requests_next_batch_by_htmx_instead_of_refresh(client):
    expected_url = client.get_page(URL, **POSITION).response["Refresh"].removeprefix("0; url=")
    response = client.client.get(URL, POSITION, headers={"HX-Request": "true"})
    next_url = unescape(re.search(r'hx-get="(\S*)" hx-trigger="load"', response.text)[1])
    assert next_url.partition("&run=")[0] == expected_url.partition("&run=")[0]
    assert "Refresh" not in response
    assert "1,000 of 10,000 rounds" in client.get_page(next_url).text


def test_gap_is_the_difference_of_the_printed_values(client):
    text = client.get_page("/classroom/simulation/", hand="10,6", dealer="7", trials=100).text
    assert ("−40.9" in text, "−47.6" in text) == (True, True)
    assert "The true gap is 6.7 per 100 staked" in text
