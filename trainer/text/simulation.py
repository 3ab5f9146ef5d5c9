"""What a simulation shows so far, as product copy."""

from collections.abc import Mapping
from decimal import Decimal

from game.moves import Move
from game.round import Round
from game.settlement import compute_profit
from trainer.text.formatting import GERUNDS, format_per_100, format_signed_number, round_values


def describe_simulated_round(round_: Round) -> str:
    """Returns `10, 6, 5 (21) against 10, 9 (19): +100`."""
    hands, dealer = (
        " and ".join(
            f"{', '.join(hand.ranks)} ({'bust' if hand.is_bust else hand.total})" for hand in group
        )
        for group in (round_.hands, [round_.dealer])
    )
    return f"{hands} against {dealer}: {format_signed_number(100 * compute_profit(round_))}"


def describe_ranking(means: Mapping[Move, float], exact_values: Mapping[Move, float]) -> str:
    """Says whether the two sample `means` rank the moves as their `exact_values` do."""
    worse, better = sorted(means, key=exact_values.__getitem__)
    if means[better] > means[worse]:
        return f"So far {GERUNDS[better]} is ahead, and it is the better move."
    status = (
        "the moves are level" if means[better] == means[worse] else f"{GERUNDS[worse]} is ahead"
    )
    return f"So far {status}, but {GERUNDS[better]} is the better move."


def describe_margin(exact_values: Mapping[Move, float], margin: float) -> str:
    """`margin` is the 95% margin of error for an estimate of the gap between `exact_values`."""
    # The printed figures are subtracted and compared, so that a reader can check the sentence.
    low, high = sorted(round_values(exact_values).values())
    gap, noise = high - low, Decimal(format_per_100(margin))
    figures = f"The true gap is {gap:f} per 100 staked, and the noise is ±{noise:f}."
    if gap > noise:
        return f"{figures} The gap is larger than the noise."
    comparison = "smaller than" if gap < noise else "no larger than"
    return f"{figures} The gap is {comparison} the noise, so luck can decide the order."
