from functools import reduce
from random import Random

import pytest

from game.moves import Move, get_legal_moves
from game.round import deal_round
from game.shoe import Shoe
from tests.support.learners import RULES, record_moves
from tests.support.rounds import build_decision
from trainer.learning.cell_statistics import compute_cell_statistics
from trainer.learning.progress import CellStatus, Progress
from trainer.learning.report import compute_mistake_costs
from trainer.strategy.cells import CELLS, Row, Section
from trainer.strategy.chart import find_cell, get_advice
from trainer.strategy.grading import grade_move


def test_multi_card_miss_is_recorded_in_its_cell():
    progress = record_moves(("2,4,10", "7", "stand"), ("2,4,5", "6", "stand"))
    slugs = [CELLS[index].slug for index in progress.find_cells(CellStatus.MISSED)]
    assert slugs == ["h16v7", "h11v6x"]


def test_exception_scores_as_correct_and_leaves_cell_unseen():
    progress = record_moves(("10,2", "4", "hit"))
    assert (progress.correct_count, progress.streak) == (1, 1)
    assert progress.records == Progress(RULES).records


def test_mistake_resets_streak():
    progress = record_moves(("10,9", "7", "stand"), ("A,7", "9", "stand"))
    assert progress.streak == 0
    assert (progress.correct_counts, progress.decision_counts) == ((1, 0, 0), (1, 1, 0))


def test_batch_recording_equals_sequential_recording():
    rng, hands = Random(1), ("10,2", "A,3,4", "8,8", "10,6,4")
    decisions = [build_decision(hand, upcard) for hand in hands for upcard in "49A"]
    grades = [
        grade_move(each, rng.choice(get_legal_moves(each)))
        for each in rng.choices(decisions, k=300)
    ]
    progress = Progress(RULES).record_grades(*grades)
    assert progress == reduce(Progress.record_grades, grades, Progress(RULES))
    assert {CellStatus.MISSED, CellStatus.CORRECTED} <= {each.status for each in progress.records}
    assert max(record.miss_count for record in progress.records) == 9
    assert (progress.decision_count, len(progress.recent_hands[-1])) == (300, 8)


def test_mistake_cost_is_weighted_by_frequency():
    (mistake,) = compute_mistake_costs(record_moves(("A,7", "9", "stand")))
    frequency = 2 * 24 * 24 * 24 / (312 * 311 * 310)
    statistics = compute_cell_statistics(RULES)[CELLS.index(mistake.cell)]
    assert statistics.frequency == pytest.approx(frequency)
    cost = grade_move(build_decision("A,7", "9"), Move.STAND).cost
    assert mistake.cost == pytest.approx(frequency * cost)


def test_cell_frequency_matches_engine():
    row, count, round_count = Row(Section.HARD, "16"), 0, 10_000
    for key in range(round_count):
        round_ = deal_round(RULES, Shoe.from_key(6, str(key), has_faces=False))
        while round_.decision and len(round_.hands) == 1:
            count += find_cell(round_.decision).row == row
            round_ = round_.play_move(get_advice(round_.decision))
    entries = zip(CELLS, compute_cell_statistics(RULES), strict=True)
    expected = sum(
        entry.frequency for cell, entry in entries if cell.row == row and not cell.is_fallback
    )
    assert count / round_count == pytest.approx(expected, abs=0.01)
