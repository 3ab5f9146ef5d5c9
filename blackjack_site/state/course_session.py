"""The visit's furthest position in the course, which the session keeps beside the address."""

from copy import replace

from django.http import HttpRequest

from blackjack_site.state.progress_codec import load_progress, save_progress
from game.rules import Rules
from trainer.learning.course_position import InvalidPositionError
from trainer.learning.progress import KNOWN_STATUSES
from trainer.learning.progress_merge import merge_progress
from trainer.modes.course import CourseState, create_state
from trainer.strategy.cells import CELL_INDICES


def load_course(request: HttpRequest, rules: Rules) -> CourseState:
    progress = load_progress(request, rules)
    try:
        return create_state(progress)
    except InvalidPositionError:  # practice stores a link's position without validating it
        return create_state(replace(progress, course_position=()))


def save_course(request: HttpRequest, visit: CourseState, state: CourseState) -> None:
    """Merges `state` into `visit`, which is the result of `load_course`."""
    progress = merge_progress(visit.progress, state.export_progress())
    if move := state.position.move:
        # The merge prefers the record with more misses, but this answer is the cell's latest.
        index, records = CELL_INDICES[state.position.cell], list(progress.records)
        if state.progress.records[index].status in KNOWN_STATUSES:
            records[index] = records[index].add_correct_answer()
        elif records[index].status in KNOWN_STATUSES:
            records[index] = records[index].add_miss(move)
        progress = replace(progress, records=tuple(records))
    save_progress(request, progress)
