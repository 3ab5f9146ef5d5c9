from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from blackjack_site.presentation.links import get_site_origin
from blackjack_site.presentation.sharing import MAX_QR_URL_LENGTH, render_qr_image
from blackjack_site.responses import build_query_error


@require_safe
@cache_control(private=True, max_age=3600)
def show_qr_code(request: HttpRequest) -> HttpResponse:
    """Encodes `path` under the site's own origin, so it cannot produce a code for another site."""
    path = request.GET.get("path", "")
    url = get_site_origin(request) + path
    if not (path.startswith("/") and path.isascii() and len(url) <= MAX_QR_URL_LENGTH):
        message = (
            f"path: Give a path on this site, in a URL of {MAX_QR_URL_LENGTH:,} characters at most."
        )
        raise build_query_error(message)
    return HttpResponse(render_qr_image(url), "image/svg+xml")
