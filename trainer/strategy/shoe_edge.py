"""Estimates the edge of a dealt-down shoe without solving it. docs/table.md gives the error.

The probability of each opening (two cards and an upcard) is exact. Its value is linear in the
shares of the cards that remain, with slopes from that opening's own effects of removal.
"""

from functools import lru_cache

import numpy as np

from game.round import BLACKJACK_HOLE_POINTS
from game.rules import Hole, Rules
from trainer.solver.arrays import ArrayRecord, Floats, select_by_move
from trainer.solver.composition import Composition
from trainer.solver.hands import ONE_CARD
from trainer.solver.policy import IS_BLACKJACK
from trainer.solver.solution import solve_rules
from trainer.strategy.removal import list_removal_shoes
from trainer.strategy.shoe_samples import solve_sample

_OPENING_CARD_COUNT = 3
_TWO_CARDS = ONE_CARD[:, None] + ONE_CARD  # [card, card, counted card]
_OPENING_CARDS = _TWO_CARDS[:, :, None] + ONE_CARD  # [card, card, upcard, counted card]


class _EdgeModel(ArrayRecord, frozen=True):
    intercepts: Floats  # [card, card, upcard]
    slopes: Floats  # [card, card, upcard, remaining card]
    full_shoe_edge: float


def estimate_edge_change(rules: Rules, composition: Composition) -> float:
    """Returns the house edge of the full shoe's chart on `composition`, minus its usual edge."""
    model = _fit_edge_model(rules)
    return _estimate_edge(model.intercepts, model.slopes, composition) - model.full_shoe_edge


def _estimate_edge(intercepts: Floats, slopes: Floats, composition: Composition) -> float:
    counts = np.array(composition)
    way_counts = counts[:, None, None] * (counts - ONE_CARD)[..., None] * (counts - _TWO_CARDS)
    values = intercepts + np.vecdot(slopes, _compute_remaining_shares(composition))
    return -float(np.vdot(way_counts, values) / way_counts.sum())


@lru_cache(maxsize=16)  # measured in docs/performance.md
def _fit_edge_model(rules: Rules) -> _EdgeModel:
    full_shoe, *removal_shoes = list_removal_shoes(rules.deck_count)
    full_values = _compute_opening_values(rules, full_shoe)
    slopes = np.zeros(_OPENING_CARDS.shape)
    for shoe in removal_shoes:
        removed_counts = np.subtract(full_shoe, shoe)
        removed_share = removed_counts.sum() / (sum(shoe) - _OPENING_CARD_COUNT)
        effects = full_values - _compute_opening_values(rules, shoe)
        slopes[..., removed_counts.argmax()] = effects / removed_share
    intercepts = full_values - np.vecdot(slopes, _compute_remaining_shares(full_shoe))
    return _EdgeModel(intercepts, slopes, _estimate_edge(intercepts, slopes, full_shoe))


def _compute_opening_values(rules: Rules, composition: Composition) -> Floats:
    """[card, card, upcard]: the round's value given the opening, before any peek."""
    shares = _compute_remaining_shares(composition)
    dealer_blackjacks = np.zeros(shares.shape[:-1])
    for upcard_points, hole_points in BLACKJACK_HOLE_POINTS.items():
        dealer_blackjacks[..., upcard_points - 1] = shares[..., upcard_points - 1, hole_points - 1]
    moves = solve_rules(rules).policy.choose_first_moves(rules, 1)
    values = select_by_move(solve_sample(rules, composition).values, moves)
    shared_loss = dealer_blackjacks * (rules.hole is not Hole.EUROPEAN)
    blackjack_values = float(rules.payout.ratio) * (1 - dealer_blackjacks)
    return np.where(IS_BLACKJACK, blackjack_values, values - shared_loss)


def _compute_remaining_shares(composition: Composition) -> Floats:
    """[card, card, upcard, remaining card]: each value's share of the shoe after the opening."""
    shares: Floats = (composition - _OPENING_CARDS) / (sum(composition) - _OPENING_CARD_COUNT)
    return shares
