"""Every hand that totals at most 21, in order of hard total. None of this depends on the rules."""

from collections.abc import Iterable

import numpy as np

from game.cards import POINTS
from game.hand import compute_total
from trainer.solver.arrays import Bools, Ints

CARDS = np.arange(10)
ALL_CARDS = tuple(range(10))
ONE_CARD = np.eye(10, dtype=np.int64)  # [card, card]: the counts of a single card
# [card]: `counts @ CARD_KEYS` identifies a multiset of cards, and sorts by size, then by aces.
CARD_KEYS: Ints = 32 ** CARDS[::-1] + 32**10

EMPTY_HAND = 0
NO_HAND = -1


def _list_hands() -> Ints:
    hands = np.zeros((1, 10), dtype=np.int64)
    for card in CARDS:
        hands = (hands + np.arange(22)[:, None, None] * ONE_CARD[card]).reshape(-1, 10)
        hands = hands[hands @ (CARDS + 1) <= 21]
    return hands[np.argsort(hands @ (CARDS + 1), kind="stable")]


CARD_COUNTS = _list_hands()  # [hand, card]
SIZES: Ints = CARD_COUNTS.sum(axis=1)  # [hand]
HARD_TOTALS: Ints = CARD_COUNTS @ (CARDS + 1)  # [hand], with aces as one
_TOTALS_AND_SOFTNESS = np.array(
    list(map(compute_total, HARD_TOTALS.tolist(), (CARD_COUNTS[:, 0] > 0).tolist(), strict=True))
)
TOTALS: Ints = _TOTALS_AND_SOFTNESS[:, 0]  # [hand]
IS_SOFT: Bools = _TOTALS_AND_SOFTNESS[:, 1] > 0  # [hand]


def find_multisets(counts: Ints, requested_counts: Ints) -> Ints:
    """Returns the index in `counts[index, card]` of each row of `requested_counts`."""
    keys = counts @ CARD_KEYS
    order = keys.argsort()
    indices: Ints = order[keys[order].searchsorted(requested_counts @ CARD_KEYS)]
    return indices


def _link_hands() -> tuple[Ints, Ints]:
    hands, cards = np.nonzero(CARD_COUNTS)
    shorter_hands = find_multisets(CARD_COUNTS, CARD_COUNTS[hands] - ONE_CARD[cards])
    successors, predecessors = np.full((2, *CARD_COUNTS.shape), NO_HAND)
    successors[shorter_hands, cards], predecessors[hands, cards] = hands, shorter_hands
    return successors, predecessors


SUCCESSORS, PREDECESSORS = _link_hands()  # [hand, card]: the hand with one more or one fewer
ONE_CARD_HANDS: Ints = SUCCESSORS[EMPTY_HAND]  # [card]
TWO_CARD_HANDS: Ints = SUCCESSORS[ONE_CARD_HANDS]  # [card, card]


def get_card_index(rank: str) -> int:
    return POINTS[rank] - 1


def get_hand_index(ranks: Iterable[str]) -> int:
    hand = EMPTY_HAND
    for rank in ranks:
        hand = SUCCESSORS.item(hand, get_card_index(rank))
    return hand
