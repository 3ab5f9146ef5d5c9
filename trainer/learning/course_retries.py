"""When a missed cell returns, and so how many answers a lesson or the exam still needs."""

from trainer.learning.course_plan import CoursePlan, build_course_plan
from trainer.learning.course_position import (
    MAX_REQUIRED_STREAK,
    MAX_RETRY_COUNT,
    MAX_RETRY_DELAY,
    CoursePosition,
    Phase,
    QuestionKind,
    Retry,
    find_due_retry,
)
from trainer.learning.course_questions import count_misses_by_rule, list_planned_cells
from trainer.learning.progress import CellStatus, Progress
from trainer.strategy.cells import CELL_INDICES, Cell

_FIRST_RETRY_DELAY = 2

type Retries = tuple[Retry, ...]


def update_retries(position: CoursePosition, progress: Progress, is_mistake: bool) -> Retries:
    """Returns the retries after the answer to `position.cell`, which `progress` has recorded.

    Each miss of a rule lengthens the streak that it requires, so guessing does not converge.
    """
    plan, cell = build_course_plan(progress.rules), position.cell
    missed_cells = _find_missed_cells(position.retries, progress)
    if not is_mistake:
        return _advance_retries(plan, position.retries, missed_cells, cell, position.kind)
    rule = plan.rule_by_cell[cell]
    # The new retry carries the rule's streak.
    retries = [
        Retry(retry.cell, retry.delay, 1) if plan.rule_by_cell[retry.cell] == rule else retry
        for retry in _advance_retries(
            plan, position.retries, missed_cells, cell, QuestionKind.PLANNED
        )
        if retry.cell != cell
    ]
    streak = min(1 + count_misses_by_rule(progress)[rule], MAX_REQUIRED_STREAK)
    return (*retries, Retry(cell, _FIRST_RETRY_DELAY, streak))[-MAX_RETRY_COUNT:]


def count_remaining_answers(position: CoursePosition, progress: Progress) -> int:
    """Returns the number of answers that end this lesson or exam, if all of them are correct.

    A lesson waits for each miss to be corrected once. The exam waits for its whole streak.
    """
    plan, retries, answer_count = build_course_plan(progress.rules), position.retries, 0
    missed_cells = _find_missed_cells(retries, progress)
    cells = list(list_planned_cells(position, progress))
    if not position.passed_topics:  # there is nothing to review
        cells = [cell for cell in cells if cell]
    if position.phase is Phase.QUESTION:
        missed_cells.discard(position.cell)
        retries = _advance_retries(plan, retries, missed_cells, position.cell, position.kind)
        answer_count += 1
    while retries and (cells or missed_cells or position.is_exam):
        if retry := find_due_retry(retries):
            cell: Cell | None = retry.cell
            kind = QuestionKind.RETRY
        else:
            cell = cells.pop(0) if cells else None
            kind = QuestionKind.PLANNED if cell else QuestionKind.REVIEW
        missed_cells.discard(cell)
        retries = _advance_retries(plan, retries, missed_cells, cell, kind)
        answer_count += 1
    return answer_count + len(cells)


def _advance_retries(
    plan: CoursePlan,
    retries: Retries,
    missed_cells: set[Cell],
    cell: Cell | None,
    kind: QuestionKind,
) -> Retries:
    """Applies a correct answer in `cell`.

    A verdict reveals its rule's answers, so it postpones the corrected retries of that rule. A
    review avoids those rules and postpones nothing, so its cell need not be known in advance.
    """
    rule = plan.rule_by_cell[cell] if cell and kind is not QuestionKind.REVIEW else None
    next_retries = []
    for retry in retries:
        is_postponed = plan.rule_by_cell[retry.cell] == rule and retry.cell not in missed_cells
        delay = MAX_RETRY_DELAY if is_postponed else max(retry.delay - 1, 0)
        if streak := retry.required_streak - (kind is QuestionKind.RETRY and retry.cell == cell):
            next_retries.append(Retry(retry.cell, delay, streak))
    return tuple(next_retries)


def _find_missed_cells(retries: Retries, progress: Progress) -> set[Cell]:
    return {
        retry.cell
        for retry in retries
        if progress.records[CELL_INDICES[retry.cell]].status is CellStatus.MISSED
    }
