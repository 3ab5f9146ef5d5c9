"""Geometry for the plots of a session's results."""

from collections.abc import Mapping, Sequence
from math import ceil

import numpy as np
from msgspec import Struct

from blackjack_site.presentation.plots import Scale, choose_round_step, format_polyline
from trainer.solver.arrays import Floats
from trainer.strategy.risk import Session, SessionForecast

_MAX_BIN_COUNT = 24
_OMITTED_TAIL_PROBABILITY = 0.0005
_MAX_SAMPLE_POINT_COUNT = 100
_MAX_TABLE_ROW_COUNT = 10


class Histogram(Struct, frozen=True):
    """Ruin has a bar of its own, to the left of the bins."""

    x_scale: Scale
    y_scale: Scale
    paths: dict[str, str]  # SVG path data for the "broke", "behind" and "ahead" bars
    bins: list[tuple[int, int, float]]  # (above this result, up to this result, probability)
    is_ruin_shown: bool


class Fan(Struct, frozen=True):
    x_scale: Scale
    y_scale: Scale
    bands: list[str]  # SVG points, from the outer band inwards
    median: str
    samples: list[str]
    table_indices: Sequence[int]  # the checkpoints that the table lists


def build_histogram(forecast: SessionForecast, session: Session) -> Histogram:
    results, probabilities = forecast.results, forecast.probabilities
    tails = [_OMITTED_TAIL_PROBABILITY, 1 - _OMITTED_TAIL_PROBABILITY]
    first_index, last_index = probabilities.cumsum().searchsorted(tails).tolist()
    ruin_count = forecast.ruin_result_count
    low, high = results[max(first_index, ruin_count)], results[max(last_index, ruin_count)]
    # A bin is a whole number of bets wide, so that each holds equally many possible results.
    width = session.bet * round(
        choose_round_step(max((high - low) / session.bet / _MAX_BIN_COUNT, 1))
    )
    edges = width * np.arange(ceil(low / width) - 1, ceil(high / width) + 1)
    cumulative = np.concatenate([[0], probabilities[ruin_count:].cumsum()])
    heights = np.diff(cumulative[results[ruin_count:].searchsorted(edges, "right")]).clip(0)
    bins = list(zip(edges.tolist(), edges[1:].tolist(), heights.tolist(), strict=False))

    is_ruin_shown = bool(first_index < ruin_count)
    bars = [("ahead" if start >= 0 else "behind", start, height) for start, _, height in bins]
    if is_ruin_shown:
        bars.insert(0, ("broke", bins[0][0] - width, forecast.ruin_probability))
    x_scale = Scale(bars[0][1], bars[-1][1] + width)
    y_scale = Scale(0, 1.05 * max(height for _, _, height in bars))
    paths, bar_width = dict.fromkeys(["broke", "behind", "ahead"], ""), 100 / len(bars)
    for index, (kind, _, height) in enumerate(bars):
        left, top = (index + 0.05) * bar_width, y_scale.compute_y(height)
        paths[kind] += f"M{left:.1f} 100V{top}h{0.9 * bar_width:.1f}V100z"
    return Histogram(x_scale, y_scale, paths, bins, is_ruin_shown)


def build_fan(
    round_numbers: Sequence[int], percentiles: Mapping[int, list[float]], samples: list[Floats]
) -> Fan:
    """`percentiles` maps 5, 25, 50, 75 and 95 to a result for each of `round_numbers`."""
    round_count = round_numbers[-1]
    extremes = [extreme for sample in samples for extreme in (sample.min(), sample.max())]
    scale = Scale.from_values(map(float, [*percentiles[5], *percentiles[95], *extremes]), 1)
    curves = {
        percent: [(0, 0.0), *zip(round_numbers, results, strict=True)]
        for percent, results in percentiles.items()
    }
    bands = [
        format_polyline(curves[low] + curves[high][::-1], round_count, scale)
        for low, high in [(5, 95), (25, 75)]
    ]
    stride, sample_lines = ceil(round_count / _MAX_SAMPLE_POINT_COUNT), []
    for sample in samples:
        numbers = [*range(0, len(sample) - 1, stride), len(sample) - 1]
        points = zip(numbers, sample[numbers].tolist(), strict=True)
        sample_lines.append(format_polyline(points, round_count, scale))
    median = format_polyline(curves[50], round_count, scale)
    row_stride = ceil(len(round_numbers) / _MAX_TABLE_ROW_COUNT)
    table_indices = [*range(row_stride - 1, len(round_numbers) - 1, row_stride), -1]
    return Fan(Scale(0, round_count), scale, bands, median, sample_lines, table_indices)
