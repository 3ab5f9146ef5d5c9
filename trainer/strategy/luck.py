"""How unusual a game's result is, among chart players who make the same bets."""

from itertools import pairwise
from math import gcd, sqrt

import numpy as np
from msgspec import Struct

from trainer.strategy.random_walk import Walk, choose_fft_size
from trainer.strategy.risk import RoundModel, RoundOutcomes

MAX_BET_GROUP_COUNT = 6
_MAX_GRID_RADIUS = 4000  # grid points on each side of zero


class BetGroup(Struct, frozen=True, array_like=True, order=True):
    bet: int | float  # the root mean square, once different bets are merged
    round_count: int


type BetSummary = tuple[BetGroup, ...]  # under 100 bytes of JSON; () before the first round


class Luck(Struct, frozen=True):
    is_good: bool  # whether the result is above the mean
    tail_probability: float  # of a result at least this good, or at least this bad


def record_bet(summary: BetSummary, bet: int) -> BetSummary:
    """Adds one round. Past `MAX_BET_GROUP_COUNT`, the two groups of the closest ratio merge."""
    round_counts = {group.bet: group.round_count for group in summary}
    round_counts[bet] = round_counts.get(bet, 0) + 1
    groups = sorted(BetGroup(*item) for item in round_counts.items())
    if len(groups) > MAX_BET_GROUP_COUNT:
        low, high = min(pairwise(groups), key=lambda pair: pair[1].bet / pair[0].bet)
        round_count, index = low.round_count + high.round_count, groups.index(low)
        square_sum = low.bet**2 * low.round_count + high.bet**2 * high.round_count
        groups[index : index + 2] = [
            BetGroup(round(sqrt(square_sum / round_count), 2), round_count)
        ]
    return tuple(groups)


def assess_luck(outcomes: RoundOutcomes, summary: BetSummary, result: float) -> Luck:
    """`result` is the game's net result in chips, plus the expected cost of its mistakes.

    Convolves the rounds on a grid, because a normal curve is wrong for a few rounds or for one
    dominant bet. `summary` must hold at least one round.
    """
    model = RoundModel.from_outcomes(outcomes)
    walk = model.walk
    chips_per_step = [group.bet / model.units_per_bet for group in summary]
    max_distance = sum(
        chips * walk.compute_max_distance(group.round_count)
        for chips, group in zip(chips_per_step, summary, strict=True)
    )
    exact_spacing = gcd(*[round(100 * group.bet) for group in summary]) / 100 / model.units_per_bet
    spacing = max(exact_spacing, max_distance / _MAX_GRID_RADIUS)
    size = choose_fft_size(2 * round(max_distance / spacing) + 64)

    spectrum = np.ones(size // 2 + 1, dtype=complex)
    for chips, group in zip(chips_per_step, summary, strict=True):
        steps = tuple(round(step * chips / spacing) for step in walk.steps)
        spectrum *= Walk(steps, walk.probabilities).compute_spectrum(size) ** group.round_count
    distribution, results = np.fft.irfft(spectrum, size), np.fft.fftfreq(size) * size * spacing

    # A result that ties counts in the tail. On a coarse grid, so does one that may tie.
    tolerance = spacing * (1e-6 if spacing == exact_spacing else len(summary) / 2 + 0.5)
    is_good = result > model.mean * sum(group.bet * group.round_count for group in summary)
    is_in_tail = results >= result - tolerance if is_good else results <= result + tolerance
    return Luck(is_good, max(float(distribution[is_in_tail].sum()), 0.0))
