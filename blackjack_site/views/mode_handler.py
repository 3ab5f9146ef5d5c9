"""The request cycle that every interactive page shares.

A GET creates the state and renders it, and writes nothing. A POST restores the state, applies one
action, stores the result and renders it. A `SessionMode` stores its state in the session cookie,
and an `AddressMode` in the page's URL.
"""

import zlib
from abc import ABC, abstractmethod
from copy import replace
from typing import Any, override

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect
from django.middleware.csrf import get_token
from msgspec import Struct

from blackjack_site.forms.base import ParameterForm, parse_posted_fields, parse_request
from blackjack_site.forms.fields import normalize_text
from blackjack_site.responses import is_htmx_request, render_page_or_partial
from blackjack_site.state.page_session import (
    PageSession,
    build_ended_error,
    load_page_session,
    resume_page_session,
    save_page_session,
)
from blackjack_site.state.session import decode_entry
from blackjack_site.views.timing import build_timestamp_field
from game.errors import GameError
from game.moves import Move
from trainer.modes.actions import Action, UnavailableActionError
from trainer.text.errors import format_error

UNAVAILABLE_NOTICE = "That cannot be done now, so nothing changed."
STALE_TURN_NOTICE = (
    "Your earlier press went through, and this is its result. This one changed nothing."
)
_MOVE_BY_NAME = frozendict({move.value: move for move in Move})


class InputError(Exception):
    """A posted field is invalid. The state is rendered unchanged, with this as `input_error`."""


class ModeRequest[Parameters](Struct, frozen=True):
    http: HttpRequest
    parameters: Parameters
    shuffle_key: str = ""  # secret; empty in an `AddressMode`


class StepForm(Struct, frozen=True):
    """What each of the page's POST forms carries."""

    url: str
    hidden_fields: dict[str, str]

    @classmethod
    def create(cls, request: HttpRequest, url: str, **hidden_fields: str) -> StepForm:
        return cls(url, {"csrfmiddlewaretoken": get_token(request), **hidden_fields})


def read_action(request: HttpRequest) -> Action:
    action = normalize_text(request.POST.get("action", ""))
    return _MOVE_BY_NAME.get(action, action)


def read_posted_parameters[Parameters](
    form_class: type[ParameterForm[Parameters]], request: HttpRequest
) -> Parameters:
    """Raises `InputError` if a posted field is invalid."""
    form = parse_posted_fields(form_class, request)
    if form.parameters is None:
        raise InputError(" ".join(error.message for error in form.errors.values()))
    return form.parameters


class Mode[Parameters, State](ABC):
    name: str  # the template directory, and the key in the session
    form_class: type[ParameterForm[Parameters]]

    @abstractmethod
    def create_state(self, request: ModeRequest[Parameters]) -> State: ...

    @abstractmethod
    def apply_action(self, request: ModeRequest[Parameters], state: State, action: Action) -> State:
        """Rejects `action` by raising `UnavailableActionError`, `GameError` or `InputError`."""

    @abstractmethod
    def build_context(
        self, request: ModeRequest[Parameters], state: State, previous_state: State | None
    ) -> dict[str, Any]:
        """`previous_state` is the state that the page showed before this request."""

    @abstractmethod
    def build_address(self, request: ModeRequest[Parameters], state: State) -> str:
        """Returns the URL for the address bar, the form's target and "Deal again"."""

    @abstractmethod
    def handle_get(self, http: HttpRequest, parameters: Parameters) -> HttpResponse: ...

    @abstractmethod
    def handle_post(self, http: HttpRequest, parameters: Parameters) -> HttpResponse: ...

    def handle_request(self, http: HttpRequest) -> HttpResponse:
        """The Django view."""
        if http.method not in ("GET", "HEAD", "POST"):
            return HttpResponseNotAllowed(["GET", "HEAD", "POST"])
        handler = self.handle_post if http.method == "POST" else self.handle_get
        return handler(http, parse_request(self.form_class, http))

    def _try_action(
        self, request: ModeRequest[Parameters], state: State
    ) -> tuple[State, dict[str, str]]:
        """Returns the next state, or `state` with the context that explains the rejection."""
        try:
            return self.apply_action(request, state, read_action(request.http)), {}
        except UnavailableActionError:
            return state, {"notice": UNAVAILABLE_NOTICE}
        except GameError as error:
            return state, {"notice": format_error(error)}
        except InputError as error:
            return state, {"input_error": str(error)}

    def _render_state(
        self,
        request: ModeRequest[Parameters],
        state: State,
        previous_state: State | None,
        hidden_fields: dict[str, str],
        **messages: Any,
    ) -> HttpResponse:
        address = self.build_address(request, state)
        form = StepForm.create(request.http, address, **build_timestamp_field(), **hidden_fields)
        context: dict[str, Any] = {"notice": "", "input_error": ""} | self.build_context(
            request, state, previous_state
        )
        return render_page_or_partial(request.http, self.name, step=form, **context | messages)


