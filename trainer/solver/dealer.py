"""The probability of each dealer outcome under one upcard, for many deals at once."""

from itertools import pairwise

import numpy as np

from game.round import BLACKJACK_HOLE_POINTS
from game.rules import Soft17
from trainer.solver.arrays import Floats, Ints
from trainer.solver.dealer_states import STANDING_TOTALS, DealerStates, list_dealer_states
from trainer.solver.deals import Deals, compute_falling_factorials, compute_order_scales
from trainer.solver.hands import ONE_CARD

# The outcomes are the standing totals, then a bust, then a blackjack.
BUST, BLACKJACK, OUTCOME_COUNT = 5, 6, 7

# [player's total, outcome]: 1 for a win, 0 for a push and -1 for a loss.
PROFITS: Ints = np.sign(np.arange(22)[:, None] - [*STANDING_TOTALS, -1, 22])

_CHUNK_SIZE = 2048  # deals; it bounds the working arrays


def compute_outcome_weights(deals: Deals, indices: Ints, soft17: Soft17, upcard: int) -> Floats:
    """[outcome, index]: the probability of the deal, and then of `upcard` and each outcome."""
    composition = np.array(deals.composition, dtype=float)
    upcard_counts = composition[upcard] - deals.card_counts[upcard].take(indices)
    shoe_sizes = composition.sum() - deals.sizes.take(indices)
    weights = deals.weights.take(indices) * upcard_counts / np.maximum(shoe_sizes, 1)
    (order,) = (weights > 0).nonzero()
    order = order[deals.keys[indices[order]].argsort(kind="stable")]

    states = list_dealer_states(soft17, upcard)
    hole_points = BLACKJACK_HOLE_POINTS.get(upcard + 1)
    composition_after_upcard = (composition - ONE_CARD[upcard])[:, None]
    outcome_weights = np.zeros((OUTCOME_COUNT, len(indices)))
    for start in range(0, len(order), _CHUNK_SIZE):
        chunk = order[start : start + _CHUNK_SIZE]
        remaining = composition_after_upcard - deals.card_counts.take(indices[chunk], axis=1)
        remaining_sizes = shoe_sizes[chunk] - 1
        probabilities = np.zeros((OUTCOME_COUNT, len(chunk)))
        probabilities[:BUST] = _compute_standing_probabilities(states, remaining, remaining_sizes)
        if hole_points:
            probabilities[BLACKJACK] = remaining[hole_points - 1] / np.maximum(remaining_sizes, 1)
        probabilities[BUST] = np.maximum(1 - probabilities.sum(axis=0), 0)
        probabilities *= weights[chunk]
        outcome_weights[:, chunk] = probabilities
    return outcome_weights


def _compute_standing_probabilities(
    states: DealerStates, remaining: Floats, remaining_sizes: Floats
) -> Floats:
    """[total, deal], from `remaining[card, deal]`. It is fastest in order of `Deals.keys`."""
    ways = _count_state_ways(states, remaining)

    # The deals of a segment leave equally many cards and aces, so they share those two factors.
    ace_counts = remaining[0]
    is_start = np.ones(len(ace_counts), dtype=bool)
    is_start[1:] = remaining_sizes[1:] != remaining_sizes[:-1]
    is_start[1:] |= ace_counts[1:] != ace_counts[:-1]
    (starts,) = is_start.nonzero()
    coefficients = _sum_over_aces(states, ace_counts[starts], remaining_sizes[starts])
    terms = np.empty((coefficients.shape[1], len(ace_counts)))
    for segment, (start, stop) in enumerate(pairwise([*starts.tolist(), None])):
        np.matmul(coefficients[segment], ways[:, start:stop], out=terms[:, start:stop])

    # The last card is any remaining copy of its rank, except those that the dealer already holds.
    endings = np.einsum("ctd,cd->td", terms.take(states.ending_terms, axis=0), remaining)
    probabilities: Floats = endings - terms.take(states.overlap_terms, axis=0)
    return probabilities


def _count_state_ways(states: DealerStates, remaining: Floats) -> Floats:
    """[state, deal]: the ways to pick individual cards for the state, in one given order."""
    ways = np.empty((len(states.sizes), remaining.shape[1]))
    ways[0] = 1
    for counts, draws in zip(remaining[::-1], states.draws, strict=True):
        copy_ways = counts
        for earlier_copy_count, draw in enumerate(draws):
            if earlier_copy_count:
                copy_ways = copy_ways * (counts - earlier_copy_count)
            children = ways[draw.start : draw.stop]
            ways[: draw.start].take(draw.parents, axis=0, out=children, mode="clip")  # unbuffered
            children *= copy_ways
    return ways


def _sum_over_aces(states: DealerStates, ace_counts: Floats, shoe_sizes: Floats) -> Floats:
    """[segment, term, state]: each term's coefficients, as probabilities for one segment."""
    length = states.coefficients.shape[1]
    draw_counts = np.arange(states.sizes.max() + 1)[:, None] + np.arange(length) + 1  # [size, aces]
    scales = compute_order_scales(shoe_sizes, draw_counts.item(-1) + 1)[:, draw_counts]
    factors = scales * compute_falling_factorials(ace_counts, length)[:, None]
    by_state: Floats = factors.swapaxes(0, 1).take(states.sizes, axis=0) @ states.coefficients
    return by_state.transpose(1, 2, 0)
