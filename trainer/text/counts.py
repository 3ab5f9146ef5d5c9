"""Formats counts and index plays."""

from decimal import Decimal
from fractions import Fraction
from math import floor

from trainer.strategy.play_finder import IndexPlay
from trainer.text.formatting import format_cell, format_signed_number


def format_count(count: int | Decimal | Fraction) -> str:
    """Returns `+3`, `0` or `−0.5`.

    Rounds down to a tenth, so the text is at or above an integer index exactly when `count` is.
    """
    return format_signed_number(Decimal(floor(count * 10)) / 10)


def format_play_position(play: IndexPlay) -> str:
    """Returns `insurance`, `hard 16 against 10` or `10,10 against 6`."""
    return format_cell(play.cell.printed_cell) if play.cell else "insurance"


def format_play_rule(play: IndexPlay) -> str:
    """Returns `Stand at +2 or above, and hit below that.`"""
    return (
        f"{play.at_or_above.capitalize()} at {format_count(play.index)} or above, "
        f"and {play.below} below that."
    )
