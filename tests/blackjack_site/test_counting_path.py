import re
from fractions import Fraction

import pytest

from game.moves import Decision
from game.rules import Rules
from tests.support.form_client import FormClient
from trainer.strategy.indices import get_count_advice

SINGLE_DECK = "decks=1&solved=12"


def get_tag(card_label):
    rank = card_label.split()[0]
    return 1 if rank in "23456" else 0 if rank in "789" else -1


def answer_tag(client, is_correct=True):
    tag = get_tag(client.page.cards[0]) + (not is_correct)
    return client.submit_actions(("zero", "plus", "minus")[tag % 3])


def turn_all_cards(client):
    """Returns the running count."""
    count = sum(get_tag(label) for label in client.page.cards if " of " in label)
    while "turn" in client.page.buttons:
        client.submit_actions("turn")
    return count


def answer_run(client, is_correct=True):
    count = turn_all_cards(client) + (not is_correct)
    return client.submit_actions("answer", running_count=str(count))


def read_tray(page):
    """Returns the running count and the decks left, from the text that a screen reader gets."""
    (label,) = [a["aria-label"] for _, a in page.tags if a.get("class") == "discard-tray"]
    deck_count, percent = map(int, re.findall(r"\d+", label))
    count = re.search(r"Running count ([+−]\d+)", page.text)[1].replace("−", "-")
    return int(count), round(deck_count * (1 - percent / 100), 2)


def answer_tray(client, is_correct=True):
    count, decks = read_tray(client.page)
    true_count = round(count / decks) + 30 * (not is_correct)
    return client.submit_actions("answer", decks_left=str(decks), true_count=str(true_count))


def answer_play(client, is_correct=True):
    page = client.page
    hand, upcard = page.position
    decision = Decision(
        Rules(deck_count=1), tuple(hand.split(",")), upcard, is_insurance="insure" in page.moves
    )
    move = get_count_advice(decision, Fraction(page.data["true-count"])).move
    return client.submit_actions(move if is_correct else min(page.moves - {move}))


ANSWER_BY_STAGE = {
    "why": answer_tag,
    "running": answer_run,
    "true": answer_tray,
    "plays": answer_play,
}


def finish_stage(client, stage, miss_count=0):
    while "stage-result" not in client.page.data:
        is_correct, miss_count = miss_count <= 0, miss_count - 1
        page = ANSWER_BY_STAGE[stage](client, is_correct)
        assert page.data["verdict"] == ("correct" if is_correct else "mistake")
        client.submit_actions("next")
    return client.page


def get_primary_link(page):
    return next(a["href"] for tag, a in page.tags if tag == "a" and "primary" in a.get("class", ""))


def test_path_leads_through_four_stages_to_the_counted_table_without_javascript(client):
    page = client.get_page(f"/count/?{SINGLE_DECK}&run_length=10")
    for stage in ANSWER_BY_STAGE:
        page = client.get_page(get_primary_link(page) + "&solved=12")
        url, query = page.build_submission("start")
        assert url.startswith(f"/count/{stage}/")
        client.get_page(f"/count/{stage}/", **query | {"seed": "path"})
        page = finish_stage(client, stage)
    assert get_primary_link(page) == (
        "/table/?penetration=75&coach=count&decks=1&soft17=stand&payout=3:2&double=any&das=on"
        "&hands=4&rsa=off&hsa=off&split=rank&hole=peek&surrender=off&insurance=on"
    )
    overview = client.get_page(page.find_link("/count/?passed"))
    assert overview.text.count("Passed.") == 4
    assert "passed=why,running,true,plays" in overview.bookmark_url


@pytest.mark.parametrize(
    ("stage", "max_miss_count"), [("why", 1), ("running", 1), ("true", 2), ("plays", 2)]
)
def test_one_miss_over_the_pass_mark_fails_the_stage(stage, max_miss_count):
    for miss_count, expected in [(max_miss_count, "passed"), (max_miss_count + 1, "failed")]:
        client = FormClient(is_htmx=True)
        client.get_page(f"/count/{stage}/?seed=mark&run_length=10&{SINGLE_DECK}")
        page = finish_stage(client, stage, miss_count)
        assert page.data["stage-result"] == expected
        assert (f"passed={stage}" in page.data["address"]) == (expected == "passed")


@pytest.mark.parametrize("stage", ANSWER_BY_STAGE)
def test_address_restores_a_verdict_and_the_next_question(client, stage):
    client.get_page(f"/count/{stage}/?seed=again&run_length=10&{SINGLE_DECK}")
    for page in (ANSWER_BY_STAGE[stage](client, False), client.submit_actions("next")):
        restored = FormClient().get_page(page.data["address"])
        assert (restored.text, restored.cards) == (page.text, page.cards)


