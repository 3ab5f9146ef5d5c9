from itertools import pairwise
from random import Random

import pytest

from game.moves import Move, get_legal_moves
from tests.support.course_learners import Learner, draw_errors, list_rule_errors, take_course
from tests.support.rounds import build_rules
from trainer.learning.course_plan import build_course_plan
from trainer.learning.course_position import EXAM, Phase, QuestionKind
from trainer.learning.course_topics import (
    NO_TOPICS,
    Topic,
    build_learnt_chart,
    compute_learnt_edge,
    get_topic,
)
from trainer.learning.progress import Progress
from trainer.modes.actions import UnavailableActionError
from trainer.modes.course import apply_action, create_state, open_topic
from trainer.strategy.cells import OPENING_ROWS, UPCARDS, Cell
from trainer.strategy.chart import build_chart, get_advice, get_cell_moves
from trainer.strategy.rules_of_thumb import derive_rules_of_thumb, find_rule_of_thumb


def build_course_rules(**url_values):
    return build_rules(split="value", insurance="off", **url_values)


RULES = build_course_rules()
RULE_SETS = {
    "default": RULES,
    "h17-late-surrender": build_course_rules(soft17="hit", surrender="on", rsa="on"),
    "european": build_course_rules(hole="european", double="9-11"),
    "one-deck-early-surrender": build_course_rules(
        decks="1", soft17="hit", hole="obo", surrender="early"
    ),
    # In these two, surrender is worth less after the lessons before it than after the first two.
    "no-das-late-surrender": build_course_rules(das="off", surrender="on"),
    "one-deck-late-surrender": build_course_rules(decks="1", soft17="hit", surrender="on"),
    "restricted": build_course_rules(double="10-11", das="off", hands="2"),
}
for_each_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


class ScriptedLearner(Learner):
    """Plays the chart, except on the question numbers in `missed_numbers`."""

    def __init__(self, missed_numbers):
        super().__init__()
        self.missed_numbers, self.number = missed_numbers, 0

    def choose_move(self, decision):
        self.number += 1
        is_correct = self.number not in self.missed_numbers
        advice = get_advice(decision)
        return next(move for move in get_legal_moves(decision) if (move is advice) == is_correct)


def is_complete(state):
    return state.position.is_complete(state.plan)


def test_learnt_edge_ranges_from_dealer_strategy_to_chart():
    # Both edges are from Eric Farmer's analyser.
    assert compute_learnt_edge(RULES, NO_TOPICS) == pytest.approx(0.056756476, abs=1e-6)
    all_topics = build_course_plan(RULES).topics
    assert compute_learnt_edge(RULES, all_topics) == pytest.approx(0.004059224, abs=1e-6)


@for_each_rule_set
def test_lessons_are_ordered_by_gain_and_compose_the_chart(rules):
    plan = build_course_plan(rules)
    topic_sets = [NO_TOPICS, *(lesson.cumulative_topics for lesson in plan.lessons.values())]
    edges = [compute_learnt_edge(rules, topics) for topics in topic_sets]
    gains = [before - after for before, after in pairwise(edges)]
    assert 6 <= len(plan.lessons) <= 10
    assert gains == sorted(gains, reverse=True)
    assert build_learnt_chart(rules, plan.topics) == build_chart(rules)


@for_each_rule_set
def test_chart_player_finishes_within_200_decisions(rules):
    state, history = take_course(rules, Learner())
    assert is_complete(state)
    assert len(history) <= 200


@for_each_rule_set
def test_lessons_ask_every_row_and_both_sides_of_every_boundary(rules):
    _, history = take_course(rules, Learner())
    asked_cells = {grade.cell for position, grade in history if not position.is_exam}
    for row in (row for rows in OPENING_ROWS.values() for row in rows):
        assert any(cell.row == row for cell in asked_cells)
        for left, right in pairwise(Cell(row, upcard) for upcard in UPCARDS):
            if get_cell_moves(rules, left)[0] is not get_cell_moves(rules, right)[0]:
                assert {left, right} <= asked_cells


