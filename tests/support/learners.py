"""Drives practice without the web layer."""

from game.dealing import RoundSource
from game.moves import Move
from game.rules import Rules
from tests.support.rounds import build_decision
from trainer.learning.progress import Progress
from trainer.modes.drill_plan import DrillPlan
from trainer.modes.practice import apply_action, create_state
from trainer.strategy.chart import get_advice
from trainer.strategy.grading import grade_move

RULES = Rules(has_insurance=False)


def answer_openings(count, choose_move=get_advice, key="key", progress=None, **plan_options):
    """Returns the decisions of `count` openings, and the progress after them."""
    plan = DrillPlan(RoundSource(RULES, key), is_openings_only=True, **plan_options)
    progress = progress or Progress(RULES)
    state, decisions = create_state(plan, progress), []
    while len(decisions) < count:
        if state.is_paused:
            state, progress = apply_action(plan, state, progress, "next")
        decisions.append(state.replay_round(plan).decision)
        state, progress = apply_action(plan, state, progress, choose_move(decisions[-1]))
    return decisions, progress


def record_moves(*answers):
    """Returns the progress after `answers`, each a (hand, upcard, move name) tuple."""
    grades = [
        grade_move(build_decision(hand, upcard), Move(move)) for hand, upcard, move in answers
    ]
    return Progress(RULES).record_grades(*grades)
