"""Playing cards."""

from collections.abc import Iterable

from msgspec import Struct

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
TEN_VALUE_RANKS = RANKS[9:]
SUITS = ("♠", "♥", "♦", "♣")
POINTS = frozendict({rank: min(number, 10) for number, rank in enumerate(RANKS, start=1)})

type Ranks = tuple[str, ...]


class Card(Struct, frozen=True):
    """An empty `suit` requests any suit. Every dealt card has one."""

    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + self.suit

    def remove_face(self) -> Card:
        return Card(normalize_rank(self.rank), self.suit)


def normalize_rank(rank: str) -> str:
    """Maps J, Q and K to 10."""
    return RANKS[POINTS[rank] - 1]


def serialize_cards(cards: Iterable[Card]) -> str:
    return ",".join(map(str, cards))
