"""Matches a POST to the page load and the turn that its form was rendered for."""

import secrets
from copy import replace

import msgspec
from django.core import signing
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from msgspec import Struct

from blackjack_site.responses import PageError
from blackjack_site.state.session import decode_entry, load_entry, save_entry

_MAX_ENDED_NONCE_COUNT = 3
_TOKEN_SALT = "page session"


class PageSession(Struct, frozen=True, array_like=True):
    """Identifies one GET of a mode's page, and holds that page's state as encoded JSON.

    A GET never writes the cookie. At turn 0 the session travels in the form as a signed token, and
    the first accepted POST stores it, which ends the mode's previous page session.
    """

    nonce: str
    query_checksum: int = 0  # prevents a POST from changing the rules or the cards
    turn: int = 0
    state: msgspec.Raw = msgspec.Raw(b"null")
    is_unfinished: bool = False
    ended_nonces: tuple[str, ...] = ()  # prevents a replayed token from restarting its page

    @classmethod
    def create(cls) -> PageSession:
        return cls(secrets.token_urlsafe(6))

    @property
    def shuffle_key(self) -> str:
        """The visitor can read `nonce`, but cannot derive this without the secret key."""
        return salted_hmac("shoe", self.nonce, algorithm="sha256").hexdigest()

    def serialize_fields(self) -> dict[str, str]:
        """Returns the hidden fields of the page's forms."""
        if self.turn:
            return {"page": self.nonce, "turn": str(self.turn)}
        token = signing.b64_encode(msgspec.json.encode(self)).decode()
        return {"page": signing.Signer(salt=_TOKEN_SALT).sign(token), "turn": "0"}


def load_page_session(request: HttpRequest, mode_name: str) -> PageSession | None:
    return load_entry(request, mode_name, PageSession)


def save_page_session(request: HttpRequest, mode_name: str, session: PageSession) -> None:
    save_entry(request, mode_name, session)


def resume_page_session(request: HttpRequest, mode_name: str) -> PageSession:
    """Returns the page session that the POST names, at its latest turn, or raises `PageError`."""
    stored = load_page_session(request, mode_name)
    page_field = request.POST.get("page", "")
    initial = _decode_token(page_field)
    nonce = initial.nonce if initial else page_field
    if stored and stored.nonce == nonce:
        return stored
    ended_nonces = (*stored.ended_nonces, stored.nonce) if stored else ()
    if initial and nonce not in ended_nonces:
        return replace(initial, ended_nonces=ended_nonces[-_MAX_ENDED_NONCE_COUNT:])
    if stored:
        raise build_ended_error(request)
    message = (
        "A visit ends after two idle hours, or when the server restarts with a new key. "
        "If this keeps happening, allow cookies for this site: they hold the round."
    )
    raise PageError(
        200, "This visit has ended", message, links={"Deal again": request.get_full_path()}
    )


def build_ended_error(request: HttpRequest) -> PageError:
    message = (
        "Play went on in another tab, or after a reload, and an unfinished round never resumes."
    )
    return PageError(
        200, "That round has ended", message, links={"Deal again": request.get_full_path()}
    )


def _decode_token(page_field: str) -> PageSession | None:
    try:
        token = signing.Signer(salt=_TOKEN_SALT).unsign(page_field)
    except signing.BadSignature:
        return None
    return decode_entry(signing.b64_decode(token.encode()), PageSession)
