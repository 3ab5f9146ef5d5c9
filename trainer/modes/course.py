"""The course: each lesson is introduced, and then drilled until its misses are corrected."""

from copy import replace

from msgspec import Struct

from game.moves import Move, get_legal_moves, validate_move
from trainer.learning.course_plan import CoursePlan, build_course_plan
from trainer.learning.course_position import (
    EXAM,
    CoursePosition,
    InvalidPositionError,
    Phase,
    QuestionKind,
    decode_position,
    encode_position,
)
from trainer.learning.course_questions import choose_question, draw_opening
from trainer.learning.course_retries import count_remaining_answers, update_retries
from trainer.learning.course_topics import Topic
from trainer.learning.progress import Progress
from trainer.modes.actions import Action, UnavailableActionError
from trainer.strategy.grading import Grade, grade_move


class CourseState(Struct, frozen=True):
    progress: Progress  # its `course_position` is stale until `export_progress`
    position: CoursePosition

    @property
    def plan(self) -> CoursePlan:
        return build_course_plan(self.progress.rules)

    @property
    def remaining_count(self) -> int:
        return count_remaining_answers(self.position, self.progress)

    def export_progress(self) -> Progress:
        return replace(self.progress, course_position=encode_position(self.position))

    def grade_move(self, move: Move) -> Grade:
        """Raises `IllegalMoveError` if `move` is not legal for the latest question."""
        rules = self.progress.rules
        decision = draw_opening(self.position, rules).build_decision(rules)
        validate_move(decision, move)
        return grade_move(decision, move)


def create_state(progress: Progress) -> CourseState:
    """Resumes at `progress.course_position`, or else at the first lesson's introduction.

    Raises `InvalidPositionError` if that position is not valid under `progress.rules`.
    """
    rules, plan = progress.rules, build_course_plan(progress.rules)
    if not progress.course_position:
        return CourseState(progress, CoursePosition(next(iter(plan.lessons))))
    position = decode_position(progress.course_position, plan)
    if position.move and position.move not in get_legal_moves(
        draw_opening(position, rules).build_decision(rules)
    ):
        raise InvalidPositionError(progress.course_position)
    return CourseState(progress, position)


def open_topic(state: CourseState, topic: Topic) -> CourseState:
    """Goes to the introduction of `topic`. For `EXAM`, any lesson not yet passed comes first."""
    if topic == EXAM:
        topic = find_next_topic(state)
    position = replace(state.position, topic=topic, phase=Phase.INTRODUCTION, cursor=0, move=None)
    return CourseState(state.progress, position)


def find_next_topic(state: CourseState) -> Topic:
    passed_topics = state.position.passed_topics
    return next((topic for topic in state.plan.lessons if topic not in passed_topics), EXAM)


def apply_action(state: CourseState, action: Action) -> CourseState:
    position = state.position
    match position.phase, action:
        case Phase.QUESTION, Move() as move:
            return _record_answer(state, state.grade_move(move))
        case Phase.INTRODUCTION, "start" | "next":
            if position.is_exam:
                attempt_count = position.exam_attempt_count + 1
                position = replace(position, exam_attempt_count=attempt_count, exam_miss_count=0)
            return _ask_question(state.progress, position)
        case Phase.VERDICT, "start" if position.is_exam_failed(state.plan):
            return apply_action(open_topic(state, EXAM), "start")
        case Phase.VERDICT, "next" if state.remaining_count:
            return _ask_question(state.progress, position)
        case Phase.VERDICT, "next":
            passed_topics = position.passed_topics | position.topic
            position = replace(position, phase=Phase.RESULT, passed_topics=passed_topics, move=None)
            return CourseState(state.progress, position)
        case Phase.RESULT, "start" | "next" if not position.is_complete(state.plan):
            return open_topic(state, EXAM)
    raise UnavailableActionError


def _ask_question(progress: Progress, position: CoursePosition) -> CourseState:
    number = position.question_number + 1
    position = replace(position, phase=Phase.QUESTION, question_number=number, move=None)
    return CourseState(progress, choose_question(position, progress))


def _record_answer(state: CourseState, grade: Grade) -> CourseState:
    position, progress = state.position, state.progress.record_course_grade(grade)
    is_exam_miss = grade.is_mistake and position.is_exam and position.kind is QuestionKind.PLANNED
    position = replace(
        position,
        phase=Phase.VERDICT,
        move=grade.move,
        exam_miss_count=position.exam_miss_count + is_exam_miss,
        retries=update_retries(position, progress, grade.is_mistake),
    )
    return CourseState(progress, position)
