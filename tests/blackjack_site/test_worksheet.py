import re
from decimal import Decimal

import pytest

URL = "/classroom/worksheet/"


def read_form_values(page):
    """Returns what the options form submits: the last value of each name."""
    values, select_name = {}, None
    for tag, attributes in page.tags:
        if tag == "select":
            select_name = attributes["name"]
        elif tag == "option" and "selected" in attributes:
            values[select_name] = attributes["value"]
        elif tag == "input" and (attributes.get("type") != "checkbox" or "checked" in attributes):
            values[attributes["name"]] = attributes["value"]
    return values


def list_ranks(page):
    return [card.split()[0].replace("ace", "A") for card in page.cards]


def test_worksheet_has_hands_of_seeded_quiz(client):
    hand, upcard = client.get_page("/quiz/", seed="abc").position
    ranks = list_ranks(client.get_page(URL, seed="abc", length=12))
    assert (ranks[:3], len(ranks)) == ([*hand.split(","), upcard], 36)
    assert list_ranks(client.get_page(URL, seed="abc", length=12, calculations=5)) == ranks


@pytest.mark.parametrize(
    "query",
    [
        {},
        {"key": "off"},
        {"focus": "pairs", "decks": "2", "split": "value", "calculations": "4"},
        {"cells": "h16v10.s18v9", "style": "casino"},
    ],
)
def test_update_and_reload_keep_sheet_and_options(client, query):
    page = client.get_page(URL, **query)
    values = read_form_values(page)
    assert values.items() >= ({"key": "on"} | query).items()
    for repeated in client.get_page(URL, **values), client.get_page(page.data["address"]):
        assert (repeated.text, read_form_values(repeated)) == (page.text, values)


@pytest.mark.parametrize(
    ("query", "field_name", "message"),
    [
        ({"length": "150"}, "length", "150 is too large. Use a whole number from 1 to 100."),
        ({"calculations": "13"}, "calculations", "13 is too large."),
        ({"hole": "european", "surrender": "on"}, "surrender", "Set Surrender to"),
    ],
)
def test_invalid_option_is_reported_beside_its_field(client, query, field_name, message):
    query = query | {"seed": "abc", "key": "off", "focus": "soft"}
    page = client.get_page(URL, **query)
    assert page.status == 400
    assert [each["name"] for _, each in page.tags if "aria-invalid" in each] == [field_name]
    assert page.text.count(message) == 1
    assert read_form_values(page).items() >= query.items()


def test_invalid_parameter_without_input_is_reported_and_dropped(client):
    page = client.get_page(URL, cells="h99v1")
    assert (page.status, "cells: “h99v1” is not a chart cell" in page.text) == (400, True)
    assert client.get_page(URL, **read_form_values(page)).status == 200


def test_no_punctuation_follows_printed_seed(client):
    assert re.findall(r"xyzzy(.)", client.get_page(URL, seed="xyzzy").text) == [" ", " "]


@pytest.mark.parametrize("rules", [{}, {"decks": 1, "hole": "obo"}, {"style": "casino"}])
def test_hit_answers_follow_from_given_figures(client, rules):
    html = client.get_page(URL, seed="abc", length=1, calculations=12, **rules).html
    tables = re.findall(r'<table class="terms strip">(.*?)</table>', html.replace("−", "-"), re.S)
    assert len(tables) == 8
    for question, answer in zip(tables[:4], tables[4:], strict=True):
        rows = re.findall(r"<td>([\d.]+)%</td><td>([-+\d.]+)</td><td></td>", question)
        total = sum(Decimal(chance) * Decimal(worth) for chance, worth in rows) / 100
        assert abs(total - Decimal(re.findall(r"<td>([-+\d.]+)</td>", answer)[-1])) < 0.2


def test_calculations_have_worked_answers_only_in_key(client):
    questions, answers = client.get_page(URL, seed="abc", calculations=3).text.split("Answers seed")
    for gerund in ["standing", "hitting", "insuring"]:
        assert f"What is {gerund} worth?" in questions
        assert f"So {gerund} " in answers
        assert f"So {gerund} " not in questions
