"""The Hi-Lo count: 2 to 6 are +1, 7 to 9 are 0, and tens and aces are -1."""

from collections.abc import Iterable
from fractions import Fraction

from game.cards import POINTS
from game.shoe import DECK

DECK_SIZE = len(DECK)
TAGS = frozendict(
    {rank: (2 <= points <= 6) - (points in (1, 10)) for rank, points in POINTS.items()}
)


def compute_running_count(face_up_ranks: Iterable[str]) -> int:
    """A hole card belongs in `face_up_ranks` only once it has been turned."""
    return sum(TAGS[rank] for rank in face_up_ranks)


def compute_true_count(running_count: int, unseen_card_count: int) -> Fraction:
    """Returns the exact count per unseen deck. A face-down hole card is an unseen card."""
    return Fraction(running_count * DECK_SIZE, unseen_card_count)
