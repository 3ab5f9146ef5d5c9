from copy import replace
from typing import Any, override

from blackjack_site.forms.practice import PracticeForm, PracticeParameters
from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.round_display import build_round_display
from blackjack_site.presentation.rule_options import remove_table_rules
from blackjack_site.state.progress_codec import save_progress
from blackjack_site.state.progress_link import load_linked_progress
from blackjack_site.views.mode_handler import ModeRequest, SessionMode
from blackjack_site.views.timing import read_response_seconds
from game.round import Round
from trainer.learning.progress import Progress
from trainer.modes import practice
from trainer.modes.actions import Action
from trainer.modes.drill_plan import DrillPlan
from trainer.modes.practice import PracticeState
from trainer.strategy.grading import grade_advice

type PracticeRequest = ModeRequest[PracticeParameters]


class PracticeMode(SessionMode[PracticeParameters, PracticeState]):
    name = "practice"
    form_class = PracticeForm
    state_type = PracticeState
    unfinished_notice = (
        "Your unfinished round does not resume here, and playing this hand ends it. "
        "Your score is kept."
    )

    @override
    def create_state(self, request: PracticeRequest) -> PracticeState:
        return practice.create_state(_build_plan(request), _load_progress(request))

    @override
    def apply_action(
        self, request: PracticeRequest, state: PracticeState, action: Action
    ) -> PracticeState:
        state, progress = practice.apply_action(
            _build_plan(request),
            state,
            _load_progress(request),
            action,
            read_response_seconds(request.http),
        )
        save_progress(request.http, progress)
        return state

    @override
    def is_unfinished(self, request: PracticeRequest, state: PracticeState) -> bool:
        return state.is_unfinished

    @override
    def get_deal_inputs(self, parameters: PracticeParameters) -> object:
        return replace(parameters, progress_token="")

    @override
    def build_address(self, request: PracticeRequest, state: PracticeState) -> str:
        deal, options = request.parameters.deal, request.parameters.serialize_options()
        return build_url(
            "practice",
            deal.rules,
            **options,
            **deal.serialize_script(),
            progress=_get_pending_token(request),
        )

    @override
    def build_context(
        self, request: PracticeRequest, state: PracticeState, previous_state: PracticeState | None
    ) -> dict[str, Any]:
        plan = _build_plan(request)
        round_, previous_round = _replay_rounds(plan, state, previous_state)
        progress = _load_progress(request)
        known_count, pool_size = plan.count_known_cells(progress)
        rules, options = request.parameters.deal.rules, request.parameters.serialize_options()
        token = _get_pending_token(request)
        return {
            "rules": rules,
            "parameters": request.parameters,
            "options": options,
            "pending_token": token,
            "report_url": build_url("report", rules, **options, progress=token),
            "state": state,
            "is_scripted": plan.is_scripted(state.round_number),
            "display": build_round_display(round_, previous_round),
            "progress": progress,
            "known_count": known_count,
            "pool_size": pool_size,
            "style": plan.style,
            "grade": state.last_answer and state.last_answer.grade_move(),
            "hint": state.is_hinted and round_.decision and grade_advice(round_.decision),
        }


def _build_plan(request: PracticeRequest) -> DrillPlan:
    return request.parameters.build_plan(request.shuffle_key)


def _replay_rounds(
    plan: DrillPlan, state: PracticeState, previous_state: PracticeState | None
) -> tuple[Round, Round | None]:
    """Returns the round, and the round as it was last shown unless it is newly dealt."""
    if previous_state is None or not state.moves:
        round_ = state.replay_round(plan)
        is_same = previous_state and previous_state.round_number == state.round_number
        return round_, round_ if is_same else None
    previous_round = previous_state.replay_round(plan)
    return previous_round.replay_moves(state.moves[len(previous_state.moves) :]), previous_round


def _load_progress(request: PracticeRequest) -> Progress:
    rules = remove_table_rules(request.parameters.deal.rules)
    return load_linked_progress(request.http, rules, _get_pending_token(request))


def _get_pending_token(request: PracticeRequest) -> str:
    """The first accepted action moves a link's progress into the session, and out of the URL."""
    return "" if request.http.session.modified else request.parameters.progress_token
