"""Each cell's answer under a rule set, how often it arises, and what each wrong move costs."""

from functools import lru_cache

from msgspec import Struct

from game.moves import Move, get_legal_moves
from game.rules import Rules
from trainer.learning.openings import build_cell_opening, list_cell_hands
from trainer.solver.frequencies import compute_cell_frequencies
from trainer.strategy.cells import CELLS, Cell, get_row_hands
from trainer.strategy.chart import SOFT_18, get_advice, get_cell_moves


class CellStatistics(Struct, frozen=True):
    answer: Move
    frequency: float  # occurrences per round at a real table
    costs: frozendict[Move, float]  # per round, of always making each legal wrong move
    is_distinct_fallback: bool  # whether this is a fallback cell that is graded by itself

    def get_cost(self, wrong_move: Move) -> float:
        # In some multi-card cells, a move that differs from the chart gains slightly on average.
        return max(self.costs.get(wrong_move, 0), 0)


@lru_cache(maxsize=16)  # measured in docs/performance.md
def compute_cell_statistics(rules: Rules) -> tuple[CellStatistics, ...]:
    """Returns one entry for each of `CELLS`."""
    two_card, multi_card = compute_cell_frequencies(rules)

    def compute_entry(cell: Cell) -> CellStatistics:
        primary, fallback = get_cell_moves(rules, cell)
        has_fallback = primary is not fallback or cell.row == SOFT_18
        # The two-card hands of hard 4, hard 20 and soft 12 are pairs, counted in the pairs' rows.
        has_two_card_hands = not cell.is_fallback and bool(get_row_hands(cell.row, 2))
        has_multi_card_hands = cell.is_fallback or not has_fallback
        sources = [two_card] * has_two_card_hands + [multi_card] * has_multi_card_hands
        decision = build_cell_opening(cell, list_cell_hands(cell)[0], rules).build_decision(rules)
        answer = get_advice(decision)
        costs = {
            move: sum(source.get_cost(cell.array_index, move) for source in sources)
            for move in get_legal_moves(decision)
            if move is not answer
        }
        frequency = sum(source.get_frequency(cell.array_index) for source in sources)
        return CellStatistics(
            answer, frequency, frozendict(costs), cell.is_fallback and has_fallback
        )

    return tuple(map(compute_entry, CELLS))
