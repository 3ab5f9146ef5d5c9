"""The guide's statistics and worked examples, all computed by the engine and the solver."""

from collections.abc import Iterable
from copy import replace
from decimal import Decimal

from msgspec import Struct

from blackjack_site.presentation.round_display import RoundDisplay, build_round_display
from blackjack_site.presentation.rule_options import (
    RULE_OPTION_BY_NAME,
    remove_table_rules,
)
from game.dealing import RoundSource
from game.hand import Hand
from game.moves import Decision
from game.round import Wager
from game.rules import DEFAULT_RULES, Rules, Surrender
from trainer.solver.solution import solve_rules
from trainer.strategy.chart import find_changed_cells
from trainer.strategy.grading import Grade, grade_advice
from trainer.text.card_parsing import parse_cards

NEW_SHOE_RULE_NAMES = ("decks", "soft17")  # a change to either needs a full solve
SAME_SHOE_RULE_NAMES = tuple(
    name for name in RULE_OPTION_BY_NAME if name not in NEW_SHOE_RULE_NAMES
)


class Variant(Struct, frozen=True):
    phrase: str
    rules: Rules
    edge: float
    changed_cell_count: int


def build_rules(**url_values: str) -> Rules:
    changes = {
        RULE_OPTION_BY_NAME[name].attribute: choice.value
        for name, url_value in url_values.items()
        for choice in RULE_OPTION_BY_NAME[name].choices
        if choice.url_value == url_value
    }
    return replace(DEFAULT_RULES, **changes)


def build_hand(cards: str) -> Hand:
    return Hand.from_cards(*parse_cards(cards))


def grade_position(cards: str, upcard: str, rules: Rules = DEFAULT_RULES) -> Grade:
    return grade_advice(Decision(remove_table_rules(rules), build_hand(cards).ranks, upcard))


def grade_insurance(cards: str) -> Grade:
    return grade_advice(Decision(DEFAULT_RULES, build_hand(cards).ranks, "A", is_insurance=True))


def play_round(cards: str, moves: str, bet: int, rules: Rules) -> RoundDisplay:
    source = RoundSource(rules, "guide", has_faces=True, cards=parse_cards(cards))
    round_ = source.deal_round(1, Wager(bet, Decimal(1000))).replay_moves(moves)
    return build_round_display(round_, round_)


def list_variants(rule_names: Iterable[str]) -> list[Variant]:
    """Returns each departure from the default rules in one of `rule_names`."""
    variants = []
    for option in map(RULE_OPTION_BY_NAME.__getitem__, rule_names):
        for choice in option.choices:
            # Early surrender needs no hole card. Original bets only has the same edge as the peek.
            is_early = choice.value in (Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE)
            rules = build_rules(
                **{"hole": "obo" if is_early else "peek", option.name: choice.url_value}
            )
            if rules != DEFAULT_RULES:
                edge, changed_cells = solve_rules(rules).edge.chart, find_changed_cells(rules)
                variants.append(Variant(choice.phrase, rules, edge, len(changed_cells)))
    return variants
