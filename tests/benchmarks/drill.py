"""Decisions for a simulated learner to correct 90% of their wrong cells."""

from random import Random
from statistics import mean

from game.dealing import RoundSource
from game.moves import Decision, get_legal_moves
from tests.support.learners import RULES
from trainer.learning.progress import Progress
from trainer.modes.drill_plan import DrillPlan
from trainer.modes.practice import apply_action, create_state
from trainer.strategy.cells import OPENING_CELLS, Section, get_row_hands
from trainer.strategy.chart import find_cell, get_advice
from trainer.strategy.grading import grade_move

RUN_COUNT = 30
MAX_DECISION_COUNT = 20_000
LEARNING_PROBABILITY = 0.4  # for each correction
SOFT_CELLS = [cell for cell in OPENING_CELLS if cell.row.section is Section.SOFT]
# Each profile's cells, the fraction of them that is wrong, and the probability of forgetting one.
PROFILES = {
    "a quarter wrong": (OPENING_CELLS, 1 / 4, 0),
    "a quarter wrong, forgetful": (OPENING_CELLS, 1 / 4, 1 / 10_000),
    "half of the soft cells wrong": (SOFT_CELLS, 1 / 2, 0),
}


class SimulatedLearner:
    def __init__(self, seed, cells, wrong_fraction, forgetting_probability):
        self.rng, self.forgetting_probability = Random(seed), forgetting_probability
        self.weak_cells = self.rng.sample(cells, int(len(cells) * wrong_fraction))
        self.wrong_cells, self.decision_count = set(self.weak_cells), 0

    @property
    def is_finished(self):
        is_corrected = len(self.wrong_cells) <= len(self.weak_cells) / 10
        return is_corrected or self.decision_count == MAX_DECISION_COUNT

    def choose_move(self, decision):
        self.decision_count += 1
        if probability := self.forgetting_probability:
            self.wrong_cells.update(
                cell for cell in self.weak_cells if self.rng.random() < probability
            )
        cell, advice = find_cell(decision).printed_cell, get_advice(decision)
        if cell not in self.wrong_cells:
            return advice
        move = self.rng.choice([move for move in get_legal_moves(decision) if move is not advice])
        if grade_move(decision, move).is_mistake and self.rng.random() < LEARNING_PROBABILITY:
            self.wrong_cells.remove(cell)
        return move


def count_random_decisions(learner):
    while not learner.is_finished:
        cell = learner.rng.choice(OPENING_CELLS)
        ranks = learner.rng.choice(get_row_hands(cell.row, 2))
        learner.choose_move(Decision(RULES, ranks, cell.upcard))
    return learner.decision_count


def count_drill_decisions(learner, is_openings_only):
    plan = DrillPlan(
        RoundSource(RULES, str(learner.rng.random())), is_openings_only=is_openings_only
    )
    progress = Progress(RULES)
    state = create_state(plan, progress)
    while not learner.is_finished:
        decision = not state.is_paused and state.replay_round(plan).decision
        action = learner.choose_move(decision) if decision else "next"
        state, progress = apply_action(plan, state, progress, action)
    return learner.decision_count


def run_benchmark():
    for name, profile in PROFILES.items():
        learners = (SimulatedLearner(seed, *profile) for seed in range(5 * RUN_COUNT))
        random_count = mean(map(count_random_decisions, learners))
        print(f"  {name}: random cells {random_count:.0f}")
        for is_openings_only, label in [(True, "openings only"), (False, "whole rounds")]:
            learners = (SimulatedLearner(seed, *profile) for seed in range(RUN_COUNT))
            count = mean(count_drill_decisions(learner, is_openings_only) for learner in learners)
            print(f"    {label}: {count:.0f} ({random_count / count:.2f}x fewer)")
