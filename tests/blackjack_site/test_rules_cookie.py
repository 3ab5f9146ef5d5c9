import pytest

from blackjack_site.presentation.rule_options import DEFAULT_RULE_VALUES
from blackjack_site.state.rules_cookie import COOKIE_NAME

# As the first release wrote it. Every later release must read it.
VERSION_1 = (
    "1|decks:2|soft17:hit|payout:6:5|double:9-11|das:off|hands:3|split:value|hole:peek"
    "|surrender:on|insurance:off|chips:500|rounds:30"
)
CHOSEN = dict(pair.split(":", 1) for pair in VERSION_1.split("|")[1:])
LATER_SETTINGS = {"rsa": "on", "hsa": "on", "penetration": "60", "coach": "count"}


def load_settings(client, names=CHOSEN, **query):
    fields = client.get_page("/table/", **query).build_submission("start")[1]
    return {name: fields[name] for name in names}


@pytest.fixture
def client_with_cookie(client):
    client.client.cookies[COOKIE_NAME] = VERSION_1
    return client


@pytest.mark.parametrize("action", ["start", "update"])
def test_checked_checkbox_sets_cookie(client, action):
    client.get_page("/table/")
    cookie = client.submit_actions(action, remember="on", **CHOSEN).response.cookies[COOKIE_NAME]
    expected = VERSION_1.replace("|split", "|rsa:off|hsa:off|split") + "|penetration:0|coach:chart"
    assert cookie.coded_value == expected
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (31_536_000, True, "Lax")


def test_version_1_cookie_restores_every_setting(client_with_cookie):
    assert load_settings(client_with_cookie) == CHOSEN
    assert client_with_cookie.submit_actions("start").data["chips"] == "500"


def test_cookie_restores_settings_added_since_version_1(client):
    client.get_page("/table/")
    client.submit_actions("update", remember="on", **LATER_SETTINGS)
    assert load_settings(client, LATER_SETTINGS) == LATER_SETTINGS
    expected = LATER_SETTINGS | {"penetration": "0", "coach": "chart"}
    assert load_settings(client, LATER_SETTINGS, penetration=0) == expected


@pytest.mark.parametrize(
    ("query", "overrides"),
    [
        ({"decks": 6}, {"decks": "6"}),
        ({"deck": 6}, {"decks": "6"}),
        ({"decks": ""}, {}),
        ({"rules": "6D S17"}, {"decks": "6", "soft17": "stand"}),
        ({"rules": "6D", "decks": 8}, {"decks": "8"}),
        ({"hole": "european"}, {"hole": "european", "surrender": "off"}),
        ({"rules": "OBO"}, {"hole": "obo", "surrender": "off"}),
    ],
)
def test_url_overrides_cookie(client_with_cookie, query, overrides):
    assert load_settings(client_with_cookie, **query) == CHOSEN | overrides


def test_game_from_overriding_url_leaves_cookie_unchanged(client_with_cookie):
    client_with_cookie.get_page("/table/", decks=8)
    assert COOKIE_NAME not in client_with_cookie.submit_actions("start").response.cookies


def test_practice_ignores_cookie(client_with_cookie):
    assert "6 decks, dealer stands on soft 17" in client_with_cookie.get_page("/").text


def test_guide_example_ignores_cookie(client_with_cookie):
    client = client_with_cookie
    client.get_page(client.get_page("/guide/settlement/").find_link("/table/?cards=A,9,K,7"))
    assert client.submit_actions("start", "deal").data["chips"] == "515"


def test_unchecked_checkbox_sets_no_cookie(client):
    client.get_page("/table/")
    assert COOKIE_NAME not in client.submit_actions("start", **CHOSEN).response.cookies


def test_unchecking_checkbox_deletes_cookie(client_with_cookie):
    url, body = client_with_cookie.get_page("/table/").build_submission("update")
    del body["remember"]
    assert client_with_cookie.client.post(url, body).cookies[COOKIE_NAME]["max-age"] == 0


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_forget_removes_rules_from_cookie_form_and_links(client_with_cookie, headers):
    client_with_cookie.headers = headers
    client_with_cookie.get_page("/table/", seed="a", **CHOSEN)
    page = client_with_cookie.submit_actions("forget")
    assert page.response.cookies[COOKIE_NAME]["max-age"] == 0
    assert page.build_submission("start")[1]["decks"] == "6"
    assert page.data["address"].startswith("/table/?seed=a")
    assert "/table/" in page.links
    assert [url for url in [*page.links, page.data["address"]] if "soft17" in url] == []


@pytest.mark.parametrize("value", ["", "junk", "1|decks:9", "2|decks:2", "1|hand:A", "1||:|"])
def test_invalid_cookie_gives_defaults(client, value):
    defaults = load_settings(client)
    client.client.cookies[COOKIE_NAME] = value
    assert load_settings(client) == defaults
    assert client.page.status == 200


@pytest.mark.parametrize(
    ("page_url", "link_prefix", "overrides"),
    [
        ("/chart/?rules=H17+LS", "/table/?decks", {"soft17": "hit", "surrender": "on"}),
        ("/chart/?decks=8", "/table/?penetration", {"decks": "8"}),
        ("/count/?solved=12", "/table/?penetration=75&coach=count&", {}),
    ],
)
def test_link_with_rules_takes_none_from_cookie(
    client_with_cookie, page_url, link_prefix, overrides
):
    link = client_with_cookie.get_page(page_url).find_link(link_prefix)
    fields = client_with_cookie.get_page(link).build_submission("start")[1]
    assert fields.items() >= (DEFAULT_RULE_VALUES | overrides | {"chips": "500"}).items()
