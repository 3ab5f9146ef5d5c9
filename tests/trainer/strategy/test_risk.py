import tracemalloc
from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest

from trainer.strategy.risk import (
    RoundModel,
    Session,
    compute_ahead_probability,
    compute_required_chips,
    forecast_session,
    sample_sessions,
)

COIN = {-1: 0.5, 1: 0.5}
THREE_TO_TWO = {-4: 0.002, -2: 0.043, -1: 0.434, 0: 0.088, 1: 0.327, 1.5: 0.045, 2: 0.059, 3: 0.002}
SIX_TO_FIVE = {-8: 0.001, -2: 0.04, -1: 0.41, -0.5: 0.04, 0: 0.08, 1: 0.324, 1.2: 0.045, 2: 0.06}


def recurse_session(outcomes, session):
    """Maps each final balance, in tenths of a chip, to its probability, one round at a time."""
    balances = {10 * session.chips: 1.0}
    for _ in range(session.round_count):
        next_balances = defaultdict(float)
        for balance, probability in balances.items():
            is_ruined = balance < 10 * session.bet
            for result, chance in ({0: 1} if is_ruined else outcomes).items():
                next_balances[balance + round(10 * result) * session.bet] += probability * chance
        balances = {balance: chance for balance, chance in next_balances.items() if chance > 1e-16}
    return balances


@pytest.mark.parametrize("outcomes", [COIN, THREE_TO_TWO, SIX_TO_FIVE])
@pytest.mark.parametrize(
    "session",
    [
        Session(10, 10, 1),
        Session(25, 10, 7),
        Session(100, 7, 59),
        Session(45, 10, 138),
        Session(1_000_000, 1, 30),
    ],
)
def test_forecast_matches_round_by_round_recursion(outcomes, session):
    forecast = forecast_session(RoundModel.from_outcomes(outcomes), session)
    expected = recurse_session(outcomes, session)
    balances = np.rint(10 * (forecast.results + session.chips)).astype(int).tolist()
    assert forecast.probabilities == pytest.approx(
        [expected.get(balance, 0) for balance in balances], abs=1e-9
    )
    ruin = sum(chance for balance, chance in expected.items() if balance < 10 * session.bet)
    ahead = sum(chance for balance, chance in expected.items() if balance > 10 * session.chips)
    assert forecast.ruin_probability == pytest.approx(ruin, abs=1e-8)
    assert forecast.ahead_probability == pytest.approx(ahead, abs=1e-8)
    assert forecast.round_numbers[-1] == session.round_count


def test_longest_session_obeys_reflection_principle():
    # For fair tosses, P(the minimum reaches -a) = P(S <= -a) + P(S < -a).
    round_count, chips, path_count, path_counts = 4999, 60, 1, {}
    for win_count in range(round_count + 1):
        path_counts[2 * win_count - round_count] = path_count
        path_count = path_count * (round_count - win_count) // (win_count + 1)
    ruin_count = sum(n * ((end <= -chips) + (end < -chips)) for end, n in path_counts.items())
    forecast = forecast_session(RoundModel.from_outcomes(COIN), Session(chips, 1, round_count))
    expected = float(Fraction(ruin_count, 2**round_count))
    assert forecast.ruin_probability == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("chips", [500, 1_000_000])
def test_longest_session_conserves_probability(chips):
    model = RoundModel.from_outcomes(SIX_TO_FIVE)
    forecast = forecast_session(model, Session(chips, 10, 5000))
    assert forecast.probabilities.sum() == pytest.approx(1, abs=1e-8)
    assert forecast.probabilities.min() > -1e-10


def test_long_forecasts_retain_one_matrix_and_no_checkpoint():
    models = [RoundModel.from_outcomes(SIX_TO_FIVE | {2: 0.06 + index / 1e4}) for index in range(6)]
    tracemalloc.start()
    forecasts = [forecast_session(model, Session(500, 10, 4800)) for model in models]
    retained_size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert len(forecasts[0].round_numbers) == 60
    assert retained_size < 10e6


def test_expected_result_without_ruin_is_mean_times_total_bet():
    model = RoundModel.from_outcomes(SIX_TO_FIVE)
    forecast = forecast_session(model, Session(1_000_000, 10, 5000))
    assert forecast.expected_result == pytest.approx(model.mean * 50_000, abs=1e-4)
    assert forecast.ruin_probability == 0
    assert compute_ahead_probability(SIX_TO_FIVE, 5000) == pytest.approx(
        forecast.ahead_probability, abs=1e-8
    )


@pytest.mark.parametrize("outcomes", [THREE_TO_TWO, SIX_TO_FIVE])
@pytest.mark.parametrize(("bet", "round_count"), [(10, 1), (7, 213), (1, 40), (25, 1300)])
def test_required_chips_is_smallest_balance_under_ruin_limit(outcomes, bet, round_count):
    model = RoundModel.from_outcomes(outcomes)
    chips = compute_required_chips(model, Session(bet, bet, round_count), 0.05)
    enough, too_few = (
        forecast_session(model, Session(balance, bet, round_count)).ruin_probability
        for balance in (chips, chips - 1)
    )
    assert enough < 0.05 <= too_few


def test_percentiles_match_binomial_distribution():
    forecast = forecast_session(RoundModel.from_outcomes({-1: 0.6, 1: 0.4}), Session(100, 10, 3))
    assert forecast.percentiles == {
        5: [-10, -20, -30],
        25: [-10, -20, -10],
        50: [-10, 0, -10],
        75: [10, 0, 10],
        95: [10, 20, 30],
    }


@pytest.mark.parametrize(("round_count", "expected"), [(1, 1 / 2), (2, 1 / 4), (10, 386 / 1024)])
def test_ahead_probability_excludes_breaking_even(round_count, expected):
    assert compute_ahead_probability(COIN, round_count) == pytest.approx(expected)


def test_sample_sessions_stop_at_ruin_or_last_round():
    session = Session(55, 10, 60)
    paths = sample_sessions(RoundModel.from_outcomes(THREE_TO_TWO), session, 40)
    assert {len(path) == 61 for path in paths} == {True, False}
    for path in paths:
        assert path[0] == 0
        assert path[:-1].min() >= -45
        assert len(path) == 61 or path[-1] < -45
