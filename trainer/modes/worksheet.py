"""A worksheet's questions: a seeded quiz's hands, then calculations on further hands."""

from itertools import product

from msgspec import Struct

from game.moves import Decision, Move
from trainer.modes.drill_plan import DrillPlan
from trainer.modes.quiz import MAX_LENGTH
from trainer.solver.evaluation import evaluate_decision
from trainer.text.working import WorkingStep, build_working

MAX_CALCULATION_COUNT = 12
_CALCULATED_MOVES = (Move.STAND, Move.HIT, Move.INSURE)  # asked in turn, on one hand


class Calculation(Struct, frozen=True):
    decision: Decision
    dealer_step: WorkingStep | None  # the data that a stand is calculated from
    answer_step: WorkingStep

    @property
    def is_hit_better(self) -> bool:
        values = evaluate_decision(self.decision).values
        return values[Move.HIT] > values[Move.STAND]


def list_decisions(plan: DrillPlan, question_numbers: range) -> list[Decision]:
    openings = plan.generate_seeded_openings(question_numbers)
    return [opening.build_decision(plan.source.rules) for opening in openings]


def list_calculations(plan: DrillPlan, calculation_count: int) -> list[Calculation]:
    """The hands follow the longest quiz's, so that a sheet's length does not change them."""
    decisions = list_decisions(plan, range(MAX_LENGTH + 1, MAX_LENGTH + 1 + calculation_count))
    questions = list(product(decisions, _CALCULATED_MOVES))[:calculation_count]
    return [_build_calculation(decision, move) for decision, move in questions]


def _build_calculation(decision: Decision, move: Move) -> Calculation:
    if move is Move.INSURE:
        decision = Decision(decision.rules, decision.ranks[:2], "A", is_insurance=True)
    steps = build_working(decision, moves=[move])
    return Calculation(decision, steps[0] if move is Move.STAND else None, steps[-1])
