"""Typed entries in the signed session cookie. The visitor can read it, so it holds no secret."""

from typing import Any, override

import msgspec
from django.contrib.sessions.backends import signed_cookies
from django.http import HttpRequest


class SessionStore(signed_cookies.SessionStore):
    @override
    def create(self) -> None:
        """Called for an invalid or expired cookie, which Django would replace even on a GET."""


class EntrySerializer:
    """JSON whose entries stay undecoded, so that a request decodes only those that it reads."""

    def dumps(self, session: dict[str, msgspec.Raw]) -> bytes:
        return msgspec.json.encode(session)

    def loads(self, data: bytes) -> dict[str, msgspec.Raw]:
        return msgspec.json.decode(data, type=dict[str, msgspec.Raw])


def load_entry[Entry](request: HttpRequest, key: str, entry_type: type[Entry]) -> Entry | None:
    """Returns None if the entry is absent, or has the shape of another release."""
    return decode_entry(request.session.get(key, b"null"), entry_type)


def decode_entry[Entry](data: Any, entry_type: type[Entry]) -> Entry | None:
    try:
        return msgspec.json.decode(data, type=entry_type)
    except msgspec.ValidationError:
        return None


def save_entry(request: HttpRequest, key: str, entry: object) -> None:
    """Any write replaces the whole cookie, so only an accepted POST may call this."""
    request.session[key] = msgspec.Raw(msgspec.json.encode(entry))
