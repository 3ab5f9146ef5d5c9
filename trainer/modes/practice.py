"""Practice: one graded round after another."""

from copy import replace

from msgspec import Struct

from game.moves import Move
from game.round import Opening, Round
from trainer.learning.progress import Progress
from trainer.modes.actions import Action, Answer, UnavailableActionError
from trainer.modes.drill_plan import DrillPlan
from trainer.strategy.chart import find_cell


class PracticeState(Struct, frozen=True, array_like=True):
    round_number: int
    opening: Opening | None  # None if the cards were dealt or scripted
    moves: str = ""
    is_unfinished: bool = False  # the round has a move, and another decision
    is_hinted: bool = False
    is_timed_out: bool = False  # implies `is_hinted`
    last_answer: Answer | None = None
    was_last_hinted: bool = False
    is_paused: bool = False  # an opening was missed, and stays on display until `next`

    def replay_round(self, plan: DrillPlan) -> Round:
        round_ = plan.source.deal_round(self.round_number, opening=self.opening)
        return round_.replay_moves(self.moves)


def create_state(plan: DrillPlan, progress: Progress, round_number: int = 1) -> PracticeState:
    """Skips rounds without a decision, other than a scripted one."""
    state = _deal_round(plan, progress, round_number)
    if not (state.opening or plan.is_scripted(round_number)) and state.replay_round(plan).is_over:
        return create_state(plan, progress, round_number + 1)
    return state


def apply_action(
    plan: DrillPlan,
    state: PracticeState,
    progress: Progress,
    action: Action,
    seconds: float | None = None,
) -> tuple[PracticeState, Progress]:
    """`seconds` is the response time, if it is known."""
    round_, is_scored = state.replay_round(plan), not (state.is_hinted or state.is_paused)
    match action:
        case Move() if not state.is_paused:
            answer = Answer(round_.validate_move(action), action)
            if plan.style.is_timed and is_scored and seconds is not None:
                progress = progress.record_response_time(find_cell(answer.decision).row, seconds)
            return _apply_answer(plan, state, progress, answer, round_.play_move(action))
        case "next" if round_.is_over or state.is_paused:
            return _deal_round(plan, progress, state.round_number + 1), progress
        case "hint" if not (round_.is_over or state.is_paused):
            return replace(state, is_hinted=True), progress
        case "timeout" if plan.style.timer_seconds and round_.decision and is_scored:
            row, progress = find_cell(round_.decision).row, progress.record_timeout()
            progress = progress.record_response_time(row, plan.style.timer_seconds)
            return replace(state, is_hinted=True, is_timed_out=True), progress
        case "reset":
            progress = Progress(progress.rules)
            round_number = 1 if plan.seed else state.round_number + 1
            return create_state(plan, progress, round_number), progress
    raise UnavailableActionError


def _deal_round(plan: DrillPlan, progress: Progress, round_number: int) -> PracticeState:
    return PracticeState(round_number, plan.choose_opening(round_number, progress))


def _apply_answer(
    plan: DrillPlan, state: PracticeState, progress: Progress, answer: Answer, next_round: Round
) -> tuple[PracticeState, Progress]:
    if not state.moves:
        progress = progress.start_hand()
    if not state.is_hinted:
        progress = progress.record_grades(answer.grade_move())
    if plan.is_openings_only and answer.grade_move().is_mistake:
        next_state = PracticeState(state.round_number, state.opening, is_paused=True)
    elif plan.is_openings_only:
        next_state = _deal_round(plan, progress, state.round_number + 1)
    else:
        moves = state.moves + answer.move.letter
        next_state = PracticeState(state.round_number, state.opening, moves, not next_round.is_over)
    return replace(next_state, last_answer=answer, was_last_hinted=state.is_hinted), progress
