"""The shoe. It is shuffled lazily: each draw selects uniformly from the remaining cards."""

import hashlib
from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct

from game.cards import POINTS, RANKS, SUITS, Card
from game.errors import BlackjackHoleCardError, CardShortageError
from game.rules import MAX_DECK_COUNT

DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
DECK_INDEX_BY_CARD = frozendict({card: index for index, card in enumerate(DECK)})
_DECK_INDICES = frozendict(
    {card: range(index, index + 1) for card, index in DECK_INDEX_BY_CARD.items()}
    | {Card(rank): range(4 * index, 4 * index + 4) for index, rank in enumerate(RANKS)}
)

# A round draws at most 101 cards, at under 9 bits each, which leaves over 100 of these bits unused.
# They do not last for a whole shoe, so every round must start from a new `Shoe.from_key`.
_ENTROPY_BYTE_COUNT = 128
_POOL_ITEMS = tuple(bytes([index]) for index in range(len(DECK)))


class Shoe(Struct, frozen=True):
    pool: bytes  # the undealt cards, as sorted indices into DECK
    entropy: int  # a mixed-radix number, of which each draw consumes one digit
    scripted_cards: tuple[Card, ...] = ()  # dealt before any card from `pool`

    @classmethod
    def from_key(cls, deck_count: int, key: str, *, has_faces: bool = True) -> Shoe:
        """Returns a full shoe whose order depends only on `key`. Without faces, J, Q, K are 10s."""
        digest = hashlib.shake_256(key.encode()).digest(_ENTROPY_BYTE_COUNT)
        return cls(_FULL_POOLS[deck_count, has_faces], int.from_bytes(digest))

    def draw_card(self) -> tuple[Card, Shoe]:
        if self.scripted_cards:
            return self.scripted_cards[0], Shoe(self.pool, self.entropy, self.scripted_cards[1:])
        entropy, index = divmod(self.entropy, len(self.pool))
        return DECK[self.pool[index]], Shoe(self.pool[:index] + self.pool[index + 1 :], entropy)

    def draw_card_except(self, points: int) -> tuple[Card, Shoe]:
        """Draws uniformly from the cards whose value is not `points`."""
        start = bisect_left(self.pool, 4 * (points - 1))
        stop = len(self.pool) if points == 10 else bisect_left(self.pool, 4 * points)
        eligible = Shoe(self.pool[:start] + self.pool[stop:], self.entropy, self.scripted_cards)
        card, rest = eligible.draw_card()
        if POINTS[card.rank] == points:
            raise BlackjackHoleCardError(card)
        index = bisect_left(rest.pool, 4 * (points - 1))
        pool = rest.pool[:index] + self.pool[start:stop] + rest.pool[index:]
        return card, Shoe(pool, rest.entropy, rest.scripted_cards)

    def take_cards(self, requested: Sequence[Card]) -> tuple[tuple[Card, ...], Shoe]:
        """Removes `requested` from the pool, choosing a random suit for each card that has none."""
        pool, entropy, taken = self.pool, self.entropy, list(requested)
        # Cards with a suit go first, so that a card without one never takes a requested copy.
        for position in sorted(range(len(requested)), key=lambda index: not requested[index].suit):
            card = requested[position]
            start, stop = _find_copies(pool, card)
            if start == stop:
                start, stop = _find_copies(self.pool, card)
                requested_count = sum(card in (other, Card(other.rank)) for other in requested)
                raise CardShortageError(card, requested_count, stop - start)
            entropy, offset = divmod(entropy, stop - start)
            index = start + offset
            taken[position], pool = DECK[pool[index]], pool[:index] + pool[index + 1 :]
        return tuple(taken), Shoe(pool, entropy, self.scripted_cards)

    def remove_discards(self, counts: bytes) -> Shoe:
        """Removes `counts[index]` copies of each `DECK[index]` from the pool."""
        pool = self.pool
        for index, count in enumerate(counts):
            pool = pool.replace(_POOL_ITEMS[index], b"", count)
        return Shoe(pool, self.entropy, self.scripted_cards)

    def script_cards(self, cards: tuple[Card, ...]) -> Shoe:
        return Shoe(self.pool, self.entropy, cards + self.scripted_cards)


def _find_copies(pool: bytes, card: Card) -> tuple[int, int]:
    """Returns the bounds of the slice of `pool` that matches `card`."""
    indices = _DECK_INDICES[card]
    return bisect_left(pool, indices.start), bisect_left(pool, indices.stop)


def _build_pool(deck_count: int, has_faces: bool) -> bytes:
    deck = DECK if has_faces else [card.remove_face() for card in DECK]
    return bytes(sorted([DECK_INDEX_BY_CARD[card] for card in deck] * deck_count))


_FULL_POOLS = frozendict(
    {
        (deck_count, has_faces): _build_pool(deck_count, has_faces)
        for deck_count in range(1, MAX_DECK_COUNT + 1)
        for has_faces in (False, True)
    }
)
