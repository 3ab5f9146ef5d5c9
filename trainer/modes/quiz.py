"""The quiz: a seed's openings, graded only at the end."""

from msgspec import Struct

from game.moves import MOVE_BY_LETTER, Move, validate_move
from game.round import Round
from trainer.learning.progress import Progress
from trainer.modes.actions import Action, UnavailableActionError
from trainer.modes.drill_plan import DrillPlan
from trainer.strategy.grading import Grade, grade_advice, grade_move

DEFAULT_LENGTH = 20
MAX_LENGTH = 100
TIMEOUT_LETTER = "T"


class AnswerLog(Struct, frozen=True):
    answers: str = ""  # a move history, with TIMEOUT_LETTER for an unanswered question
    response_tenths: tuple[int, ...] = ()  # of a second, for each timed answer; 0 if unknown


class QuizResult(Struct, frozen=True):
    grades: tuple[Grade, ...]  # of the answered questions
    timeouts: tuple[Grade, ...]  # the chart's move for each unanswered question
    timed_grades: tuple[tuple[Grade, float], ...]  # with the response time in seconds

    @property
    def mistakes(self) -> list[Grade]:
        return [grade for grade in self.grades if grade.is_mistake]

    @property
    def mean_seconds(self) -> float:
        """0 if no answer was timed."""
        return sum(seconds for _, seconds in self.timed_grades) / max(len(self.timed_grades), 1)

    def add_to_progress(self, progress: Progress) -> Progress:
        progress = progress.record_grades(*self.grades)
        for grade, seconds in self.timed_grades:
            if grade.cell:
                progress = progress.record_response_time(grade.cell.row, seconds)
        for _ in self.timeouts:
            progress = progress.record_timeout()
        return progress


def deal_question(plan: DrillPlan, log: AnswerLog) -> Round:
    number = len(log.answers) + 1
    return plan.source.deal_round(number, opening=next(plan.generate_seeded_openings([number])))


def apply_action(
    plan: DrillPlan, length: int, log: AnswerLog, action: Action, seconds: float | None
) -> AnswerLog:
    match action:
        case Move() if len(log.answers) < length:
            deal_question(plan, log).validate_move(action)
            letter = action.letter
        case "timeout" if len(log.answers) < length and plan.style.timer_seconds:
            letter, seconds = TIMEOUT_LETTER, plan.style.timer_seconds
        case _:
            raise UnavailableActionError
    tenths = (round(10 * (seconds or 0)),) if plan.style.is_timed else ()
    return AnswerLog(log.answers + letter, log.response_tenths + tenths)


def grade_quiz(plan: DrillPlan, log: AnswerLog) -> QuizResult:
    """Raises `IllegalMoveError` if an answer is not legal for its question."""
    openings = plan.generate_seeded_openings(range(1, len(log.answers) + 1))
    all_grades, grades, timeouts = [], [], []
    for opening, letter in zip(openings, log.answers, strict=True):
        decision = opening.build_decision(plan.source.rules)
        if letter == TIMEOUT_LETTER:
            timeouts.append(grade := grade_advice(decision))
        else:
            validate_move(decision, MOVE_BY_LETTER[letter])
            grades.append(grade := grade_move(decision, MOVE_BY_LETTER[letter]))
        all_grades.append(grade)
    timed = zip(all_grades, log.response_tenths, strict=False)
    timed_grades = tuple((grade, tenths / 10) for grade, tenths in timed if tenths)
    return QuizResult(tuple(grades), tuple(timeouts), timed_grades)
