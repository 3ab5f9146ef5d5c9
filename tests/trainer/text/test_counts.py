from fractions import Fraction

import pytest

from trainer.strategy.hi_lo import compute_true_count
from trainer.text.counts import format_count


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (3, "+3"),
        (-10, "−10"),
        (0, "0"),
        (Fraction(-1, 2), "−0.5"),
        (Fraction(-1, 100), "−0.1"),
        (Fraction(1, 100), "0"),
        (Fraction(299, 100), "+2.9"),
    ],
)
def test_format_count_rounds_down_to_a_tenth(count, expected):
    assert format_count(count) == expected


def test_formatted_count_is_on_the_same_side_of_every_index():
    for running_count in range(-20, 21):
        for unseen_card_count in range(20, 417):
            count = compute_true_count(running_count, unseen_card_count)
            text = format_count(count)
            assert text not in ("−0", "+0")
            assert Fraction(text.replace("−", "-")) // 1 == count // 1
