"""Starts and plays games at the play-chip table through its forms."""

import re
from decimal import Decimal

HI_LO_TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0)
HI_LO_TAGS |= dict.fromkeys(["10", "J", "Q", "K", "A"], -1)


def start_game(client, **query):
    client.get_page("/table/", **query)
    return client.submit_actions("start")


def finish_round(client):
    """Declines insurance, and stands on every hand."""
    while client.page.moves:
        client.submit_actions("decline" if "decline" in client.page.moves else "stand")
    return client.page


def play_round(client, bet=10):
    client.submit_actions("deal", bet=bet)
    return finish_round(client)


def get_bet_text(page):
    return page.build_submission("deal")[1]["bet"]


def get_face_up_ranks(page):
    return page.data["cards"].split(",")


def sum_tags(ranks):
    return sum(HI_LO_TAGS[rank] for rank in ranks)


def read_breakdown(page):
    """Returns the review's edge, mistakes, luck and result."""
    table = page.html[page.html.index("Where the result came from") :]
    cells = re.findall(r"<td>(.*?)</td>", table)[:4]
    return [Decimal(text.replace("−", "-").replace(",", "")) for text in cells]
