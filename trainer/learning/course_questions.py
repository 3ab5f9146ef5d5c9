"""Draws the course's questions, deterministically from the learner's position and records."""

from collections import Counter
from collections.abc import Iterator
from copy import replace
from functools import lru_cache
from random import Random

from game.dealing import RoundSource
from game.round import Opening, Round
from game.rules import Rules
from trainer.learning.casino import choose_cell_by_frequency, draw_casino_opening
from trainer.learning.course_plan import build_course_plan
from trainer.learning.course_position import CoursePosition, QuestionKind, find_due_retry
from trainer.learning.course_topics import get_topic
from trainer.learning.draws import shuffle_items
from trainer.learning.openings import draw_cell_opening
from trainer.learning.progress import KNOWN_STATUSES, Progress
from trainer.strategy.cells import CELL_INDICES, CELLS, OPENING_CELLS, Cell
from trainer.strategy.grading import grade_advice
from trainer.strategy.rules_of_thumb import RuleOfThumb, find_rule_of_thumb

_MAX_DRAW_COUNT = 16


def choose_question(position: CoursePosition, progress: Progress) -> CoursePosition:
    """Sets the cell and hand of question `position.question_number`, and advances `cursor`.

    A hand could let a wrong rule pass if it is an exception to the chart, or if the learner's last
    wrong move in the cell is illegal on it. Such a hand is drawn again.
    """
    position = _choose_cell(position, progress)
    wrong_move = progress.records[CELL_INDICES[position.cell]].wrong_move
    for draw_index in range(_MAX_DRAW_COUNT):
        position = replace(position, draw_index=draw_index)
        grade = grade_advice(draw_opening(position, progress.rules).build_decision(progress.rules))
        if not grade.better_move and wrong_move in (None, *grade.evaluation.values):
            break
    return position


def deal_question(position: CoursePosition, rules: Rules) -> Round:
    source = RoundSource(rules, "course", has_faces=position.is_exam)
    return source.deal_round(position.question_number, opening=draw_opening(position, rules))


def draw_opening(position: CoursePosition, rules: Rules) -> Opening:
    draw = draw_casino_opening if position.is_exam else draw_cell_opening
    return draw(
        position.cell, rules, Random(f"cards:{position.question_number}:{position.draw_index}")
    )


def count_misses_by_rule(progress: Progress) -> Counter[RuleOfThumb]:
    counts: Counter[RuleOfThumb] = Counter()
    for index in progress.find_missed_cells():
        rule = find_rule_of_thumb(progress.rules, CELLS[index])
        counts[rule] += progress.records[index].miss_count
    return counts


def list_planned_cells(position: CoursePosition, progress: Progress) -> Iterator[Cell | None]:
    """Yields the planned questions from `position.cursor` on. None stands for a review."""
    if not position.is_exam:
        lesson = build_course_plan(progress.rules).lessons[position.topic]
        yield from lesson.questions[position.cursor :]
        return
    for cells in _draw_exam(progress.rules, position.exam_attempt_count)[position.cursor :]:
        yield max(cells, key=lambda cell: progress.records[CELL_INDICES[cell]].miss_count)


def _choose_cell(position: CoursePosition, progress: Progress) -> CoursePosition:
    if retry := find_due_retry(position.retries):
        return replace(position, cell=retry.cell, kind=QuestionKind.RETRY)
    for cell in list_planned_cells(position, progress):
        position = replace(position, cursor=position.cursor + 1)
        if cell:
            return replace(position, cell=cell, kind=QuestionKind.PLANNED)
        if position.passed_topics:  # otherwise there is nothing to review
            break
    cell = _choose_review_cell(position, progress, Random(f"cell:{position.question_number}"))
    return replace(position, cell=cell, kind=QuestionKind.REVIEW)


@lru_cache(maxsize=64)  # measured in docs/performance.md
def _draw_exam(rules: Rules, attempt_number: int) -> tuple[tuple[Cell, ...], ...]:
    """Returns each question's candidate cells, of which the most missed is asked.

    There is one question for each rule, and the rest are drawn by table frequency.
    """
    plan, rng = build_course_plan(rules), Random(f"exam:{attempt_number}")
    questions = []
    for rule in plan.cells_by_rule:
        lesson_cells = plan.lessons[get_topic(rule)].questions
        cells = [cell for cell in lesson_cells if cell and plan.rule_by_cell[cell] == rule]
        questions.append(tuple(shuffle_items(cells, rng)))
    while len(questions) < plan.exam_length:
        questions.append((choose_cell_by_frequency(range(len(OPENING_CELLS)), rules, rng),))
    return tuple(shuffle_items(questions, rng))


def _choose_review_cell(position: CoursePosition, progress: Progress, rng: Random) -> Cell:
    """Chooses the rule with the fewest known cells, which is the likeliest to have been guessed.

    A rule with a pending retry comes last, because its verdict would give that retry's answer.
    """
    cells_by_rule = build_course_plan(progress.rules).cells_by_rule
    topics = position.passed_topics or position.topic
    avoided_cells = [position.cell, *(retry.cell for retry in position.retries)]
    last_rule, *retry_rules = (find_rule_of_thumb(progress.rules, cell) for cell in avoided_cells)
    known_cells = {CELLS[index] for index in progress.find_cells(*KNOWN_STATUSES)}
    rule = min(
        shuffle_items((rule for rule in cells_by_rule if get_topic(rule) in topics), rng),
        key=lambda rule: (
            rule in retry_rules,
            rule == last_rule,
            len(known_cells.intersection(cells_by_rule[rule])),
        ),
    )
    cells = shuffle_items(cells_by_rule[rule], rng)
    return min(cells, key=lambda cell: (cell in avoided_cells, cell in known_cells))
