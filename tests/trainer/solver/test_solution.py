import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import isfinite

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.errors import CardShortageError
from game.moves import Decision, Move, get_legal_moves
from game.rules import Rules, Soft17
from tests.support.rounds import build_rules
from tests.support.strategies import draw_rules
from trainer.solver import solution
from trainer.solver.composition import (
    COMPOSITION_RANKS,
    CertainBlackjackError,
    RankCountError,
    ShoePointsError,
    build_full_composition,
)
from trainer.solver.evaluation import evaluate_decision
from trainer.solver.solution import solve_rules
from trainer.solver.values import MOVES, compute_legality
from trainer.strategy.cells import UPCARDS, Cell, Row, Section
from trainer.strategy.chart import (
    build_chart,
    compare_charts,
)

NO_FIVES = (4, 4, 4, 4, 0, 4, 4, 4, 4, 16)
ONLY_TENS = (0,) * 9 + (15,)


def index_codes(chart):
    return {
        Cell(row, upcard): code
        for rows in chart.values()
        for row, codes in rows.items()
        for upcard, code in zip(UPCARDS, codes, strict=True)
    }


def get_cell_values(solved, cell):
    """Returns each legal move's mean value over the cell's two-card hands, if it has any."""
    values = zip(MOVES, solved.cell_values[:, *cell.array_index].tolist(), strict=True)
    return {move: value for move, value in values if value > -np.inf}


def test_one_deck_favors_player():
    assert solve_rules(Rules(deck_count=1)).edge.chart < 0


def test_charts_use_only_documented_codes():
    codes = set()
    for soft17, das, settings_ in product(
        Soft17, ["on", "off"], [{"surrender": "on"}, {"hole": "obo", "surrender": "early"}]
    ):
        chart = build_chart(build_rules(soft17=soft17, das=das, **settings_))
        codes |= set(index_codes(chart).values())
    assert codes == {"H", "S", "P", "Dh", "Ds", "Rh", "Rs", "Rp"}


@settings(max_examples=10)
@given(rules=draw_rules(), hand_count=st.integers(1, 2))
def test_legality_table_matches_game_for_every_upcard(rules, hand_count):
    is_legal = compute_legality(rules, hand_count)
    for cards in product(range(10), repeat=3):
        first, second, upcard = (COMPOSITION_RANKS[card] for card in cards)
        expected = get_legal_moves(Decision(rules, (first, second), upcard, hand_count))
        assert {MOVES[move] for move in np.flatnonzero(is_legal[:, *cards])} == set(expected)


def test_full_composition_gives_full_shoe_solution():
    rules, composition = Rules(deck_count=2), build_full_composition(6)
    assert solve_rules(rules, composition).edge == solve_rules(Rules()).edge
    assert build_chart(rules, composition) == build_chart(Rules())


@pytest.mark.parametrize(
    ("composition", "error_type", "expected"),
    [
        ((0,) * 10, ShoePointsError, (0,)),
        ((9, *[0] * 8, 14), ShoePointsError, (149,)),
        ((33, *NO_FIVES[1:]), RankCountError, ("A", 33, 32)),
        ((*NO_FIVES[:9], 129), RankCountError, ("10", 129, 128)),
        ((4, -1, *NO_FIVES[2:]), RankCountError, ("2", -1, 32)),
    ],
)
def test_invalid_composition_raises_with_its_values(composition, error_type, expected):
    with pytest.raises(error_type) as raised:
        solve_rules(Rules(), composition)
    assert raised.value.args == expected


def test_undealable_cells_have_no_code():
    chart = build_chart(Rules(), NO_FIVES)
    empty_cells = {cell for cell, code in index_codes(chart).items() if code is None}
    rows = [Row(Section.PAIRS, "5"), Row(Section.SOFT, "16")]
    assert empty_cells == {
        cell for cell in index_codes(chart) if cell.upcard == "5" or cell.row in rows
    }
    changed_cells = compare_charts(chart, build_chart(Rules()))
    assert changed_cells
    assert empty_cells.isdisjoint(changed_cells)


