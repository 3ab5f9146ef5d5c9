"""Parses an amount of chips, which a player may type with a currency sign or the unit."""

import re
from typing import override

from blackjack_site.forms.fields import BoundedIntegerField, normalize_text, parse_integer

_UNIT = re.compile(r"^[$£€] ?| ?(?:chips?|[$£€])$")


def parse_chips(text: str) -> int | None:
    """Like `parse_integer`, but also accepts `$500` and `500 chips`."""
    return parse_integer(_UNIT.sub("", normalize_text(text)))


class ChipsField(BoundedIntegerField):
    @override
    def parse_text(self, text: str) -> int:
        chips = parse_chips(text)
        return super().parse_text(text if chips is None else str(chips))
