"""Builds an opening that asks a given cell."""

from random import Random

from game.cards import POINTS, Card, Ranks
from game.moves import Decision, get_legal_moves
from game.round import Opening
from game.rules import Rules
from trainer.learning.draws import draw_item
from trainer.strategy.cells import (
    CELL_INDICES,
    DRILL_CELLS,
    PAIR_BY_TOTAL_ROW,
    Cell,
    get_row_hands,
)
from trainer.strategy.chart import find_cell


def list_cell_hands(cell: Cell) -> tuple[Ranks, ...]:
    two_cards, three_cards = get_row_hands(cell.row, 2), get_row_hands(cell.row, 3)
    hands = (three_cards or two_cards) if cell.is_fallback else (two_cards or three_cards)
    return hands or (PAIR_BY_TOTAL_ROW[cell.row],)


def build_opening(ranks: Ranks, upcard: str, waiting_hand_count: int = 0) -> Opening:
    return Opening(tuple(map(Card, ranks)), Card(upcard), waiting_hand_count)


def build_cell_opening(cell: Cell, ranks: Ranks, rules: Rules) -> Opening:
    """Adds waiting split hands if `ranks` reaches `cell` only after a split."""
    if len(ranks) == 2 and CELL_INDICES[cell] >= len(DRILL_CELLS):
        for hand_count in range(2, rules.max_hand_count + 1):
            decision = Decision(rules, ranks, cell.upcard, hand_count)
            copy_count = [*ranks, cell.upcard].count(ranks[0]) + hand_count - 1
            is_dealable = copy_count <= 4 * rules.deck_count and len(get_legal_moves(decision)) > 1
            if is_dealable and find_cell(decision).row == cell.row:
                return build_opening(ranks, cell.upcard, hand_count - 1)
    return build_opening(ranks, cell.upcard)


def draw_cell_opening(cell: Cell, rules: Rules, rng: Random, avoided_points: int = 0) -> Opening:
    """Draws one of the cell's hands, if possible one whose top card is not `avoided_points`."""
    hands = list_cell_hands(cell)
    candidates = [ranks for ranks in hands if get_top_points(ranks) != avoided_points] or hands
    ranks = draw_item(candidates, rng)
    # Three cards are ordered with the highest last, as after a hit on a low total.
    is_reversed = len(ranks) > 2 or rng.random() < 0.5
    return build_cell_opening(cell, ranks[::-1] if is_reversed else ranks, rules)


def get_top_points(ranks: Ranks) -> int:
    """Returns the highest card value, which distinguishes the two-card hands of one total."""
    return max([POINTS[rank] for rank in ranks])
