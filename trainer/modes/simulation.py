"""Plays one position repeatedly through the engine, one batch at a time."""

from functools import lru_cache
from math import hypot, sqrt

from msgspec import Struct

from game.moves import Decision, Move
from game.round import Opening, Round, deal_round
from game.rules import Rules
from game.settlement import compute_profit
from game.shoe import Shoe
from trainer.solver.evaluation import evaluate_decision

MAX_TRIAL_COUNT = 1_000_000
BATCH_SIZE = 500  # rounds of each move in one request
MAX_RUNNING_MEAN_COUNT = 100
MIN_MARGIN_ROUND_COUNT = 30  # a smaller sample estimates its own standard deviation too poorly
Z_95 = 1.96


class Experiment(Struct, frozen=True):
    """A first move and then the best play. `shuffle_key` determines every round."""

    rules: Rules
    opening: Opening
    move: Move
    shuffle_key: str

    def play_round(self, round_number: int) -> Round:
        # The key's format is part of every released seeded link.
        key = f"{self.shuffle_key}:{self.move}:{round_number}"
        shoe = Shoe.from_key(self.rules.deck_count, key, has_faces=False)
        round_ = deal_round(self.rules, shoe, opening=self.opening).play_move(self.move)
        while round_.decision:
            round_ = round_.play_move(_get_best_move(round_.decision))
        return round_


class Sample(Struct, frozen=True, array_like=True):
    """The rounds of one experiment so far. A round wins, pushes or loses by its net result."""

    round_count: int = 0
    win_count: int = 0
    loss_count: int = 0
    profit_sum: float = 0.0
    square_sum: float = 0.0
    stride: int = 1
    running_means: tuple[float, ...] = ()  # after every `stride` rounds

    @property
    def push_count(self) -> int:
        return self.round_count - self.win_count - self.loss_count

    @property
    def mean(self) -> float:
        return self.profit_sum / self.round_count

    @property
    def standard_deviation(self) -> float:
        return sqrt(max(self.square_sum / self.round_count - self.mean**2, 0))

    def compute_margin(self, round_count: float) -> float:
        """Returns the 95% margin of error for a mean of `round_count` rounds."""
        return Z_95 * self.standard_deviation / sqrt(round_count)

    def map_running_means(self) -> dict[int, float]:
        """Maps round numbers, the last included, to the mean up to that round."""
        means = {index * self.stride: mean for index, mean in enumerate(self.running_means, 1)}
        return means | {self.round_count: self.mean}


def simulate_batch(experiment: Experiment, sample: Sample, trial_count: int) -> Sample:
    """Extends `sample` towards `trial_count` rounds, by `BATCH_SIZE` at most."""
    win_count, loss_count = sample.win_count, sample.loss_count
    profit_sum, square_sum = sample.profit_sum, sample.square_sum
    stride, means = sample.stride, list(sample.running_means)
    last_number = min(sample.round_count + BATCH_SIZE, trial_count)
    for number in range(sample.round_count + 1, last_number + 1):
        profit = float(compute_profit(experiment.play_round(number)))
        win_count += profit > 0
        loss_count += profit < 0
        profit_sum += profit
        square_sum += profit * profit
        if number % stride == 0:
            means.append(round(profit_sum / number, 4))
            if len(means) > MAX_RUNNING_MEAN_COUNT:
                stride, means = 2 * stride, means[1::2]
    return Sample(last_number, win_count, loss_count, profit_sum, square_sum, stride, tuple(means))


def compute_difference_margin(first: Sample, second: Sample) -> float:
    """Returns the 95% margin of error for the difference of the two means."""
    return hypot(first.compute_margin(first.round_count), second.compute_margin(second.round_count))


@lru_cache(maxsize=8192)  # measured in docs/performance.md
def _get_best_move(decision: Decision) -> Move:
    return evaluate_decision(decision).best_move
