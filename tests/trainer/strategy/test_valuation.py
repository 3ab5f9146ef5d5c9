from copy import replace
from math import sumprod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.moves import Move
from game.rules import Payout, Rules
from tests.support.reference_data import load_data
from tests.support.rounds import build_rules
from tests.support.strategies import draw_rules
from trainer.solver.solution import solve_rules
from trainer.strategy.cells import CELLS, Cell, Row, Section
from trainer.strategy.chart import build_chart
from trainer.strategy.valuation import (
    build_dealer_strategy,
    compute_round_distribution,
    compute_strategy_edge,
    decode_chart,
)

STRATEGIES = load_data("strategies.json")
DISTRIBUTIONS = load_data("round_distributions.json")


def compute_mean(distribution):
    return sumprod(distribution, distribution.values())


@pytest.mark.parametrize("case", STRATEGIES, ids=lambda case: case["strategy"])
def test_strategy_edge_matches_reference(case):
    chart = {
        section: {Row(Section(section), name): codes for name, codes in rows.items()}
        for section, rows in case["chart"].items()
    }
    edge = compute_strategy_edge(Rules(), decode_chart(chart))
    assert edge == pytest.approx(case["edge"], abs=1e-8)


def test_dealer_strategy_matches_reference_edge():
    edge = compute_strategy_edge(Rules(), build_dealer_strategy(Rules()))
    assert edge == pytest.approx(STRATEGIES[0]["edge"], abs=1e-8)


@pytest.mark.parametrize(("soft17", "expected"), [("stand", Move.STAND), ("hit", Move.HIT)])
def test_dealer_strategy_follows_soft_17_rule(soft17, expected):
    strategy = build_dealer_strategy(build_rules(soft17=soft17))
    assert strategy[Cell(Row(Section.SOFT, "17"), "6")] is expected


def test_illegal_move_falls_back_to_chart():
    strategy = {Cell(Row(Section.HARD, "16"), "10"): Move.SURRENDER}
    assert compute_strategy_edge(Rules(), strategy) == solve_rules(Rules()).edge.chart


def test_fallback_cell_changes_only_longer_hands():
    # Standing on 16 against a ten loses on two cards, and gains on three or more.
    cell, chart_edge = Cell(Row(Section.HARD, "16"), "10"), solve_rules(Rules()).edge.chart
    fallback_cell = Cell(cell.row, cell.upcard, is_fallback=True)
    two_card_strategy = {cell: Move.STAND, fallback_cell: Move.HIT}
    assert compute_strategy_edge(Rules(), {fallback_cell: Move.STAND}) < chart_edge
    assert compute_strategy_edge(Rules(), two_card_strategy) > chart_edge


@pytest.mark.parametrize("case", DISTRIBUTIONS)
def test_distribution_variance_matches_reference(case):
    distribution = compute_round_distribution(build_rules(**case["rules"]))
    mean_square = sum(result**2 * probability for result, probability in distribution.items())
    variance = mean_square - compute_mean(distribution) ** 2
    assert variance == pytest.approx(case["variance"], abs=0.01)


def test_distribution_matches_exact_reference():
    case = DISTRIBUTIONS[0]
    expected = {float(result): each for result, each in case["round_outcomes"].items()}
    actual = compute_round_distribution(build_rules(**case["rules"]))
    assert actual == pytest.approx(expected, abs=2e-5)


def test_even_money_blackjack_merges_with_ordinary_win():
    standard = compute_round_distribution(Rules())
    even_money = compute_round_distribution(Rules(payout=Payout.EVEN_MONEY))
    assert set(standard) - set(even_money) == {1.5}
    assert even_money[1] == pytest.approx(standard[1] + standard[1.5])


@settings(max_examples=10)
@given(rules=draw_rules(deck_counts=[4]))
def test_chart_distribution_has_chart_edge(rules):
    edge, distribution = solve_rules(rules).edge.chart, compute_round_distribution(rules)
    assert compute_strategy_edge(rules, decode_chart(build_chart(rules))) == pytest.approx(edge)
    assert list(distribution) == sorted(distribution)
    assert sum(distribution.values()) == pytest.approx(1, abs=1e-12)
    assert compute_mean(distribution) == pytest.approx(-edge, abs=2e-5)


@settings(max_examples=10)
@given(rules=draw_rules(deck_counts=[4]), rng=st.randoms(use_true_random=True))
def test_random_strategy_distribution_has_its_edge_without_resplits(rules, rng):
    # The edge comes from a backward pass, and the distribution from a forward pass.
    rules = replace(rules, max_hand_count=2)
    moves = [Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER]
    strategy = {cell: rng.choice(moves) for cell in rng.sample(CELLS, 200)}
    distribution = compute_round_distribution(rules, strategy)
    assert compute_mean(distribution) == pytest.approx(-compute_strategy_edge(rules, strategy))
