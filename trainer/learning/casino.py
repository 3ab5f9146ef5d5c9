"""Openings as a casino deals them: with face cards, often of three or more cards, by frequency.

Seeded links and progress links depend on these draws, so they call only `Random.random`.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from game.cards import POINTS, TEN_VALUE_RANKS, Card, Ranks
from game.moves import Decision, Move
from game.round import Opening
from game.rules import Rules
from trainer.learning.cell_statistics import compute_cell_statistics
from trainer.learning.draws import draw_item, shuffle_items
from trainer.learning.openings import build_opening, draw_cell_opening
from trainer.strategy.cells import CELLS, Cell, get_row_hands
from trainer.strategy.chart import find_cell, get_advice

_MULTI_CARD_PROBABILITY = 0.5
_EXTRA_CARD_PROBABILITY = 0.3
_WEIGHT_SCALE = 100_000  # integer weights make a draw independent of rounding in the solver


def choose_cell_by_frequency(pool: Sequence[int], rules: Rules, rng: Random) -> Cell:
    """Draws from `pool`, weighted by how often each cell arises at a real table."""
    statistics = compute_cell_statistics(rules)
    bounds = list(
        accumulate([1 + int(statistics[index].frequency * _WEIGHT_SCALE) for index in pool])
    )
    return CELLS[pool[bisect_right(bounds, rng.random() * bounds[-1])]]


def draw_casino_opening(cell: Cell, rules: Rules, rng: Random) -> Opening:
    """Returns an opening in `cell`. Its shoe must have faces, and its pairs go by value."""
    opening = draw_cell_opening(cell, rules, rng)
    if rng.random() < _MULTI_CARD_PROBABILITY and (ranks := _draw_hit_hand(cell, rules, rng)):
        opening = build_opening(ranks, cell.upcard)
    hand = tuple(_draw_face(card, rng) for card in opening.hand)
    return Opening(hand, _draw_face(opening.upcard, rng), opening.waiting_hand_count)


def _draw_hit_hand(cell: Cell, rules: Rules, rng: Random) -> Ranks | None:
    """Returns a hand in `cell` that a chart player reaches by hitting, if one is drawn."""
    for _ in range(6 if (hands := get_row_hands(cell.row, 3)) else 0):
        ranks = list(draw_item(hands, rng))
        while rng.random() < _EXTRA_CARD_PROBABILITY and 4 <= POINTS[ranks[-1]] <= 10:
            points = POINTS[ranks.pop()]
            part = draw_item(range(2, points - 1), rng)
            ranks += [str(part), str(points - part)]
        hand = tuple(shuffle_items(ranks, rng))
        if max(Counter([*hand, cell.upcard]).values()) <= 4 and _is_reached(hand, cell, rules):
            return hand
    return None


def _is_reached(ranks: Ranks, cell: Cell, rules: Rules) -> bool:
    earlier = (Decision(rules, ranks[:count], cell.upcard) for count in range(2, len(ranks)))
    return (
        all(get_advice(decision) is Move.HIT for decision in earlier)
        and find_cell(Decision(rules, ranks, cell.upcard)) == cell
    )


def _draw_face(card: Card, rng: Random) -> Card:
    return Card(draw_item(TEN_VALUE_RANKS, rng)) if card.rank == "10" else card