def test_passed_stages_last_for_the_visit(client):
    client.get_page("/count/why/?seed=a&passed=true")
    finish_stage(client, "why")
    page = client.get_page(f"/count/?{SINGLE_DECK}")
    assert "Next: running count" in page.text
    assert "passed=why,true" in page.bookmark_url
    assert "passed=why,true" in client.get_page("/count/running/").data["address"]


def test_get_does_not_store_passed_stages(client):
    assert "Next: running count" in client.get_page(f"/count/?{SINGLE_DECK}&passed=why").text
    client.get_page("/count/running/?seed=a&passed=why")
    assert "Start: why it works" in client.get_page(f"/count/?{SINGLE_DECK}").text


def test_seed_ignores_case_and_keeps_its_typed_form(client):
    expected = client.get_page("/count/running/", seed="maths 7").cards
    assert client.get_page("/count/running/", seed="MATHS  7").cards == expected
    assert client.get_page("/count/running/", seed="maths 8").cards != expected
    client.get_page("/count/running/", seed="…" * 40)
    assert client.submit_actions("turn").status == 200


def test_missed_play_names_the_right_move_as_a_correction(client):
    client.get_page(f"/count/plays/?seed=a&{SINGLE_DECK}")
    assert re.search(r"Mistake: you should have \w+\.", answer_play(client, is_correct=False).text)


def test_missed_run_shows_the_count_card_by_card(client):
    labels = client.get_page("/count/running/?seed=a&turn_cards=pairs&run_length=10").cards[2:]
    page = answer_run(client, is_correct=False)
    assert page.cards == labels
    assert ("details", {"open": None}) in page.tags
    totals = [
        int(text.replace("−", "-")) for text in re.findall(r"makes </span>([^<]+)", page.html)
    ]
    assert totals == [sum(map(get_tag, labels[: index + 1])) for index in range(10)]


def test_runs_go_from_single_cards_to_pairs(client):
    assert "20 cards, starting" in client.get_page("/count/running/?seed=a").text
    assert "10 pairs, starting" in client.get_page("/count/running/?seed=a&answers=0:1,0:1").text


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "Type a number"), ("<b>", "“<b>” is not a number"), ("1,5", "is a whole number")],
)
def test_bad_running_count_stays_in_its_field(client, text, message):
    address = client.get_page("/count/running/?seed=a&shown=21&elapsed=900").data["address"]
    page = client.submit_actions("answer", running_count=text)
    assert message in page.text
    assert page.build_submission("answer")[1]["running_count"] == text
    assert page.data["address"] == address


@pytest.mark.parametrize(
    ("deck_error", "count_error", "expected"),
    [(0.5, 0, "correct"), (-0.5, 0, "correct"), (0.51, 0, "mistake"), (0, 2, "mistake")],
)
def test_true_count_tolerance_is_half_a_deck(client, deck_error, count_error, expected):
    question = client.get_page("/count/true/?seed=a")
    assert "within half a deck" in question.text
    count, _ = read_tray(question)
    decks = float(re.search(r"Decks left: (\d(\.\d+)?)", answer_tray(client).text)[1]) + deck_error
    typed = {"decks_left": f"{decks:.2f}", "true_count": f"{count / decks + count_error:+.1f}"}
    typed = {name: text.replace(".", ",").replace("-", "minus ") for name, text in typed.items()}
    assert client.submit_from(question, "answer", **typed).data["verdict"] == expected


def test_zero_decks_is_refused_beside_its_field(client):
    client.get_page("/count/true/?seed=a")
    page = client.submit_actions("answer", decks_left="0", true_count="2")
    assert "Use a number of decks above 0" in page.text
    assert page.build_submission("answer")[1]["true_count"] == "2"


@pytest.mark.parametrize(
    "address",
    [
        "true/?seed=a&answers=0:1",
        "true/?seed=a&answers=1",
        "why/?seed=a&verdict=on",
        "why/?seed=a&answers=x",
        "why/?seed=a&answers=" + ",".join("0" * 11),
        f"plays/?{SINGLE_DECK}&seed=a&answers=12:0",
        f"plays/?{SINGLE_DECK}&seed=a&answers=0:7",
        f"plays/?{SINGLE_DECK}&seed=a&answers=0.5:0",
        "?passed=all",
    ],
)
def test_damaged_address_is_a_400(client, address):
    assert client.get_page(f"/count/{address}").status == 400


@pytest.mark.parametrize("stage", ANSWER_BY_STAGE)
@pytest.mark.parametrize("action", ["next", "surrender", "other"])
def test_unavailable_action_changes_nothing(client, stage, action):
    page = client.get_page(f"/count/{stage}/?seed=a&{SINGLE_DECK}")
    result = client.submit_from(page, action)
    assert result.data["address"] == page.data["address"]
    assert ("p", {"class": "notice"}) in result.tags
