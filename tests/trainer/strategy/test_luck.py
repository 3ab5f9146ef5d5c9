from functools import reduce
from itertools import product
from math import prod, sumprod
from random import Random

import msgspec
import numpy as np
import pytest

from trainer.strategy.luck import BetSummary, Luck, assess_luck, record_bet
from trainer.text.risk import describe_luck, format_chance

OUTCOMES = {-2: 0.045, -1: 0.434, 0: 0.088, 1: 0.327, 1.5: 0.045, 2: 0.061}


def summarize_bets(bets):
    return reduce(record_bet, bets, ())


@pytest.mark.parametrize(
    ("bets", "result"),
    [([10], 10), ([10], -10), ([10], 15), ([5, 25, 100], 120), ([7, 7, 13, 40], -41)],
)
def test_short_game_matches_enumeration(bets, result):
    luck = assess_luck(OUTCOMES, summarize_bets(bets), result)
    sign = 1 if result > 0 else -1
    expected = sum(
        prod(OUTCOMES[outcome] for outcome in outcomes)
        for outcomes in product(OUTCOMES, repeat=len(bets))
        if sign * sumprod(outcomes, bets) >= sign * result
    )
    assert luck == Luck(result > 0, pytest.approx(expected, abs=1e-9))


def test_one_dominant_bet_has_the_tail_probability_of_one_round():
    luck = assess_luck(OUTCOMES, summarize_bets([1] * 199 + [999_999]), 999_999 + 3)
    assert luck.tail_probability == pytest.approx(0.327 + 0.045 + 0.061, abs=1e-6)


@pytest.mark.parametrize(("round_count", "max_bet"), [(12, 60), (200, 500), (200, 1_000_000)])
def test_merged_bets_approximate_sampled_games(round_count, max_bet):
    rng = np.random.default_rng(1)
    bets = rng.integers(1, max_bet, round_count)
    results = rng.choice(list(OUTCOMES), (20_000, round_count), p=list(OUTCOMES.values())) @ bets
    for quantile, expected in [(0.02, 0.02), (0.25, 0.25), (0.9, 0.1)]:
        luck = assess_luck(OUTCOMES, summarize_bets(bets.tolist()), np.quantile(results, quantile))
        assert luck.tail_probability == pytest.approx(expected, rel=0.15)


def test_summary_is_bounded_and_preserves_variance():
    rng = Random(1)
    bets = [rng.randint(100_000, 1_000_000) for _ in range(200)]
    summary = summarize_bets(bets)
    encoded = msgspec.json.encode(summary)
    assert len(encoded) < 100
    assert msgspec.json.decode(encoded, type=BetSummary) == summary
    square_sum = sum(group.bet**2 * group.round_count for group in summary)
    assert square_sum == pytest.approx(sumprod(bets, bets))


@pytest.mark.parametrize(
    ("luck", "verdict", "frequency"),
    [
        (Luck(True, 0.433), "ordinary luck", "43% of games go at least this well"),
        (
            Luck(False, 0.08),
            "bad luck, but not rare",
            "about 1 game in 12 goes at least this badly",
        ),
        (
            Luck(True, 0.00081),
            "unusually good luck",
            "about 1 game in 1,200 goes at least this well",
        ),
        (
            Luck(False, 0),
            "extremely bad luck",
            "fewer than 1 game in 10,000 goes at least this badly",
        ),
    ],
)
def test_luck_sentence_gives_verdict_and_frequency(luck, verdict, frequency):
    assert describe_luck(luck) == f"That is {verdict}: with the same bets, {frequency}."


def test_format_chance_never_claims_certainty():
    assert list(map(format_chance, [0, 0.0496, 0.0999, 0.433, 0.9951, 1])) == [
        *["under 0.1%", "5.0%", "10%", "43%", "99.5%", "over 99.9%"]
    ]
