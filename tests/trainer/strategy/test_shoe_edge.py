from random import Random
from statistics import correlation, fmean

import numpy as np
import pytest

from game.discards import Discards
from game.rules import Hole, Payout, Rules
from game.shoe import DECK
from trainer.solver.composition import build_full_composition
from trainer.solver.hands import ALL_CARDS
from trainer.solver.policy import compute_policy_edge
from trainer.solver.shoe_analysis import compute_opening_returns
from trainer.solver.solution import solve_rules
from trainer.solver.split_hands import list_split_hands
from trainer.solver.splits import compute_split_returns, find_drawing_pairs
from trainer.solver.tables import compute_hand_table
from trainer.solver.values import HIT
from trainer.strategy.shoe_edge import estimate_edge_change


def solve_edge_change(rules, counts):
    """Returns the exact value that `estimate_edge_change` estimates."""
    solution, table = solve_rules(rules), compute_hand_table(counts, rules.soft17)
    policy, can_draw = solution.policy, np.array(find_drawing_pairs(rules))[:, None]
    hits = policy.get_hits(list_split_hands(ALL_CARDS).graph.hands)
    (split_returns,) = compute_split_returns(table, ALL_CARDS, can_draw, [hits])
    opening_returns = compute_opening_returns(table, policy.fallback_moves == HIT)
    return compute_policy_edge(rules, policy, opening_returns, split_returns) - solution.edge.chart


def sample_shoes(deck_count, shoe_count):
    """Yields what is left at a random depth before the shuffle, with a penetration of 75."""
    rng = Random(deck_count)
    while shoe_count:
        cards = rng.sample(DECK * deck_count, rng.randrange(39 * deck_count))
        if not (discards := Discards().add_cards(cards)).needs_shuffle(deck_count, 75):
            shoe_count -= 1
            yield discards.count_remaining(deck_count)


def test_full_shoe_has_no_edge_change():
    full_shoe = build_full_composition(6)
    assert estimate_edge_change(Rules(), full_shoe) == pytest.approx(0, abs=1e-12)
    assert solve_edge_change(Rules(), full_shoe) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "max_rms_error"),
    [(Rules(), 0.0007), (Rules(2, payout=Payout.SIX_TO_FIVE, hole=Hole.EUROPEAN), 0.003)],
)
def test_estimate_is_close_to_full_solves(rules, max_rms_error):
    shoes = list(sample_shoes(rules.deck_count, 10))
    estimates = [estimate_edge_change(rules, shoe) for shoe in shoes]
    exact_values = [solve_edge_change(rules, shoe) for shoe in shoes]
    errors = np.subtract(estimates, exact_values)
    assert fmean(errors**2) ** 0.5 < max_rms_error
    assert correlation(estimates, exact_values) > 0.99
