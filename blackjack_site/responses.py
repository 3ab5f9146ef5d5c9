"""Renders a view's result as a whole page, an htmx partial or JSON."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from game.rules import DEFAULT_RULES


class PageError(Exception):
    """Aborts a request with an error page. `links` maps labels to URLs."""

    def __init__(
        self, status: int, title: str, *messages: str, links: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(title)
        self.status, self.title, self.messages, self.links = status, title, messages, links


def build_query_error(*messages: str, links: Mapping[str, str] | None = None) -> PageError:
    """Each of `messages` starts with the name of an invalid parameter."""
    return PageError(400, "That address has a bad value", *messages, links=links)


def is_htmx_request(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def render_template(
    request: HttpRequest, template_name: str, status: int = 200, **context: Any
) -> TemplateResponse:
    # Without these headers, Back would show a stale round or a bare partial.
    headers = {"Cache-Control": "no-store", "Vary": "HX-Request"}
    context = {"rules": DEFAULT_RULES, **context}
    return TemplateResponse(request, template_name, context, status=status, headers=headers)


def render_page_or_partial(
    request: HttpRequest, directory: str, status: int = 200, **context: Any
) -> TemplateResponse:
    """Renders `<directory>/partial.html` for htmx, and `<directory>/page.html` otherwise."""
    is_partial = is_htmx_request(request)
    template_name = f"{directory}/{'partial' if is_partial else 'page'}.html"
    return render_template(request, template_name, status, is_partial=is_partial, **context)


def render_error(request: HttpRequest, error: PageError) -> HttpResponse:
    return render_page_or_partial(request, "error", error.status, error=error).render()


def set_site_cookie(
    response: HttpResponse, name: str, value: str, max_age: int | None = None
) -> None:
    """Sets a cookie with the session cookie's scope. Without `max_age`, it ends with the visit."""
    response.set_cookie(
        name,
        value,
        max_age=max_age,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
