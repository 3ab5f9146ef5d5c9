"""What counting earns, with the bets and the shoe depth of `count_distribution`."""

from statistics import NormalDist

import numpy as np
from msgspec import Struct

from game.rules import Rules
from trainer.strategy.count_distribution import BIN_BETS, BIN_COUNTS, compute_bin_probabilities
from trainer.strategy.indices import compute_index_plays
from trainer.strategy.risk import RoundModel
from trainer.strategy.valuation import compute_round_distribution


class Outlook(Struct, frozen=True):
    """Amounts are per round, in minimum bets."""

    mean_bet: float
    mean_result: float
    standard_deviation: float
    favourable_share: float  # of the rounds, those that start with the edge on the player's side

    @property
    def advantage(self) -> float:
        return self.mean_result / self.mean_bet

    def estimate_result(self, round_count: int) -> NormalDist:
        return NormalDist(
            round_count * self.mean_result, round_count**0.5 * self.standard_deviation
        )


def compute_outlook(rules: Rules) -> Outlook:
    edge_by_count = compute_index_plays(rules).edge_by_true_count
    edges = np.interp(BIN_COUNTS, list(edge_by_count), list(edge_by_count.values()))
    probabilities = compute_bin_probabilities(rules.deck_count)
    unit_deviation = RoundModel.from_outcomes(compute_round_distribution(rules)).standard_deviation
    return Outlook(
        mean_bet=float(probabilities @ BIN_BETS),
        mean_result=float(probabilities @ (BIN_BETS * -edges)),
        standard_deviation=unit_deviation * float(probabilities @ BIN_BETS**2) ** 0.5,
        favourable_share=float(probabilities[edges < 0].sum()),
    )
