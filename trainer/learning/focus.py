"""Named subsets of the chart."""

from enum import StrEnum
from functools import lru_cache

from game.rules import Rules
from trainer.learning.cell_statistics import CellStatistics, compute_cell_statistics
from trainer.strategy.cells import DRILL_CELLS, Cell, Row, Section

CLOSE_CALL_MARGIN = 0.03  # per unit staked, between the best move and the second best


class Focus(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    DOUBLES = "doubles"
    CLOSE = "close"
    MISTAKES = "mistakes"


# Whole rows, including the cells where a double is wrong, so that the focus implies no answer.
_DOUBLING_ROWS = frozenset(
    [
        *[Row(Section.HARD, str(total)) for total in range(8, 12)],
        *[Row(Section.SOFT, str(total)) for total in range(13, 20)],
        Row(Section.PAIRS, "5"),
    ]
)


@lru_cache(maxsize=64)  # measured in docs/performance.md
def list_focus_cells(focus: Focus, rules: Rules) -> tuple[int, ...]:
    """Returns sorted indices into `CELLS`. `Focus.MISTAKES` depends on progress, and yields all."""
    entries = zip(DRILL_CELLS, compute_cell_statistics(rules), strict=False)
    return tuple(
        index
        for index, (cell, statistics) in enumerate(entries)
        if (statistics.is_distinct_fallback or not cell.is_fallback)
        and _is_in_focus(focus, cell, statistics)
    )


def _is_in_focus(focus: Focus, cell: Cell, statistics: CellStatistics) -> bool:
    match focus:
        case Focus.HARD | Focus.SOFT | Focus.PAIRS:
            return cell.row.section is Section(focus)
        case Focus.DOUBLES:
            return cell.row in _DOUBLING_ROWS
        case Focus.CLOSE:
            return min(statistics.costs.values()) < CLOSE_CALL_MARGIN * statistics.frequency
        case _:
            return True
