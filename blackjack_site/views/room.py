"""A student's phone in a live room. It never reads or writes the session cookie."""

import hashlib
import secrets
from typing import Any

from django import db
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods, require_safe

from blackjack_site.forms.fields import normalize_text, parse_integer
from blackjack_site.presentation.links import build_url
from blackjack_site.responses import (
    is_htmx_request,
    render_page_or_partial,
    render_template,
    set_site_cookie,
)
from blackjack_site.rooms import lifecycle, voting
from blackjack_site.rooms.models import Room
from blackjack_site.views.mode_handler import StepForm
from blackjack_site.views.phone_context import build_phone_context
from blackjack_site.views.room_control import STOP_POLLING_STATUS, log_database_error
from game.rules import DEFAULT_RULES

VOTER_COOKIE_NAME = "blackjack_voter"
_MAX_CODE_LENGTH = 12
_MAX_ID = 2**31 - 1

_CLOSED_NOTICE = "Voting on that question had closed, so that vote was not counted."
_COOKIE_NOTICE = "Your vote was not counted. Allow cookies for this site, and vote again."
_INVALID_NOTICE = "That is not one of the choices, so nothing changed."


@require_safe
def show_join_page(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return render_template(request, "room/join.html", code="", problem="")
    if code := normalize_code(request.GET["code"]):
        return HttpResponseRedirect(build_url("room", DEFAULT_RULES, code))
    return render_template(request, "room/join.html", 400, code="", problem="empty")


@require_http_methods(["GET", "HEAD", "POST"])
def handle_phone_request(request: HttpRequest, code: str) -> HttpResponse:
    """A GET with `version` is a poll, which gets a 204 while that version is current."""
    code, version = normalize_code(code), request.GET.get("version")
    is_poll = version is not None and is_htmx_request(request)
    try:
        if (room := lifecycle.find_room("code", code)) is None:
            # Only a room's own page sends `version`, in each poll, vote and reload.
            if version is not None or "version" in request.POST:
                return _render_join_error(request, "", "closed", 404)
            return _render_join_error(request, code, "unknown", 404)
        if is_poll and version == str(room.version):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return _serve_voter(request, room, is_poll)
    except lifecycle.VoterLimitError:
        return _render_join_error(request, code, "full", 403)
    except db.Error as error:
        log_database_error(error)
        return _render_join_error(request, code, "database", 503)


def normalize_code(text: str) -> str:
    """Keeps only ASCII letters and digits, in upper case."""
    characters = (each for each in normalize_text(text) if each.isascii() and each.isalnum())
    return "".join(characters).upper()[:_MAX_CODE_LENGTH]


def _parse_id(text: str | None) -> int:
    """Returns 0, which no row has, for anything but a positive 32-bit integer."""
    number = parse_integer(text or "") or 0
    return number if 0 < number <= _MAX_ID else 0


def _serve_voter(request: HttpRequest, room: Room, is_poll: bool) -> HttpResponse:
    # A visitor joins only once the cookie has come back, so that a link preview is not a voter.
    stored_token = request.COOKIES.get(VOTER_COOKIE_NAME, "")
    token = stored_token or secrets.token_hex(16)
    digest = hashlib.sha256(f"{room.secret}:{token}".encode()).hexdigest()[:32]
    url, notice = build_url("room", DEFAULT_RULES, room.code), ""
    if not stored_token:
        lifecycle.validate_capacity(room)
        notice = _COOKIE_NOTICE if request.method == "POST" else ""
    elif not is_poll:
        lifecycle.join_room(room, digest)
    if stored_token and request.method == "POST":
        notice = _record_vote(request, room, digest)
        if not (notice or is_htmx_request(request)):
            return HttpResponseRedirect(url, status=303)
    response = render_page_or_partial(
        request,
        "room",
        step=StepForm.create(request, url),
        code=room.code,
        version=room.version,
        notice=notice,
        is_new_voter=not stored_token,
        **build_phone_context(room, digest),
    )
    if not stored_token:
        set_site_cookie(response, VOTER_COOKIE_NAME, token)
    return response


def _record_vote(request: HttpRequest, room: Room, voter_digest: str) -> str:
    """Returns why the vote was rejected, or an empty string."""
    choice = normalize_text(request.POST.get("action", ""))
    try:
        voting.cast_vote(room, _parse_id(request.POST.get("question")), voter_digest, choice)
    except voting.ClosedQuestionError:
        return _CLOSED_NOTICE
    except voting.InvalidChoiceError:
        return _INVALID_NOTICE
    return ""


def _render_join_error(request: HttpRequest, code: str, problem: str, status: int) -> HttpResponse:
    context: dict[str, Any] = {
        "code": code,
        "problem": problem,
        "max_voter_count": lifecycle.MAX_VOTER_COUNT,
    }
    if not is_htmx_request(request):
        return render_template(request, "room/join.html", status, **context)
    # After a database failure, the page goes on polling, and recovers by itself.
    status = 200 if problem == "database" else STOP_POLLING_STATUS
    return render_template(request, "room/join_form.html", status, **context)
