"""Normalizes the parts of a request that Django reads before any middleware runs."""

import logging
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.urls import is_valid_path

from blackjack_site import heavy_work

# The lengths are those of RFC 6838 and RFC 2046.
_CONTENT_TYPE = re.compile(r"[^;]{1,255}(; ?boundary=[\w'()+,./:=?-]{1,70})?", re.ASCII)

_logger = logging.getLogger(__name__)


class WsgiAdapter:
    """Serves `application` under `prefix`, whether or not the proxy removes the prefix."""

    def __init__(self, application: WSGIApplication, prefix: str) -> None:
        self.application, self.prefix = application, prefix
        self.is_prefix_ambiguous = bool(prefix) and any(
            is_valid_path(prefix + suffix) for suffix in ("/", "/slug", "/slug/")
        )
        if self.is_prefix_ambiguous:
            _logger.warning(
                "The path of BLACKJACK_PUBLIC_URL, %s/, is also a route of this site. "
                "The proxy must remove it from each request.",
                prefix,
            )

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["PATH_INFO"] = self._remove_prefix(environ["PATH_INFO"])
        # Django would decode with any codec that a parameter names, and raises outside its error
        # handling for a malformed or overlong value. Only a multipart boundary is kept.
        content_type = _CONTENT_TYPE.match(environ.get("CONTENT_TYPE", ""))
        environ["CONTENT_TYPE"] = content_type[0] if content_type else ""
        if environ["REQUEST_METHOD"] == "POST":
            heavy_work.limiter.record_step()
        return self.application(environ, start_response)

    def _remove_prefix(self, path: str) -> str:
        has_prefix = f"{path}/".startswith(f"{self.prefix}/")
        if not has_prefix or (self.is_prefix_ambiguous and is_valid_path(path)):
            return path
        return path.removeprefix(self.prefix)
