import pytest

from game.rules import DEFAULT_RULES, Doubling, Hole, Rules, Soft17, Surrender
from trainer.strategy.rules_of_thumb import derive_rules_of_thumb
from trainer.text.rules_of_thumb import format_rule_of_thumb

H17_SURRENDER = Rules(soft17=Soft17.HIT, surrender=Surrender.LATE)


def list_sentences(rules):
    return [format_rule_of_thumb(rule) for rule in derive_rules_of_thumb(rules)]


def test_default_sentences_state_the_published_chart():
    assert list_sentences(DEFAULT_RULES) == [
        "Hard 8 or less: always hit.",
        "Hard 9: double against 3 to 6 if allowed, otherwise hit.",
        "Hard 10: double against 2 to 9 if allowed, otherwise hit.",
        "Hard 11: double against 2 to 10 if allowed, otherwise hit.",
        "Hard 12: stand against 4 to 6, otherwise hit.",
        "Hard 13 to 16: stand against 2 to 6, otherwise hit.",
        "Hard 17 or more: always stand.",
        "Soft 14 or less: double against 5 or 6 if allowed, otherwise hit.",
        "Soft 15 or 16: double against 4 to 6 if allowed, otherwise hit.",
        "Soft 17: double against 3 to 6 if allowed, otherwise hit.",
        "Soft 18: double against 3 to 6 if allowed, hit against 9, 10 or an ace, otherwise stand.",
        "Soft 19 or more: always stand.",
        "Always split aces and eights.",
        "Pair of 2s, 3s or 7s: split against 2 to 7, otherwise hit.",
        "Pair of 4s: split against 5 or 6, otherwise hit.",
        "Treat 5,5 as 10: double against 2 to 9 if allowed, otherwise hit.",
        "Pair of 6s: split against 2 to 6, otherwise hit.",
        "Pair of 9s: split against 2 to 6, 8 or 9, otherwise stand.",
        "Never split tens: always stand.",
    ]


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        (H17_SURRENDER, "Hard 16: surrender against 9, 10 or an ace."),
        (H17_SURRENDER, "Hard 17 or more: stand, unless you surrender."),
        (H17_SURRENDER, "Hard 11: double if allowed, otherwise hit."),
        (H17_SURRENDER, "Pair of aces or 8s: split, unless you surrender."),
        (Rules(hole=Hole.EUROPEAN), "Pair of 8s: split against 2 to 9, otherwise hit."),
        (Rules(doubling=Doubling.TEN_OR_ELEVEN), "Soft 17 or less: always hit."),
        (Rules(can_double_after_split=False), "Never split fours: always hit."),
    ],
)
def test_sentences_follow_the_rules(rules, sentence):
    assert sentence in list_sentences(rules)
