"""A hand of cards and its total."""

from msgspec import Struct

from game.cards import POINTS, Card, Ranks


def compute_total(hard_total: int, has_ace: bool) -> tuple[int, bool]:
    """Returns (total, is_soft). `hard_total` counts every ace as one."""
    is_soft = has_ace and hard_total <= 11
    return hard_total + 10 * is_soft, is_soft


def compute_ranks_total(ranks: Ranks) -> tuple[int, bool]:
    return compute_total(sum(map(POINTS.__getitem__, ranks)), "A" in ranks)


class Hand(Struct, frozen=True):
    cards: tuple[Card, ...]
    total: int
    is_soft: bool
    is_from_split: bool = False
    is_doubled: bool = False

    @classmethod
    def from_cards(cls, *cards: Card, is_from_split: bool = False) -> Hand:
        return cls(cards, *compute_ranks_total(tuple([card.rank for card in cards])), is_from_split)

    def add_card(self, card: Card, *, is_doubled: bool = False) -> Hand:
        points = POINTS[card.rank]
        hard_total = self.total - 10 * self.is_soft + points
        total, is_soft = compute_total(hard_total, self.is_soft or points == 1)
        return Hand((*self.cards, card), total, is_soft, self.is_from_split, is_doubled)

    @property
    def ranks(self) -> Ranks:
        return tuple([card.rank for card in self.cards])

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    @property
    def is_blackjack(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not self.is_from_split

    @property
    def is_complete(self) -> bool:
        """Whether a player's hand takes no further decision under any rules."""
        return self.total >= 21 or self.is_doubled
