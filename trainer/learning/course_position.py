"""A learner's position in the course. It is a stored format: progress links hold it as integers."""

from enum import IntEnum
from itertools import batched

from msgspec import Struct

from game.moves import Move
from trainer.learning.course_plan import CoursePlan
from trainer.learning.course_topics import NO_TOPICS, Topic
from trainer.strategy.cells import CELL_INDICES, CELLS, Cell

FORMAT_VERSION = 1
EXAM = NO_TOPICS  # the value of `CoursePosition.topic` in the exam
MAX_RETRY_COUNT = 40
MAX_REQUIRED_STREAK = 4
MAX_RETRY_DELAY = 5
_MAX_EXAM_MISS_RATIO = 0.1
_MAX_COUNTER = 10**9
_MOVES = (None, Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)


class InvalidPositionError(ValueError):
    """The integers are not a position in the course for these rules."""


class Phase(IntEnum):
    INTRODUCTION = 0
    QUESTION = 1
    VERDICT = 2
    RESULT = 3


class QuestionKind(IntEnum):
    PLANNED = 0
    REVIEW = 1
    RETRY = 2


class Retry(Struct, frozen=True):
    """A missed cell, which returns until it is answered correctly `required_streak` more times."""

    cell: Cell
    delay: int  # the number of other questions to ask first
    required_streak: int


class CoursePosition(Struct, frozen=True):
    topic: Topic
    phase: Phase = Phase.INTRODUCTION
    passed_topics: Topic = NO_TOPICS
    cursor: int = 0  # the number of the lesson's or the exam's planned questions already drawn
    question_number: int = 0  # over the whole course; seeds every random draw
    cell: Cell = CELLS[0]  # of the latest question
    draw_index: int = 0  # selects that question's hand
    kind: QuestionKind = QuestionKind.PLANNED
    move: Move | None = None  # the answer, in the verdict phase
    exam_attempt_count: int = 0
    exam_miss_count: int = 0  # among the planned questions of the latest attempt
    retries: tuple[Retry, ...] = ()

    @property
    def is_exam(self) -> bool:
        return self.topic == EXAM

    @property
    def is_started(self) -> bool:
        return self.question_number > 0

    def get_question_count(self, plan: CoursePlan) -> int:
        return plan.exam_length if self.is_exam else len(plan.lessons[self.topic].questions)

    def is_complete(self, plan: CoursePlan) -> bool:
        return self.is_exam and self.phase is Phase.RESULT and not self.is_exam_failed(plan)

    def is_exam_failed(self, plan: CoursePlan) -> bool:
        return self.is_exam and self.exam_miss_count > get_max_exam_miss_count(plan)


def find_due_retry(retries: tuple[Retry, ...]) -> Retry | None:
    return next((retry for retry in retries if not retry.delay), None)


def get_max_exam_miss_count(plan: CoursePlan) -> int:
    return round(plan.exam_length * _MAX_EXAM_MISS_RATIO)


def encode_position(position: CoursePosition) -> tuple[int, ...]:
    return (
        FORMAT_VERSION,
        position.topic.value,
        position.phase.value,
        position.passed_topics.value,
        position.cursor,
        position.question_number,
        CELL_INDICES[position.cell],
        position.draw_index,
        position.kind.value,
        _MOVES.index(position.move),
        position.exam_attempt_count,
        position.exam_miss_count,
        *(
            value
            for retry in position.retries
            for value in (CELL_INDICES[retry.cell], retry.delay, retry.required_streak)
        ),
    )


def get_position_sort_key(values: tuple[int, ...]) -> tuple[int, ...]:
    """Orders encoded positions, valid or not. Every action in the course increases the key."""
    match values:
        case (_, _, phase, passed_topics, _, question_number, *_):
            # An introduction keeps the number of the question before it.
            return passed_topics.bit_count(), question_number, phase == Phase.INTRODUCTION, phase
    return ()


def decode_position(values: tuple[int, ...], plan: CoursePlan) -> CoursePosition:
    """Raises `InvalidPositionError` if a value is out of range for `plan`."""
    try:
        version, topic, phase, passed, cursor, number, cell, draw_index, *tail = values
        kind, move, attempt_count, miss_count, *retry_values = tail
        position = CoursePosition(
            Topic(topic),
            Phase(phase),
            Topic(passed),
            cursor,
            number,
            CELLS[cell],
            draw_index,
            QuestionKind(kind),
            _MOVES[move],
            attempt_count,
            miss_count,
            tuple(
                Retry(CELLS[index], delay, streak)
                for index, delay, streak in batched(retry_values, 3, strict=True)
            ),
        )
    except (IndexError, ValueError) as error:
        raise InvalidPositionError(values) from error
    is_in_range = all(0 <= value <= _MAX_COUNTER for value in values)
    if not (version == FORMAT_VERSION and is_in_range and _is_consistent(position, plan)):
        raise InvalidPositionError(values)
    return position


def _is_consistent(position: CoursePosition, plan: CoursePlan) -> bool:
    if position.is_exam:
        is_reachable = position.passed_topics == plan.topics
    else:
        is_reachable = position.topic in plan.lessons and position.passed_topics in plan.topics
    return (
        is_reachable
        and position.cursor <= position.get_question_count(plan)
        and (
            position.phase is not Phase.RESULT
            or position.cursor == position.get_question_count(plan)
        )
        and position.exam_miss_count <= plan.exam_length
        and (position.move is not None) == (position.phase is Phase.VERDICT)
        and len(position.retries) <= MAX_RETRY_COUNT
        and all(
            retry.delay <= MAX_RETRY_DELAY and 1 <= retry.required_streak <= MAX_REQUIRED_STREAK
            for retry in position.retries
        )
    )
