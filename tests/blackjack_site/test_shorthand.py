"""The shorthand reads every phrase that the site prints."""

import pytest
from hypothesis import given

from blackjack_site.forms.base import parse_form
from blackjack_site.forms.rules import RulesForm
from blackjack_site.forms.shorthand import parse_shorthand
from blackjack_site.presentation.rule_options import PRESETS, RULE_OPTIONS, describe_rules
from tests.support.strategies import draw_rules


def parse_rules(text):
    return parse_form(RulesForm, {"rules": text}).parameters


@given(draw_rules())
def test_description_parses_to_its_rules(rules):
    for is_full in (False, True):
        assert parse_rules(describe_rules(rules, is_table=True, is_full=is_full) + ".") == rules


@pytest.mark.parametrize("option", RULE_OPTIONS, ids=lambda option: option.name)
def test_every_phrase_sets_its_rule(option):
    for choice in option.choices:
        assert parse_shorthand(choice.phrase) == {option.name: choice.url_value}


@pytest.mark.parametrize("label", PRESETS)
def test_preset_label_parses_to_its_rules(label):
    assert parse_rules(label.lower()) == PRESETS[label]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("8D H17 DAS no surrender", "8D H17 DAS NS"),
        ("DD", "2D"),
        ("SD 6:5", "1D 6:5"),
        ("european, 8 decks", "ENHC 8D"),
        ("double deck with surrender and no DAS", "2D LS NDAS"),
        ("Blackjack pays 6 to 5. Dealer must stand on all 17s.", "6:5 S17"),
    ],
)
def test_phrases_mix_with_tokens(text, tokens):
    assert parse_shorthand(text) == parse_shorthand(tokens)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("6 decks, free bet", "“FREE” is not a known rule."),
        ("LS, no surrender", "“NO SURRENDER” contradicts “LS”"),
    ],
)
def test_error_is_short_and_names_its_words(text, message):
    actual = parse_form(RulesForm, {"rules": text}).errors["rules"].message
    assert message in actual
    assert len(actual) < 100
