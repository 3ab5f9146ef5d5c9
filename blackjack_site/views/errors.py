"""The pages for errors that Django raises."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from blackjack_site.responses import PageError, render_error


def handle_bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = (
        "It may have too many fields, or a Host that is not a valid name "
        "(see BLACKJACK_ALLOWED_HOSTS). Check the address and try again."
    )
    return render_error(request, PageError(400, "That request could not be read", message))


def handle_forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_error(request, PageError(403, "That is not allowed", "Start from a new page."))


def handle_csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        title = "Cookies are needed"
        message = (
            "The round is kept in a cookie that ends when your browser closes. "
            "Allow cookies for this site, then deal again."
        )
    else:
        title = "That form is out of date"
        message = (
            "Nothing was changed. Deal again. If it keeps happening behind a proxy, "
            "whoever hosts the site should set BLACKJACK_PUBLIC_URL."
        )
    links = {"Deal again": request.get_full_path()}
    return render_error(request, PageError(403, title, message, links=links))


def handle_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "Check the address, or choose a page from the menu."
    return render_error(request, PageError(404, "There is no such page", message))


def handle_server_error(request: HttpRequest) -> HttpResponse:
    message = "The fault is the site’s, and it has been logged. Try again, or deal a new hand."
    return render_error(request, PageError(500, "Something went wrong", message))
