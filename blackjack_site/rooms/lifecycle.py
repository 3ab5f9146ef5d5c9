"""Opens, finds, joins and deletes rooms. Any function may raise `django.db.Error`."""

import secrets
import time
from typing import Literal

from django.db import transaction
from django.db.models import Q

from blackjack_site.presentation.sharing import generate_code
from blackjack_site.rooms.models import Room, Voter
from blackjack_site.rooms.sql import fetch_rows

MAX_ROOM_COUNT = 200
MAX_VOTER_COUNT = 500
EXPIRY_SECONDS = 2 * 60 * 60
# At MAX_ROOM_COUNT, a room that has been idle this long is deleted to open a new one.
ABANDONED_SECONDS = 20 * 60
ABANDONED_EMPTY_SECONDS = 2 * 60


class RoomLimitError(Exception):
    """MAX_ROOM_COUNT rooms are open, and none is abandoned."""


class VoterLimitError(Exception):
    """The room has MAX_VOTER_COUNT voters."""


def get_unix_time() -> int:
    return int(time.time())


def open_room() -> Room:
    now = get_unix_time()
    with transaction.atomic():
        if Room.objects.count() >= MAX_ROOM_COUNT:
            abandoned_rooms = Room.objects.filter(
                Q(active_at__lte=now - ABANDONED_SECONDS)
                | Q(active_at__lte=now - ABANDONED_EMPTY_SECONDS, voter=None)
            )
            if (oldest_room := abandoned_rooms.order_by("active_at").first()) is None:
                raise RoomLimitError
            oldest_room.delete()
        defaults = {"secret": secrets.token_hex(16), "active_at": now}
        while True:
            room, is_new = Room.objects.get_or_create(defaults, code=generate_code().upper())
            if is_new:
                return room


def find_room(column: Literal["code", "secret"], value: str) -> Room | None:
    """A miss also deletes every expired room, since its page says that the votes are deleted."""
    query = (
        "SELECT code, secret, screen, version, active_at FROM rooms_room "
        f"WHERE {column} = %s AND active_at > %s"
    )
    if rows := fetch_rows(query, value, get_unix_time() - EXPIRY_SECONDS):
        return Room(*rows[0])
    delete_expired_rooms()
    return None


def close_room(secret: str) -> None:
    Room.objects.filter(secret=secret).delete()


def delete_expired_rooms() -> None:
    expired_rooms = Room.objects.filter(active_at__lte=get_unix_time() - EXPIRY_SECONDS)
    if expired_rooms.exists():  # a mistyped code must not take SQLite's write lock
        expired_rooms.delete()


def count_voters(room: Room) -> int:
    return int(fetch_rows("SELECT count(*) FROM rooms_voter WHERE room_id = %s", room.code)[0][0])


def validate_capacity(room: Room) -> None:
    if count_voters(room) >= MAX_VOTER_COUNT:
        raise VoterLimitError


def join_room(room: Room, voter_digest: str) -> None:
    """Idempotent. It takes no lock, so simultaneous joins may exceed MAX_VOTER_COUNT by a few."""
    query = "SELECT 1 FROM rooms_voter WHERE room_id = %s AND digest = %s"
    if not fetch_rows(query, room.code, voter_digest):
        validate_capacity(room)
        Voter.objects.bulk_create([Voter(room=room, digest=voter_digest)], ignore_conflicts=True)
