"""The questions of "Why the house wins": the chance of being ahead after a number of rounds."""

from copy import replace
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from game.rules import Payout, Rules
from trainer.strategy.risk import compute_ahead_probability
from trainer.strategy.valuation import build_dealer_strategy, compute_round_distribution

GUESS_PERCENTAGES = tuple(str(percentage) for percentage in range(5, 65, 5))


class Scenario(Enum):
    CHART = auto()
    SIX_TO_FIVE = auto()  # the chart, with the other rules unchanged
    COPY_DEALER = auto()


class Guess(Struct, frozen=True, array_like=True, tag=True):
    rules: Rules
    round_count: int

    def compute_probability(self, scenario: Scenario = Scenario.CHART) -> float:
        return _compute_probability(self, scenario, 1)

    def compute_behind_probability(self) -> float:
        return _compute_probability(self, Scenario.CHART, -1)

    def find_nearest_choice(self) -> str:
        percentage = 100 * self.compute_probability()
        return min(GUESS_PERCENTAGES, key=lambda choice: abs(int(choice) - percentage))


def list_scenarios(rules: Rules) -> list[Scenario]:
    """Returns the scenarios to compare with the chart: 6:5 only if `rules` pay more than that."""
    is_worse = Payout.SIX_TO_FIVE.ratio < rules.payout.ratio
    return [Scenario.SIX_TO_FIVE] * is_worse + [Scenario.COPY_DEALER]


@lru_cache(maxsize=128)  # measured in docs/performance.md
def _compute_probability(guess: Guess, scenario: Scenario, sign: int) -> float:
    """Returns the probability that the net result has `sign`."""
    rules = guess.rules
    if scenario is Scenario.SIX_TO_FIVE:
        rules = replace(rules, payout=Payout.SIX_TO_FIVE)
    strategy = build_dealer_strategy(rules) if scenario is Scenario.COPY_DEALER else None
    outcomes = compute_round_distribution(rules, strategy)
    signed_outcomes = {sign * result: probability for result, probability in outcomes.items()}
    return compute_ahead_probability(signed_outcomes, guess.round_count)