@for_each_rule_set
def test_questions_are_taught_first_and_have_one_correct_answer(rules):
    _, history = take_course(rules, Learner())
    for position, grade in history:
        assert grade.cell == position.cell
        assert grade.better_move is None
        topic = get_topic(find_rule_of_thumb(rules, grade.cell))
        assert topic in position.passed_topics | position.topic


def test_every_later_lesson_reviews_an_earlier_one():
    _, history = take_course(RULES, Learner())
    reviewing_topics = {
        position.topic
        for position, grade in history
        if get_topic(find_rule_of_thumb(RULES, grade.cell)) in position.passed_topics
    }
    assert reviewing_topics == {*list(build_course_plan(RULES).lessons)[1:], EXAM}


def test_exam_asks_every_rule_with_face_cards_and_longer_hands():
    _, history = take_course(RULES, Learner())
    grades = [grade for position, grade in history if position.is_exam]
    assert {find_rule_of_thumb(RULES, grade.cell) for grade in grades} == set(
        derive_rules_of_thumb(RULES)
    )
    assert any(len(grade.decision.ranks) > 2 for grade in grades)
    assert any({"J", "Q", "K"} & {*grade.decision.ranks} for grade in grades)


@pytest.mark.parametrize("rule", derive_rules_of_thumb(RULES), ids=lambda rule: rule.rows[0].name)
def test_every_wrong_move_and_shifted_boundary_fails_its_lesson(rule):
    errors = list_rule_errors(RULES, rule)

    assert errors
    for error in errors:
        state, history = take_course(RULES, Learner({rule: error}), 45, get_topic(rule))
        assert any(grade.is_mistake for _, grade in history), error
        assert get_topic(rule) not in state.position.passed_topics, error


@pytest.mark.parametrize("seed", range(10))
def test_echoing_corrections_does_not_pass(seed):
    rng = Random(seed)
    rule, error = draw_errors(RULES, rng).popitem()
    state, _ = take_course(RULES, Learner({rule: error}, echo_length=4), max_decision_count=500)
    assert not is_complete(state)


def test_guessing_does_not_pass():
    errors = {rule: {} for rule in derive_rules_of_thumb(RULES)}
    state, _ = take_course(RULES, Learner(errors, Random(1), is_guessing=True))
    assert not state.position.exam_attempt_count


@pytest.mark.parametrize("seed", range(10))
def test_learner_with_a_third_of_the_rules_wrong_finishes_knowing_them_all(seed):
    rng = Random(seed)
    learner = Learner(draw_errors(RULES, rng), rng, learning_probability=0.4)
    state, _ = take_course(RULES, learner, max_decision_count=250)
    assert is_complete(state)
    assert not learner.errors


def test_missed_cell_returns_after_two_other_hands_and_again_later():
    _, history = take_course(RULES, ScriptedLearner({1}))
    retries = [
        index for index, (position, _) in enumerate(history) if position.kind is QuestionKind.RETRY
    ]
    assert [history[index][1].cell for index in retries] == [history[0][1].cell] * 2
    assert retries[0] == 3
    assert retries[1] > retries[0] + 5


@pytest.mark.parametrize(("miss_count", "attempt_count"), [(3, 1), (4, 2)])
def test_exam_is_repeated_after_more_than_three_misses(miss_count, attempt_count):
    first_number = 1 + sum(not position.is_exam for position, _ in take_course(RULES, Learner())[1])
    # Offsets 3 to 5 are the retries of the first three misses, which are not marked.
    offsets = (0, 1, 2, 6)[:miss_count]
    state, _ = take_course(RULES, ScriptedLearner({first_number + offset for offset in offsets}))
    assert is_complete(state)
    assert state.position.exam_attempt_count == attempt_count


def test_exam_cannot_be_opened_before_every_lesson_is_passed():
    state = open_topic(create_state(Progress(RULES)), EXAM)
    assert (state.position.topic, state.position.phase) == (Topic.HIT_OR_STAND, Phase.INTRODUCTION)


def test_question_cannot_be_skipped_or_answered_twice():
    question = apply_action(create_state(Progress(RULES)), "start")
    with pytest.raises(UnavailableActionError):
        apply_action(question, "next")
    with pytest.raises(UnavailableActionError):
        apply_action(apply_action(question, Move.HIT), Move.STAND)
