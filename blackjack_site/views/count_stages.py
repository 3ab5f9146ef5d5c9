"""The four stages of the counting path. Without a seed, a stage shows its introduction."""

from abc import abstractmethod
from copy import replace
from decimal import Decimal
from typing import Any, override

from django.http import Http404, HttpRequest, HttpResponse

from blackjack_site.forms.base import ParsedForm, parse_posted_fields
from blackjack_site.forms.count_answers import AnswerForm, RunningCountForm, TrueCountForm
from blackjack_site.forms.counting import MAX_ELAPSED_MS, CountingForm, CountingParameters
from blackjack_site.presentation.counting import (
    TEMPLATE_CONSTANTS,
    PlayQuestionDisplay,
    build_counting_table_url,
)
from blackjack_site.presentation.round_display import build_round_display
from blackjack_site.presentation.sharing import generate_code
from blackjack_site.responses import build_query_error, render_template
from blackjack_site.state.passed_stages import load_passed_stages, save_passed_stages
from blackjack_site.views.mode_handler import (
    AddressMode,
    ModeRequest,
    read_action,
    read_posted_parameters,
)
from blackjack_site.views.solve_progress import (
    load_index_plays,
    render_index_progress,
    render_solve_progress,
    solve_shoes,
)
from blackjack_site.views.timing import MAX_RESPONSE_SECONDS, read_response_seconds
from game.moves import Move
from trainer.modes.actions import Action, UnavailableActionError
from trainer.modes.counting import Attempt, Drill, Response, Stage, add_response, dismiss_verdict
from trainer.modes.counting_drills import RunningCountDrill, TagDrill, TrueCountDrill
from trainer.modes.counting_plays import ALL_MOVES, IndexPlayDrill
from trainer.strategy.removal import compute_removal_effects, list_removal_shoes

type StageRequest = ModeRequest[CountingParameters]

_TAG_BY_ACTION = frozendict(minus=-1, zero=0, plus=1)


class StageMode[D: Drill[Any]](AddressMode[CountingParameters, CountingParameters]):
    name = "count"
    form_class = CountingForm
    stage: Stage

    @abstractmethod
    def build_drill(self, state: CountingParameters) -> D: ...

    @abstractmethod
    def apply_answer(
        self, http: HttpRequest, drill: D, attempt: Attempt, action: Action
    ) -> Attempt:
        """Applies `action` to the open question."""

    def render_progress(self, http: HttpRequest, state: CountingParameters) -> HttpResponse | None:
        """Returns a progress page while this stage's solves are pending."""
        return None

    def build_stage_context(
        self, http: HttpRequest, state: CountingParameters, question: Any
    ) -> dict[str, Any]:
        """`question` is None in the introduction and the result."""
        return {}

    @override
    def is_reproducible(self, parameters: CountingParameters) -> bool:
        return True

    @override
    def handle_get(self, http: HttpRequest, parameters: CountingParameters) -> HttpResponse:
        if progress_page := self.render_progress(http, parameters):
            return progress_page
        if parameters.attempt.seed:
            return super().handle_get(http, parameters)
        request = ModeRequest(http, parameters)
        context = self.build_context(request, self.create_state(request), None)
        return render_template(http, "count/introduction.html", **context)

    @override
    def create_state(self, request: StageRequest) -> CountingParameters:
        state = request.parameters.add_passed_stages(load_passed_stages(request.http))
        if request.http.method == "POST" and not state.attempt.seed:
            message = "seed: It is missing, so there is no question to answer."
        elif not self.build_drill(state).is_valid(state.attempt):
            message = "answers: They do not belong to this drill. The link may be damaged."
        else:
            return state
        links = {"Start this stage": state.build_path_url(self.stage)}
        raise build_query_error(message, links=links)

    @override
    def apply_action(
        self, request: StageRequest, state: CountingParameters, action: Action
    ) -> CountingParameters:
        drill = self.build_drill(state)
        if action == "next":
            return replace(state, attempt=dismiss_verdict(state.attempt))
        if not drill.is_asking(state.attempt):
            raise UnavailableActionError
        attempt = self.apply_answer(request.http, drill, state.attempt, action)
        if drill.is_passed(attempt):
            state = state.add_passed_stages(frozenset([self.stage]))
        save_passed_stages(request.http, state.passed_stages)
        return replace(state, attempt=attempt)

    @override
    def build_address(self, request: StageRequest, state: CountingParameters) -> str:
        return state.build_attempt_url(self.stage)

    @override
    def build_context(
        self,
        request: StageRequest,
        state: CountingParameters,
        previous_state: CountingParameters | None,
    ) -> dict[str, Any]:
        drill, attempt = self.build_drill(state), state.attempt
        has_question = attempt.is_reviewing or drill.is_asking(attempt)
        question = drill.build_question(attempt, attempt.question_index) if has_question else None
        context: dict[str, Any] = {
            "rules": state.rules,
            "path": state,
            "stage": self.stage,
            "drill": drill,
            "attempt": attempt,
            "question": question,
        }
        if not has_question:
            table_url = build_counting_table_url(state.rules)
            context |= {"new_seed": generate_code(), "table_url": table_url}
        return (
            context | TEMPLATE_CONSTANTS | self.build_stage_context(request.http, state, question)
        )


