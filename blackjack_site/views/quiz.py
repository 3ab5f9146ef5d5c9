import zlib
from copy import replace
from typing import Any, override

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import read_query
from blackjack_site.forms.quiz import QuizForm, QuizParameters
from blackjack_site.presentation.links import (
    build_drill_url,
    build_url,
    encode_query,
    get_site_origin,
)
from blackjack_site.presentation.round_display import build_round_display
from blackjack_site.responses import build_query_error
from blackjack_site.state.progress_codec import load_progress, save_progress
from blackjack_site.state.session import load_entry, save_entry
from blackjack_site.views.mode_handler import AddressMode, ModeRequest
from blackjack_site.views.timing import read_response_seconds
from game.errors import IllegalMoveError
from trainer.modes import quiz
from trainer.modes.actions import Action

_MAX_RECORDED_QUIZ_COUNT = 4

type QuizRequest = ModeRequest[QuizParameters]


class QuizMode(AddressMode[QuizParameters, QuizParameters]):
    """The state is the parameters of the next page: they hold the seed and the answers."""

    name = "quiz"
    form_class = QuizForm

    @override
    def is_reproducible(self, parameters: QuizParameters) -> bool:
        return bool(parameters.seed)

    @override
    def create_state(self, request: QuizRequest) -> QuizParameters:
        return request.parameters.ensure_seed()

    @override
    def apply_action(
        self, request: QuizRequest, state: QuizParameters, action: Action
    ) -> QuizParameters:
        seconds = read_response_seconds(request.http)
        answer_log = quiz.apply_action(
            state.build_plan(), state.length, state.answer_log, action, seconds
        )
        next_state = replace(state, answer_log=answer_log)
        if next_state.is_finished:  # any earlier, the report would reveal the verdicts
            _record_once(request.http, next_state, zlib.crc32(msgspec.json.encode(state)))
        return next_state

    @override
    def build_address(self, request: QuizRequest, state: QuizParameters) -> str:
        return state.build_url()

    @override
    def build_context(
        self, request: QuizRequest, state: QuizParameters, previous_state: QuizParameters | None
    ) -> dict[str, Any]:
        share_url = get_site_origin(request.http) + state.build_share_url()
        context = {"rules": state.rules, "quiz": state, "share_url": share_url}
        if not state.is_finished:
            round_ = quiz.deal_question(state.build_plan(), state.answer_log)
            return context | {"display": build_round_display(round_)}
        result = _grade_quiz(state)
        cells = [grade.cell for grade in (*result.mistakes, *result.timeouts)]
        return context | {"result": result, "drill_url": build_drill_url(state.rules, cells)}


def _grade_quiz(state: QuizParameters) -> quiz.QuizResult:
    try:
        return quiz.grade_quiz(state.build_plan(), state.answer_log)
    except IllegalMoveError:
        message = "answers: One of them is not a legal move for its hand in this quiz."
        links = {"Start this quiz": state.build_share_url()}
        raise build_query_error(message, links=links) from None


def _record_once(request: HttpRequest, state: QuizParameters, step_checksum: int) -> None:
    """Adds a finished quiz to the visit's progress, unless its last step is being repeated."""
    recorded_checksums = load_entry(request, "quiz", list[int]) or []
    if step_checksum not in recorded_checksums:
        progress = load_progress(request, state.build_plan().source.rules)
        save_progress(request, _grade_quiz(state).add_to_progress(progress))
        checksums = [*recorded_checksums, step_checksum][-_MAX_RECORDED_QUIZ_COUNT:]
        save_entry(request, "quiz", checksums)


@require_safe
def redirect_short_link(request: HttpRequest, seed: str) -> HttpResponse:
    query = {name: text for name, text in read_query(request).items() if name != "seed"}
    # As in `build_url`, the seed is never the last value.
    query = {"seed": seed, **(query or {"length": str(quiz.DEFAULT_LENGTH)})}
    return redirect(f"{build_url('quiz')}?{encode_query(query)}")
