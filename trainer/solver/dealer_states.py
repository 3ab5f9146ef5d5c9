"""The multisets of cards on which the dealer draws, and how each leads to a standing total."""

from functools import lru_cache

import numpy as np

from game.rules import Rules, Soft17
from trainer.solver.arrays import ArrayRecord, Floats, Ints
from trainer.solver.graph import NO_NODE, build_hand_graph, count_paths
from trainer.solver.hands import (
    ALL_CARDS,
    CARD_COUNTS,
    CARDS,
    IS_SOFT,
    ONE_CARD,
    ONE_CARD_HANDS,
    SIZES,
    TOTALS,
    find_multisets,
)

STANDING_TOTALS = np.arange(17, 22)  # [total]


class Draw(ArrayRecord, frozen=True):
    """Makes the states `start` to `stop`, by adding copies of one card to earlier states."""

    parents: Ints  # [state]
    start: int
    stop: int


class DealerStates(ArrayRecord, frozen=True):
    """A state is the multiset of cards, other than aces, drawn to the upcard. State 0 is empty.

    A term is a sum over states and ace counts, each times the card orders that never stand.
    """

    draws: tuple[tuple[Draw, ...], ...]  # by card, descending, then by number of copies
    sizes: Ints  # [state]
    coefficients: Floats  # [state, ace count, term]
    ending_terms: Ints  # [card, total]: the term of the hands in which `card` stands on `total`
    overlap_terms: Ints  # [total]: the same over every card, times the copies of it already drawn


@lru_cache(maxsize=20)  # measured in docs/performance.md
def list_dealer_states(soft17: Soft17, upcard: int) -> DealerStates:
    graph = build_hand_graph((ONE_CARD_HANDS.item(upcard),))
    totals = TOTALS[graph.hands]
    must_draw = np.vectorize(Rules(soft17=soft17).must_dealer_draw)(totals, IS_SOFT[graph.hands])
    order_counts = count_paths(graph, must_draw) * must_draw

    (nodes,) = order_counts.nonzero()
    drawn_counts = CARD_COUNTS[graph.hands[nodes]] - ONE_CARD[upcard]  # [node, card]

    ends = graph.successors[:, nodes]  # [card, node]
    is_blackjack = (totals[ends] == 21) & (SIZES[graph.hands[ends]] == 2)
    end_totals = totals[ends] * ((ends != NO_NODE) & ~must_draw[ends] & ~is_blackjack)
    # [card, total, node]
    endings = (end_totals[:, None] == STANDING_TOTALS[:, None]) * order_counts[nodes]
    overlaps = (endings * drawn_counts.T[:, None]).sum(axis=0)  # [total, node]
    by_node, terms = np.unique(np.vstack([*endings, overlaps]), axis=0, return_inverse=True)
    ending_terms, (overlap_terms,) = np.split(terms.reshape(11, -1), [10])

    ace_counts, other_counts = drawn_counts[:, 0], drawn_counts * (CARDS > 0)
    state_counts, draws = _order_states(other_counts)
    coefficients = np.zeros((len(state_counts), ace_counts.max() + 1, len(by_node)))
    coefficients[find_multisets(state_counts, other_counts), ace_counts] = by_node.T
    return DealerStates(draws, state_counts.sum(axis=1), coefficients, ending_terms, overlap_terms)


def _order_states(drawn_counts: Ints) -> tuple[Ints, tuple[tuple[Draw, ...], ...]]:
    """Returns [state, card], which includes `drawn_counts`, and the draws that build it.

    Cards are added from the highest down, so a few states are only steps toward other states.
    """
    states: dict[tuple[int, ...], int] = {(0,) * 10: 0}  # maps card counts to the state's index
    draws = []
    for card in reversed(ALL_CARDS):
        card_draws = []
        for copy_count in range(1, drawn_counts[:, card].max() + 1):
            start, parents = len(states), []
            higher_rows = drawn_counts[drawn_counts[:, card] == copy_count, card + 1 :].tolist()
            for higher_counts in dict.fromkeys(map(tuple, higher_rows)):
                states[(0,) * card + (copy_count, *higher_counts)] = len(states)
                parents.append(states[(0,) * (card + 1) + higher_counts])
            card_draws.append(Draw(np.array(parents, dtype=int), start, len(states)))
        draws.append(tuple(card_draws))
    return np.array(list(states)), tuple(draws)
