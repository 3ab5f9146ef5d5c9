"""Move values and the edge as functions of the true count, fitted to the shifted shoes."""

import numpy as np
from numpy.polynomial import polynomial

from game.rules import Rules
from trainer.solver.arrays import ArrayRecord, Floats, Ints
from trainer.solver.composition import build_full_composition
from trainer.solver.hands import get_card_index
from trainer.solver.rows import sum_openings_by_row
from trainer.strategy.hi_lo import DECK_SIZE
from trainer.strategy.shoe_samples import (
    CARD_TAGS,
    RUNNING_COUNT_PER_SHIFT,
    build_shifted_shoes,
    solve_sample,
)

_MAX_DEGREE = 3
_OPENING_COUNTS = CARD_TAGS[:, None, None] + CARD_TAGS[:, None] + CARD_TAGS  # [card, card, upcard]


class CountCurves(ArrayRecord, frozen=True):
    """Each figure is per round dealt."""

    opening_values: Floats  # [count, move, row, upcard]
    multi_card_stand_gains: Floats  # [count, row, upcard]: of a stand over a hit
    insurance_values: Floats  # [count]


def interpolate_values(rules: Rules, true_counts: Floats) -> CountCurves:
    """Each of `true_counts` includes the hand and the upcard."""
    shoes = build_shifted_shoes(rules.deck_count)
    samples = [solve_sample(rules, shoe) for shoe in shoes.values()]

    def compute_weights(hand_counts: Floats | Ints, dealt_card_count: int) -> Floats:
        """[count, ..., sample], for the running counts `hand_counts[...]` of the dealt cards."""
        running_counts = true_counts * (sum(shoes[0]) - dealt_card_count) / DECK_SIZE
        shifts = np.subtract.outer(running_counts, hand_counts) / RUNNING_COUNT_PER_SHIFT
        return _compute_fit_weights(list(shoes), shifts)

    opening_weights = compute_weights(_OPENING_COUNTS, 3)
    probabilities, insurance_values, values = (
        np.einsum("cabus,s...abu->c...abu", opening_weights, arrays)
        for arrays in (
            [sample.deal_probabilities for sample in samples],
            [sample.insurance_values for sample in samples],
            [sample.values for sample in samples],
        )
    )
    multi_card_weights = compute_weights(solve_sample(rules, shoes[0]).multi_card.running_counts, 4)
    frequencies, stand_gains = (
        np.einsum("crus,sru->cru", multi_card_weights, arrays)
        for arrays in (
            [sample.multi_card.frequencies for sample in samples],
            [sample.multi_card.stand_gains for sample in samples],
        )
    )
    return CountCurves(
        sum_openings_by_row(probabilities[:, None] * values),
        frequencies * stand_gains,
        (probabilities * insurance_values)[..., get_card_index("A")].sum(axis=(1, 2)),
    )


def interpolate_edges(rules: Rules, true_counts: Floats) -> Floats:
    """Returns the house edge without insurance, at each of `true_counts` before the deal."""
    shoes = build_shifted_shoes(rules.deck_count)
    edges = [solve_sample(rules, shoe).compute_edge(rules.payout) for shoe in shoes.values()]
    shifts = np.append(true_counts, 0) * sum(shoes[0]) / DECK_SIZE / RUNNING_COUNT_PER_SHIFT
    fitted = _compute_fit_weights(list(shoes), shifts) @ edges
    # An evenly depleted half shoe has the lower edge of half the decks, so anchor to the full shoe.
    full_sample = solve_sample(rules, build_full_composition(rules.deck_count))
    anchored: Floats = fitted[:-1] - fitted[-1] + full_sample.compute_edge(rules.payout)
    return anchored


def _compute_fit_weights(sample_shifts: list[int], shifts: Floats) -> Floats:
    """[..., sample]: each sample's weight in the least-squares polynomial, at each of `shifts`."""
    degree = min(_MAX_DEGREE, len(sample_shifts) - 1)
    projection = np.linalg.pinv(polynomial.polyvander(sample_shifts, degree))
    weights: Floats = polynomial.polyvander(shifts, degree) @ projection
    return weights
