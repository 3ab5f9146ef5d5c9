"""The exact results of playing any strategy from a full shoe."""

from collections.abc import Mapping
from copy import replace
from functools import lru_cache

from game.moves import MOVE_BY_LETTER, Move
from game.rules import DEFAULT_RULES, Rules
from trainer.solver.distribution import RoundDistribution, compute_policy_distribution
from trainer.solver.policy import Policy
from trainer.solver.policy_edge import evaluate_policy
from trainer.solver.solution import solve_rules
from trainer.solver.values import MOVES
from trainer.strategy.cells import CELLS, UPCARDS, Cell, Row, Section
from trainer.strategy.chart import Chart

# A cell that is absent plays as the chart does. A fallback cell gives the move for three cards or
# more, and for two cards whose move is illegal. If it is absent, a hit, stand or split in the
# printed cell applies to it too.
type Strategy = Mapping[Cell, Move]


def compute_strategy_edge(rules: Rules, strategy: Strategy) -> float:
    """Returns the house's expected gain per unit of the first stake."""
    return evaluate_policy(rules, _build_policy(rules, strategy))


def compute_round_distribution(
    rules: Rules, strategy: Strategy | None = None
) -> frozendict[float, float]:
    """Maps each net result of one round, in stakes and ascending, to its probability.

    The player follows `strategy`, or else the chart, and declines insurance.
    """
    # The payout changes no move, so every payout shares one computation.
    shared_rules = replace(rules, payout=DEFAULT_RULES.payout)
    distribution = _compute_distribution(shared_rules, frozendict(strategy or {}))
    return distribution.apply_payout(rules.payout)


@lru_cache(maxsize=32)  # measured in docs/performance.md
def _compute_distribution(rules: Rules, strategy: frozendict[Cell, Move]) -> RoundDistribution:
    return compute_policy_distribution(rules, _build_policy(rules, strategy))


def decode_chart(chart: Chart) -> frozendict[Cell, Move]:
    """Returns the strategy that the codes of `chart` describe."""
    return frozendict(
        {
            Cell(row, upcard, letter.islower()): MOVE_BY_LETTER[letter.upper()]
            for rows in chart.values()
            for row, codes in rows.items()
            for upcard, code in zip(UPCARDS, codes, strict=True)
            for letter in code or ""
        }
    )


@lru_cache(maxsize=32)  # measured in docs/performance.md
def build_dealer_strategy(rules: Rules) -> frozendict[Cell, Move]:
    """Returns the strategy that copies the dealer: it never doubles, splits or surrenders."""
    return frozendict(
        {cell: get_dealer_move(rules, cell.row) for cell in CELLS if not cell.is_fallback}
    )


def get_dealer_move(rules: Rules, row: Row) -> Move:
    total_row = row.total_row
    must_draw = rules.must_dealer_draw(int(total_row.name), total_row.section is Section.SOFT)
    return Move.HIT if must_draw else Move.STAND


def _build_policy(rules: Rules, strategy: Strategy) -> Policy:
    chart = solve_rules(rules).policy
    primary_moves, fallback_moves = chart.primary_moves.copy(), chart.fallback_moves.copy()
    for cell in sorted(strategy, key=lambda cell: cell.is_fallback):
        index, move = cell.array_index, strategy[cell]
        if not cell.is_fallback:
            primary_moves[index] = MOVES.index(move)
        if move not in (Move.DOUBLE, Move.SURRENDER):
            fallback_moves[index] = MOVES.index(move)
    return Policy(primary_moves, fallback_moves)
