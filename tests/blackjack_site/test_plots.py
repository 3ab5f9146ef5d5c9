import pytest

from blackjack_site.presentation.plots import Scale, format_polyline


@pytest.mark.parametrize(
    ("scale", "options", "expected"),
    [
        (Scale(-0.61, -0.47), {"multiplier": 100}, ["−60", "−55", "−50"]),
        (Scale(0, 2), {"min_step": 1}, ["0", "1", "2"]),
        (Scale(-3000, 5000), {}, ["−2,000", "0", "2,000", "4,000"]),
        (Scale(-60_000, 90_000), {}, ["−50k", "0", "50k"]),
        (Scale(0, 1_700_000), {}, ["0", "0.5M", "1M", "1.5M"]),
    ],
)
def test_tick_labels_are_round_and_short(scale, options, expected):
    assert [label for _, label in scale.format_ticks(**options)] == expected


def test_polyline_puts_high_values_at_top():
    assert format_polyline([(0, 10), (1, 0), (4, -10)], 4, Scale(-10, 10)) == (
        "0.0,0.0 25.0,50.0 100.0,100.0"
    )