def test_shoe_of_one_rank_has_two_cells_and_no_edge():
    codes = index_codes(build_chart(Rules(), ONLY_TENS))
    assert {cell.slug for cell, code in codes.items() if code} == {"h20v10", "p10v10"}
    assert solve_rules(Rules(), ONLY_TENS).edge.perfect == pytest.approx(0)


@settings(max_examples=25)
@given(
    rules=draw_rules(deck_counts=[6]),
    composition=st.tuples(*[st.sampled_from([0, 0, 1, 2, 3, 7, 32])] * 10),
)
def test_single_decision_matches_full_solve_on_any_shoe(rules, composition):
    assume(sum(points * count for points, count in enumerate(composition, start=1)) >= 150)
    solved = solve_rules(rules, composition)
    assert isfinite(solved.edge.chart)
    assert isfinite(solved.edge.perfect)
    # These rows hold one hand each, so a cell's mean values are that hand's values.
    hands = {Row(Section.PAIRS, rank): (rank, rank) for rank in ("A", "3", "8", "10")}
    hands[Row(Section.SOFT, "18")] = ("A", "7")
    for (row, ranks), upcard in product(hands.items(), ("6", "10", "A")):
        expected = get_cell_values(solved, Cell(row, upcard))
        try:
            actual = evaluate_decision(Decision(rules, ranks, upcard), composition).values
        except CardShortageError, CertainBlackjackError:
            actual = {}
        assert dict(actual) == pytest.approx(dict(expected), abs=1e-9)


def test_fractional_shoe_lies_between_its_integer_neighbors():
    cell = Cell(Row(Section.HARD, "16"), "10")

    def compute_stand_gain(five_count):
        composition = (12, 12, 12, 12, five_count, 12, 12, 12, 12, 48)
        values = get_cell_values(solve_rules(Rules(), composition), cell)
        return values[Move.STAND] - values[Move.HIT]

    midpoint = (compute_stand_gain(10) + compute_stand_gain(11)) / 2
    assert compute_stand_gain(10.5) == pytest.approx(midpoint, abs=2e-5)


def test_cell_probability_excludes_peeked_blackjacks():
    cell = Cell(Row(Section.PAIRS, "8"), "A")
    probability = solve_rules(Rules()).cell_probabilities[cell.array_index]
    assert probability == pytest.approx(24 / 312 * 23 / 311 * 24 / 310 * (1 - 96 / 309))


def test_cached_arrays_are_read_only():
    solved = solve_rules(Rules())
    for array in (solved.policy.primary_moves, solved.analysis.table.returns.stand):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_concurrent_requests_share_one_analysis():
    solution._solve_full_shoe.cache_clear()
    solution._analyze_full_shoe.cache_clear()
    barrier = threading.Barrier(8)

    def solve_together(_):
        barrier.wait()
        return solve_rules(Rules()).analysis

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(solve_together, range(8)))) == 1


def test_custom_shoe_in_progress_blocks_no_other_work():
    decision = Decision(Rules(), ("8", "8"), "6")
    with ThreadPoolExecutor(1) as pool, solution._custom_shoe_lock:
        unsolved_rules = build_rules(decks=7, double="10-11", hands=3)
        assert pool.submit(solve_rules, unsolved_rules).result(timeout=30).edge.chart > 0
        assert pool.submit(evaluate_decision, decision, NO_FIVES).result(timeout=30).values


def test_stream_of_custom_shoes_neither_grows_memory_nor_evicts_full_shoe():
    full_solution, retained_sizes = solve_rules(Rules()), []
    tracemalloc.start()
    for ten_count in range(90, 96):
        solve_rules(Rules(), (*[24] * 9, ten_count))
        retained_sizes.append(tracemalloc.get_traced_memory()[0])
    peak_size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert retained_sizes[-1] - retained_sizes[2] < 100_000
    assert peak_size < 40_000_000
    assert solve_rules(Rules()) is full_solution
