"""No query, cookie or posted field causes a server error."""

from urllib.parse import quote

import pytest
from django.conf import settings as django_settings
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_site.forms.names import DECLARED_NAMES
from blackjack_site.presentation.rule_options import RULE_OPTIONS
from tests.support.form_client import FormClient
from tests.support.pages import PAGE_URLS

VALID_VALUES = {
    option.name: [choice.url_value for choice in option.choices] for option in RULE_OPTIONS
} | {
    "decks": ["1", "6"],
    "soft17": ["stand"],
    "hand": ["A,7", "A,K", "8,8", "7,7,7", "A,A,A,A", "10,10", "16", "soft 21", "A,A"],
    "dealer": ["A", "K", "8"],
    "cards": ["A,A,K,K", "8,8,8,8", "K", "A", "10,10,10,10,10"],
    "chips": ["1", "15"],
    "rounds": ["1"],
    "play": ["opening"],
    "deal": ["real"],
    "style": ["casino"],
    "timer": ["1"],
    "focus": ["close", "mistakes", "pairs"],
    "cells": ["h16v10", "s18v4x.pAvA", "h19v2x", "h4v2.s12vA.pAvAx.h20v5x.p10v10x.h5vAx"],
    "seed": ["x"],
    "length": ["1", "100"],
    "answers": ["T", "HS"],
    "lesson": ["rules"],
    "format": ["json", "csv"],
    "pick": ["hand:A", "dealer:", "clear"],
    "first": ["hit"],
    "second": ["hit", "surrender"],
    "trials": ["1", "101"],
    "bet": ["1", "15"],
    "remember": ["on"],
}
EDGE_CASES = [
    "",
    " ",
    "\0",
    "-1",
    "1e9",
    "nan",
    "²",
    "٣",
    "9" * 5000,
    "%s{}",
    "../",
    "<b>",
    "\r\n",
    "İ",
]
INVALID_TEXT = (
    st.sampled_from(EDGE_CASES) | st.text(max_size=8) | st.text("AKT0123456789,♠s ", max_size=8)
)
# The counting pages solve eight shoes for each rule set, so they get no arbitrary rules.
PATHS = sorted(
    {url.partition("?")[0] for url in PAGE_URLS if not url.startswith(("/guide/", "/count/"))}
)
MODE_URLS = [
    "/",
    "/?style=casino&timer=5",
    "/quiz/?length=100",
    "/table/?rounds=200",
    "/classroom/",
    "/learn/",
]


@st.composite
def draw_fields(draw, extra_names=()):
    names = draw(st.lists(st.sampled_from(list(VALID_VALUES)), max_size=5))
    names += ["hand", "dealer"] if draw(st.booleans()) else []
    fields = {name: draw(st.sampled_from(VALID_VALUES[name])) for name in names}
    invalid_names = st.sampled_from([*sorted(DECLARED_NAMES), *extra_names])
    return fields | draw(st.dictionaries(invalid_names, INVALID_TEXT, max_size=1))


@pytest.mark.parametrize("path", PATHS)
@settings(max_examples=25)
@given(query=draw_fields(), cookie_index=st.integers(0, 2), text=INVALID_TEXT)
def test_arbitrary_query_and_cookie_cause_no_server_error(path, query, cookie_index, text):
    client = FormClient()
    names = [
        django_settings.SESSION_COOKIE_NAME,
        django_settings.CSRF_COOKIE_NAME,
        "blackjack_rules",
    ]
    client.client.cookies[names[cookie_index]] = "1|decks:" + quote(text)
    assert client.get_page(path, **query).status in (200, 400, 404)


@pytest.mark.parametrize("path", [*PATHS, "/count/", "/count/running/", "/count/true/", "/guide/"])
def test_invalid_text_in_each_parameter_causes_no_server_error(client, path):
    assert len(DECLARED_NAMES) > 40
    for index, name in enumerate(sorted(DECLARED_NAMES)):
        query = {"hand": "A,7", "dealer": "9", "trials": 1, name: ("\0", "٣", "%s{}")[index % 3]}
        assert client.client.get(path, query).status_code < 500, name


POSTED_NAMES = ["action", "turn", "page", "shown_at", "history", "running_count"]
STEPS = st.lists(
    st.tuples(st.integers(0, 40), st.just({}) | draw_fields(POSTED_NAMES)), min_size=8, max_size=12
)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("url", MODE_URLS)
@settings(max_examples=20)
@given(is_htmx=st.booleans(), steps=STEPS)
def test_arbitrary_posted_fields_cause_no_server_error(url, is_htmx, steps):
    client = FormClient(is_htmx)
    page = client.get_page(url)
    assert page.buttons
    for index, fields in steps:
        actions = [action for action in page.buttons if ":" not in action or index > 30]
        response = client.submit_from(page, actions[index % len(actions)], **fields)
        assert response.status in (200, 400, 413)
        page = response if response.buttons else page