class SessionMode[Parameters, State](Mode[Parameters, State]):
    """A mode with hidden cards. Its state survives any worker or replica, but not a reload."""

    state_type: type[State]
    unfinished_notice: str  # shown by a GET while another page load has unfinished play

    @abstractmethod
    def is_unfinished(self, request: ModeRequest[Parameters], state: State) -> bool:
        """Whether leaving the page at `state` abandons play."""

    def get_deal_inputs(self, parameters: Parameters) -> object:
        """Returns the parameters that must not change between the turns of one page session."""
        return parameters

    @override
    def handle_get(self, http: HttpRequest, parameters: Parameters) -> HttpResponse:
        session = PageSession.create()
        request = ModeRequest(http, parameters, session.shuffle_key)
        state = self.create_state(request)
        session = self._attach_state(session, request, state)
        notice = self.get_unfinished_notice(http)
        return self._render_state(request, state, None, session.serialize_fields(), notice=notice)

    @override
    def handle_post(self, http: HttpRequest, parameters: Parameters) -> HttpResponse:
        session = resume_page_session(http, self.name)
        state = decode_entry(session.state, self.state_type)
        if state is None or session.query_checksum != self._compute_checksum(parameters):
            raise build_ended_error(http)
        request = ModeRequest(http, parameters, session.shuffle_key)
        if http.POST.get("turn") == str(session.turn):
            next_state, rejection = self._try_action(request, state)
        else:
            next_state, rejection = state, {"notice": STALE_TURN_NOTICE}
        if not rejection:
            session = self._save_turn(session, request, next_state)
        return self._render_state(
            request, next_state, state, session.serialize_fields(), **rejection
        )

    def start_from_setup(self, http: HttpRequest, parameters: Parameters) -> HttpResponse:
        """Handles the POST of a set-up form, which chose `parameters` and has an empty session."""
        session = resume_page_session(http, self.name)
        if session.turn:
            return self.handle_post(http, parameters)
        request = ModeRequest(http, parameters, session.shuffle_key)
        state = self.create_state(request)
        session = self._save_turn(session, request, state)
        return self._render_state(request, state, None, session.serialize_fields())

    def get_unfinished_notice(self, http: HttpRequest) -> str:
        stored = load_page_session(http, self.name)
        return self.unfinished_notice if stored and stored.is_unfinished else ""

    def _attach_state(
        self, session: PageSession, request: ModeRequest[Parameters], state: State
    ) -> PageSession:
        checksum = self._compute_checksum(request.parameters)
        encoded_state = msgspec.Raw(msgspec.json.encode(state))
        return replace(session, query_checksum=checksum, state=encoded_state)

    def _save_turn(
        self, session: PageSession, request: ModeRequest[Parameters], state: State
    ) -> PageSession:
        session = replace(
            self._attach_state(session, request, state),
            turn=session.turn + 1,
            is_unfinished=self.is_unfinished(request, state),
        )
        save_page_session(request.http, self.name, session)
        return session

    def _compute_checksum(self, parameters: Parameters) -> int:
        return zlib.crc32(msgspec.json.encode(self.get_deal_inputs(parameters)))


class AddressMode[Parameters, State](Mode[Parameters, State]):
    """A mode with no secret. `create_state` restores the state that `build_address` encodes.

    It survives a reload, Back, a second tab and a restart, and a repeated POST is idempotent.
    """

    @abstractmethod
    def is_reproducible(self, parameters: Parameters) -> bool:
        """Whether `parameters` determine the state. If not, a GET redirects."""

    @override
    def handle_get(self, http: HttpRequest, parameters: Parameters) -> HttpResponse:
        request = ModeRequest(http, parameters)
        state = self.create_state(request)
        if not self.is_reproducible(parameters):
            return self._redirect_to_state(request, state)
        return self._render_state(request, state, None, {})

    @override
    def handle_post(self, http: HttpRequest, parameters: Parameters) -> HttpResponse:
        request = ModeRequest(http, parameters)
        state = self.create_state(request)
        next_state, rejection = self._try_action(request, state)
        # Without JavaScript, only a redirect can update the address bar.
        if not (rejection or is_htmx_request(http)):
            return self._redirect_to_state(request, next_state)
        return self._render_state(request, next_state, state, {}, **rejection)

    def _redirect_to_state(self, request: ModeRequest[Parameters], state: State) -> HttpResponse:
        address = self.build_address(request, state)
        return HttpResponseRedirect(address, status=303, headers={"Cache-Control": "no-store"})
