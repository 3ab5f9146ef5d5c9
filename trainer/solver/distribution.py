"""The distribution of one round's net result under a policy, declining insurance.

More axes occur here:

    event    a hand's first move or its last, for one stake or two
    result   a net result in stakes, from its minimum to its maximum in steps of 1
    opening  a class of first two cards; after a split, a second card of another rank, or a match
"""

from math import perm

import numpy as np
from msgspec import Struct

from game.rules import MAX_HAND_COUNT, Hole, Payout, Rules
from trainer.solver.arrays import Bools, Floats, Ints, divide_or_zero
from trainer.solver.dealer import BLACKJACK, OUTCOME_COUNT, PROFITS
from trainer.solver.deals import weigh_deals
from trainer.solver.graph import HandGraph, count_paths, sum_neighbors
from trainer.solver.hands import ALL_CARDS, CARDS, ONE_CARD, SIZES, TOTALS, TWO_CARD_HANDS
from trainer.solver.policy import IS_BLACKJACK, Policy
from trainer.solver.solution import solve_rules
from trainer.solver.split_hands import compute_split_outcome_weights, list_split_hands
from trainer.solver.splits import list_resplit_results
from trainer.solver.tables import HandTable
from trainer.solver.values import (
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    SURRENDER_VALUE,
    compute_legality,
)

_MAX_RESULT = 2 * MAX_HAND_COUNT
_MIN_DISTINCT_TOTAL = 16  # every lower total has the same results
_OPEN, _OPEN_DOUBLED, _STAND, _STAND_DOUBLED = range(4)  # [event]
_NO_MOVE = -1
_ROUNDING_ERROR = 1e-15


class RoundDistribution(Struct, frozen=True):
    """It keeps the player's blackjack apart, because only that result depends on the payout."""

    other_probabilities: frozendict[float, float]
    blackjack_probability: float  # of a blackjack that wins

    def apply_payout(self, payout: Payout) -> frozendict[float, float]:
        """Maps each net result to its probability, in ascending order of result."""
        probabilities, ratio = dict(self.other_probabilities), float(payout.ratio)
        probabilities[ratio] = probabilities.get(ratio, 0) + self.blackjack_probability
        return frozendict(sorted(probabilities.items()))


def _build_event_effects() -> Floats:
    """[event, total, outcome, result]: opening adds a loss, and standing replaces that loss."""
    stakes, results = np.array([1, 2])[:, None, None, None], np.arange(-2, 3)
    profits = PROFITS[_MIN_DISTINCT_TOTAL:, :, None]
    losses = 1.0 * (results == -stakes * np.ones_like(profits))
    return np.concatenate([losses, (results == stakes * profits) - losses])


_EVENT_EFFECTS = _build_event_effects()


def compute_policy_distribution(rules: Rules, policy: Policy) -> RoundDistribution:
    table = solve_rules(rules).analysis.table
    moves = policy.choose_moves(rules, table.graph.hands)
    first_moves = np.where(IS_BLACKJACK, _NO_MOVE, moves[TWO_CARD_HANDS])
    moves[TWO_CARD_HANDS] = first_moves

    weights = _compute_unsplit_weights(table, moves)  # [outcome, result]
    weights += _compute_split_weights(rules, policy, table, first_moves[CARDS, CARDS] == SPLIT)
    by_result = weights.sum(axis=0) if rules.hole is Hole.EUROPEAN else weights[:BLACKJACK].sum(0)
    probabilities = dict(zip(range(-_MAX_RESULT, _MAX_RESULT + 1), by_result, strict=True))
    if rules.hole is not Hole.EUROPEAN:
        probabilities[-1] += weights[BLACKJACK].sum()

    openings = table.outcome_weights[:, TWO_CARD_HANDS]  # [outcome, card, card, upcard]
    blackjacks = (openings * IS_BLACKJACK).sum(axis=(1, 2, 3))
    surrenders = (openings * (first_moves == SURRENDER)).sum(axis=(1, 2, 3))
    unsurrendered_weight = rules.has_peek * surrenders[BLACKJACK]
    probabilities[0] += blackjacks[BLACKJACK]
    probabilities[-1] += unsurrendered_weight
    results = [*probabilities.items(), (SURRENDER_VALUE, surrenders.sum() - unsurrendered_weight)]
    return RoundDistribution(
        frozendict({float(result): float(p) for result, p in results if p > _ROUNDING_ERROR}),
        float(blackjacks[:BLACKJACK].sum()),
    )


def _count_events(graph: HandGraph, moves: Ints) -> Floats:
    """[event, node, opening, upcard]: the card orders that lead to each event at each node."""
    path_counts = count_paths(graph, moves == HIT)
    two_cards, three_cards = ((SIZES[graph.hands] == size).nonzero()[0] for size in (2, 3))
    counts = np.zeros((len(_EVENT_EFFECTS), *moves.shape))
    counts[_OPEN, two_cards] = path_counts[two_cards] * np.isin(moves[two_cards], [STAND, HIT])
    counts[_OPEN_DOUBLED] = path_counts * (moves == DOUBLE)
    counts[_STAND] = path_counts * (moves == STAND)
    counts[_STAND_DOUBLED, three_cards] = sum_neighbors(
        counts[_OPEN_DOUBLED], graph.predecessors[:, three_cards]
    )
    return counts


