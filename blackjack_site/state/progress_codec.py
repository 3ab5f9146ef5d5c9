"""The compact encoding of `Progress` in the session cookie."""

import secrets
from typing import Any

from django.http import HttpRequest
from msgspec import Struct
from msgspec.structs import asdict

from blackjack_site.state.session import load_entry, save_entry
from game.moves import Move
from game.rules import Rules
from trainer.learning.progress import MAX_MISS_COUNT, CellRecord, CellStatus, Progress

VISIT_ID_LIMIT = 10**6
_WRONG_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_RECORDS = (
    CellRecord(CellStatus.UNSEEN),
    CellRecord(CellStatus.RIGHT),
    *[
        CellRecord(status, miss_count, move)
        for miss_count in range(1, MAX_MISS_COUNT + 1)
        for status in (CellStatus.MISSED, CellStatus.CORRECTED)
        for move in _WRONG_MOVES
    ],
)
# The 92 printable ASCII characters that JSON does not escape, one for each possible record.
_ALPHABET = [character for character in map(chr, range(33, 127)) if character not in '"\\']
_RECORD_BY_CHARACTER = frozendict(zip(_ALPHABET, _RECORDS, strict=True))
_CHARACTER_BY_RECORD = frozendict(zip(_RECORDS, _ALPHABET, strict=True))


class _EncodedProgress(Struct, frozen=True, array_like=True):
    rules: Rules
    records: str
    decision_counts: tuple[int, ...]
    correct_counts: tuple[int, ...]
    streak: int
    timeout_count: int
    response_times: tuple[tuple[int, int, int], ...]
    course_position: tuple[int, ...]
    recent_hands: tuple[tuple[int, ...], ...]
    recent_misses: tuple[tuple[int, int], ...]
    course_decision_counts: tuple[int, ...]
    course_correct_counts: tuple[int, ...]
    visit_ids: tuple[int, ...]


def encode_records(records: tuple[CellRecord, ...]) -> str:
    """Progress links store this encoding, so a character's meaning must never change."""
    return "".join(map(_CHARACTER_BY_RECORD.__getitem__, records))


def decode_records(text: str) -> tuple[CellRecord, ...]:
    return tuple(map(_RECORD_BY_CHARACTER.__getitem__, text))


def load_progress(request: HttpRequest, rules: Rules) -> Progress:
    """Returns the visit's progress as it applies under `rules`."""
    if (encoded := load_entry(request, "progress", _EncodedProgress)) is None:
        return Progress(rules)
    fields: dict[str, Any] = asdict(encoded) | {"records": decode_records(encoded.records)}
    return Progress(**fields).change_rules(rules)


def load_progress_rules(request: HttpRequest) -> Rules | None:
    """Returns the rules of the visit's latest scored action."""
    encoded = load_entry(request, "progress", _EncodedProgress)
    return encoded.rules if encoded else None


def save_progress(request: HttpRequest, progress: Progress) -> None:
    fields: dict[str, Any] = asdict(progress) | {"records": encode_records(progress.records)}
    if progress.practice_decision_count and not progress.visit_ids:
        fields["visit_ids"] = (secrets.randbelow(VISIT_ID_LIMIT),)
    save_entry(request, "progress", _EncodedProgress(**fields))
