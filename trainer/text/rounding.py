"""Rounds figures so that they add up as printed."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from math import ceil, floor

_EPSILON = 1e-6  # a value this close to an integer is that integer
_MAX_SUM_ERROR = 0.015
_TOTAL_DIGIT_COUNTS = range(2, 7)


def apportion_total(values: Sequence[float], total: int) -> list[int]:
    """Rounds `values` to integers that sum to `total`, by the largest remainder method.

    Each value goes to its floor or its ceiling, so the sum only approaches a `total` out of reach.
    """
    rounded = [floor(value + _EPSILON) for value in values]
    by_remainder = sorted(range(len(values)), key=lambda index: rounded[index] - values[index])
    for index in by_remainder[: max(total - sum(rounded), 0)]:
        rounded[index] = ceil(values[index] - _EPSILON)
    return rounded


def round_total(value: float, result: Decimal, printed_sum: Decimal | None = None) -> Decimal:
    """Returns a figure for `value` that a reader would round to `result`.

    It is `printed_sum` if that is close enough, or else has the fewest decimals, from two. So
    9.846 is not given as 9.85 beside a `result` of 9.8.
    """
    figures = [Decimal(f"{value:.{digit_count}f}") for digit_count in _TOTAL_DIGIT_COUNTS]
    if printed_sum is not None and abs(float(printed_sum) - value) <= _MAX_SUM_ERROR:
        figures.insert(0, printed_sum)
    matches = (figure for figure in figures if figure.quantize(result, ROUND_HALF_UP) == result)
    return next(matches, figures[0])
