"""Many multisets of cards, each dealt from the same shoe."""

import numpy as np

from trainer.solver.arrays import ArrayRecord, Floats, Ints
from trainer.solver.composition import Composition


class Deals(ArrayRecord, frozen=True):
    composition: Composition
    card_counts: Ints  # [card, deal]
    sizes: Ints  # [deal]
    keys: Ints  # [deal]: sorts by size, then by aces
    weights: Floats  # [deal]: the probability of dealing the cards in one given order


def weigh_deals(composition: Composition, card_counts: Ints) -> Deals:
    sizes = card_counts.sum(axis=0)
    length = int(sizes.max()) + 1
    factorials = compute_falling_factorials(np.array(composition), length)
    weights = compute_order_scales(np.array(sum(composition)), length).take(sizes)
    for by_count, counts in zip(factorials, card_counts, strict=True):
        weights *= by_count.take(counts)
    return Deals(composition, card_counts, sizes, 32 * sizes + card_counts[0], weights)


def compute_falling_factorials(counts: Floats, length: int, min_factor: float = 0) -> Floats:
    """[..., k]: n (n - 1) ... (n - k + 1) for each n of `counts`, and each k under `length`."""
    factors = np.maximum(counts[..., None] + 1.0 - np.arange(length), min_factor)
    factors[..., 0] = 1
    return factors.cumprod(axis=-1)


def compute_order_scales(shoe_sizes: Floats, length: int) -> Floats:
    """[..., k]: the probability of drawing k individual cards in one given order.

    It stays finite when k exceeds the shoe, where the number of such draws is zero.
    """
    return 1 / compute_falling_factorials(shoe_sizes, length, min_factor=1)
