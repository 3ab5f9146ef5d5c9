"""The teacher's side of a live room. The session cookie holds the secret that controls it."""

import logging
from collections.abc import Callable
from copy import replace
from typing import Any

from django import db
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from msgspec import Struct

from blackjack_site.presentation.links import build_url, get_site_origin
from blackjack_site.presentation.room_results import list_csv_rows
from blackjack_site.responses import PageError, render_template
from blackjack_site.rooms import exit_quiz, lifecycle, voting
from blackjack_site.rooms.models import Room
from blackjack_site.rooms.voting import Screen
from blackjack_site.state.session import load_entry, save_entry
from blackjack_site.views.formats import render_csv
from blackjack_site.views.mode_handler import InputError
from game.rules import DEFAULT_RULES
from trainer.modes.exit_quiz import QUIZ_SCOPE, summarize_quiz
from trainer.modes.pool import choose_compared_moves, pool_results
from trainer.modes.questions import compute_accuracy
from trainer.modes.slides import PoolSlide, QuizSlide, RecapSlide, Slide, build_slide, get_questions

STOP_POLLING_STATUS = 286  # defined by htmx
_SESSION_KEY = "room"
_DATABASE_NOTICE = "Live rooms are unavailable: the database is not responding. The lesson goes on."
_CLOSED_NOTICE = "The room has closed. Open a new one for phones to vote."

_logger = logging.getLogger(__name__)


class RoomStatus(Struct, frozen=True):
    voter_count: int
    question_key: str = ""  # of the open question, or QUIZ_SCOPE
    response_count: int = 0  # votes, or finished quizzes

    @property
    def is_quiz(self) -> bool:
        return self.question_key == QUIZ_SCOPE


class RoomDisplay(Struct, frozen=True):
    code: str
    origin: str
    status: RoomStatus
    is_synchronized: bool  # whether the phones show this slide

    @property
    def path(self) -> str:
        return build_url("room", DEFAULT_RULES, self.code)

    @property
    def status_url(self) -> str:
        return build_url("room_status", DEFAULT_RULES, self.status.question_key)


def log_database_error(error: db.Error) -> None:
    _logger.warning("A live room's query failed: %s", error)


def read_room_secret(request: HttpRequest) -> str:
    return load_entry(request, _SESSION_KEY, str) or ""


def open_teacher_room(request: HttpRequest) -> None:
    """Does nothing if this browser's room is still open. Raises `InputError` on a failure."""
    try:
        if _find_teacher_room(request) is None:
            save_entry(request, _SESSION_KEY, lifecycle.open_room().secret)
    except lifecycle.RoomLimitError:
        raise InputError(
            f"This server’s limit of {lifecycle.MAX_ROOM_COUNT} open rooms has been reached. "
            "Try again in a few minutes."
        ) from None
    except db.Error as error:
        log_database_error(error)
        raise InputError(_DATABASE_NOTICE) from None


def close_teacher_room(request: HttpRequest) -> None:
    try:
        lifecycle.close_room(read_room_secret(request))
    except db.Error as error:
        log_database_error(error)  # the room is left to expire
    request.session.pop(_SESSION_KEY, None)


def query_teacher_room[Result](
    request: HttpRequest, query: Callable[[Room], Result]
) -> Result | None:
    """Returns None without an open room, or on a failure, which `synchronize_room` then reports."""
    try:
        room = _find_teacher_room(request)
        return query(room) if room else None
    except db.Error as error:
        log_database_error(error)
        return None


def synchronize_room(
    request: HttpRequest, screen: Screen, slide: Slide, is_restart: bool
) -> dict[str, Any]:
    """Returns the room's template context. A POST also publishes `screen`; a GET only reads."""
    context = {"room": None, "room_notice": "", "tally": None, "has_room_secret": False}
    if not read_room_secret(request):
        return context
    is_post = request.method == "POST"
    try:
        if (room := _find_teacher_room(request)) is None:
            if is_post:
                del request.session[_SESSION_KEY]
            return context | {"room_notice": _CLOSED_NOTICE}
        if is_post:
            _publish_slide(room, screen, slide, is_restart)
        display = RoomDisplay(
            room.code,
            get_site_origin(request),
            _load_status(room, _get_open_key(slide)),
            is_post or _is_same_slide(voting.read_screen(room), slide),
        )
        return context | {"room": display} | _load_results(room, screen, slide)
    except db.Error as error:
        log_database_error(error)
        return context | {"room_notice": _DATABASE_NOTICE, "has_room_secret": True}