def _sum_events(event_counts: Floats, hands: Ints, outcome_weights: Floats) -> Floats:
    """Reduces [event, node, opening] and [outcome, node, extra] to one hand's weighted results.

    Returns [opening, extra, outcome, result].
    """
    totals = np.maximum(TOTALS[hands], _MIN_DISTINCT_TOTAL)
    has_total = totals == np.arange(_MIN_DISTINCT_TOTAL, 22)[:, None]  # [total, node]
    by_total = event_counts[:, None] * has_total[..., None]  # [event, total, node, opening]
    weights = np.tensordot(by_total, outcome_weights, axes=(2, 1))
    results: Floats = np.einsum("vtcoe,vtor->ceor", weights, _EVENT_EFFECTS)
    return results


def _compute_unsplit_weights(table: HandTable, moves: Ints) -> Floats:
    """[outcome, result], for the rounds that stand, hit or double."""
    event_counts = _count_events(table.graph, moves[:, None])
    weights = np.zeros((OUTCOME_COUNT, 5))
    for upcard in ALL_CARDS:
        (hands,) = event_counts[:, :-1, 0, upcard].any(axis=0).nonzero()
        outcome_weights = table.outcome_weights[:, hands, upcard, None]
        weights += _sum_events(event_counts[..., upcard][:, hands], hands, outcome_weights)[0, 0]
    return _pad_results(weights)


def _compute_split_hand_weights(
    rules: Rules, policy: Policy, table: HandTable, is_split: Bools
) -> Floats:
    """[split, opening, extra, outcome, result], for each (upcard, pair) of `is_split.T`."""
    split_hands = list_split_hands(ALL_CARDS)
    graph, deals = split_hands.graph, weigh_deals(table.composition, split_hands.deal_counts)
    moves = np.where(policy.get_hits(graph.hands), HIT, STAND)[:, None].repeat(2, axis=1)
    moves[graph.root_nodes] = np.where(is_split, HIT, _NO_MOVE)[:, None]
    is_in_opening = ONE_CARD[..., None, None] == np.arange(2)[:, None]  # [pair, card, opening, 1]
    first_moves = policy.choose_first_moves(rules, 2)[:, :, None]
    moves[split_hands.start_nodes] = np.where(is_in_opening, first_moves, _NO_MOVE)
    event_counts = _count_events(graph, moves)
    has_event = np.einsum("vncu->nu", event_counts) > 0  # [node, upcard]

    splits = []
    for upcard in is_split.any(axis=0).nonzero()[0].tolist():
        (nodes,) = has_event[:, upcard].nonzero()
        counts = event_counts[..., upcard][:, nodes]
        hands, pairs = graph.hands[nodes], graph.root_indices[nodes]
        extra_count = rules.max_hand_count - 1
        weights = compute_split_outcome_weights(
            table, upcard, split_hands, deals, nodes, extra_count
        )
        for pair in is_split[:, upcard].nonzero()[0]:
            own = pairs == pair
            splits.append(_sum_events(counts[:, own], hands[own], weights[:, own]))
    return np.array(splits)


def _compute_split_weights(
    rules: Rules, policy: Policy, table: HandTable, is_split: Bools
) -> Floats:
    """[outcome, result]. Given the dealer's outcome, the hands are treated as independent."""
    total_weights = np.zeros((OUTCOME_COUNT, 2 * _MAX_RESULT + 1))
    if not is_split.any():
        return total_weights
    hand_weights = _compute_split_hand_weights(rules, policy, table, is_split)
    upcards, pairs = is_split.T.nonzero()
    pair_weights = table.outcome_weights[:, TWO_CARD_HANDS[pairs, pairs], upcards].sum(axis=0)
    match_counts = np.array(table.composition, dtype=int)[pairs] - 2 - (pairs == upcards)
    unseen_count = int(sum(table.composition)) - 3
    can_resplit = compute_legality(rules, 2)[SPLIT, pairs, pairs, upcards]
    hand_limits = np.where(can_resplit, rules.max_hand_count, 2)

    for hand_limit in set(hand_limits.tolist()):
        for hand_count, dealt_count in list_resplit_results(hand_limit):
            extra = hand_count - 2
            order_counts = [
                perm(match_count, extra) * perm(unseen_count - match_count, dealt_count)
                for match_count in match_counts.tolist()
            ]
            weights = pair_weights * (hand_limits == hand_limit) * order_counts
            weights /= perm(unseen_count, extra + dealt_count)
            other_card, any_card = hand_weights[:, 0, extra], hand_weights[:, :, extra].sum(axis=1)
            hands = [other_card] * dealt_count + [any_card] * (hand_count - dealt_count)
            total_weights += np.tensordot(weights, _combine_hands(hands), axes=1)
    return total_weights


def _combine_hands(hand_weights: list[Floats]) -> Floats:
    """[split, outcome, result]: the probabilities for the sum of the hands' results."""
    first, *others = hand_weights
    combined = divide_or_zero(first, first.sum(axis=(1, 2), keepdims=True))
    for weights in others:
        given_outcome = divide_or_zero(weights, weights.sum(axis=2, keepdims=True))
        width = combined.shape[2]
        convolved = np.zeros((*combined.shape[:2], width + 4))
        for shift in range(5):
            convolved[..., shift : shift + width] += combined * given_outcome[..., shift, None]
        combined = convolved
    return _pad_results(combined)


def _pad_results(weights: Floats) -> Floats:
    """Widens the last axis, `result`, to the range of a whole round."""
    margin = _MAX_RESULT - weights.shape[-1] // 2
    return np.pad(weights, [(0, 0)] * (weights.ndim - 1) + [(margin, margin)])