class TagMode(StageMode[TagDrill]):
    stage = Stage.TAGS

    @override
    def build_drill(self, state: CountingParameters) -> TagDrill:
        return TagDrill()

    @override
    def render_progress(self, http: HttpRequest, state: CountingParameters) -> HttpResponse | None:
        if state.attempt.seed:
            return None
        return render_solve_progress(http, state.rules, list_removal_shoes(state.rules.deck_count))

    @override
    def apply_answer(
        self, http: HttpRequest, drill: TagDrill, attempt: Attempt, action: Action
    ) -> Attempt:
        if action not in _TAG_BY_ACTION:
            raise UnavailableActionError
        return add_response(attempt, (Decimal(_TAG_BY_ACTION[action]),))

    @override
    def build_stage_context(
        self, http: HttpRequest, state: CountingParameters, question: Any
    ) -> dict[str, Any]:
        if state.attempt.seed:
            return {}
        solve_shoes(state.rules, list_removal_shoes(state.rules.deck_count))
        effects = compute_removal_effects(state.rules)
        return {"removal_percents": {rank: 100 * effect for rank, effect in effects.items()}}


class TypedAnswerMode[D: Drill[Any]](StageMode[D]):
    answer_form_class: type[AnswerForm]

    def read_answer(self, http: HttpRequest, action: Action) -> Response:
        if action != "answer":
            raise UnavailableActionError
        return read_posted_parameters(self.answer_form_class, http)

    @override
    def build_stage_context(
        self, http: HttpRequest, state: CountingParameters, question: Any
    ) -> dict[str, Any]:
        if read_action(http) == "answer":
            return {"form": parse_posted_fields(self.answer_form_class, http)}
        blank_values = frozendict.fromkeys(self.answer_form_class.base_fields, "")
        return {"form": ParsedForm(None, blank_values, frozendict())}


class RunningCountMode(TypedAnswerMode[RunningCountDrill]):
    stage, answer_form_class = Stage.RUNNING_COUNT, RunningCountForm

    @override
    def build_drill(self, state: CountingParameters) -> RunningCountDrill:
        options = state.options
        return RunningCountDrill(state.rules.deck_count, options.run_length, options.grouping)

    @override
    def apply_answer(
        self, http: HttpRequest, drill: RunningCountDrill, attempt: Attempt, action: Action
    ) -> Attempt:
        if attempt.shown_count > len(drill.build_question(attempt, attempt.question_index).groups):
            seconds = round(Decimal(attempt.elapsed_ms) / 1000, 1)
            return add_response(attempt, (*self.read_answer(http, action), seconds))
        if action != "turn":  # counting.js turns the cards itself, and posts to the same address
            raise UnavailableActionError
        card_seconds = read_response_seconds(http) or MAX_RESPONSE_SECONDS
        elapsed_ms = attempt.elapsed_ms + round(1000 * card_seconds) if attempt.shown_count else 0
        return replace(
            attempt, shown_count=attempt.shown_count + 1, elapsed_ms=min(elapsed_ms, MAX_ELAPSED_MS)
        )


class TrueCountMode(TypedAnswerMode[TrueCountDrill]):
    stage, answer_form_class = Stage.TRUE_COUNT, TrueCountForm

    @override
    def build_drill(self, state: CountingParameters) -> TrueCountDrill:
        return TrueCountDrill(state.rules.deck_count)

    @override
    def apply_answer(
        self, http: HttpRequest, drill: TrueCountDrill, attempt: Attempt, action: Action
    ) -> Attempt:
        return add_response(attempt, self.read_answer(http, action))


class IndexPlayMode(StageMode[IndexPlayDrill]):
    stage = Stage.INDEX_PLAYS

    @override
    def build_drill(self, state: CountingParameters) -> IndexPlayDrill:
        return IndexPlayDrill(state.rules, load_index_plays(state.rules), state.options.play_count)

    @override
    def render_progress(self, http: HttpRequest, state: CountingParameters) -> HttpResponse | None:
        return render_index_progress(http, state.rules)

    @override
    def apply_answer(
        self, http: HttpRequest, drill: IndexPlayDrill, attempt: Attempt, action: Action
    ) -> Attempt:
        if not isinstance(action, Move):
            raise UnavailableActionError
        question = drill.build_question(attempt, attempt.question_index)
        question.round_.validate_move(action)
        return add_response(
            attempt, (Decimal(question.item_index), Decimal(ALL_MOVES.index(action)))
        )

    @override
    def build_stage_context(
        self, http: HttpRequest, state: CountingParameters, question: Any
    ) -> dict[str, Any]:
        if question is None:
            return {}
        return {
            "question": PlayQuestionDisplay(question.play, question.true_count, question.answer),
            "display": build_round_display(question.round_),
        }


MODE_BY_STAGE: frozendict[str, StageMode[Any]] = frozendict(
    {mode.stage: mode for mode in (TagMode(), RunningCountMode(), TrueCountMode(), IndexPlayMode())}
)


def handle_stage_request(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in MODE_BY_STAGE:
        raise Http404
    return MODE_BY_STAGE[slug].handle_request(request)
