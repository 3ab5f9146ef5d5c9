"""How often each true count occurs, and the bets that weight the gain of an index play."""

from itertools import pairwise
from statistics import NormalDist

import numpy as np

from trainer.solver.arrays import Floats
from trainer.strategy.hi_lo import DECK_SIZE, TAGS

MAX_INDEX = 10
# The midpoint of each interval between two integer true counts. The outer two stand for the tails.
BIN_COUNTS: Floats = np.arange(-MAX_INDEX - 0.5, MAX_INDEX + 1)
PENETRATION = 75
BET_BY_TRUE_COUNT = frozendict({1: 1, 2: 2, 3: 4, 4: 6, 5: 8})  # constant beyond both ends
BIN_BETS: Floats = np.interp(
    np.floor(BIN_COUNTS), list(BET_BY_TRUE_COUNT), list(BET_BY_TRUE_COUNT.values())
)

_TAG_VARIANCE = sum(tag**2 for tag in TAGS.values()) / len(TAGS)
_MIN_CARD_COUNT = 23  # holds about 150 points, below which the table shuffles
_DEPTH_COUNT = 40


def compute_max_depth(deck_count: int) -> float:
    """Returns the number of cards that are dealt before a shuffle."""
    card_count = deck_count * DECK_SIZE
    return min(card_count * PENETRATION / 100, card_count - _MIN_CARD_COUNT)


def compute_bin_probabilities(deck_count: int) -> Floats:
    """Returns the share of rounds in each of `BIN_COUNTS`, as a normal mixture over the depth."""
    card_count = deck_count * DECK_SIZE
    depths = (np.arange(_DEPTH_COUNT) + 0.5) / _DEPTH_COUNT * compute_max_depth(deck_count)
    variances = _TAG_VARIANCE * depths / (card_count - 1) / (card_count - depths)
    distributions = [NormalDist(0, DECK_SIZE * variance**0.5) for variance in variances]
    cumulative = [
        sum(distribution.cdf(bound) for distribution in distributions) / _DEPTH_COUNT
        for bound in range(-MAX_INDEX, MAX_INDEX + 1)
    ]
    return np.array([high - low for low, high in pairwise([0, *cumulative, 1])])
