from random import Random

import pytest

from tests.support.course_learners import Learner
from tests.support.rounds import build_rules
from trainer.learning.course_position import Phase, encode_position, get_position_sort_key
from trainer.learning.course_questions import draw_opening
from trainer.learning.progress import Progress
from trainer.modes.course import apply_action, create_state


@pytest.mark.parametrize("surrender", ["off", "on"])
@pytest.mark.parametrize("slip_probability", [0, 0.03, 0.1, 0.3])
@pytest.mark.parametrize("seed", range(3))
def test_every_correct_answer_lowers_the_remaining_count_by_one(surrender, slip_probability, seed):
    rules = build_rules(split="value", insurance="off", surrender=surrender)
    state = create_state(Progress(rules))
    learner = Learner(rng=Random(seed), slip_probability=slip_probability)
    while not state.position.is_complete(state.plan) and state.position.question_number < 400:
        previous, position = state, state.position
        if position.phase is Phase.QUESTION:
            move = learner.choose_move(draw_opening(position, rules).build_decision(rules))
            state = apply_action(state, move)
            if not previous.grade_move(move).is_mistake:
                assert state.remaining_count == previous.remaining_count - 1
        else:
            state = apply_action(state, "next")
            if position.phase is Phase.VERDICT:
                assert state.remaining_count == previous.remaining_count
        keys = [get_position_sort_key(encode_position(each.position)) for each in (previous, state)]
        assert keys[0] < keys[1]
