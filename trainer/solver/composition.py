"""A shoe's composition and its validation."""

from game.cards import POINTS, RANKS
from game.discards import MIN_SHOE_POINTS, compute_shoe_points
from game.errors import GameError
from game.rules import MAX_DECK_COUNT

# Ten counts: A, 2 to 9, then all ten-value cards. A fractional count models an average shoe.
type Composition = tuple[float, ...]

COMPOSITION_RANKS = RANKS[:10]

_COUNTS_PER_DECK = tuple(4 * list(POINTS.values()).count(points) for points in range(1, 11))


class CompositionError(GameError):
    pass


class RankCountError(CompositionError):
    """The `count` of `rank` is outside 0 to `max_count`."""

    def __init__(self, rank: str, count: float, max_count: int) -> None:
        super().__init__(rank, count, max_count)
        self.rank = rank
        self.count = count
        self.max_count = max_count


class ShoePointsError(CompositionError):
    """The shoe totals `points`, which is under `MIN_SHOE_POINTS`."""

    def __init__(self, points: float) -> None:
        super().__init__(points)
        self.points = points


class CertainBlackjackError(CompositionError):
    """Every remaining card completes a blackjack with `upcard`."""

    def __init__(self, upcard: str) -> None:
        super().__init__(upcard)
        self.upcard = upcard


def build_full_composition(deck_count: int) -> tuple[int, ...]:
    return tuple([deck_count * count for count in _COUNTS_PER_DECK])


def validate_composition(composition: Composition) -> None:
    """Raises `RankCountError` or `ShoePointsError`."""
    max_counts = build_full_composition(MAX_DECK_COUNT)
    for rank, count, max_count in zip(COMPOSITION_RANKS, composition, max_counts, strict=True):
        if not 0 <= count <= max_count:
            raise RankCountError(rank, count, max_count)
    points = compute_shoe_points(composition)
    if points < MIN_SHOE_POINTS:
        raise ShoePointsError(points)
