"""The hands that can be reached from given root hands, and the passes over them.

An array over nodes ends with one extra node that holds zero. Every missing edge points to it.
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from trainer.solver.arrays import ArrayRecord, Bools, Floats, Ints
from trainer.solver.hands import (
    CARD_COUNTS,
    HARD_TOTALS,
    NO_HAND,
    PREDECESSORS,
    SUCCESSORS,
    TOTALS,
)

NO_NODE = -1


class HandGraph(ArrayRecord, frozen=True):
    """A node is a root hand plus drawn cards. Nodes are in order of hard total."""

    hands: Ints  # [node]
    root_indices: Ints  # [node]
    root_nodes: Ints  # [root]
    successors: Ints  # [card, node]; a total of 21 has none
    predecessors: Ints  # [card, node]
    levels: tuple[slice, ...]  # the nodes of each hard total, ascending


@lru_cache(maxsize=128)  # measured in docs/performance.md
def build_hand_graph(root_hands: tuple[int, ...]) -> HandGraph:
    contains_root = (CARD_COUNTS[:, None] >= CARD_COUNTS[list(root_hands)]).all(axis=2)
    hands, root_indices = np.nonzero(contains_root)
    nodes = np.full((len(CARD_COUNTS) + 1, len(root_hands)), NO_NODE)  # [hand or NO_HAND, root]
    nodes[hands, root_indices] = np.arange(len(hands))
    bounds = np.unique(np.searchsorted(HARD_TOTALS[hands], np.arange(23))).tolist()
    successors = np.where(TOTALS[hands] < 21, SUCCESSORS[hands].T, NO_HAND)
    padding = ((0, 0), (0, 1))  # for the extra node
    return HandGraph(
        hands=np.append(hands, NO_HAND),
        root_indices=np.append(root_indices, 0),
        root_nodes=nodes[root_hands, range(len(root_hands))],
        successors=np.pad(nodes[successors, root_indices], padding, constant_values=NO_NODE),
        predecessors=np.pad(
            nodes[PREDECESSORS[hands].T, root_indices], padding, constant_values=NO_NODE
        ),
        levels=tuple(slice(start, stop) for start, stop in pairwise(bounds)),
    )


def sum_neighbors(values: Floats, edges: Ints) -> Floats:
    """Sums `values[node, ...]` over the card axis of `edges[card, ...]`."""
    sums: Floats = values.take(edges, axis=0).sum(axis=0)
    return sums


def play_optimally(graph: HandGraph, stand_returns: Floats) -> Floats:
    """[node, ...]: each node's return when every hand takes the better of hit and stand."""
    returns = stand_returns.copy()
    for level in reversed(graph.levels):
        hit_returns = sum_neighbors(returns, graph.successors[:, level])
        np.maximum(returns[level], hit_returns, out=returns[level])
    return returns


def play_fixed_hits(graph: HandGraph, stand_returns: Floats, hits: Bools) -> Floats:
    """[node, ...]: each node's return when exactly the nodes in `hits[node, ...]` hit."""
    returns = stand_returns.copy()
    is_ever_hit = hits.reshape(len(hits), -1).any(axis=1)
    for level in reversed(graph.levels):
        nodes = level.start + is_ever_hit[level].nonzero()[0]
        if len(nodes):
            hit_returns = sum_neighbors(returns, graph.successors[:, nodes])
            returns[nodes] = np.where(hits[nodes], hit_returns, returns[nodes])
    return returns


def count_paths(graph: HandGraph, hits: Bools) -> Floats:
    """[node, ...]: how many card orders lead to each node from its root, through `hits`."""
    path_counts, leaving_counts = np.zeros((2, *hits.shape))
    path_counts[graph.root_nodes] = 1
    for level in graph.levels:
        path_counts[level] += sum_neighbors(leaving_counts, graph.predecessors[:, level])
        np.multiply(path_counts[level], hits[level], out=leaving_counts[level])
    counts: Floats = path_counts
    return counts
