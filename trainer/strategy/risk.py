"""The result of a session at a flat bet, computed from the distribution of one round."""

from collections.abc import Mapping
from itertools import accumulate
from math import ceil, gcd, sqrt, sumprod

import numpy as np
from msgspec import Struct

from trainer.solver.arrays import Floats
from trainer.strategy.random_walk import (
    Walk,
    choose_fft_size,
    compute_absorbed_distributions,
    compute_absorption_probabilities,
)

MAX_SESSION_ROUND_COUNT = 5000
_BLOCK_SIZES = (80, 10, 3, 1)
_MIN_BLOCK_COUNT = 10  # the checkpoints between blocks must suffice for a plot
_PERCENTS = (5, 25, 50, 75, 95)

type RoundOutcomes = Mapping[float, float]  # net result to probability


class RoundModel(Struct, frozen=True):
    """One round as a step on the integers, in units of 1 / `units_per_bet` of the bet."""

    walk: Walk
    units_per_bet: int

    @classmethod
    def from_outcomes(cls, outcomes: RoundOutcomes) -> RoundModel:
        """Each net result in `outcomes` must be a multiple of 0.1."""
        tenths = [round(10 * result) for result in outcomes]
        unit, total = gcd(10, *tenths), sum(outcomes.values())
        probabilities = tuple(probability / total for probability in outcomes.values())
        return cls(Walk(tuple(result // unit for result in tenths), probabilities), 10 // unit)

    @property
    def mean(self) -> float:
        return sumprod(self.walk.steps, self.walk.probabilities) / self.units_per_bet

    @property
    def standard_deviation(self) -> float:
        squares = [(step / self.units_per_bet - self.mean) ** 2 for step in self.walk.steps]
        return sqrt(sumprod(squares, self.walk.probabilities))


class Session(Struct, frozen=True):
    """Play stops after `round_count` rounds, or at ruin: a balance below `bet`."""

    chips: int
    bet: int  # at most `chips`
    round_count: int


class SessionForecast(Struct, frozen=True):
    round_numbers: tuple[int, ...]  # the checkpoints, of which the last ends the session
    results: Floats  # [result]: each possible net result, in chips, ascending
    probabilities: Floats  # [result], at the end of the session
    # For each of `_PERCENTS`, the least result with that much probability, by checkpoint.
    percentiles: dict[int, list[float]]
    ruin_result_count: int  # the first this many of `results` are ruin

    @property
    def expected_result(self) -> float:
        return float(self.results @ self.probabilities)

    @property
    def ahead_probability(self) -> float:
        return _round_probability(self.probabilities[self.results > 0].sum())

    @property
    def ruin_probability(self) -> float:
        return _round_probability(self.probabilities[: self.ruin_result_count].sum())


def forecast_session(model: RoundModel, session: Session) -> SessionForecast:
    walk, block_sizes = model.walk, _list_block_sizes(session.round_count)
    # The barrier has no effect beyond `max_fall`, so a larger start would only widen the arrays.
    max_fall = walk.compute_max_distance(session.round_count, signs=[-1])
    start = min(_compute_max_loss_units(model, session), max_fall)
    distributions = compute_absorbed_distributions(walk, start, block_sizes)
    units = np.arange(distributions.shape[1]) - walk.max_step - start
    results = units * session.bet / model.units_per_bet
    levels = np.divide(_PERCENTS, 100)
    indices = np.transpose([row.cumsum().searchsorted(levels) for row in distributions])
    return SessionForecast(
        round_numbers=tuple(accumulate(block_sizes)),
        results=results,
        # A view would retain every checkpoint, and a template's context is freed only by the GC.
        probabilities=distributions[-1].copy(),
        percentiles=dict(zip(_PERCENTS, results[indices].tolist(), strict=True)),
        ruin_result_count=walk.max_step,
    )


def compute_required_chips(model: RoundModel, session: Session, max_ruin_probability: float) -> int:
    """Returns the fewest chips for which ruin is less probable than `max_ruin_probability`."""
    ruin = compute_absorption_probabilities(model.walk, _list_block_sizes(session.round_count))
    max_loss_units = int((ruin < max_ruin_probability).argmax())
    return session.bet + ceil(max_loss_units * session.bet / model.units_per_bet)


def compute_ahead_probability(outcomes: RoundOutcomes, round_count: int) -> float:
    """Returns the probability of a profit after `round_count` flat bets, with unlimited chips."""
    walk = RoundModel.from_outcomes(outcomes).walk
    max_distance = walk.compute_max_distance(round_count)
    size = choose_fft_size(2 * max_distance + 1)
    distribution = np.fft.irfft(walk.compute_spectrum(size) ** round_count, size)
    return _round_probability(distribution[1 : max_distance + 1].sum())


def sample_sessions(model: RoundModel, session: Session, sample_count: int) -> list[Floats]:
    """Returns each sample's net result in chips, from before round 1 until its play stops."""
    rng = np.random.default_rng([session.chips, session.bet, session.round_count])
    shape = sample_count, session.round_count + 1
    steps = rng.choice(model.walk.steps, shape, p=model.walk.probabilities)
    steps[:, 0] = 0
    paths = steps.cumsum(axis=1)
    is_last = paths < -_compute_max_loss_units(model, session)
    is_last[:, -1] = True
    return [
        path[: last_index + 1] * session.bet / model.units_per_bet
        for path, last_index in zip(paths, is_last.argmax(axis=1), strict=True)
    ]


def _compute_max_loss_units(model: RoundModel, session: Session) -> int:
    """Returns the largest loss that is not ruin."""
    return (session.chips - session.bet) * model.units_per_bet // session.bet


def _list_block_sizes(round_count: int) -> list[int]:
    """Splits `round_count` into `_BLOCK_SIZES`, so that sessions share the blocks' matrices."""
    max_size, sizes = max(round_count // _MIN_BLOCK_COUNT, 1), []
    for size in _BLOCK_SIZES:
        if size <= max_size:
            count, round_count = divmod(round_count, size)
            sizes += [size] * count
    return sizes


def _round_probability(probability: float) -> float:
    """Removes the FFT's rounding noise and the dropped tails."""
    return abs(round(float(probability), 9))
