"""Grades a move against the chart, in codes and numbers."""

from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from game.moves import Decision, Move
from trainer.solver.composition import Composition
from trainer.solver.evaluation import Evaluation, evaluate_decision
from trainer.strategy.cells import Cell
from trainer.strategy.chart import find_cell, get_advice


class Verdict(StrEnum):
    CORRECT = "correct"
    EXCEPTION = "exception"  # differs from the chart, and is worth more for these exact cards
    MISTAKE = "mistake"


class Grade(Struct, frozen=True):
    decision: Decision
    move: Move
    advice: Move
    cell: Cell | None  # None for insurance
    evaluation: Evaluation

    @property
    def cost(self) -> float:
        """The value of `advice` minus the value of `move`, per unit of the first stake."""
        return self.evaluation.values[self.advice] - self.evaluation.values[self.move]

    @property
    def verdict(self) -> Verdict:
        if self.move is self.advice:
            return Verdict.CORRECT
        return Verdict.EXCEPTION if self.cost < 0 else Verdict.MISTAKE

    @property
    def is_mistake(self) -> bool:
        return self.verdict is Verdict.MISTAKE

    @property
    def better_move(self) -> Move | None:
        """The move that beats `advice` for these exact cards, unless `move` is a mistake."""
        values = self.evaluation.values
        candidate = self.evaluation.best_move if self.move is self.advice else self.move
        return candidate if values[candidate] > values[self.advice] else None


def grade_move(decision: Decision, move: Move, composition: Composition | None = None) -> Grade:
    """`move` must be legal. `composition` changes the values, but never the advice."""
    if composition is None:
        return _grade_on_full_shoe(decision, move)
    return build_grade(decision, move, evaluate_decision(decision, composition))


def grade_advice(decision: Decision, composition: Composition | None = None) -> Grade:
    return grade_move(decision, get_advice(decision), composition)


def build_grade(decision: Decision, move: Move, evaluation: Evaluation) -> Grade:
    cell = None if decision.is_insurance else find_cell(decision)
    return Grade(decision, move, get_advice(decision), cell, evaluation)


@lru_cache(maxsize=1024)  # measured in docs/performance.md
def _grade_on_full_shoe(decision: Decision, move: Move) -> Grade:
    return build_grade(decision, move, evaluate_decision(decision))
