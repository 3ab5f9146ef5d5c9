from copy import replace
from functools import partial
from typing import Any, override

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_posted_fields, parse_request
from blackjack_site.forms.classroom import (
    ClassroomForm,
    ClassroomParameters,
    WhatIfForm,
)
from blackjack_site.forms.rules import RulesForm
from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.sharing import generate_code
from blackjack_site.presentation.slide_context import build_slide_context
from blackjack_site.responses import PageError, render_page_or_partial
from blackjack_site.rooms import exit_quiz
from blackjack_site.rooms.voting import Screen
from blackjack_site.state.classroom_history import (
    StoredState,
    encode_history,
    restore_state,
    store_state,
)
from blackjack_site.views import room_control
from blackjack_site.views.mode_handler import InputError, ModeRequest, SessionMode, read_action
from trainer.learning.classroom_lessons import FREE_PLAY, LESSON_BY_SLUG, LESSONS
from trainer.learning.focus import Focus
from trainer.modes.actions import Action, UnavailableActionError
from trainer.modes.classroom import ClassroomState
from trainer.modes.frames import Frame, Interruption, SlideSource
from trainer.modes.slides import HandSlide, QuizSlide, RecapSlide, build_slide
from trainer.strategy.chart import build_chart

type ClassroomRequest = ModeRequest[ClassroomParameters]


class ClassroomMode(SessionMode[ClassroomParameters, StoredState]):
    name = "classroom"
    form_class = ClassroomForm
    state_type = StoredState
    unfinished_notice = (
        "Your unfinished hand does not resume here. The lesson, handouts and room are kept."
    )

    @override
    def create_state(self, request: ClassroomRequest) -> StoredState:
        parameters = request.parameters
        slug, deal = parameters.lesson_slug, parameters.deal
        if slug not in LESSON_BY_SLUG:
            links = {
                lesson.title: build_url("classroom", deal.rules, lesson=lesson.slug)
                for lesson in LESSONS
            }
            message = f"“{slug}” is not a lesson. Use {', '.join(LESSON_BY_SLUG)}."
            raise PageError(404, "There is no such lesson", message, links=links)
        if parameters.slide_number is None and (deal.opening or deal.cards):
            # In free play, the scripted round replaces the first hand. It precedes a lesson's.
            next_frame = Frame(slug, int(slug == FREE_PLAY.slug))
            frame = Frame(slug, interruption=Interruption.SCRIPT, return_frame=next_frame)
        else:
            frame = Frame(slug, (parameters.slide_number or 1) - 1)
        return StoredState(_resume_exit_quiz(request.http, frame))

    @override
    def apply_action(
        self, request: ClassroomRequest, state: StoredState, action: Action
    ) -> StoredState:
        current = _restore_state(request, state)
        result = _apply_action(request, current, action)
        return store_state(result, state.depth + len(result.history) - len(current.history))

    @override
    def is_unfinished(self, request: ClassroomRequest, state: StoredState) -> bool:
        if not state.frame.lesson_frame.steps:
            return False
        slide = build_slide(_build_slide_source(request), state.frame.lesson_frame)
        return isinstance(slide, HandSlide) and bool(slide.next_step)

    @override
    def get_deal_inputs(self, parameters: ClassroomParameters) -> object:
        return parameters.deal

    @override
    def build_address(self, request: ClassroomRequest, state: StoredState) -> str:
        deal, frame = request.parameters.deal, state.frame.lesson_frame
        is_after_script = (deal.opening or deal.cards) and frame.interruption is None
        return build_url(
            "classroom",
            deal.rules,
            quiz=_get_handout_seed(request),
            seed=deal.seed,
            lesson=frame.lesson_slug,
            slide=frame.index + 1 if frame.index or is_after_script else None,
            **deal.serialize_script(),
        )

    @override
    def build_context(
        self,
        request: ClassroomRequest,
        state: StoredState,
        previous_state: StoredState | None,
    ) -> dict[str, Any]:
        http, rules = request.http, request.parameters.deal.rules
        slide_source, frame = _build_slide_source(request), state.frame
        slide, action = build_slide(slide_source, frame), read_action(http)
        previous_frame = previous_state.frame if previous_state else None
        context = build_slide_context(slide_source, frame, slide, previous_frame)
        is_scripted = frame.interruption is Interruption.SCRIPT
        context["assumption"] = request.parameters.deal.assumption_notice if is_scripted else ""
        if action == "start":
            form = parse_posted_fields(WhatIfForm, http)
            if form.parameters:
                context["assumption"] = form.parameters.assumption_notice
            else:
                context["what_if_form"] = form
        context["history"] = _build_history_token(request, state, previous_state)
        if isinstance(slide, RecapSlide):
            context["accuracy"] = _restore_state(request, state).compute_accuracy(slide_source)
        is_restart = state != previous_state and action.startswith(("lesson:", "start", "new_quiz"))
        focus = frame.lesson.focus
        return (
            context
            # The room is updated here, so that a database failure cannot reject the step.
            | room_control.synchronize_room(http, Screen(slide_source, frame), slide, is_restart)
            | {
                "rules": rules,
                "lessons": LESSONS,
                "handout_url": build_url(
                    "share",
                    rules,
                    seed=_get_handout_seed(request),
                    focus=None if focus is Focus.ALL else focus,
                ),
            }
        )


