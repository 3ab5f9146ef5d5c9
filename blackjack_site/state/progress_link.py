"""The `progress` parameter: a stored format, which every later release must read.

Version 1 is `1`, then the payload in unpadded base64url, then a CRC-32 in eight hexadecimal digits.
The payload is raw DEFLATE over `_PayloadV1` as a MessagePack array. The CRC also covers
the rules that differ from the defaults, so a link that has lost a rule parameter is rejected.
"""

import zlib
from typing import Annotated

import msgspec
from django.http import HttpRequest
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from msgspec import Meta, Struct

from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.rule_options import RULE_OPTION_BY_NAME, serialize_changed_rules
from blackjack_site.responses import PageError
from blackjack_site.state.progress_codec import decode_records, encode_records, load_progress
from game.rules import Rules
from trainer.learning.progress import Progress
from trainer.learning.progress_merge import MAX_VISIT_ID_COUNT, merge_progress
from trainer.strategy.cells import CELLS

FORMAT_VERSION = "1"
_CHECKSUM_LENGTH = 8
_MAX_PAYLOAD_BYTE_COUNT = 4096

type _Count = Annotated[int, Meta(ge=0, le=10**9)]
type _CellIndex = Annotated[int, Meta(ge=0, lt=len(CELLS))]


class _PayloadV1(Struct, frozen=True, array_like=True):
    records: Annotated[str, Meta(min_length=len(CELLS), max_length=len(CELLS))]
    decision_counts: tuple[_Count, _Count, _Count]
    correct_counts: tuple[_Count, _Count, _Count]
    streak: _Count
    timeout_count: _Count
    response_times: Annotated[tuple[tuple[_CellIndex, _Count, _Count], ...], Meta(max_length=40)]
    course_position: Annotated[tuple[int, ...], Meta(max_length=256)]
    # A link may end before these fields.
    course_decision_counts: tuple[_Count, _Count, _Count] = (0, 0, 0)
    course_correct_counts: tuple[_Count, _Count, _Count] = (0, 0, 0)
    visit_ids: Annotated[tuple[_Count, ...], Meta(max_length=MAX_VISIT_ID_COUNT)] = ()


def encode_progress_link(progress: Progress) -> str:
    fields = (
        encode_records(progress.records),
        progress.decision_counts,
        progress.correct_counts,
        progress.streak,
        progress.timeout_count,
        progress.response_times,
        progress.course_position,
        progress.course_decision_counts,
        progress.course_correct_counts,
        progress.visit_ids,
    )
    payload = zlib.compress(msgspec.msgpack.encode(fields), wbits=-zlib.MAX_WBITS)
    body = FORMAT_VERSION + urlsafe_base64_encode(payload)
    return body + _compute_checksum(body, progress.rules)


def decode_progress_link(text: str, rules: Rules) -> Progress:
    """Raises a 400 `PageError` unless `text` is an intact link for `rules`."""
    body, checksum = text[:-_CHECKSUM_LENGTH], text[-_CHECKSUM_LENGTH:]
    if not body.startswith(FORMAT_VERSION) or checksum != _compute_checksum(body, rules):
        raise build_damaged_link_error(rules)
    try:
        compressed = urlsafe_base64_decode(body.removeprefix(FORMAT_VERSION))
        data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(compressed, _MAX_PAYLOAD_BYTE_COUNT)
        payload = msgspec.msgpack.decode(data, type=_PayloadV1)
        records = decode_records(payload.records)
    except KeyError, ValueError, zlib.error, msgspec.DecodeError:
        raise build_damaged_link_error(rules) from None
    return Progress(
        rules,
        records,
        payload.decision_counts,
        payload.correct_counts,
        payload.streak,
        payload.timeout_count,
        payload.response_times,
        payload.course_position,
        course_decision_counts=payload.course_decision_counts,
        course_correct_counts=payload.course_correct_counts,
        visit_ids=payload.visit_ids,
    )


def load_linked_progress(request: HttpRequest, rules: Rules, token: str) -> Progress:
    """Returns the visit's progress, completed from the progress link `token` if one is given."""
    progress = load_progress(request, rules)
    return merge_progress(progress, decode_progress_link(token, rules)) if token else progress


def build_damaged_link_error(rules: Rules) -> PageError:
    message = (
        "Its progress is damaged: part of the link was cut off or changed. Nothing was loaded. "
        "Copy the whole link again, with any rules at its end."
    )
    links = {"Start afresh": build_url("practice", rules)}
    return PageError(400, "That link is damaged", message, links=links)


def _compute_checksum(body: str, rules: Rules) -> str:
    changed_rules = [
        f"{name}={value}"
        for name, value in sorted(serialize_changed_rules(rules).items())
        if not RULE_OPTION_BY_NAME[name].is_table_only
    ]
    return f"{zlib.crc32('&'.join([body, *changed_rules]).encode()):0{_CHECKSUM_LENGTH}x}"
