"""The returns of unsplit hands. They depend only on the composition and the soft 17 rule."""

from copy import replace

import numpy as np

from game.rules import Soft17
from trainer.solver.arrays import ArrayRecord, Bools, Floats, Ints
from trainer.solver.composition import Composition
from trainer.solver.dealer import OUTCOME_COUNT, compute_outcome_weights
from trainer.solver.deals import weigh_deals
from trainer.solver.graph import HandGraph, build_hand_graph, play_optimally, sum_neighbors
from trainer.solver.hands import ALL_CARDS, CARD_COUNTS, EMPTY_HAND, TOTALS
from trainer.solver.values import (
    Returns,
    compute_stand_returns,
    select_returns,
    separate_blackjack_weight,
)


class HandTable(ArrayRecord, frozen=True):
    """Every hand that contains one root hand. With the empty root, `node` equals `hand`."""

    composition: Composition
    soft17: Soft17
    upcards: tuple[int, ...]
    graph: HandGraph
    outcome_weights: Floats  # [outcome, node, upcard]
    returns: Returns[Floats]  # [node, upcard], with the best play after a hit

    @property
    def best_hits(self) -> Bools:
        """[node, upcard]: whether a hit is worth more than a stand."""
        return self.returns.hit > self.returns.stand

    def select_columns(self, columns: Ints) -> HandTable:
        return replace(
            self,
            upcards=tuple(self.upcards[column] for column in columns),
            outcome_weights=self.outcome_weights[..., columns],
            returns=select_returns(self.returns, np.s_[:, columns]),
        )


def compute_hand_table(
    composition: Composition,
    soft17: Soft17,
    root_hand: int = EMPTY_HAND,
    upcards: tuple[int, ...] = ALL_CARDS,
) -> HandTable:
    graph = build_hand_graph((root_hand,))
    deals = weigh_deals(composition, CARD_COUNTS[graph.hands[:-1]].T.copy())
    nodes = np.arange(len(deals.sizes))
    outcome_weights = np.zeros((OUTCOME_COUNT, len(graph.hands), len(upcards)))
    for column, upcard in enumerate(upcards):
        outcome_weights[:, :-1, column] = compute_outcome_weights(deals, nodes, soft17, upcard)
    stand = compute_stand_returns(outcome_weights, TOTALS[graph.hands])
    hit = sum_neighbors(play_optimally(graph, stand), graph.successors)
    double = sum_neighbors(stand, graph.successors)
    returns = Returns(*separate_blackjack_weight(outcome_weights), stand, hit, double)
    return HandTable(composition, soft17, upcards, graph, outcome_weights, returns)
