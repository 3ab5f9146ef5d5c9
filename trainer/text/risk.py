"""A session's figures and a game's luck as product copy."""

from trainer.strategy.luck import Luck
from trainer.text.formatting import format_fixed, format_percent, format_quantity

_ORDINARY_TAIL_PROBABILITY = 1 / 6  # about one standard deviation
_RARE_TAIL_PROBABILITY = 1 / 40  # about two


def format_chance(probability: float) -> str:
    """Returns `43%`, `2.5%` or `under 0.1%`. It never rounds a chance to 0% or 100%."""
    if probability < 0.001:
        return "under 0.1%"
    if probability > 0.999:
        return "over 99.9%"
    return format_percent(probability, 0 if 0.0995 <= probability < 0.99 else 1)


def describe_luck(luck: Luck) -> str:
    """Returns `That is ordinary luck: with the same bets, 43% of games go at least this well.`"""
    probability = luck.tail_probability
    quality, adverb = ("good", "well") if luck.is_good else ("bad", "badly")
    if probability >= _ORDINARY_TAIL_PROBABILITY:
        verdict, frequency = "ordinary luck", f"{format_chance(probability)} of games go"
    elif probability >= 1e-4:
        is_rare = probability < _RARE_TAIL_PROBABILITY
        verdict = f"unusually {quality} luck" if is_rare else f"{quality} luck, but not rare"
        frequency = f"about 1 game in {float(f'{1 / probability:.2g}'):,.0f} goes"
    else:
        verdict, frequency = f"extremely {quality} luck", "fewer than 1 game in 10,000 goes"
    return f"That is {verdict}: with the same bets, {frequency} at least this {adverb}."


def format_result(chips: float) -> str:
    """Formats a possible net result, which is a multiple of 0.1: `+1,250`, `−12.5` or `0`."""
    return format_fixed(chips, 1, is_signed=True).removesuffix(".0")


def format_mean(chips: float, *, is_signed: bool = False) -> str:
    """Formats an average with at least two significant digits, down to 0.0001."""
    digit_count = sum(abs(chips) < limit for limit in (100, 1, 0.1, 0.01))
    return format_fixed(chips, digit_count, is_signed=is_signed)


def format_hours(hours: float) -> str:
    return f"{round(hours, 1) or round(hours, 3):g}"


def describe_duration(hours: float) -> str:
    """Returns `About 2.5 hours` or `About 40 minutes`."""
    if hours < 1:
        return f"About {format_quantity(max(round(60 * hours), 1), 'minute')}"
    return f"About {format_quantity(format_hours(hours), 'hour')}"
