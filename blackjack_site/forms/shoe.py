"""The `shoe` parameter of the chart and the calculator."""

import re
from typing import override

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from blackjack_site.forms.base import Query, read_query
from blackjack_site.forms.fields import NormalizedField, normalize_text, parse_integer
from blackjack_site.forms.rules import read_valid_rules
from blackjack_site.presentation.shoe_editor import Counts, serialize_counts
from trainer.solver.composition import (
    COMPOSITION_RANKS,
    CompositionError,
    build_full_composition,
    validate_composition,
)
from trainer.text.errors import format_error
from trainer.text.shoe import RANK_PLURALS


class CompositionField(NormalizedField):
    max_length = 80

    def __init__(self) -> None:
        super().__init__(None, "Cards left")

    @override
    def parse_text(self, text: str) -> Counts:
        count_texts = re.split(r" ?[,;/] ?| ", normalize_text(text))
        if len(count_texts) != len(COMPOSITION_RANKS):
            raise ValidationError(
                f"Give ten counts, not {len(count_texts)}: aces, 2 to 9, and ten-value cards. "
                f"One deck is {serialize_counts(build_full_composition(1))}."
            )
        counts = tuple(map(_parse_count, count_texts, COMPOSITION_RANKS, strict=True))
        try:
            validate_composition(counts)
        except CompositionError as error:
            raise ValidationError(format_error(error)) from None
        return counts

    @override
    def format_value(self, value: object, text: str) -> str:
        return serialize_counts(value) if isinstance(value, tuple) else ""


def _parse_count(text: str, rank: str) -> int:
    if (count := parse_integer(text)) is None:
        raise ValidationError(f"“{text}” is not a whole number of {RANK_PLURALS[rank]}.")
    return count


def read_shoe_query(request: HttpRequest) -> Query:
    """Like `read_query`, but joins the shoe editor's ten `left` inputs into `shoe`.

    A blank input means a full count, and a full shoe gives an empty `shoe`.
    """
    query = read_query(request)
    if not (texts := request.GET.getlist("left")):
        return query
    full_counts = build_full_composition(read_valid_rules(query).deck_count)
    shoe = ",".join(
        text.strip() or str(count) for text, count in zip(texts, full_counts, strict=False)
    )
    return query | {"shoe": "" if shoe == serialize_counts(full_counts) else shoe}
