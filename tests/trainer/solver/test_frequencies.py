from collections import Counter
from functools import cache

import pytest

from game.hand import compute_ranks_total
from game.moves import Decision, Move
from game.rules import Rules
from trainer.solver.frequencies import compute_cell_frequencies
from trainer.solver.solution import solve_rules
from trainer.strategy.cells import UPCARDS, Cell, Row, Section
from trainer.strategy.chart import get_advice
from trainer.strategy.valuation import compute_strategy_edge

RULES = Rules(deck_count=1)
DECK = Counter(dict.fromkeys(UPCARDS, 4) | {"10": 16})


@cache
def compute_visit_frequency(ranks, upcard, total):
    """Returns how often a chart player goes on to hold hard `total` in three cards or more."""
    if compute_ranks_total(ranks)[0] >= 21:
        return 0
    remaining, frequency = DECK - Counter([*ranks, upcard]), 0
    if len(ranks) > 2 and compute_ranks_total(ranks) == (total, False):
        blackjack_count = remaining[{"10": "A", "A": "10"}.get(upcard)]
        frequency = 1 - blackjack_count / remaining.total()
    if len(ranks) < 2 or get_advice(Decision(RULES, ranks, upcard)) is Move.HIT:
        for rank, count in remaining.items():
            next_frequency = compute_visit_frequency(tuple(sorted((*ranks, rank))), upcard, total)
            frequency += count / remaining.total() * next_frequency
    return frequency


@pytest.mark.parametrize(("total", "upcard"), [(16, "10"), (14, "A"), (15, "5")])
def test_multi_card_frequency_matches_enumeration(total, upcard):
    _, multi_card = compute_cell_frequencies(RULES)
    actual = multi_card.get_frequency(Cell(Row(Section.HARD, str(total)), upcard).array_index)
    assert actual == pytest.approx(DECK[upcard] / 52 * compute_visit_frequency((), upcard, total))


def test_two_card_cost_equals_increase_in_edge():
    cell = Cell(Row(Section.PAIRS, "9"), "7")
    two_card, _ = compute_cell_frequencies(RULES)
    increase = compute_strategy_edge(RULES, {cell: Move.DOUBLE}) - solve_rules(RULES).edge.chart
    assert two_card.get_cost(cell.array_index, Move.DOUBLE) == pytest.approx(increase)
