"""The opt-in cookie that holds the table's settings between visits.

Its value is a format version followed by `name:value` pairs, joined by `|`. It is unsigned, so that
it survives a change of secret key, and is validated like a query.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from blackjack_site.forms.base import parse_form
from blackjack_site.forms.table import TableForm, TableParameters
from blackjack_site.responses import set_site_cookie

COOKIE_NAME = "blackjack_rules"
FORMAT_VERSION = "1"
_MAX_AGE_SECONDS = 365 * 24 * 60 * 60
_MAX_PAIR_COUNT = 24


def read_rules_cookie(request: HttpRequest) -> dict[str, str]:
    """Returns the settings by URL name, or an empty dict if the cookie is absent or invalid."""
    version, *pairs = request.COOKIES.get(COOKIE_NAME, "").split("|")[: 1 + _MAX_PAIR_COUNT]
    if version != FORMAT_VERSION:
        return {}
    parameters = parse_form(TableForm, dict(pair.partition(":")[::2] for pair in pairs)).parameters
    return parameters.serialize_settings() if parameters else {}


def set_rules_cookie(response: HttpResponse, parameters: TableParameters) -> None:
    pairs = map(":".join, parameters.serialize_settings().items())
    set_site_cookie(response, COOKIE_NAME, "|".join([FORMAT_VERSION, *pairs]), _MAX_AGE_SECONDS)


def delete_rules_cookie(response: HttpResponse) -> None:
    response.delete_cookie(COOKIE_NAME, path=settings.SESSION_COOKIE_PATH, samesite="Lax")
