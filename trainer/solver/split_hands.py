"""Every hand that can follow a split, and the dealer's outcomes against it."""

from functools import lru_cache

import numpy as np

from game.rules import MAX_HAND_COUNT
from trainer.solver.arrays import ArrayRecord, Floats, Ints
from trainer.solver.dealer import compute_outcome_weights
from trainer.solver.deals import Deals
from trainer.solver.graph import HandGraph, build_hand_graph
from trainer.solver.hands import CARD_COUNTS, CARD_KEYS, EMPTY_HAND, ONE_CARD, ONE_CARD_HANDS
from trainer.solver.tables import HandTable

EXTRA_COUNT = 2 * (MAX_HAND_COUNT - 2) + 1  # the length of the `extra` axis


class SplitHands(ArrayRecord, frozen=True):
    """A deal is a split hand plus the pair's other card and the extra cards. Many coincide."""

    graph: HandGraph  # its roots are one card of each pair
    start_nodes: Ints  # [pair, card]: each split hand with its second card
    deal_indices: Ints  # [node, extra]
    deal_counts: Ints  # [card, deal]
    # The deals that total at most 21 are hands too, so a `HandTable` already has their outcomes.
    table_deals: Ints
    table_nodes: Ints


@lru_cache(maxsize=11)  # measured in docs/performance.md
def list_split_hands(pairs: tuple[int, ...]) -> SplitHands:
    """`pairs` is one card, for a table whose root is that card, or all ten, for a full table."""
    root_hands = tuple(ONE_CARD_HANDS[list(pairs)].tolist())
    graph = build_hand_graph(root_hands)
    pair_counts = ONE_CARD[list(pairs)][graph.root_indices[:-1], None]  # [node, 1, card]
    other_counts = np.arange(1, EXTRA_COUNT + 1)[:, None] * pair_counts
    counts = (CARD_COUNTS[graph.hands[:-1], None] + other_counts).reshape(-1, 10)
    keys, distinct, inverse = np.unique(counts @ CARD_KEYS, return_index=True, return_inverse=True)

    table_graph = build_hand_graph(root_hands if len(pairs) == 1 else (EMPTY_HAND,))
    table_keys = CARD_COUNTS[table_graph.hands[:-1]] @ CARD_KEYS
    _, table_deals, table_nodes = np.intersect1d(keys, table_keys, return_indices=True)
    return SplitHands(
        graph=graph,
        start_nodes=graph.successors[:, graph.root_nodes].T,
        deal_indices=inverse.reshape(-1, EXTRA_COUNT),
        deal_counts=counts[distinct].T.astype(np.int8, order="C"),
        table_deals=table_deals,
        table_nodes=table_nodes,
    )


def compute_split_outcome_weights(
    table: HandTable,
    column: int,
    split_hands: SplitHands,
    deals: Deals,
    nodes: Ints,
    extra_count: int = EXTRA_COUNT,
) -> Floats:
    """[outcome, len(nodes), extra], under the upcard `table.upcards[column]`."""
    deal_indices = split_hands.deal_indices[nodes, :extra_count]
    is_new = np.zeros(len(deals.sizes), dtype=bool)
    is_new[deal_indices] = True
    is_new[split_hands.table_deals] = False
    (new_deals,) = is_new.nonzero()
    new_weights = compute_outcome_weights(deals, new_deals, table.soft17, table.upcards[column])

    weights = np.hstack([new_weights, table.outcome_weights[..., column]])
    positions = np.empty(len(deals.sizes), dtype=int)  # [deal]: its index in `weights`
    positions[new_deals] = np.arange(len(new_deals))
    positions[split_hands.table_deals] = len(new_deals) + split_hands.table_nodes
    by_node: Floats = weights.take(positions[deal_indices], axis=1)
    return by_node