@require_safe
def show_projector_chart(request: HttpRequest) -> HttpResponse:
    rules = parse_request(RulesForm, request)
    return render_page_or_partial(request, "classroom/chart", rules=rules, chart=build_chart(rules))


def _apply_action(
    request: ClassroomRequest, state: ClassroomState, action: Action
) -> ClassroomState:
    http, slide = request.http, build_slide(_build_slide_source(request), state.frame)
    match action:
        case "open_room":
            room_control.open_teacher_room(http)
        case "close_room":
            room_control.close_teacher_room(http)
            if state.frame.interruption in (Interruption.POOL, Interruption.EXIT_QUIZ):
                state = state.apply_action(slide, "skip")
        case "sync_room":
            pass  # `build_context` publishes the slide after any POST
        case "play_all" | "exit_quiz" if not room_control.read_room_secret(http):
            raise UnavailableActionError
        case "exit_quiz":
            is_ended = room_control.query_teacher_room(http, exit_quiz.is_ended)
            state = state.start_exit_quiz(bool(is_ended))
        case "start":
            if (what_if := parse_posted_fields(WhatIfForm, http).parameters) is None:
                raise InputError
            state = state.start_what_if(slide, what_if.rules, what_if.opening)
        case _ if action.startswith("review:") and isinstance(slide, QuizSlide):
            key = action.removeprefix("review:")
            query = partial(exit_quiz.find_decision, key=key)
            if (decision := room_control.query_teacher_room(http, query)) is None:
                raise UnavailableActionError
            state = state.review_question(key, decision)
        case _:
            state = state.apply_action(slide, action)
    return state


def _resume_exit_quiz(http: HttpRequest, frame: Frame) -> Frame:
    """Returns the room's exit quiz if it interrupted the slide of `frame`, or else `frame`."""
    quiz_frame = room_control.query_teacher_room(http, exit_quiz.find_published_frame)
    if quiz_frame and (quiz_frame.lesson, quiz_frame.index) == (frame.lesson, frame.index):
        return replace(quiz_frame, return_frame=frame)
    return frame


def _build_slide_source(request: ClassroomRequest) -> SlideSource:
    deal = request.parameters.deal
    source = deal.build_round_source(request.shuffle_key)
    return SlideSource(
        source, source.shuffle_key if deal.seed else f"free:{_get_handout_seed(request)}"
    )


def _get_handout_seed(request: ClassroomRequest) -> str:
    parameters = request.parameters
    return parameters.handout_seed or parameters.deal.seed or generate_code(request.shuffle_key)


def _restore_state(request: ClassroomRequest, stored: StoredState) -> ClassroomState:
    return restore_state(stored, request.http.POST.get("history", ""), request.shuffle_key)


def _build_history_token(
    request: ClassroomRequest, state: StoredState, previous_state: StoredState | None
) -> str:
    if previous_state and state != previous_state and state.depth == previous_state.depth:
        return request.http.POST.get("history", "")  # an accepted step within one frame
    return encode_history(_restore_state(request, state), state.depth, request.shuffle_key)
