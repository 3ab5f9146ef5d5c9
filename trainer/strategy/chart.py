"""The basic-strategy chart for a rule set, and the move that it advises."""

from functools import lru_cache

from game.cards import normalize_rank
from game.moves import Decision, Move, get_legal_moves
from game.rules import DEFAULT_RULES, Rules
from trainer.solver.composition import Composition
from trainer.solver.solution import Solution, solve_rules
from trainer.strategy.cells import CHART_ROWS, UPCARDS, Cell, Row, Section, get_total_row

SOFT_18 = Row(Section.SOFT, "18")

# A code for each upcard, or None for a cell that the shoe cannot deal.
type Chart = frozendict[Section, frozendict[Row, tuple[str | None, ...]]]


def get_cell_moves(rules: Rules, cell: Cell) -> tuple[Move, Move]:
    """Returns the cell's primary move, and its fallback for a hand that cannot make that move."""
    return solve_rules(rules).get_moves(cell.array_index)


def encode_moves(primary: Move, fallback: Move) -> str:
    """Returns a chart code, such as `H` or `Ds`."""
    return primary.letter if primary is fallback else primary.letter + fallback.letter.lower()


def get_row_codes(rules: Rules, row: Row) -> tuple[str, ...]:
    return tuple(encode_moves(*get_cell_moves(rules, Cell(row, upcard))) for upcard in UPCARDS)


def build_chart(rules: Rules, composition: Composition | None = None) -> Chart:
    """`composition` replaces the full shoe, and raises `CompositionError` if it is invalid."""
    if composition is None:
        return _build_full_shoe_chart(rules)
    return _encode_chart(solve_rules(rules, composition))


@lru_cache(maxsize=32)  # measured in docs/performance.md
def _build_full_shoe_chart(rules: Rules) -> Chart:
    return _encode_chart(solve_rules(rules))


def _encode_chart(solution: Solution) -> Chart:
    def encode_row(row: Row) -> tuple[str | None, ...]:
        indices = [Cell(row, upcard).array_index for upcard in UPCARDS]
        return tuple(
            encode_moves(*solution.get_moves(index)) if solution.is_dealable[index] else None
            for index in indices
        )

    return frozendict(
        {
            section: frozendict({row: encode_row(row) for row in rows})
            for section, rows in CHART_ROWS.items()
        }
    )


def find_changed_cells(rules: Rules) -> list[Cell]:
    """Returns the cells whose code differs from the chart for the default rules."""
    return compare_charts(build_chart(rules), build_chart(DEFAULT_RULES))


def compare_charts(chart: Chart, baseline: Chart) -> list[Cell]:
    """Returns the cells that have a code in `chart` and a different one in `baseline`."""
    return [
        Cell(row, upcard)
        for section, rows in chart.items()
        for row, codes in rows.items()
        for upcard, code, baseline_code in zip(UPCARDS, codes, baseline[section][row], strict=True)
        if code not in (None, baseline_code)
    ]


def find_cell(decision: Decision) -> Cell:
    """Returns the cell that governs `decision`. A pair that cannot be split plays as its total."""
    legal_moves, upcard = get_legal_moves(decision), normalize_rank(decision.upcard)
    if Move.SPLIT in legal_moves:
        row = Row(Section.PAIRS, normalize_rank(decision.ranks[0]))
    else:
        row = get_total_row(decision.ranks)
    primary, _ = get_cell_moves(decision.rules, Cell(row, upcard))
    is_multi_card_soft_18 = row == SOFT_18 and len(decision.ranks) > 2
    return Cell(row, upcard, primary not in legal_moves or is_multi_card_soft_18)


def get_advice(decision: Decision) -> Move:
    """Returns the chart's move for `decision`, which is always legal."""
    if decision.is_insurance:
        return Move.DECLINE
    legal_moves = get_legal_moves(decision)
    # A split ace that may not hit may have neither of its cell's moves. A resplit beats soft 12.
    candidates = (*get_cell_moves(decision.rules, find_cell(decision)), Move.SPLIT, Move.STAND)
    return next(move for move in candidates if move in legal_moves)
