"""The costly part of a full solve, which many rule sets share."""

from copy import replace

import numpy as np

from trainer.solver.arrays import ArrayRecord, Bools, Floats
from trainer.solver.graph import play_fixed_hits, sum_neighbors
from trainer.solver.hands import ALL_CARDS, TWO_CARD_HANDS
from trainer.solver.policy import find_hits
from trainer.solver.rows import sum_hands_by_row, sum_openings_by_row
from trainer.solver.split_hands import list_split_hands
from trainer.solver.splits import compute_split_returns
from trainer.solver.tables import HandTable
from trainer.solver.values import Returns, select_returns


class ShoeAnalysis(ArrayRecord, frozen=True):
    """The three sets of returns differ in how a hand plays after a hit: best, or by `row_hits`."""

    table: HandTable
    row_hits: Bools  # [row, upcard]: whether the chart prefers a hit to a stand
    chart_opening_returns: Returns[Floats]  # [card, card, upcard]
    best_split_returns: Returns[Floats]  # [pair, card, extra, upcard]
    chart_split_returns: Returns[Floats]  # [pair, card, extra, upcard]


def analyze_shoe(table: HandTable, drawing_pairs: tuple[bool, ...]) -> ShoeAnalysis:
    gains = table.returns.hit - table.returns.stand
    # A depleted shoe may reach a total only with three cards or more.
    has_opening = sum_openings_by_row(table.returns.live_weight[TWO_CARD_HANDS]) > 0
    row_gains = np.where(
        has_opening, sum_openings_by_row(gains[TWO_CARD_HANDS]), sum_hands_by_row(gains)
    )
    row_hits = row_gains > 0

    hands = list_split_hands(ALL_CARDS).graph.hands
    hit_masks = [table.best_hits[hands], find_hits(row_hits, hands)]
    can_draw = np.array(drawing_pairs)[:, None]
    split_returns = compute_split_returns(table, ALL_CARDS, can_draw, hit_masks)
    return ShoeAnalysis(table, row_hits, compute_opening_returns(table, row_hits), *split_returns)


def compute_opening_returns(table: HandTable, row_hits: Bools) -> Returns[Floats]:
    """[card, card, upcard]: the two-card hands, playing by `row_hits[row, upcard]` after a hit."""
    graph = table.graph
    played = play_fixed_hits(graph, table.returns.stand, find_hits(row_hits, graph.hands))
    hit = sum_neighbors(played, graph.successors[:, TWO_CARD_HANDS])
    return replace(select_returns(table.returns, TWO_CARD_HANDS), hit=hit)