@require_safe
def show_room_status(request: HttpRequest, question_key: str) -> HttpResponse:
    """The projector's poll. It gives counts only, because the class can see the projector."""
    template_name = "room/status.html"
    try:
        if room := _find_teacher_room(request):
            return render_template(request, template_name, counts=_load_status(room, question_key))
    except db.Error as error:
        log_database_error(error)
        return render_template(request, template_name, counts=None, message="Database unavailable")
    return render_template(
        request, template_name, STOP_POLLING_STATUS, counts=None, message="The room has closed"
    )


@require_safe
def download_results(request: HttpRequest) -> HttpResponse:
    links = {"Classroom": build_url("classroom")}
    try:
        if (room := _find_teacher_room(request)) is None:
            message = (
                "Only the browser that opened a room can download its results, until it closes."
            )
            raise PageError(404, "You have no open room", message, links=links)
        rows = list_csv_rows(voting.load_tallies(room))
    except db.Error as error:
        log_database_error(error)
        raise PageError(503, "The results cannot be read", _DATABASE_NOTICE, links=links) from None
    response = render_csv(f"blackjack-room-{room.code}", rows)
    response["Cache-Control"] = "no-store"
    return response


def _find_teacher_room(request: HttpRequest) -> Room | None:
    secret = read_room_secret(request)
    return lifecycle.find_room("secret", secret) if secret else None


def _get_open_key(slide: Slide) -> str:
    if isinstance(slide, QuizSlide):
        return QUIZ_SCOPE
    open_question, _ = get_questions(slide)
    return open_question.key if open_question else ""


def _is_same_slide(screen: Screen | None, slide: Slide) -> bool:
    if screen is None:
        return False
    published_slide = build_slide(screen.slide_source, screen.frame)
    if isinstance(slide, RecapSlide | QuizSlide):
        return published_slide == slide
    return get_questions(published_slide) == get_questions(slide)


def _publish_slide(room: Room, screen: Screen, slide: Slide, is_restart: bool) -> None:
    open_question, revealed_question = get_questions(slide)
    open_questions = [open_question] if open_question else []
    is_quiz_revealed = (
        slide.is_revealed if isinstance(slide, QuizSlide) else exit_quiz.is_revealed(room)
    )
    if isinstance(slide, QuizSlide) and not slide.is_revealed:
        open_questions = exit_quiz.build_questions(room, screen)
        is_restart = is_restart or exit_quiz.is_replaceable(room)
    voting.publish_screen(
        room,
        replace(screen, is_quiz_revealed=is_quiz_revealed),
        [revealed_question, *open_questions] if revealed_question else open_questions,
        [question.key for question in open_questions],
        screen.frame.scope if is_restart else "",
    )


def _load_status(room: Room, question_key: str) -> RoomStatus:
    if question_key == QUIZ_SCOPE:
        response_count = summarize_quiz(voting.load_tallies(room, QUIZ_SCOPE)).finished_count
    else:
        response_count = voting.count_votes(room, question_key) if question_key else 0
    return RoomStatus(lifecycle.count_voters(room), question_key, response_count)


def _load_results(room: Room, screen: Screen, slide: Slide) -> dict[str, Any]:
    if isinstance(slide, RecapSlide):
        accuracy = compute_accuracy(voting.load_tallies(room, screen.frame.scope))
        return {"accuracy": accuracy} if accuracy else {}
    if isinstance(slide, QuizSlide) and slide.is_revealed:
        return {"summary": summarize_quiz(voting.load_tallies(room, QUIZ_SCOPE))}
    _, question = get_questions(slide)
    tally = voting.load_tally(room, question.key) if question else None
    if not isinstance(slide, PoolSlide):
        return {"tally": tally}
    if tally is None:
        return {}
    shuffle_key = voting.get_pool_key(room, tally)
    pooled_moves = pool_results(slide.decision, tally.choice_by_voter, shuffle_key)
    return {"pooled_moves": pooled_moves, "compared_moves": choose_compared_moves(pooled_moves)}
