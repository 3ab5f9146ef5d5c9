"""Compresses a chart, losslessly, into the rules of thumb that a learner memorises."""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from game.moves import Move
from game.rules import Rules
from trainer.strategy.cells import CHART_ROWS, UPCARDS, Cell, Row, Section
from trainer.strategy.chart import get_cell_moves

_SOFT_12 = Row(Section.SOFT, "12")
_TOTAL_ROWS = frozendict(
    {
        Section.HARD: (Row(Section.HARD, "4"), *CHART_ROWS[Section.HARD]),
        Section.SOFT: (_SOFT_12, *CHART_ROWS[Section.SOFT]),
    }
)
_PAIR_ROWS = tuple(Row(Section.PAIRS, rank) for rank in ("A", *UPCARDS[:-1]))


class Clause(Struct, frozen=True):
    move: Move
    upcards: tuple[str, ...]


class RuleOfThumb(Struct, frozen=True, cache_hash=True):
    """The first legal clause that lists the upcard gives the move, or else `default_move` does.

    A surrender rule has no `default_move`, and takes precedence over the other rule for its rows.
    """

    rows: tuple[Row, ...]  # all of one section
    clauses: tuple[Clause, ...]
    default_move: Move | None
    is_overridden: bool = False  # whether a surrender rule shares a row
    equivalent_row: Row | None = None  # the hard total that a never-split pair plays as

    @property
    def section(self) -> Section:
        return self.rows[0].section

    @property
    def is_surrender(self) -> bool:
        return self.default_move is None

    @property
    def has_lowest_total(self) -> bool:
        return any(self.rows[0] == rows[0] for rows in _TOTAL_ROWS.values())

    def list_moves(self, upcard: str) -> list[Move]:
        """Returns the moves that the rule gives against `upcard`, in order of precedence."""
        moves = [clause.move for clause in self.clauses if upcard in clause.upcards]
        return [*moves, self.default_move] if self.default_move else moves


type _Pattern = tuple[tuple[Clause, ...], Move]  # clauses and the default move


def _list_row_moves(rules: Rules, row: Row) -> dict[str, tuple[Move, Move]]:
    return {upcard: get_cell_moves(rules, Cell(row, upcard)) for upcard in UPCARDS}


def _find_upcards(rules: Rules, row: Row, move: Move) -> tuple[str, ...]:
    return tuple(upcard for upcard, moves in _list_row_moves(rules, row).items() if move in moves)


def _derive_pattern(rules: Rules, row: Row) -> _Pattern:
    """Describes `row` for a hand that does not surrender."""
    # Soft 12 is two aces that cannot split, and so cannot double. Soft 13's rule is true of it.
    if row == _SOFT_12:
        row = CHART_ROWS[Section.SOFT][0]
    # A soft row that stands anywhere defaults to standing, which is also its fallback for a double.
    totals = (Move.HIT, Move.STAND) if row.section is Section.SOFT else (Move.STAND, Move.HIT)
    *clauses, last_clause = [
        Clause(move, upcards)
        for move in (Move.DOUBLE, Move.SPLIT, *totals)
        if (upcards := _find_upcards(rules, row, move))
    ]
    return tuple(clauses), last_clause.move


def _derive_surrender_rules(rules: Rules) -> list[RuleOfThumb]:
    rows_by_key = defaultdict(list)
    for row in (*_TOTAL_ROWS[Section.HARD], *_TOTAL_ROWS[Section.SOFT], *_PAIR_ROWS):
        if upcards := _find_upcards(rules, row, Move.SURRENDER):
            rows_by_key[row.section, upcards].append(row)
    return [
        RuleOfThumb(tuple(rows), (Clause(Move.SURRENDER, upcards),), None)
        for (_, upcards), rows in rows_by_key.items()
    ]


def _group_rows(rules: Rules) -> list[tuple[_Pattern, tuple[Row, ...]]]:
    """Merges adjacent totals that share a pattern, and any pairs that do."""
    groups = [
        (pattern, tuple(rows))
        for section_rows in _TOTAL_ROWS.values()
        for pattern, rows in groupby(section_rows, lambda row: _derive_pattern(rules, row))
    ]
    pairs_by_pattern = defaultdict(list)
    for row in _PAIR_ROWS:
        pairs_by_pattern[_derive_pattern(rules, row)].append(row)
    return groups + [(pattern, tuple(rows)) for pattern, rows in pairs_by_pattern.items()]


def _find_equivalent_row(rules: Rules, rows: tuple[Row, ...]) -> Row | None:
    if len(rows) > 1 or rows[0] not in _PAIR_ROWS[1:]:
        return None
    total_row = rows[0].total_row
    is_equal = _list_row_moves(rules, total_row) == _list_row_moves(rules, rows[0])
    return total_row if is_equal else None


@lru_cache(maxsize=32)  # measured in docs/performance.md
def derive_rules_of_thumb(rules: Rules) -> tuple[RuleOfThumb, ...]:
    """Returns the surrender rules, and then those for hard totals, soft totals and pairs."""
    surrender_rules = _derive_surrender_rules(rules)
    surrender_rows = {row for rule in surrender_rules for row in rule.rows}
    return (
        *surrender_rules,
        *(
            RuleOfThumb(
                rows,
                *pattern,
                is_overridden=not surrender_rows.isdisjoint(rows),
                equivalent_row=_find_equivalent_row(rules, rows),
            )
            for pattern, rows in _group_rows(rules)
        ),
    )


def find_rule_of_thumb(rules: Rules, cell: Cell) -> RuleOfThumb:
    """Returns the rule that gives the move in `cell`. A fallback cell cannot surrender."""
    return next(
        rule
        for rule in index_rules_by_row(rules)[cell.row]
        if not rule.is_surrender or (not cell.is_fallback and rule.list_moves(cell.upcard))
    )


@lru_cache(maxsize=32)  # measured in docs/performance.md
def index_rules_by_row(rules: Rules) -> frozendict[Row, tuple[RuleOfThumb, ...]]:
    """Maps each row to its surrender rule, if it has one, and then its other rule."""
    index: defaultdict[Row, tuple[RuleOfThumb, ...]] = defaultdict(tuple)
    for rule in derive_rules_of_thumb(rules):
        for row in rule.rows:
            index[row] += (rule,)
    return frozendict(index)
