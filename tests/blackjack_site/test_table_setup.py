import pytest

from tests.support.table import start_game

CHOSEN = {"decks": "2", "soft17": "hit", "chips": "77", "rounds": "9", "penetration": "65"}


def get_settings(page):
    fields = page.build_submission("start")[1]
    return {name: fields[name] for name in CHOSEN}


def test_form_sets_rules_and_shows_edge(client):
    assert "House edge 0.41%" in client.get_page("/table/", cards="A,9,K,7").text
    assert "Player’s edge" in client.submit_actions("update", decks="1").text
    assert "House edge 0.53%" in client.submit_actions("rules:", rules="h17 ls").text
    client.submit_actions("start", payout="6:5", chips="50")
    assert client.submit_actions("deal", bet=7).data["chips"] == "58.4"


@pytest.mark.parametrize(
    ("fields", "invalid_id", "message"),
    [
        ({"hole": "european", "surrender": "on"}, "rule-surrender", "no peek"),
        ({"rounds": "201"}, "rounds", "201 is too large"),
        ({"coach": "count"}, "coach", "has no count"),
        ({"penetration": "24"}, "penetration", "from 25 to 90"),
        ({"penetration": "91"}, "penetration", "from 25 to 90"),
        ({"rules": "6D XYZ"}, "rule-rules", "XYZ"),
    ],
)
def test_error_marks_its_field_and_keeps_input(client, fields, invalid_id, message):
    client.get_page("/table/")
    page = client.submit_actions("start", chips="77", **fields)
    assert page.status == 400
    assert message in page.text
    assert [attrs["id"] for _, attrs in page.tags if "aria-invalid" in attrs] == [invalid_id]
    assert page.build_submission("start")[1].items() >= (fields | {"chips": "77"}).items()


def get_shorthand(page):
    return page.build_submission("start")[1]["rules"]


def test_enter_applies_edited_shorthand_and_otherwise_starts(client):
    assert get_shorthand(client.get_page("/table/")) == "6D S17"
    page = client.submit_actions("enter", rules="dd h17 rsa")
    page = client.submit_actions("enter", rules=f"{get_shorthand(page)} LS")
    assert get_shorthand(page) == "2D H17 RSA LS"
    assert client.submit_actions("enter", chips="77").data["chips"] == "77"


def test_select_overrides_unedited_shorthand(client):
    client.get_page("/table/", decks=2)
    assert "decks=8&" in client.submit_actions("start", decks="8").data["address"]


def test_shorthand_survives_error_in_another_field(client):
    client.get_page("/table/")
    page = client.submit_actions("rules:", rules="2d h17", chips="lots")
    assert (page.status, get_shorthand(page)) == (400, "2D H17")


@pytest.mark.parametrize("template", ["${}", "{} chips", "£ {}", "{}€"])
def test_chips_and_bet_accept_a_unit(client, template):
    start_game(client, cards="10,9,7,9", chips=template.format("1,500"))
    assert client.submit_actions("deal", bet=template.format(500)).data["chips"] == "1000"


def test_total_names_its_assumed_cards(client):
    assert "the cards 9,7 were assumed" in client.get_page("/table/", hand="16", dealer="7").text


@pytest.mark.parametrize(("decks", "cap"), [(1, "56%"), (2, "78%")])
def test_form_shows_penetration_cap(client, decks, cap):
    assert (
        f"shuffles by about {cap}" in client.get_page("/table/", decks=decks, penetration=90).text
    )


def test_form_states_limits_of_counting(client):
    text = client.get_page("/table/", penetration="75%", coach="count").text
    for phrase in ("1 per 100 staked", "luck swamps", "6:5", "continuous shuffler", "may refuse"):
        assert phrase in text


@pytest.mark.parametrize("cause", ["second tab", "restart"])
def test_deal_again_keeps_settings(client, settings, cause):
    client.get_page("/table/")
    first_tab = client.submit_actions("start", **CHOSEN)
    if cause == "restart":
        settings.SECRET_KEY = "a new key"
    else:
        start_game(client)
    page = client.submit_from(first_tab, "deal")
    assert "has ended" in page.text
    assert get_settings(client.get_page(page.find_link("chips="))) == CHOSEN


def test_start_after_restart_keeps_settings(client, settings):
    client.get_page("/table/")
    settings.SECRET_KEY = "a new key"
    assert get_settings(client.submit_actions("start", **CHOSEN)) == CHOSEN
    assert client.submit_actions("start").data["chips"] == "77"


@pytest.mark.parametrize(
    ("method", "headers"), [("get", {}), ("head", {}), ("get", {"Sec-Purpose": "prefetch"})]
)
def test_loading_table_does_not_end_game(client, method, headers):
    start_game(client, cards="10,9,10,9")
    client.submit_actions("deal")
    assert getattr(client.client, method)("/table/", headers=headers).status_code == 200
    assert client.submit_actions("stand").data["chips"] == "1010"


def test_second_tab_warns_and_its_form_does_not_end_game(client):
    start_game(client, cards="10,9,10,9")
    first_tab = client.submit_actions("deal")
    assert "unfinished game does not resume here" in client.get_page("/table/").text
    client.submit_actions("update", decks="2", remember="on")
    assert client.submit_from(first_tab, "stand").data["chips"] == "1010"
