"""Reads and validates the environment variables."""

import hashlib
import os
import re
import secrets
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from msgspec import Struct

_PUBLIC_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?(/[\w.~-]+)*",
    re.ASCII | re.IGNORECASE,
)
_HOST = re.compile(r"\*|[a-z0-9.-]+")
_BOOLEANS = frozendict(
    dict.fromkeys(["on", "true", "t", "yes", "y", "1"], True)
    | dict.fromkeys(["", "off", "false", "f", "no", "n", "0"], False)
)
_DEFAULT_PORTS = frozendict(http="80", https="443")


class Config(Struct, frozen=True):
    secret_key: str
    is_key_generated: bool
    is_debug: bool
    database_url: str
    hosts: tuple[str, ...]
    origin: str  # of the public URL, in the form of a browser's Origin header
    prefix: str  # the public URL's path, with no trailing slash

    @property
    def session_cookie_name(self) -> str:
        """Equal for replicas and across restarts, and different for other sites on the host."""
        identity = self.prefix + ("" if self.is_key_generated else f" {self.secret_key}")
        suffix = f"_{hashlib.sha256(identity.encode()).hexdigest()[:4]}" if identity else ""
        return f"blackjack_session{suffix}"


def read_config() -> Config:
    secret_key = _read_variable("SECRET_KEY")
    is_debug = _BOOLEANS.get(_read_variable("DEBUG").lower())
    if is_debug is None:
        raise ImproperlyConfigured("BLACKJACK_DEBUG must be on or off.")
    hosts = _parse_hosts(_read_variable("ALLOWED_HOSTS"))
    origin = prefix = ""
    if public_url := _read_variable("PUBLIC_URL").rstrip("/"):
        host, origin, prefix = _parse_public_url(public_url)
        hosts += (host,)
    return Config(
        secret_key=secret_key or secrets.token_urlsafe(48),
        is_key_generated=not secret_key,
        is_debug=is_debug,
        database_url=_read_variable("DATABASE_URL"),
        hosts=hosts,
        origin=origin,
        prefix=prefix,
    )


def _read_variable(name: str) -> str:
    return os.environ.get(f"BLACKJACK_{name}", "").strip()


def _parse_hosts(text: str) -> tuple[str, ...]:
    hosts = tuple(re.findall(r"[^\s,;]+", text.lower()))
    if not all(map(_HOST.fullmatch, hosts)):
        raise ImproperlyConfigured(
            "BLACKJACK_ALLOWED_HOSTS must list host names with no scheme or port, "
            "such as cards.example.org,example.net."
        )
    return hosts


def _parse_public_url(url: str) -> tuple[str, str, str]:
    """Returns the host, origin and path of `url`."""
    if not (match := _PUBLIC_URL.fullmatch(url)) or int(match["port"] or 0) > 65535:
        raise ImproperlyConfigured(
            "BLACKJACK_PUBLIC_URL must be an absolute URL, such as https://example.org/blackjack/."
        )
    scheme, host = match["scheme"].lower(), match["host"].lower()
    port = "" if match["port"] in (None, _DEFAULT_PORTS[scheme]) else f":{match['port']}"
    return host, f"{scheme}://{host}{port}", urlsplit(url).path
