"""Seeded links are a stored format. `seeded_deals.json` holds their version 1 deals."""

import json

import pytest

from tests.support.form_client import FormClient
from tests.support.reference_data import DATA_DIRECTORY

RELEASED_DEALS = json.loads((DATA_DIRECTORY / "seeded_deals.json").read_text())
ACTION_PRIORITY = ["decline", "split", "stand", "deal", "start", "next"]
STEP_COUNT = 14


def collect_cards(url):
    """Returns the cards on each page of a visit that always takes the first available action."""
    client = FormClient()
    pages = [client.get_page(url)]
    while len(pages) <= STEP_COUNT and client.page.buttons:
        action = next(action for action in ACTION_PRIORITY if action in client.page.buttons)
        pages.append(client.submit_actions(action))
    return [", ".join(page.cards) for page in pages]


@pytest.mark.parametrize("url", RELEASED_DEALS)
def test_seeded_link_deals_released_cards(url):
    assert collect_cards(url) == RELEASED_DEALS[url]
