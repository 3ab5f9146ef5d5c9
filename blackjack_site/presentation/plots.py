"""Geometry for SVG bars and line plots. Every coordinate is a percentage of its axis."""

from collections.abc import Iterable, Mapping
from math import ceil, floor, log10

from msgspec import Struct


class Scale(Struct, frozen=True):
    low: float
    high: float

    @classmethod
    def from_values(cls, values: Iterable[float], min_span: float) -> Scale:
        """Returns a padded scale that contains `values` and spans at least `min_span`."""
        values = list(values)
        span = max(values) - min(values)
        padding = max((min_span - span) / 2, span / 12)
        return cls(min(values) - padding, max(values) + padding)

    def compute_x(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 1)

    def compute_y(self, value: float) -> float:
        return round(100 - self.compute_x(value), 1)

    def format_ticks(self, multiplier: float = 1, min_step: float = 0) -> list[tuple[float, str]]:
        """Returns (x, label) for up to six round numbers. A label is `multiplier` times one."""
        step = choose_round_step(max((self.high - self.low) / 5, min_step))
        ticks = [
            step * index for index in range(ceil(self.low / step), floor(self.high / step) + 1)
        ]
        labels = _format_tick_labels([tick * multiplier for tick in ticks])
        return list(zip(map(self.compute_x, ticks), labels, strict=True))


def _format_tick_labels(values: list[float]) -> list[str]:
    """Abbreviates long labels to fit an axis's margin, as in `250k` and `1.5M`."""
    span = max(values, default=0) - min(values, default=0)
    unit, suffix = (10**6, "M") if span >= 10**6 else (1000, "k") if span >= 15_000 else (1, "")
    return [f"{value / unit:,.10g}{suffix * bool(value)}".replace("-", "−") for value in values]


def choose_round_step(min_step: float) -> float:
    """Returns the least of 1, 2 or 5 times a power of ten that is at least `min_step`."""
    unit = 10.0 ** floor(log10(min_step))
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= min_step)


def compute_bars[Key](values: Mapping[Key, float]) -> tuple[float, list[tuple[Key, float, float]]]:
    """Returns the x of zero, and (key, x, width) for each bar in descending order of value."""
    scale = Scale.from_values([0, *values.values()], min_span=0.1)
    bars = [
        (key, scale.compute_x(min(value, 0)), max(scale.compute_x(scale.low + abs(value)), 0.5))
        for key, value in sorted(values.items(), key=lambda item: -item[1])
    ]
    return scale.compute_x(0), bars


def format_polyline(points: Iterable[tuple[float, float]], max_x: float, scale: Scale) -> str:
    x_factor, y_factor, high = 100 / max_x, 100 / (scale.high - scale.low), scale.high
    return " ".join([f"{x * x_factor:.1f},{(high - y) * y_factor:.1f}" for x, y in points])
