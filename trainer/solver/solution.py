"""One rule set and shoe, solved: the chart, the value of each move in it, and the edge."""

import threading
from functools import lru_cache

import numpy as np
from msgspec import Struct

from game.moves import Move
from game.rules import MAX_DECK_COUNT, Rules, Soft17
from trainer.solver.arrays import ArrayRecord, Bools, Floats, divide_or_zero
from trainer.solver.composition import Composition, build_full_composition, validate_composition
from trainer.solver.hands import ALL_CARDS, CARDS, TWO_CARD_HANDS
from trainer.solver.policy import Policy, compute_edge, compute_policy_edge
from trainer.solver.rows import HAS_OPENING, PAIR_ROW_OFFSET, sum_hands_by_row, sum_openings_by_row
from trainer.solver.shoe_analysis import ShoeAnalysis, analyze_shoe
from trainer.solver.splits import (
    choose_best_moves,
    choose_resplitting,
    compute_split_values,
    find_drawing_pairs,
)
from trainer.solver.tables import HandTable, compute_hand_table
from trainer.solver.values import (
    DOUBLE,
    HIT,
    MOVES,
    SPLIT,
    STAND,
    SURRENDER,
    compute_legality,
    compute_move_values,
    get_decision_terms,
    select_returns,
)

type CellIndex = tuple[int, int]  # (row, upcard)


class Edge(Struct, frozen=True):
    """The house's expected gain per unit of the first stake."""

    chart: float
    perfect: float


class Solution(ArrayRecord, frozen=True):
    analysis: ShoeAnalysis
    split_values: Floats  # [hand limit - 2, pair, upcard], weighted, always resplitting
    policy: Policy  # the chart
    is_dealable: Bools  # [row, upcard]
    cell_probabilities: Floats  # [row, upcard]: of facing the cell on the first two cards
    cell_values: Floats  # [move, row, upcard]: the mean over those hands, or -inf if illegal
    edge: Edge

    def get_moves(self, index: CellIndex) -> tuple[Move, Move]:
        """Returns the cell's primary move, and its move without a double or a surrender."""
        policy = self.policy
        return MOVES[policy.primary_moves.item(index)], MOVES[policy.fallback_moves.item(index)]


def solve_rules(rules: Rules, composition: Composition | None = None) -> Solution:
    """`composition` replaces the full shoe, and raises `CompositionError` if it is invalid."""
    if composition is None:
        return _solve_full_shoe(rules)
    validate_composition(composition)
    return _solve_custom_shoe(rules, composition)


# Under a lock, threads neither repeat an analysis nor add up their peak memory. Custom shoes have
# their own lock and cache, so that they neither block nor evict a full shoe.
_full_shoe_lock, _custom_shoe_lock = threading.Lock(), threading.Lock()
_FULL_SHOE_COUNT = MAX_DECK_COUNT * len(Soft17)


@lru_cache(maxsize=64)  # measured in docs/performance.md
def _solve_full_shoe(rules: Rules) -> Solution:
    with _full_shoe_lock:
        analysis = _analyze_full_shoe(rules.deck_count, rules.soft17, find_drawing_pairs(rules))
    return build_solution(rules, analysis)


@lru_cache(maxsize=2 * _FULL_SHOE_COUNT)  # measured in docs/performance.md
def _analyze_full_shoe(
    deck_count: int, soft17: Soft17, drawing_pairs: tuple[bool, ...]
) -> ShoeAnalysis:
    return analyze_shoe(_compute_full_shoe_table(deck_count, soft17), drawing_pairs)


@lru_cache(maxsize=_FULL_SHOE_COUNT)  # measured in docs/performance.md
def _compute_full_shoe_table(deck_count: int, soft17: Soft17) -> HandTable:
    return compute_hand_table(build_full_composition(deck_count), soft17)


@lru_cache(maxsize=1)  # measured in docs/performance.md
def _solve_custom_shoe(rules: Rules, composition: Composition) -> Solution:
    with _custom_shoe_lock:
        table = compute_hand_table(composition, rules.soft17)
        return build_solution(rules, analyze_shoe(table, find_drawing_pairs(rules)))


def build_solution(rules: Rules, analysis: ShoeAnalysis) -> Solution:
    returns = analysis.table.returns
    openings = select_returns(returns, TWO_CARD_HANDS)
    values = np.array(compute_move_values(rules, openings))  # [move, card, card, upcard]
    split_moves = choose_best_moves(rules, ALL_CARDS, ALL_CARDS, values)
    split_values = compute_split_values(rules, ALL_CARDS, analysis.best_split_returns, split_moves)
    values[SPLIT, CARDS, CARDS] = choose_resplitting(split_values, rules.max_hand_count)
    is_legal = compute_legality(rules, 1)

    has_opening = sum_openings_by_row(openings.live_weight) > 0
    is_row_legal = (sum_openings_by_row(is_legal) > 0) & has_opening
    is_row_legal[SPLIT, :PAIR_ROW_OFFSET] = False
    loss, weight = get_decision_terms(rules, openings)
    probabilities = sum_openings_by_row(weight)
    mean_values = divide_or_zero(sum_openings_by_row(values - loss), probabilities)
    cell_values = np.where(is_row_legal, mean_values, -np.inf)
    policy = _choose_policy(cell_values, analysis.row_hits)

    edge = Edge(
        chart=compute_policy_edge(
            rules, policy, analysis.chart_opening_returns, analysis.chart_split_returns
        ),
        perfect=compute_edge(rules, openings, np.where(is_legal, values, -np.inf).max(axis=0)),
    )
    has_hand = sum_hands_by_row(returns.live_weight) > 0
    is_dealable = np.where(HAS_OPENING[:, None], has_opening, has_hand)
    return Solution(analysis, split_values, policy, is_dealable, probabilities, cell_values, edge)


def _choose_policy(cell_values: Floats, row_hits: Bools) -> Policy:
    best_moves = cell_values.argmax(axis=0)
    is_split = cell_values[SPLIT] > cell_values[[STAND, HIT]].max(axis=0)
    hit_or_stand = np.where(row_hits, HIT, STAND)
    hit_or_stand[PAIR_ROW_OFFSET:] = cell_values[: HIT + 1, PAIR_ROW_OFFSET:].argmax(axis=0)
    fallback_moves = np.where(is_split, SPLIT, hit_or_stand)
    is_first_move_only = np.isin(best_moves, [DOUBLE, SURRENDER])
    return Policy(np.where(is_first_move_only, best_moves, fallback_moves), fallback_moves)
