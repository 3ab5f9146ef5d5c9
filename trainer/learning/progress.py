"""What a learner has shown so far. Its size is bounded, however many decisions it records."""

from copy import replace
from enum import StrEnum
from operator import sub

from msgspec import Struct

from game.moves import Move
from game.rules import Rules
from trainer.learning.cell_statistics import compute_cell_statistics
from trainer.learning.openings import get_top_points
from trainer.strategy.cells import CELL_INDICES, CELLS, UPCARDS, Cell, Row, Section
from trainer.strategy.grading import Grade, Verdict

COOLDOWN_HAND_COUNT = 3  # other hands that are asked before a cell may return
MAX_MISS_COUNT = 9
_MAX_CELLS_PER_HAND = 8
_MAX_RECENT_MISS_COUNT = 16
_SECTIONS = tuple(Section)


class CellStatus(StrEnum):
    UNSEEN = "unseen"
    RIGHT = "right"
    MISSED = "missed"
    CORRECTED = "corrected"  # missed, and answered correctly since


KNOWN_STATUSES = (CellStatus.RIGHT, CellStatus.CORRECTED)  # the last answer was correct


class CellRecord(Struct, frozen=True, cache_hash=True):
    status: CellStatus = CellStatus.UNSEEN
    miss_count: int = 0
    wrong_move: Move | None = None  # the latest

    def add_miss(self, move: Move) -> CellRecord:
        return CellRecord(CellStatus.MISSED, min(self.miss_count + 1, MAX_MISS_COUNT), move)

    def add_correct_answer(self) -> CellRecord:
        return replace(self, status=CellStatus.CORRECTED if self.miss_count else CellStatus.RIGHT)


UNSEEN_RECORD = CellRecord()


def add_counts(*counts: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*counts, strict=True)))


def subtract_counts(counts: tuple[int, ...], other: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(sub, counts, other, strict=True))


class Progress(Struct, frozen=True):
    rules: Rules  # that `records` are valid for
    records: tuple[CellRecord, ...] = (UNSEEN_RECORD,) * len(CELLS)
    decision_counts: tuple[int, ...] = (0, 0, 0)  # by Section
    correct_counts: tuple[int, ...] = (0, 0, 0)  # by Section
    streak: int = 0
    timeout_count: int = 0  # questions left unanswered, which are in neither count above
    # For each timed row: (index of its first cell, total tenths of a second, answer count).
    response_times: tuple[tuple[int, int, int], ...] = ()
    course_position: tuple[int, ...] = ()  # interpreted by the course
    recent_hands: tuple[tuple[int, ...], ...] = ((),)  # the cell indices asked in each
    recent_misses: tuple[tuple[int, int], ...] = ()  # (cell index, points of the top card)
    # The course's share of `decision_counts` and `correct_counts`. The rest is practice's.
    course_decision_counts: tuple[int, ...] = (0, 0, 0)
    course_correct_counts: tuple[int, ...] = (0, 0, 0)
    visit_ids: tuple[int, ...] = ()  # the visits whose practice is counted here

    @property
    def decision_count(self) -> int:
        return sum(self.decision_counts)

    @property
    def correct_count(self) -> int:
        return sum(self.correct_counts)

    @property
    def course_decision_count(self) -> int:
        return sum(self.course_decision_counts)

    @property
    def practice_decision_count(self) -> int:
        return self.decision_count - self.course_decision_count

    @property
    def cooldown_cell_indices(self) -> set[int]:
        return {index for hand in self.recent_hands for index in hand}

    def find_cells(self, *statuses: CellStatus) -> list[int]:
        return [index for index, record in enumerate(self.records) if record.status in statuses]

    def find_missed_cells(self) -> list[int]:
        """Includes the cells that have been corrected."""
        return self.find_cells(CellStatus.MISSED, CellStatus.CORRECTED)

    def change_rules(self, rules: Rules) -> Progress:
        """Resets each record whose answer changes, or whose wrong move becomes illegal."""
        if self.rules == rules:
            return self
        old_statistics, new_statistics = map(compute_cell_statistics, (self.rules, rules))
        records = tuple(
            record
            if (old.answer, old.is_distinct_fallback) == (new.answer, new.is_distinct_fallback)
            and (record.wrong_move is None or record.wrong_move in new.costs)
            else UNSEEN_RECORD
            for record, old, new in zip(self.records, old_statistics, new_statistics, strict=True)
        )
        return replace(self, rules=rules, records=records, course_position=())

    def record_response_time(self, row: Row, seconds: float) -> Progress:
        key = CELL_INDICES[Cell(row, UPCARDS[0])]
        entries = {index: (tenths, count) for index, tenths, count in self.response_times}
        tenths, count = entries.get(key, (0, 0))
        entries[key] = (tenths + round(seconds * 10), count + 1)
        return replace(
            self, response_times=tuple((index, *entry) for index, entry in entries.items())
        )

    def record_timeout(self) -> Progress:
        return replace(self, timeout_count=self.timeout_count + 1, streak=0)

    def start_hand(self) -> Progress:
        return replace(self, recent_hands=(*self.recent_hands[-COOLDOWN_HAND_COUNT:], ()))

    def record_course_grade(self, grade: Grade) -> Progress:
        progress = self.record_grades(grade)
        new_decisions = subtract_counts(progress.decision_counts, self.decision_counts)
        new_correct = subtract_counts(progress.correct_counts, self.correct_counts)
        return replace(
            progress,
            course_decision_counts=add_counts(self.course_decision_counts, new_decisions),
            course_correct_counts=add_counts(self.course_correct_counts, new_correct),
        )

    def record_grades(self, *grades: Grade) -> Progress:
        """Adds `grades`, in order, to the current hand. Insurance has no cell and is ignored."""
        records, streak = list(self.records), self.streak
        decision_counts, correct_counts = list(self.decision_counts), list(self.correct_counts)
        current_hand, recent_misses = list(self.recent_hands[-1]), list(self.recent_misses)
        for grade in grades:
            if grade.cell is None:
                continue
            index, section_index = CELL_INDICES[grade.cell], _SECTIONS.index(grade.cell.row.section)
            verdict = grade.verdict
            decision_counts[section_index] += 1
            current_hand.append(index)
            if verdict is Verdict.MISTAKE:
                streak = 0
                records[index] = records[index].add_miss(grade.move)
                recent_misses.append((index, get_top_points(grade.decision.ranks)))
                continue
            streak += 1
            correct_counts[section_index] += 1
            if verdict is Verdict.CORRECT:  # an exception is no evidence about the cell
                records[index] = records[index].add_correct_answer()
        return replace(
            self,
            records=tuple(records),
            decision_counts=tuple(decision_counts),
            correct_counts=tuple(correct_counts),
            streak=streak,
            recent_hands=(*self.recent_hands[:-1], tuple(current_hand[-_MAX_CELLS_PER_HAND:])),
            recent_misses=tuple(recent_misses[-_MAX_RECENT_MISS_COUNT:]),
        )
