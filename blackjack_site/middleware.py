"""The site's own middleware, in the order of `settings.MIDDLEWARE`."""

import re
from collections.abc import Callable
from typing import override

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port, validate_host

from blackjack_site.forms.base import read_query
from blackjack_site.forms.fields import normalize_text, strip_punctuation
from blackjack_site.responses import PageError, render_error

# DNS cannot resolve these forms, so they cannot be rebound. `get_host` validates the characters.
_IP_ADDRESS = re.compile(r"\d+\.\d+\.\d+\.\d+|\[.+\]")


class _Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class HealthCheckMiddleware(_Middleware):
    """Answers `/healthz` for any Host. A worker accepts requests only after its warm-up."""

    @override
    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":
            headers = {"Cache-Control": "no-store", "Content-Length": "3"}
            return HttpResponse("ok\n", "text/plain", headers=headers)
        return self.get_response(request)


class HostValidationMiddleware(_Middleware):
    """Accepts any IP address, which `ALLOWED_HOSTS` cannot express, and `SERVED_HOSTS`."""

    @override
    def __call__(self, request: HttpRequest) -> HttpResponse:
        host, _ = split_domain_port(request.get_host())
        if _IP_ADDRESS.fullmatch(host) or validate_host(host, settings.SERVED_HOSTS):
            return self.get_response(request)
        message = (
            f"This server does not answer to the name “{host}”. Whoever hosts it can add the "
            "name to BLACKJACK_ALLOWED_HOSTS, or set BLACKJACK_PUBLIC_URL."
        )
        return render_error(request, PageError(400, "Unknown host name", message))


class BodySizeLimitMiddleware(_Middleware):
    """Refuses an oversized body by its Content-Length, without reading it."""

    @override
    def __call__(self, request: HttpRequest) -> HttpResponse:
        content_length = request.META.get("CONTENT_LENGTH", "")
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if content_length.isdecimal() and int(content_length) > limit:
            message = f"A form may send {limit:,} bytes at most."
            return render_error(request, PageError(413, "That is too much to send", message))
        return self.get_response(request)


class PortScopedSessionMiddleware(SessionMiddleware):
    """Browsers share cookies across ports, so this names the session cookie for the port."""

    @override
    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(request.COOKIES.get(get_session_cookie_name(request)))

    @override
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        super().process_response(request, response)
        if morsel := response.cookies.pop(settings.SESSION_COOKIE_NAME, None):
            morsel.set(get_session_cookie_name(request), morsel.value, morsel.coded_value)
            response.cookies[morsel.key] = morsel
        return response


class PageErrorMiddleware(_Middleware):
    """Renders a `PageError` that a view raises, as JSON if the query has `format=json`."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, PageError):
            return None
        if strip_punctuation(normalize_text(read_query(request).get("format", ""))) == "json":
            return JsonResponse({"error": " ".join(error.messages)}, status=error.status)
        return render_error(request, error)


def get_session_cookie_name(request: HttpRequest) -> str:
    """Uses the Host header's port, because two containers listen on the same internal port."""
    _, port = split_domain_port(request.META.get("HTTP_HOST", ""))
    is_scoped = port and settings.IS_SESSION_COOKIE_PORT_SCOPED
    return f"{settings.SESSION_COOKIE_NAME}_{port}" if is_scoped else settings.SESSION_COOKIE_NAME
