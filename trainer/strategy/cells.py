"""The cells of a strategy chart, and the hands that belong to each."""

from collections import defaultdict
from enum import StrEnum
from itertools import combinations_with_replacement

from msgspec import Struct

from game.cards import POINTS, RANKS, Ranks
from game.hand import compute_ranks_total
from trainer.solver.hands import get_card_index
from trainer.solver.rows import HARD_ROW_OFFSET, PAIR_ROW_OFFSET, SOFT_ROW_OFFSET

UPCARDS = (*RANKS[1:10], "A")


class Section(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"


class Row(Struct, frozen=True, cache_hash=True):
    section: Section
    name: str  # the total, or the rank of the pair

    @property
    def array_index(self) -> int:
        """The row's index in the solver's arrays."""
        if self.section is Section.PAIRS:
            return PAIR_ROW_OFFSET + get_card_index(self.name)
        offset = SOFT_ROW_OFFSET if self.section is Section.SOFT else HARD_ROW_OFFSET
        return offset + int(self.name)

    @property
    def total_row(self) -> Row:
        """The row of a pair's total. Any other row is its own."""
        return get_total_row((self.name, self.name)) if self.section is Section.PAIRS else self

    @property
    def example_ranks(self) -> Ranks:
        """The row's hand with the lowest top card, which is the least likely to be an exception."""
        hands = get_row_hands(self, 2) or get_row_hands(self, 3)
        return min(hands, key=lambda ranks: max(POINTS[rank] for rank in ranks))


class Cell(Struct, frozen=True, cache_hash=True):
    """A fallback cell holds the hands that cannot double or surrender, such as three-card hands."""

    row: Row
    upcard: str
    is_fallback: bool = False

    @property
    def array_index(self) -> tuple[int, int]:
        return self.row.array_index, get_card_index(self.upcard)

    @property
    def slug(self) -> str:
        """The cell's public name, such as `h16v10`, `pAv6` or `s18v4x`."""
        return f"{self.row.section[0]}{self.row.name}v{self.upcard}" + "x" * self.is_fallback

    @property
    def printed_cell(self) -> Cell:
        return Cell(self.row, self.upcard)


def _build_rows(hard: range, soft: range) -> frozendict[Section, tuple[Row, ...]]:
    names = {Section.HARD: map(str, hard), Section.SOFT: map(str, soft), Section.PAIRS: UPCARDS}
    return frozendict(
        {section: tuple(Row(section, name) for name in names[section]) for section in Section}
    )


def get_total_row(ranks: Ranks) -> Row:
    total, is_soft = compute_ranks_total(ranks)
    return Row(Section.SOFT if is_soft else Section.HARD, str(total))


def _group_hands_by_row() -> frozendict[tuple[Row, int], tuple[Ranks, ...]]:
    groups = defaultdict(list)
    for card_count in (2, 3):
        for ranks in combinations_with_replacement(UPCARDS[::-1], card_count):
            is_pair = card_count == 2 and ranks[0] == ranks[1]
            row = Row(Section.PAIRS, ranks[0]) if is_pair else get_total_row(ranks)
            groups[row, card_count].append(ranks)
    return frozendict({key: tuple(hands) for key, hands in groups.items()})


_HANDS_BY_ROW = _group_hands_by_row()
# The totals that two cards make only as a pair: hard 4, hard 20 and soft 12.
PAIR_BY_TOTAL_ROW = frozendict(
    {get_total_row((rank, rank)): (rank, rank) for rank in ("2", "10", "A")}
)


def get_row_hands(row: Row, card_count: int) -> tuple[Ranks, ...]:
    """Returns the row's hands of two or three cards, with aces first and then descending."""
    return _HANDS_BY_ROW.get((row, card_count), ())


def _list_cells(rows: frozendict[Section, tuple[Row, ...]], is_fallback: bool) -> list[Cell]:
    return [
        Cell(row, upcard, is_fallback)
        for section_rows in rows.values()
        for row in section_rows
        for upcard in UPCARDS
    ]


CHART_ROWS = _build_rows(range(5, 22), range(13, 22))
OPENING_ROWS = _build_rows(range(5, 20), range(13, 21))  # two-card hands that offer a choice
_DECISION_ROWS = _build_rows(range(4, 21), range(12, 21))

OPENING_CELLS = tuple(_list_cells(OPENING_ROWS, False))
DRILL_CELLS = OPENING_CELLS + tuple(
    cell for cell in _list_cells(OPENING_ROWS, True) if get_row_hands(cell.row, 3)
)
# Every cell in which a decision can arise. Seeded links and progress links depend on this order.
CELLS = tuple(
    dict.fromkeys(
        [*DRILL_CELLS, *_list_cells(_DECISION_ROWS, False), *_list_cells(_DECISION_ROWS, True)]
    )
)
CELL_INDICES = frozendict({cell: index for index, cell in enumerate(CELLS)})
