"""The cards that earlier rounds dealt from a shoe, and when that shoe is reshuffled."""

from collections.abc import Iterable

from msgspec import Struct

from game.cards import POINTS, Card
from game.shoe import DECK, DECK_INDEX_BY_CARD

MIN_PENETRATION = 25
MAX_PENETRATION = 90
MIN_SHOE_POINTS = 150  # with aces as one; a round can use 146
_DECK_POINTS = sum(POINTS[card.rank] for card in DECK)


class Discards(Struct, frozen=True, array_like=True):
    """Holds only cards that were face up, and no order, so the client may read it."""

    shoe_number: int = 1
    digits: str = "0" * len(DECK)  # how many copies of each card of DECK were dealt

    @property
    def counts(self) -> bytes:
        """The values of `digits`."""
        return self.digits.encode().translate(_VALUE_BY_DIGIT)

    @property
    def card_count(self) -> int:
        return sum(self.counts)

    def add_cards(self, cards: Iterable[Card]) -> Discards:
        digits = bytearray(self.digits, "ascii")
        for card in cards:
            digits[DECK_INDEX_BY_CARD[card]] += 1
        return Discards(self.shoe_number, digits.decode())

    def count_remaining(self, deck_count: int) -> tuple[int, ...]:
        """Returns how many cards of each point value, 1 to 10, are not among the discards."""
        counts = self.counts
        below_ten = [4 * deck_count - sum(counts[start : start + 4]) for start in range(0, 36, 4)]
        return (*below_ten, 16 * deck_count - sum(counts[36:]))

    def needs_shuffle(self, deck_count: int, penetration: int) -> bool:
        """Whether the cut card has been reached, or too few points remain to finish any round."""
        if 100 * self.card_count >= penetration * deck_count * len(DECK):
            return True
        return compute_shoe_points(self.count_remaining(deck_count)) < MIN_SHOE_POINTS

    def shuffle_if_needed(self, deck_count: int, penetration: int) -> Discards:
        """Returns the discards that the next round starts with."""
        if self.needs_shuffle(deck_count, penetration):
            return Discards(self.shoe_number + 1)
        return self


_VALUE_BY_DIGIT = bytes.maketrans(b"012345678", bytes(range(9)))


def compute_shoe_points(counts: Iterable[float]) -> float:
    """`counts` has one count for each point value, 1 to 10."""
    return sum(points * count for points, count in enumerate(counts, start=1))


def compute_penetration_cap(deck_count: int) -> int:
    """Returns the percentage dealt, on average, when `MIN_SHOE_POINTS` forces a shuffle."""
    return min(round(100 - 100 * MIN_SHOE_POINTS / (deck_count * _DECK_POINTS)), MAX_PENETRATION)
