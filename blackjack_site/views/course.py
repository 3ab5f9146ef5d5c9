from copy import replace
from enum import StrEnum
from typing import Any, override

from django.http import Http404, HttpRequest, HttpResponse
from msgspec import Struct

from blackjack_site.forms.base import parse_form, read_query
from blackjack_site.forms.course import CourseForm, CourseParameters
from blackjack_site.presentation.course import (
    EXAM_SLUG,
    build_course_context,
    get_slug,
    serialize_course,
)
from blackjack_site.presentation.links import build_url, get_site_origin
from blackjack_site.presentation.rule_options import remove_table_rules
from blackjack_site.responses import PageError
from blackjack_site.state.course_session import load_course, save_course
from blackjack_site.state.progress_codec import save_progress
from blackjack_site.state.progress_link import (
    build_damaged_link_error,
    decode_progress_link,
    encode_progress_link,
)
from blackjack_site.views.formats import render_json
from blackjack_site.views.mode_handler import AddressMode, ModeRequest
from blackjack_site.views.timing import read_response_seconds
from game.moves import Move
from game.rules import Rules
from trainer.learning.course_lessons import LESSON_TEXTS
from trainer.learning.course_position import (
    EXAM,
    InvalidPositionError,
    Phase,
    get_position_sort_key,
)
from trainer.learning.course_topics import Topic
from trainer.learning.progress import Progress
from trainer.modes import course
from trainer.modes.actions import Action, UnavailableActionError
from trainer.modes.course import CourseState

_TOPIC_BY_SLUG = frozendict(
    {EXAM_SLUG: EXAM} | {text.slug: topic for topic, text in LESSON_TEXTS.items()}
)

type CourseRequest = ModeRequest[CourseParameters]


class FrontPage(StrEnum):
    """A page before the first lesson. Its value is its slug."""

    OVERVIEW = ""
    HOW_TO_PLAY = "how-to-play"


class PageState(Struct, frozen=True):
    course: CourseState
    visit: CourseState  # the session's, before this request
    front_page: FrontPage | None = None
    opened_topic: Topic | None = None  # a lesson being read; `course` moves to it only on `start`

    @property
    def shown_course(self) -> CourseState:
        if self.opened_topic is None:
            return self.course
        return course.open_topic(self.course, self.opened_topic)


class CourseMode(AddressMode[CourseParameters, PageState]):
    """`progress=` determines the page. Without it, the course continues from the session."""

    name = "course"
    form_class = CourseForm

    def __init__(self, slug: str) -> None:
        self.slug = slug

    @override
    def is_reproducible(self, parameters: CourseParameters) -> bool:
        return True

    @override
    def create_state(self, request: CourseRequest) -> PageState:
        rules, token = request.parameters.rules, request.parameters.progress_token
        visit = load_course(request.http, remove_table_rules(rules))
        state = _decode_course(token, rules) if token else visit
        if self.slug == FrontPage.OVERVIEW and token and state.progress.course_position:
            return PageState(state, visit)
        if self.slug in FrontPage:
            return PageState(state, visit, FrontPage(self.slug))
        if (topic := _TOPIC_BY_SLUG[self.slug]) not in state.plan.topics:
            message = "These rules do not allow that move, so their course has no such lesson."
            raise PageError(
                404, "No such lesson", message, links={"The course": build_url("course", rules)}
            )
        topic = course.find_next_topic(state) if topic == EXAM else topic
        is_current = topic == state.position.topic
        return PageState(state, visit, opened_topic=None if is_current else topic)

    @override
    def apply_action(self, request: CourseRequest, state: PageState, action: Action) -> PageState:
        if state.front_page is FrontPage.OVERVIEW and action == "reset":
            blank = course.create_state(Progress(state.course.progress.rules))
            save_progress(request.http, blank.progress)
            return PageState(blank, blank, FrontPage.OVERVIEW)
        if state.front_page is None:
            next_course = _apply_timed_action(request.http, state.shown_course, action)
            next_state = PageState(next_course, state.visit)
        elif action in ("start", "next"):
            is_new = state.front_page is FrontPage.OVERVIEW and not state.course.position.is_started
            next_state = replace(state, front_page=FrontPage.HOW_TO_PLAY if is_new else None)
        else:
            raise UnavailableActionError
        if state.front_page is None or next_state.course.position.is_started:
            save_course(request.http, state.visit, next_state.course)
        return next_state

    @override
    def build_address(self, request: CourseRequest, state: PageState) -> str:
        rules, token = request.parameters.rules, request.parameters.progress_token
        if state.front_page is FrontPage.OVERVIEW:
            return build_url("course", rules, progress=token)
        if state.front_page is FrontPage.HOW_TO_PLAY:
            return build_url("lesson", rules, state.front_page, progress=token)
        return _build_course_url(rules, state.course, state.shown_course.position.topic)

    @override
    def build_context(
        self, request: CourseRequest, state: PageState, previous_state: PageState | None
    ) -> dict[str, Any]:
        rules, visit = request.parameters.rules, state.visit
        template_name = None if state.front_page is None else state.front_page.name.lower()
        progress, position = state.course.export_progress(), state.course.position
        is_between_lessons = position.phase is Phase.RESULT and not position.is_exam
        is_interrupting = state.opened_topic and position.cursor and not is_between_lessons
        is_outdated = visit.position.is_started and (
            get_position_sort_key(visit.progress.course_position)
            > get_position_sort_key(progress.course_position)
        )
        return build_course_context(state.shown_course, template_name) | {
            "rules": rules,
            "origin": get_site_origin(request.http),
            "progress_token": encode_progress_link(progress),
            # Starting the opened lesson would leave this position.
            "interrupted_position": is_interrupting and position,
            "later_url": is_outdated and _build_course_url(rules, visit, visit.position.topic),
        }


def _decode_course(token: str, rules: Rules) -> CourseState:
    try:
        return course.create_state(decode_progress_link(token, remove_table_rules(rules)))
    except InvalidPositionError:
        raise build_damaged_link_error(rules) from None


def _apply_timed_action(request: HttpRequest, state: CourseState, action: Action) -> CourseState:
    next_state, seconds = course.apply_action(state, action), read_response_seconds(request)
    if state.position.is_exam and isinstance(action, Move) and seconds is not None:
        progress = next_state.progress.record_response_time(state.position.cell.row, seconds)
        return replace(next_state, progress=progress)
    return next_state


def _build_course_url(rules: Rules, state: CourseState, topic: Topic) -> str:
    token = encode_progress_link(state.export_progress())
    return build_url("lesson", rules, get_slug(topic), progress=token)


def show_course(request: HttpRequest, slug: str = FrontPage.OVERVIEW) -> HttpResponse:
    if slug not in FrontPage and slug not in _TOPIC_BY_SLUG:
        raise Http404
    form = parse_form(CourseForm, read_query(request))
    if form.output_format == "json" and request.method != "POST":
        return render_json(form, lambda parameters: serialize_course(parameters.rules))
    return CourseMode(slug).handle_request(request)
