"""How often a chart player faces each cell at a real table, and what a wrong move there costs.

Hands that follow a split are omitted: they occur in under 3% of rounds.
"""

import numpy as np

from game.moves import Move
from game.rules import Rules
from trainer.solver.arrays import ArrayRecord, Floats, select_by_move
from trainer.solver.graph import count_paths
from trainer.solver.hands import CARDS, SIZES, TWO_CARD_HANDS
from trainer.solver.rows import sum_hands_by_row, sum_openings_by_row
from trainer.solver.solution import CellIndex, solve_rules
from trainer.solver.splits import choose_resplitting
from trainer.solver.values import (
    HIT,
    MOVES,
    SPLIT,
    STAND,
    compute_move_values,
    get_decision_terms,
)


class CellFrequencies(ArrayRecord, frozen=True):
    """Both figures are per round dealt."""

    frequencies: Floats  # [row, upcard]
    costs: Floats  # [move, row, upcard]

    def get_frequency(self, index: CellIndex) -> float:
        return self.frequencies.item(index)

    def get_cost(self, index: CellIndex, move: Move) -> float:
        """Returns the cost of always making `move` instead of the chart's move."""
        return self.costs.item(MOVES.index(move), *index)


def compute_cell_frequencies(rules: Rules) -> tuple[CellFrequencies, CellFrequencies]:
    """Returns the figures for two-card hands, then those for longer hands."""
    solution = solve_rules(rules)
    table = solution.analysis.table
    values = np.array(compute_move_values(rules, table.returns))  # [move, hand, upcard]
    pair_hands = TWO_CARD_HANDS[CARDS, CARDS]
    values[SPLIT, pair_hands] = choose_resplitting(solution.split_values, rules.max_hand_count)
    moves = solution.policy.choose_moves(rules, table.graph.hands)
    costs = select_by_move(values, moves) - values
    two_card = CellFrequencies(
        solution.cell_probabilities, sum_openings_by_row(costs[:, TWO_CARD_HANDS])
    )

    path_counts = count_paths(table.graph, moves == HIT) * (SIZES[table.graph.hands, None] > 2)
    _, weights = get_decision_terms(rules, table.returns)
    multi_card_costs = np.zeros_like(two_card.costs)
    for move in (STAND, HIT):
        multi_card_costs[move] = sum_hands_by_row(path_counts * costs[move])
    return two_card, CellFrequencies(sum_hands_by_row(path_counts * weights), multi_card_costs)
