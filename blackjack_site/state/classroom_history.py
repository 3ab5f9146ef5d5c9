"""The frames that Back restores. They would overflow the cookie, so the page's forms carry them."""

import msgspec
from django.core import signing
from msgspec import Struct

from trainer.modes.classroom import ClassroomState
from trainer.modes.frames import Frame

MAX_FRAME_COUNT = 100
_MAX_TOKEN_LENGTH = 6000  # the rest of the form must also fit in DATA_UPLOAD_MAX_MEMORY_SIZE


class StoredState(Struct, frozen=True, array_like=True):
    """The cookie's part. With `last_frame`, a page that missed one response loses no history."""

    frame: Frame
    last_frame: Frame | None = None
    depth: int = 0  # the length of the history, counting the frames that were dropped


class _History(Struct, frozen=True, array_like=True):
    depth: int
    frames: tuple[Frame, ...]


class _HistorySerializer:
    def dumps(self, history: _History) -> bytes:
        return msgspec.json.encode(history)

    def loads(self, data: bytes) -> _History:
        return msgspec.json.decode(data, type=_History)


def restore_state(stored: StoredState, token: str, salt: str) -> ClassroomState:
    """Without a valid `token`, the history is only `stored.last_frame`."""
    if stored.last_frame is None:
        return ClassroomState(stored.frame)
    try:
        history = signing.Signer(salt=salt).unsign_object(token, _HistorySerializer)
    except signing.BadSignature, msgspec.ValidationError:
        history = _History(0, ())
    older_frame_count = max(len(history.frames) + stored.depth - history.depth - 1, 0)
    return ClassroomState(stored.frame, (*history.frames[:older_frame_count], stored.last_frame))


def store_state(state: ClassroomState, depth: int) -> StoredState:
    return StoredState(state.frame, state.history[-1] if state.history else None, depth)


def encode_history(state: ClassroomState, depth: int, salt: str) -> str:
    """Returns the token for `restore_state`, without the oldest frames if it would be too long."""
    frames, signer = state.history[-MAX_FRAME_COUNT:], signing.Signer(salt=salt)
    while frames:
        token = signer.sign_object(_History(depth, frames), _HistorySerializer, compress=True)
        if len(token) <= _MAX_TOKEN_LENGTH:
            return token
        frames = frames[len(frames) // 4 + 1 :]
    return ""
