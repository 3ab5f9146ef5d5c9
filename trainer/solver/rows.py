"""The rows of a chart, and the hands that make up each."""

import numpy as np

from trainer.solver.arrays import Bools, Floats, Ints
from trainer.solver.hands import CARDS, IS_SOFT, ONE_CARD, TOTALS, TWO_CARD_HANDS

# A row's index is its total, or its pair's card, plus one of these offsets.
HARD_ROW_OFFSET, SOFT_ROW_OFFSET, PAIR_ROW_OFFSET, ROW_COUNT = 0, 22, 44, 54

TOTAL_ROWS: Ints = TOTALS + SOFT_ROW_OFFSET * IS_SOFT  # [hand]
# [card, card]
OPENING_ROWS: Ints = np.where(ONE_CARD, PAIR_ROW_OFFSET + CARDS, TOTAL_ROWS[TWO_CARD_HANDS])


def _build_membership() -> Floats:
    rows = np.arange(ROW_COUNT)[:, None, None]
    is_member = rows == OPENING_ROWS
    # Only a pair makes hard 4, hard 20 or soft 12, so there it represents the total as well.
    is_empty = ~is_member.any(axis=(1, 2), keepdims=True)
    is_member = np.where(is_empty, rows == TOTAL_ROWS[TWO_CARD_HANDS], is_member)
    return is_member.reshape(ROW_COUNT, 100).astype(float)


_MEMBERSHIP = _build_membership()  # [row, card and card]
HAS_OPENING: Bools = _MEMBERSHIP.sum(axis=1) > 0  # [row]


def sum_openings_by_row(values: Floats | Bools) -> Floats:
    """Reduces [..., card, card, upcard] to [..., row, upcard]."""
    sums: Floats = _MEMBERSHIP @ values.reshape(*values.shape[:-3], 100, 10)
    return sums


def sum_hands_by_row(values: Floats) -> Floats:
    """Reduces [hand, upcard] to [row, upcard], by total. It ignores a graph's extra node."""
    columns = values[: len(TOTAL_ROWS)].T
    return np.stack([np.bincount(TOTAL_ROWS, column, ROW_COUNT) for column in columns], axis=1)
