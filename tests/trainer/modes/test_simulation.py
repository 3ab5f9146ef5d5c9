import pytest

from game.cards import Card
from game.moves import Move
from game.round import Opening
from game.settlement import compute_profit
from tests.support.rounds import build_rules
from trainer.modes.simulation import (
    BATCH_SIZE,
    MAX_RUNNING_MEAN_COUNT,
    Experiment,
    Sample,
    compute_difference_margin,
    simulate_batch,
)
from trainer.solver.evaluation import evaluate_decision
from trainer.text.card_parsing import parse_cards


def build_experiment(hand, upcard, move, **rules):
    opening = Opening(parse_cards(hand), Card(upcard))
    return Experiment(build_rules(split="value", **rules), opening, Move(move), "seeded")


def simulate_rounds(experiment, *trial_counts):
    sample = Sample()
    for trial_count in trial_counts:
        while sample.round_count < trial_count:
            sample = simulate_batch(experiment, sample, trial_count)
    return sample


@pytest.mark.parametrize(
    ("hand", "upcard", "move", "rules"),
    [
        ("10,6", "10", "stand", {}),
        ("A,2", "A", "hit", {"soft17": "hit"}),
        ("6,5", "A", "double", {"hole": "european"}),
        ("8,8", "6", "split", {}),
        ("A,A", "10", "split", {"decks": 1}),
    ],
)
def test_engine_mean_matches_solver_value(hand, upcard, move, rules):
    experiment = build_experiment(hand, upcard, move, **rules)
    sample = simulate_rounds(experiment, 6000)
    expected = evaluate_decision(experiment.opening.build_decision(experiment.rules)).values[move]
    assert abs(sample.mean - expected) < 1.5 * sample.compute_margin(sample.round_count) < 0.12


def test_counts_and_running_means_match_individual_rounds():
    experiment = build_experiment("10,8", "8", "stand")
    sample = simulate_rounds(experiment, 777)
    profits = [compute_profit(experiment.play_round(number)) for number in range(1, 778)]
    counts = [sample.win_count, sample.push_count, sample.loss_count]
    assert counts == [profits.count(1), profits.count(0), profits.count(-1)]
    means = sample.map_running_means()
    assert MAX_RUNNING_MEAN_COUNT / 2 < len(means) <= MAX_RUNNING_MEAN_COUNT
    for number, mean in means.items():
        assert mean == pytest.approx(float(sum(profits[:number]) / number), abs=1e-4)


def test_sample_is_independent_of_step_sizes():
    experiment = build_experiment("10,6", "10", "hit")
    assert simulate_rounds(experiment, 1, 11, 111, 700) == simulate_rounds(experiment, 700)


def test_one_call_plays_one_batch():
    experiment = build_experiment("10,6", "A", "surrender", surrender="early", hole="european")
    sample = simulate_batch(experiment, Sample(), 1_000_000)
    assert (sample.round_count, sample.mean, sample.standard_deviation) == (BATCH_SIZE, -0.5, 0)


def test_difference_margin_adds_variances():
    tosses = Sample(round_count=10_000, profit_sum=0, square_sum=10_000)
    assert compute_difference_margin(tosses, tosses) == pytest.approx(1.96 * 2**0.5 / 100)
