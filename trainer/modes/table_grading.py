"""Grades a move at the table, where the shoe may have been dealt down."""

from copy import replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from game.moves import Decision, Move
from trainer.modes.unseen_cards import UnseenCards
from trainer.solver.evaluation import evaluate_with_unseen_cards
from trainer.strategy.grading import Grade, build_grade, grade_move
from trainer.strategy.indices import get_count_advice


class Coach(StrEnum):
    """What a move is graded against. The values are public."""

    CHART = "chart"
    COUNT = "count"


class TableGrade(Struct, frozen=True):
    grade: Grade
    unseen: UnseenCards | None = None  # None for a fresh shoe
    chart_gain: float = 0.0  # the better of the move and the advice, minus the chart's move
    true_count: Fraction | None = None  # None unless the coach is `Coach.COUNT`


def grade_table_move(
    decision: Decision, move: Move, unseen: UnseenCards | None, coach: Coach
) -> TableGrade:
    """With `unseen`, every value is for those cards, whichever `coach` gives the advice."""
    if unseen is None:
        return TableGrade(grade_move(decision, move))
    return _grade_in_shoe(decision, move, unseen, coach)


@lru_cache(maxsize=256)  # measured in docs/performance.md
def _grade_in_shoe(decision: Decision, move: Move, unseen: UnseenCards, coach: Coach) -> TableGrade:
    chart_grade = build_grade(decision, move, evaluate_with_unseen_cards(decision, unseen.counts))
    grade, true_count = chart_grade, None
    if coach is Coach.COUNT:
        true_count = unseen.true_count
        grade = replace(grade, advice=get_count_advice(decision, true_count).move)
    values = grade.evaluation.values
    gain = max(values[move], values[grade.advice]) - values[chart_grade.advice]
    return TableGrade(grade, unseen, gain, true_count)
