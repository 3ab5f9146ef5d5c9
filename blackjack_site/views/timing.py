"""Measures a response time on the server, so that it needs no JavaScript."""

import time

from django.http import HttpRequest

from blackjack_site.forms.fields import parse_integer

MAX_RESPONSE_SECONDS = 60


def build_timestamp_field() -> dict[str, str]:
    return {"shown_at": str(time.time_ns() // 1_000_000)}


def read_response_seconds(request: HttpRequest) -> float | None:
    """Returns the time since the posted form was rendered, or None if the learner was away."""
    if (shown_at := parse_integer(request.POST.get("shown_at", ""))) is None:
        return None
    seconds = time.time() - shown_at / 1000
    return seconds if 0 <= seconds <= MAX_RESPONSE_SECONDS + 5 else None
