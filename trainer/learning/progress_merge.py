"""Combines the visit's progress with a link's. Merging the same link again changes nothing."""

from copy import replace
from operator import attrgetter

from trainer.learning.course_position import get_position_sort_key
from trainer.learning.progress import (
    KNOWN_STATUSES,
    CellRecord,
    Progress,
    add_counts,
    subtract_counts,
)

MAX_VISIT_ID_COUNT = 3


def merge_progress(visit: Progress, link: Progress) -> Progress:
    """Both must have the same `rules`.

    Two scores with a common history overlap, so the larger is taken. That holds for the course,
    and for practice unless `visit_ids` are disjoint, in which case the scores are added.
    """
    both = (visit, link)
    course = max(both, key=attrgetter("course_decision_count"))
    shared_ids = set(visit.visit_ids) & set(link.visit_ids)
    is_disjoint = visit.visit_ids and link.visit_ids and not shared_ids
    larger_practice = max(both, key=attrgetter("practice_decision_count"))
    decision_counts, correct_counts = course.course_decision_counts, course.course_correct_counts
    for source in both if is_disjoint else [larger_practice]:
        decisions = subtract_counts(source.decision_counts, source.course_decision_counts)
        correct = subtract_counts(source.correct_counts, source.course_correct_counts)
        decision_counts = add_counts(decision_counts, decisions)
        correct_counts = add_counts(correct_counts, correct)
    timeout_counts = (visit.timeout_count, link.timeout_count)
    # The first ID of each side must survive the truncation, or a second merge would add again.
    visit_ids = (*visit.visit_ids[:1], *link.visit_ids[:1], *visit.visit_ids, *link.visit_ids)
    response_times = sorted(link.response_times + visit.response_times, key=lambda entry: entry[2])
    return replace(
        visit,
        records=tuple(
            record if record is other else max(record, other, key=_get_record_sort_key)
            for record, other in zip(visit.records, link.records, strict=True)
        ),
        decision_counts=decision_counts,
        correct_counts=correct_counts,
        streak=max(both, key=attrgetter("decision_count")).streak,
        timeout_count=sum(timeout_counts) if is_disjoint else max(timeout_counts),
        response_times=tuple(sorted({entry[0]: entry for entry in response_times}.values())),
        course_position=max(link.course_position, visit.course_position, key=get_position_sort_key),
        course_decision_counts=course.course_decision_counts,
        course_correct_counts=course.course_correct_counts,
        visit_ids=tuple(dict.fromkeys(visit_ids))[:MAX_VISIT_ID_COUNT],
    )


def _get_record_sort_key(record: CellRecord) -> tuple[int, bool]:
    """No answer lowers this key, so the later of two records with a common history is larger."""
    return record.miss_count, record.status in KNOWN_STATUSES
