"""The value of a split, built from the returns of one split hand."""

import numpy as np

from game.rules import MAX_HAND_COUNT, Rules
from trainer.solver.arrays import Bools, Floats, Ints, select_by_move
from trainer.solver.dealer import OUTCOME_COUNT
from trainer.solver.deals import weigh_deals
from trainer.solver.graph import (
    count_paths,
    play_fixed_hits,
    sum_neighbors,
)
from trainer.solver.hands import SIZES, TOTALS
from trainer.solver.split_hands import EXTRA_COUNT, compute_split_outcome_weights, list_split_hands
from trainer.solver.tables import HandTable
from trainer.solver.values import (
    DOUBLE,
    HIT,
    SPLIT,
    Returns,
    compute_legality,
    compute_move_values,
    compute_stand_returns,
    separate_blackjack_weight,
)


def find_drawing_pairs(rules: Rules) -> tuple[bool, ...]:
    """[pair]: whether a split hand can ever take a third card."""
    return tuple(compute_legality(rules, 2)[[HIT, DOUBLE]].any(axis=(0, 2, 3)).tolist())


def compute_split_returns(
    table: HandTable, pairs: tuple[int, ...], can_draw: Bools, hit_masks: list[Bools]
) -> list[Returns[Floats]]:
    """For each of `hit_masks`, [pair, card, extra, upcard]: a split hand with its second card.

    A mask[node, upcard] marks the nodes of the split graph that hit. A hit or a double is valued
    only where `can_draw[pair, upcard]`.
    """
    split_hands = list_split_hands(pairs)
    graph, starts = split_hands.graph, split_hands.start_nodes
    sizes = SIZES[graph.hands, None]
    deals = weigh_deals(table.composition, split_hands.deal_counts)

    # The dealer's outcomes are the costly part, so they are computed only where a hand can stand.
    may_draw = np.where(sizes > 2, np.any(hit_masks, axis=0), can_draw[graph.root_indices])
    is_reached = count_paths(graph, may_draw | (sizes == 1)) > 0
    is_reached[:-1] &= deals.weights[split_hands.deal_indices[:, :1]] > 0
    may_stand = (sizes == 3) | ((sizes > 3) & ~np.all(hit_masks, axis=0))  # 3 cards: after a double
    is_needed = (sizes == 2) | (is_reached & may_stand)

    stand = np.zeros((len(graph.hands), EXTRA_COUNT, len(table.upcards)))
    start_weights = np.empty((OUTCOME_COUNT, *stand[starts].shape))
    for column, column_needs in enumerate(is_needed.T):
        (nodes,) = column_needs.nonzero()
        weights = compute_split_outcome_weights(table, column, split_hands, deals, nodes)
        stand[nodes, :, column] = compute_stand_returns(weights, TOTALS[graph.hands[nodes]])
        start_weights[..., column] = weights[:, np.searchsorted(nodes, starts)]

    third_cards = graph.successors[:, starts]
    double = sum_neighbors(stand, third_cards)
    hits = [
        sum_neighbors(play_fixed_hits(graph, stand, (mask & is_reached)[:, None]), third_cards)
        for mask in hit_masks
    ]
    live_weight, blackjack_weight = separate_blackjack_weight(start_weights)
    shared = live_weight, blackjack_weight.copy(), stand[starts]  # a view would retain its base
    return [Returns(*shared, hit, double) for hit in hits]


def choose_best_moves(
    rules: Rules, pairs: tuple[int, ...], upcards: tuple[int, ...], unsplit_values: Floats
) -> Ints:
    """[pair, card, upcard]: the best move for the same cards unsplit, other than a split."""
    is_legal = compute_legality(rules, 2).take(pairs, axis=1).take(upcards, axis=3)
    is_legal[SPLIT] = False
    moves: Ints = np.where(is_legal, unsplit_values, -np.inf).argmax(axis=0)
    return moves


def compute_split_values(
    rules: Rules, pairs: tuple[int, ...], returns: Returns[Floats], moves: Ints
) -> Floats:
    """[hand limit - 2, pair, upcard]: the weighted value of splitting and always resplitting.

    `moves[pair, card, upcard]` is the first move of each split hand that is not resplit.
    """
    values = select_by_move(np.array(compute_move_values(rules, returns)), moves[:, :, None])
    any_card = values.sum(axis=1)  # [pair, extra, upcard]
    other_card = any_card - values[range(len(pairs)), pairs]
    by_limit = np.einsum("lke,kpeu->lpu", _SPLIT_COEFFICIENTS, [any_card, other_card])
    can_resplit = compute_legality(rules, 2)[SPLIT, pairs, pairs, :1]
    split_values: Floats = np.where(can_resplit, by_limit, by_limit[0])
    return split_values


def choose_resplitting(split_values: Floats, hand_limit: int) -> Floats:
    """Reduces [hand limit - 2, ...] to the better of always resplitting and never resplitting."""
    best_values: Floats = np.maximum(split_values[0], split_values[hand_limit - 2])
    return best_values


def list_resplit_results(
    hand_limit: int, hand_count: int = 2, dealt_count: int = 0
) -> list[tuple[int, int]]:
    """Returns (hand_count, dealt_count) at the end of resplitting, for each order of second cards.

    `dealt_count` hands have received a second card of another rank. The remaining hands, of which
    there are some only at `hand_limit`, take any second card.
    """
    if dealt_count == hand_count or hand_count == hand_limit:
        return [(hand_count, dealt_count)]
    return [
        *list_resplit_results(hand_limit, hand_count + 1, dealt_count),
        *list_resplit_results(hand_limit, hand_count, dealt_count + 1),
    ]


def _compute_split_coefficients(hand_limit: int) -> Floats:
    """[any or other second card, extra]: each one-hand value's multiple in a split's value."""

    def expand(matching_count: int, other_count: int) -> Floats:
        # A card of another rank is any card, minus the case in which it matches the pair.
        if other_count == 0:
            return np.eye(1, EXTRA_COUNT, matching_count)[0]
        return expand(matching_count, other_count - 1) - expand(matching_count + 1, other_count - 1)

    coefficients = np.zeros((2, EXTRA_COUNT))
    for hand_count, dealt_count in list_resplit_results(hand_limit):
        coefficients[0] += (hand_count - dealt_count) * expand(hand_count - 2, dealt_count)
        coefficients[1] += dealt_count * expand(hand_count - 2, max(dealt_count - 1, 0))
    return coefficients


_SPLIT_COEFFICIENTS = np.array(list(map(_compute_split_coefficients, range(2, MAX_HAND_COUNT + 1))))
