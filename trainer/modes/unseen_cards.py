"""What a player who has watched every face-up card knows about a shoe."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from game.cards import POINTS, RANKS, Card
from trainer.strategy.hi_lo import TAGS, compute_true_count


class UnseenCards(Struct, frozen=True):
    """The undealt cards and any face-down hole card."""

    counts: tuple[int, ...]  # of each point value, 1 to 10

    @property
    def card_count(self) -> int:
        return sum(self.counts)

    @property
    def running_count(self) -> int:
        # The tags of a full shoe sum to zero, so the seen and unseen cards have opposite sums.
        return -sum(TAGS[rank] * count for rank, count in zip(RANKS, self.counts, strict=False))

    @property
    def true_count(self) -> Fraction:
        return compute_true_count(self.running_count, self.card_count)

    def remove_cards(self, cards: Iterable[Card]) -> UnseenCards:
        counts = list(self.counts)
        for card in cards:
            counts[POINTS[card.rank] - 1] -= 1
        return UnseenCards(tuple(counts))
